import { causesPrompt, placingPrompt, readCauses, readPlacing } from '../../authoring/theme-prompts.ts';
import { placeRows } from '../../metrics/strata.ts';
import { failedRows } from '../../metrics/theme-groups.ts';
import { nextThemeWork, withCauses, withPlacings } from '../../metrics/theme-work.ts';
import { TOPIC_CALLS } from '../../records/runs.ts';
import { type Settings, typedSettings } from '../../records/setting-table.ts';
import type { ThemeRecord } from '../../records/themes.ts';
import { reviewedRows } from '../../results/reviewed-rows.ts';
import type { Asking } from '../../run/ask-model.ts';
import { ROWS_IN_A_CALL } from '../../run/estimates/theme-estimate.ts';
import { nextRunNumber } from '../../sheets/store.ts';
import type { InTab } from '../envelope.ts';
import { lookAtEval } from '../eval/open-eval.ts';
import { readEval } from '../eval/read-eval.ts';
import { storeSettings } from '../eval/store-settings.ts';
import { capLeft } from '../run/cap-left.ts';
import { haveModelWrite } from '../run/have-model-write.ts';

const CALLS_AT_ONCE = 10;

interface CausesAsk extends InTab {
  /** The number of the run whose spending cap these calls share. */
  since?: number;
  /** In the place of the judge's, whose verdicts stay as they are. */
  model?: Pick<Settings, 'judgeModel' | 'judgeAddress'>;
}

interface CausesPass {
  since: number;
  hasMore: boolean;
  /** Why a call came to nothing, or ''. */
  problem: string;
}

/** One execution's worth of having a model write causes, or put failed rows under them. */
export function findCauses({ sheetId, model, ...ask }: CausesAsk): CausesPass {
  const opened = lookAtEval(sheetId);
  const data = readEval(opened);
  const { settings, store } = opened;
  const failed = failedRows(data.table, placeRows(reviewedRows(data), data), settings);
  const since = ask.since ?? nextRunNumber(store);
  let record = settings.themes;
  const work = nextThemeWork(failed, record);
  if (!work) return { since, hasMore: false, problem: '' };

  const spendingCap = capLeft(opened, since);
  const write = <T>(askings: Asking<T>[], change: (stored: ThemeRecord, values: T[]) => ThemeRecord): CausesPass => {
    const { values, problems } = haveModelWrite(
      { ...opened, settings: { ...settings, ...model, spendingCap } },
      {
        kind: 'judge',
        note: TOPIC_CALLS.themes,
        askings,
        keep(locked, written) {
          record = change(locked.settings.themes, written);
          storeSettings(locked, typedSettings({ themes: record }));
        },
      },
    );
    return { since, hasMore: values.length > 0 && nextThemeWork(failed, record) !== null, problem: problems[0] ?? '' };
  };

  const [{ rows, room }, { causes }] = [work, record];
  if (room > 0)
    return write(
      [{ prompt: causesPrompt(rows, causes, room), read: (reply) => readCauses(reply, causes, room) }],
      (stored, written) => withCauses(stored, failed, rows, written.flat()),
    );
  const calls = Math.min(Math.ceil(rows.length / ROWS_IN_A_CALL), settings.concurrency ?? CALLS_AT_ONCE, CALLS_AT_ONCE);
  return write(
    Array.from({ length: calls }, (_, call) => {
      const some = rows.slice(call * ROWS_IN_A_CALL, (call + 1) * ROWS_IN_A_CALL);
      return { prompt: placingPrompt(some, causes), read: (reply: string) => readPlacing(reply, some, causes) };
    }),
    (stored, placings) => withPlacings(stored, failed, placings.flat()),
  );
}
