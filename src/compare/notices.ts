import { compact } from '../base/collections.ts';
import { listOf } from '../base/words.ts';
import { isSameModel } from '../models/providers.ts';
import { MOST_SIDES } from '../records/sides.ts';
import { failedCallsSentence } from './failed-calls.ts';
import type { SideFigures } from './side-figures.ts';
import type { Slice } from './slices.ts';

// What a reader must know before relying on a comparison.

export const OWN_JUDGE = 'The judge is the same model that answered for';

export function sideNotices(sides: readonly SideFigures[]): string[] {
  const namesWhere = (test: (side: SideFigures) => boolean): string =>
    listOf(
      sides.flatMap((side) => (test(side) ? [side.label] : [])),
      MOST_SIDES,
    );
  const practice = namesWhere(({ cases }) => cases.practice > 0);
  const ownJudge = namesWhere(({ answerModels, judgeModels }) =>
    answerModels.some((answerer) => judgeModels.some((judge) => isSameModel(answerer, judge))),
  );
  const triesOf = ({ consistency }: SideFigures): number =>
    consistency?.of === 'repeats' ? consistency.passK.length : 1;
  return compact([
    practice &&
      `The figures for ${practice} rest on word matching, not on an AI model. Use practice mode only to learn your way around.`,
    ...sides.map(({ failedCalls, label }) => failedCalls.length > 0 && `${label}: ${failedCallsSentence(failedCalls)}`),
    ownJudge && `${OWN_JUDGE} ${ownJudge}. Models tend to favour their own work.`,
    new Set(sides.map(triesOf)).size > 1 &&
      'Some of these were repeated more often than others. Each two are compared on as many repeats as both have.',
  ]);
}

export function overfittingNotices([open, held]: readonly [Slice, Slice]): string[] {
  return open.contrasts.flatMap(({ result, names }, place) => {
    const gain = held.contrasts[place]?.difference.value ?? null;
    return result === 'better' && gain !== null && gain <= 0
      ? [
          `${names[1]} gains on the rows that are open to tuning, and not on those held back. It may only have been fitted to the rows that you looked at.`,
        ]
      : [];
  });
}
