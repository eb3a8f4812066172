import { UserError } from '../../base/user-error.ts';
import type { StepKind } from '../../cases/status-words.ts';
import { STEP_KINDS } from '../../cases/status-words.ts';
import type { Connection, Destination } from '../../models/contract.ts';
import { PROVIDERS, resolveAddress, typedAddress } from '../../models/providers.ts';
import { splitModel } from '../../records/model-names.ts';
import type { TypedSettings } from '../../records/setting-table.ts';
import { modelOf, type Setups } from '../../records/setup.ts';
import type { Estimate } from '../../run/estimates/estimate.ts';
import { findConnection } from '../../sheets/keys.ts';

/** Where a step's requests go. Null for practice mode and for a skipped step. */
function destinationOf(kind: StepKind, setups: Setups): Destination | null {
  const provider = splitModel(modelOf(kind, setups))?.provider;
  return provider ? { provider, address: resolveAddress(provider, setups[`${kind}Address`]) } : null;
}

export function stepsWithoutKeys(
  setups: Setups,
  { answers, judgments }: Pick<Estimate, 'answers' | 'judgments'>,
  saved: readonly Connection[],
): StepKind[] {
  return STEP_KINDS.filter((kind) => {
    const destination = destinationOf(kind, setups);
    return (kind === 'answer' ? answers : judgments) > 0 && destination && !findConnection(saved, destination);
  });
}

export function requireConnection(kind: StepKind, setups: Setups, saved: readonly Connection[]): Connection {
  const destination = destinationOf(kind, setups);
  const connection = destination && findConnection(saved, destination);
  if (connection) return connection;
  const where = setups[`${kind}Address`] ? ` at ${setups[`${kind}Address`]}` : '';
  throw new UserError(
    'key',
    `You have no key saved for ${modelOf(kind, setups)}${where}. Each person adds their own, and a key is only sent to the address it was saved for.`,
  );
}

/** Settings that point the steps in `use` at a provider: at `model` if one is named, else at the preselected ones. */
export function preselectedModels(
  { provider, address }: Destination,
  model: string,
  use: readonly StepKind[],
): TypedSettings {
  const known = PROVIDERS[provider];
  const typed: TypedSettings = {};
  for (const kind of use) {
    const chosen = model || known[`${kind}Model`];
    if (!chosen) continue;
    typed[`${kind}Model`] = `${provider}:${chosen}`;
    typed[`${kind}Address`] = typedAddress({ provider, address });
  }
  return typed;
}
