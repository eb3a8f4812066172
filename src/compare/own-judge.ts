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

/** Whether `leader` was its own judge, against a rival that was not. `picks` are given if they put it ahead. */
export function leadsOnOwnWord(leader: Judged, sides: readonly Judged[], picks: PairwiseFigures | null): boolean {
  const isBy = ({ answerModels }: Judged, judge: string): boolean =>
    answerModels.some((model) => isSameModel(model, judge));
  const favours = (judge: string, rivals: readonly Judged[]): boolean =>
    isBy(leader, judge) && rivals.some((rival) => !isBy(rival, judge));
  // A rival that gave no answer has lost whoever judges.
  const judged = sides.filter(({ good }) => good.quality.n > 0);
  if (leader.restsOnOwnWord && leader.judgeModels.some((judge) => favours(judge, judged))) return true;
  if (!picks || !favours(picks.judgeModel, sides)) return false;
  const { k = 0, n = 0 } = picks.expert?.agreement ?? {};
  return !isBorneOut(k, n, picks.orderChangedPick.n);
}
