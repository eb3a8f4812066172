// An address in a file says which server made its results. It is never where a key is sent: whoever wrote the file must
// not get to say that.

import { UserError } from '../../../src/base/user-error.ts';
import { STEP_KINDS } from '../../../src/cases/status-words.ts';
import { PROVIDERS, resolveAddress } from '../../../src/models/providers.ts';
import { parseAddress, splitModel } from '../../../src/records/model-names.ts';
import type { Settings, TypedSettings } from '../../../src/records/setting-table.ts';

/** What `--base-url` takes for each provider's own address. */
export const OWN_ADDRESS = 'default';

export interface AddressFlags {
  answerModel?: string;
  judgeModel?: string;
  baseUrl?: string;
}

/** With no `--base-url`, a step keeps the address that the workbook has, unless a flag moves it to another provider. */
export function addressesLeftBehind(flags: AddressFlags, settings: Settings): TypedSettings {
  const moved = STEP_KINDS.filter((kind) => {
    const named = splitModel(flags[`${kind}Model`] ?? '');
    return !flags.baseUrl && named && named.provider !== splitModel(settings[`${kind}Model`])?.provider;
  });
  return Object.fromEntries(moved.map((kind) => [`${kind}Address`, '']));
}

/** Stops unless `address` is the provider's own, or the one that `--base-url` gives. */
export function checkAddressGiven(model: string, address: string, { baseUrl = OWN_ADDRESS }: AddressFlags): void {
  const provider = splitModel(model)?.provider;
  if (!provider) return;
  const given = baseUrl === OWN_ADDRESS ? '' : parseAddress(baseUrl);
  if (resolveAddress(provider, address) === resolveAddress(provider, given)) return;
  const { name, address: own } = PROVIDERS[provider];
  throw new UserError(
    'input',
    `This file used ${model} at ${address || own}. A key never goes to an address that is read from a file, so nothing was sent. Give the address as --base-url if you trust it${own && `, or --base-url ${OWN_ADDRESS} for ${name} itself`}.`,
  );
}
