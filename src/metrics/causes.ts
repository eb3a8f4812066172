import { groupBy } from '../base/collections.ts';
import { STANDARD_QUESTIONS } from '../cases/basis.ts';
import { REFERENCE_CRITERION, readRubric } from '../judge/rubric.ts';
import { isCoveredIn, marksIn, passageIn } from '../judge/why.ts';
import type { ReviewedRow } from '../results/reviewed-rows.ts';
import { isPractice } from '../results/row-status.ts';
import { type PlacedRow, reallyKnown } from './strata.ts';

/** Bad answers that have something in common, or one that has nothing in common with any other. */
export interface Cause {
  kind: 'criterion' | 'noAnswer' | 'topic' | 'single';
  /** The criterion or the topic, which for a single row is its own. Otherwise ''. */
  name: string;
  /** The best example first. */
  rows: ReviewedRow[];
}

/** Failing the reference, or the standard questions on support and completeness, says no more than that the answer is wrong. */
export const PLAIN_CRITERIA = [REFERENCE_CRITERION, ...readRubric(STANDARD_QUESTIONS).slice(0, 2)];

/** The expert's Nos, or else what a real judge found unmet and the expert did not overrule. */
export function failedCriteria(reviewed: ReviewedRow): string[] {
  const { row, criteria, record, verdict } = reviewed;
  // Where the documents do have the answer, a wrong one was no guess.
  const plain = isCoveredIn(row.why) ? [REFERENCE_CRITERION, ...readRubric(STANDARD_QUESTIONS)] : PLAIN_CRITERIA;
  const isTelling = (criterion: string): boolean => !plain.includes(criterion);
  const refused = criteria.filter((criterion) => record?.failed.includes(criterion));
  if (refused.length > 0) return refused.filter(isTelling);
  const marks = verdict === 'Fail' && !isPractice(reviewed) ? marksIn(row.why, criteria) : null;
  return criteria.filter(
    (criterion, index) => marks?.[index] === false && !record?.met.includes(criterion) && isTelling(criterion),
  );
}

/** A row that the expert failed makes a better example, and better still with a note and a right answer. */
function worthAsExample({ expert, row }: ReviewedRow): number {
  return (
    (expert ? 4 : 0) + (expert && row.expertNote ? 2 : 0) + (row.sources || row.reference || passageIn(row.why) ? 1 : 0)
  );
}

/** Every bad row under exactly one cause, the largest first. */
export function causesOf(placed: readonly PlacedRow[], topicOf: (row: number) => string): Cause[] {
  const bad = placed
    .filter((row) => reallyKnown(row) === 'Fail')
    .map(({ reviewed }) => reviewed)
    .sort((a, b) => worthAsExample(b) - worthAsExample(a));
  const left = new Set(bad);
  const causes: Cause[] = [];
  const gather = (kind: Cause['kind'], name: string, candidates: readonly ReviewedRow[], fewest: number): void => {
    const rows = [...new Set(candidates)].filter((row) => left.has(row));
    if (rows.length < fewest) return;
    for (const row of rows) left.delete(row);
    causes.push({ kind, name, rows });
  };

  const unanswered = bad.filter(({ outcome }) => outcome === 'answerError');
  gather('noAnswer', '', unanswered, 1);
  const failures = [...left].flatMap((row) => failedCriteria(row).map((criterion) => ({ criterion, row })));
  const byCriterion = [...groupBy(failures, ({ criterion }) => criterion)].sort((a, b) => b[1].length - a[1].length);
  for (const [criterion, uses] of byCriterion) {
    const rows = uses.map(({ row }) => row);
    gather('criterion', criterion, rows, 2);
  }
  for (const [topic, rows] of groupBy(left, ({ row }) => topicOf(row.row))) if (topic) gather('topic', topic, rows, 2);
  for (const row of [...left]) gather('single', topicOf(row.row.row), [row], 1);
  return causes.sort((a, b) => b.rows.length - a.rows.length);
}
