import { countOf } from '../base/collections.ts';
import { isSameModel } from '../models/providers.ts';
import type { ComparedCase } from './compared-set.ts';
import { isTooMany } from './contrast.ts';
import type { PairwiseFigures } from './pairwise.ts';
import type { SideFigures } from './side-figures.ts';

// A model goes easy on its own answers, so its word alone cannot put it ahead of another.

/** As many of the judge's passes as a first review holds. */
const ENOUGH_READ = 10;

type Judged = Pick<SideFigures, 'answerModels' | 'judgeModels' | 'restsOnOwnWord' | 'good'>;

const isBorneOut = (agreed: number, read: number, all: number): boolean =>
  read >= Math.min(all, ENOUGH_READ) && !isTooMany(read - agreed, read);

/** Whether the model passed answers of its own that the expert has neither all read, nor borne out on a sample. */
export function restsOnOwnWord(cases: readonly ComparedCase[]): boolean {
  const own = cases.filter(
    ({ outcome, making }) => outcome === 'passed' && isSameModel(making.model, making.judgeModel),
  );
  // An answer that several repeats share was read once.
  const labels = [...new Map(own.map(({ key, said, label }) => [`${key} ${said}`, label])).values()];
  const read = countOf(labels, Boolean);
  const agreed = countOf(labels, (label) => label === 'passed');
  return read < labels.length && !isBorneOut(agreed, read, labels.length);
}

const isBy = ({ answerModels }: Judged, judge: string): boolean =>
  answerModels.some((model) => isSameModel(model, judge));

const favours = (judge: string, side: Judged, rivals: readonly Judged[]): boolean =>
  isBy(side, judge) && rivals.some((rival) => !isBy(rival, judge));

/** Whether `side` gave its own verdicts, against a rival that did not. */
export function passedItself(side: Judged, rivals: readonly Judged[]): boolean {
  // A rival that gave no answer has lost whoever judges.
  const judged = rivals.filter(({ good }) => good.quality.n > 0);
  return side.restsOnOwnWord && side.judgeModels.some((judge) => favours(judge, side, judged));
}

/** Whether `side` picked between its own answers and a rival's, and the expert has not borne it out. */
export function pickedItself(side: Judged, rivals: readonly Judged[], picks: PairwiseFigures): boolean {
  const { k = 0, n = 0 } = picks.expert?.agreement ?? {};
  return favours(picks.judgeModel, side, rivals) && !isBorneOut(k, n, picks.orderChangedPick.n);
}
