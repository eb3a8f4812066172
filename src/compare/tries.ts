import { groupBy } from '../base/collections.ts';
import type { CaseCounts } from '../records/runs.ts';
import type { AnswerChoice, Setups } from '../records/setup.ts';
import { answererFingerprint, PRACTICE } from '../records/setup.ts';
import type { Side } from '../records/sides.ts';
import { setupSide, TAB_SIDE } from '../records/sides.ts';

/** Work that gives a comparison what it lacks. None of it reaches the eval tab. */
export type ComparingTrial =
  /** Answers and judges whatever a side has no result for. */
  { task: 'side'; side: Side; retriesFailed?: boolean } | { task: 'pairwise'; sides: [Side, Side] };

export interface Tries {
  sides: Side[];
  trials: ComparingTrial[];
}

export interface TabAsItIs {
  setups: Setups;
  cases: Pick<CaseCounts, 'planned' | 'answered' | 'notRun'>;
}

/** The sides and the work for trying `answerers` against what she has now, which comes first if there is any. */
export function planTries({ setups, cases }: TabAsItIs, answerers: readonly AnswerChoice[], repeats: number): Tries {
  // The tab's own model is asked whatever it lacks, so that it stands on the same footing as the others.
  const isModel =
    setups.answerModel !== '' && (cases.answered > 0 || setups.answerModel !== PRACTICE || answerers.length < 2);
  const isAsked = isModel && (repeats > 1 || cases.notRun > 0);
  const current = answererFingerprint(setups);
  const tried = [...groupBy(isAsked ? [setups, ...answerers] : answerers, answererFingerprint)].flatMap(
    ([setup, [answerer]]) => (answerer && (isAsked || !isModel || setup !== current) ? [answerer] : []),
  );
  const sides = [
    ...(!isAsked && cases.answered > 0 ? [TAB_SIDE] : []),
    ...tried.map((answerer) => setupSide(answerer, repeats)),
  ];
  return { sides, trials: completing(sides) };
}

export function completing(sides: readonly Side[], retriesFailed = false): ComparingTrial[] {
  return sides.map((side) => ({ task: 'side', side, retriesFailed }));
}

/** The answers in the tab, each judged `repeats` times. */
export function planJudgeRepeats(repeats: number): Tries {
  const sides = [{ ...TAB_SIDE, repeats }];
  return { sides, trials: completing(sides) };
}
