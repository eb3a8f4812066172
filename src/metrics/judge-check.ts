import type { EvalData, ReviewedRow } from '../results/reviewed-rows.ts';
import { wilson } from '../stats/rate.ts';
import { ENOUGH_LABELS } from '../stats/trust.ts';
import type { Calibration } from './calibration.ts';
import { calibrateRows, type Freshness, measureFreshness } from './freshness.ts';
import { findLengthBias, type LengthBias } from './length-bias.ts';

/** The figures that speak for or against the judge. */
export interface JudgeCheck {
  calibration: Calibration;
  freshness: Freshness;
  lengthBias: LengthBias | null;
}

export function checkJudge(data: EvalData, rows: readonly ReviewedRow[]): JudgeCheck {
  return {
    calibration: calibrateRows(rows, data.settings.trustTarget),
    freshness: measureFreshness(rows, data),
    lengthBias: findLengthBias(rows),
  };
}

/** The check to go by: the one on fresh rows, once there is one. */
export function decidingCheck({ calibration, freshness }: JudgeCheck): Calibration {
  return freshness.fresh ?? calibration;
}

/** Whether too few bad answers have been found to measure the catch rate, and more reviewing is unlikely to find any. */
export function lacksBadAnswers({
  trust,
  catchRate,
  agreement,
  unlabelled,
  unlabelledFails,
  target,
}: Calibration): boolean {
  if (unlabelled > 0 && agreement.n < ENOUGH_LABELS) return false;
  // Even catching every one of this many would leave the range below the target.
  const areTooFew = catchRate.n === 0 || wilson(1, catchRate.n).low < target;
  return (trust === 'promising' || trust === 'inconclusive') && areTooFew && unlabelledFails === 0;
}
