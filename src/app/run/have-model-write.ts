import { sumOf } from '../../base/collections.ts';
import { UserError } from '../../base/user-error.ts';
import { dollars } from '../../base/words.ts';
import type { StepKind } from '../../cases/status-words.ts';
import { costOfCalls, priceOf, roughTokens } from '../../models/prices.ts';
import { timestamp } from '../../records/format.ts';
import { splitModel } from '../../records/model-names.ts';
import { activeSetups } from '../../records/settings.ts';
import { modelOf } from '../../records/setup.ts';
import type { Asking, Written } from '../../run/ask-model.ts';
import { askModel } from '../../run/ask-model.ts';
import { maskFor } from '../../run/masking.ts';
import { newTrial } from '../../run/planning/new-run.ts';
import { send } from '../../sheets/http.ts';
import { savedConnections } from '../../sheets/keys.ts';
import { insist } from '../../sheets/passing-errors.ts';
import { nextRunNumber } from '../../sheets/store.ts';
import { requireConnection } from '../connect/connections.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { changeEval } from '../eval/open-eval.ts';
import { checkPriceKnown } from './run-checks.ts';

/** A guess at a short piece of writing, with some reasoning before it. */
const REPLY_TOKENS = 1500;

interface Writing<T> {
  /** Whose model writes: the answerer's or the judge's. */
  kind: StepKind;
  /** What the Runs tab calls it. */
  note: string;
  askings: readonly Asking<T>[];
  /** Saves what was written, if anything was. It is called with the lock, and must be safe to repeat. */
  keep(opened: OpenEval, values: T[]): void;
}

/** The one way to have a model write something outside a run. It saves the writing, and its cost in Runs. Call it without the lock. */
export function haveModelWrite<T>(opened: OpenEval, { kind, note, askings, keep }: Writing<T>): Written<T> {
  const { settings, tab } = opened;
  const setups = activeSetups(settings);
  const name = modelOf(kind, setups);
  const connection = requireConnection(kind, setups, savedConnections());
  const price = priceOf(name, settings.prices);
  const input = sumOf(askings, ({ prompt }) => roughTokens(prompt.system + prompt.user));
  const cost = costOfCalls(askings.length, input, REPLY_TOKENS * askings.length, price);
  checkPriceKnown(cost, settings);
  if (settings.spendingCap !== null && cost !== null && cost > settings.spendingCap)
    throw new UserError(
      'limit',
      `This would cost about ${dollars(cost)}, which is over the spending cap. Raise the cap in Settings.`,
    );
  opened.store.runs.checkEditable();

  const started = timestamp(Date.now());
  const model = splitModel(name)?.model ?? '';
  const mask = maskFor(tab.table, settings);
  const asked = askModel(askings, { connection, model, price, policy: settings, mask, send, now: Date.now });
  let tried: number | undefined;
  const record = ({ store, binding }: OpenEval): void => {
    const start = { ...binding, run: nextRunNumber(store), started, lease: null };
    const used = kind === 'answer' ? { ...setups, judgeModel: '' } : { ...setups, answerModel: '' };
    const run = newTrial(start, used, settings, [], 'writing', note);
    const isRecorded = store.runs.all().some((other) => other.run === tried && other.started === started);
    if (isRecorded) return;
    tried = run.run;
    store.runs.append([{ ...run, ...asked.spend, state: 'finished', ended: timestamp(Date.now()) }]);
  };
  // An error here would lose what has been paid for.
  const save = (change: (locked: OpenEval) => void): void => insist(() => changeEval(tab.sheet.getSheetId(), change));
  save(record);
  if (asked.values.length > 0) save((locked) => keep(locked, asked.values));
  return asked;
}
