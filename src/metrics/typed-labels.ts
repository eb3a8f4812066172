import { countOf } from '../base/collections.ts';
import { type HowPicked, PICKED, TYPED } from '../records/labels.ts';
import { chosenBy, type ReviewedRow } from '../results/reviewed-rows.ts';
import { isOpen } from '../stats/decision.ts';
import { type PlacedRow, strataOf } from './strata.ts';

// Nothing in a tab shows whether the rows that an expert labelled by hand are a fair sample, so she is asked.
// Even an unbroken stretch of labels may be rows that she picked and then sorted together.

/** Labels that the decision takes for a random sample, although they may be none. */
export interface LabelsInDoubt {
  labels: number;
  answers: number;
  /** She has already said how she picked some others. */
  areMore: boolean;
}

/** Typed or imported, and she has not said how the row was picked. */
export const isUnexplained = (row: ReviewedRow): boolean =>
  row.expert !== null && (chosenBy(row) || TYPED).startsWith(TYPED);

/** What she has said of the labels in the tab. Null if nothing. */
export function howPicked(rows: readonly ReviewedRow[]): HowPicked | null {
  return (['byEye', 'fairly'] as const).find((how) => rows.some((row) => chosenBy(row) === PICKED[how])) ?? null;
}

/** Null unless such labels speak for rows that have none. */
export function labelsInDoubt(placed: readonly PlacedRow[]): LabelsInDoubt | null {
  const rows = placed.map(({ reviewed }) => reviewed);
  const typed = rows.filter(isUnexplained);
  if (typed.length === 0) return null;
  const speaking = strataOf(placed)
    .strata.filter((stratum) => stratum.labelled < stratum.rows && !isOpen(stratum))
    .flatMap(({ name, kind }) => (kind === 'sampled' ? name : []));
  // Labels on all the answers that came with the tab have skipped none, though a run has since filled its blanks.
  const isFromRun = ({ answer }: ReviewedRow): boolean => answer.step?.kind === 'answer';
  const areOnRuns = typed.some(isFromRun);
  const inQuestion = placed.filter(
    ({ stratum, reviewed }) => speaking.includes(stratum) && (areOnRuns || !isFromRun(reviewed)),
  );
  if (inQuestion.every(({ label }) => label) || !inQuestion.some(({ reviewed }) => isUnexplained(reviewed)))
    return null;
  return {
    labels: typed.length,
    answers: countOf(rows, (row) => row.answered || row.expert !== null),
    areMore: howPicked(rows) !== null,
  };
}
