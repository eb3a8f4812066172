import { countOf } from '../base/collections.ts';
import { readTimestamp } from '../records/format.ts';
import type { History } from '../records/history.ts';
import { wasChosenByVerdict } from '../records/labels.ts';
import { PRACTICE } from '../records/setup.ts';
import type { Step } from '../records/steps.ts';
import type { Calibration } from './calibration.ts';
import { calibrate } from './calibration.ts';
import type { EvalData, ReviewedRow } from './reviewed-rows.ts';
import { rulingOn } from './reviewed-rows.ts';

/** What stands between the judge check and a fair test of the judge as it is today. */
export interface Freshness {
  /** Examples for the judge. They are in no figure of the check. */
  taught: number;
  /** Checked rows that were used to improve the judge. */
  tuned: number;
  /** Other checked rows that were labelled beside an earlier judge's verdict. */
  earlierJudge: number;
  /** Whether the check rests on labels from over a month ago. */
  isOld: boolean;
  /** The check without the tuned rows and an earlier judge's, once there are enough others. */
  fresh: Calibration | null;
}

/** Fewer labels than this do not make a check. */
export const ENOUGH_LABELS = 20;
const MONTH_MS = 31 * 86_400_000;

export function calibrateRows(rows: readonly ReviewedRow[], target: number): Calibration {
  const pairs = rows.filter(({ isTaught }) => !isTaught).map(({ verdict, expert }) => ({ judge: verdict, expert }));
  return calibrate(pairs, target, {
    isByVerdict: rows.some(({ verdict, record }) => verdict && record && wasChosenByVerdict(record)),
  });
}

/** A label that came before any verdict belongs to the check of the first real judge to rule on its answer. */
function wasCheckedWithAnother(reviewed: ReviewedRow, history: History): boolean {
  const { row, record, judge } = reviewed;
  if (record?.judge) return record.judge !== rulingOn(reviewed)?.judge;
  const isRealVerdict = ({ status, input, model }: Step): boolean =>
    status === 'done' && input === judge.step?.input && model !== PRACTICE;
  const first = history.stepsOf(row.id).find(isRealVerdict);
  return record !== undefined && first !== undefined && first.setup !== judge.step?.setup;
}

export function measureFreshness(rows: readonly ReviewedRow[], { history, settings, now }: EvalData): Freshness {
  const checked = rows.filter(({ verdict, expert, isTaught }) => verdict && expert && !isTaught);
  const isTuned = ({ opinions }: ReviewedRow): boolean => opinions.some(({ record }) => record?.use === 'tuning');

  const stale = new Set(checked.filter((row) => isTuned(row) || wasCheckedWithAnother(row, history)));
  const old = countOf(checked, ({ record }) => now - readTimestamp(record?.when ?? '') > MONTH_MS);
  // A small set cannot give twenty more labels, so there it is enough for the new ones to outnumber the others.
  const isOutweighed = (others: number): boolean =>
    checked.length - others >= Math.min(ENOUGH_LABELS, Math.max(others, ENOUGH_LABELS / 2));
  const tuned = countOf(checked, isTuned);
  return {
    taught: countOf(rows, ({ isTaught }) => isTaught),
    tuned,
    earlierJudge: stale.size - tuned,
    isOld: old > 0 && !isOutweighed(old),
    fresh:
      stale.size > 0 && isOutweighed(stale.size)
        ? calibrateRows(
            rows.filter((row) => !stale.has(row)),
            settings.trustTarget,
          )
        : null,
  };
}

export function needsFreshSample({ tuned, earlierJudge, isOld, fresh }: Freshness): boolean {
  return isOld || (tuned + earlierJudge > 0 && !fresh);
}
