import { sumOf } from '../base/collections.ts';
import type { Estimate } from './rate.ts';

export type Trust = 'unchecked' | 'unreliable' | 'trusted' | 'promising' | 'inconclusive';

/** The catch rate or the pass-through, and the number of labelled answers it rests on. */
export interface Evidence {
  estimate: Estimate | null;
  answers: number;
}

/** Fewer labels than this do not make a check, and fewer good or bad answers do not make one side of it. */
export const ENOUGH_LABELS = 20;
export const FEWEST_ANSWERS = 5;

export function decideTrust(sides: readonly Evidence[], target: number): Trust {
  const labels = sumOf(sides, ({ answers }) => answers);
  if (labels === 0) return 'unchecked';
  if (labels < ENOUGH_LABELS) return 'inconclusive';
  const estimates = sides.map(({ estimate, answers }) => (answers >= FEWEST_ANSWERS ? estimate : null));
  if (estimates.some((estimate) => estimate && estimate.high < target)) return 'unreliable';
  if (estimates.every((estimate) => estimate && estimate.low >= target)) return 'trusted';
  return estimates.every((estimate) => estimate && estimate.value >= target) ? 'promising' : 'inconclusive';
}
