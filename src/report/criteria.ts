import { countOf, groupBy } from '../base/collections.ts';
import { marksIn } from '../judge/verdict.ts';
import type { Rate } from '../stats/rate.ts';
import { rate } from '../stats/rate.ts';
import type { ReviewedRow } from './reviewed-rows.ts';

export interface CriterionFigures {
  criterion: string;
  /** Rows where the judge found it not met, of the judged rows that have it. */
  fails: Rate;
  /** Rows where the judge found it not met, of those where she ticked it as not met. */
  caught: Rate;
  /** Of the judge's fails on it, where her view is known: she passed the row, or ticked some criterion in it. */
  expertAgrees: Rate;
}

const MOST_CRITERIA = 15;

/** The criteria that fail most often, by the judge or by her ticks, and how many there are that ever do. */
export function measureCriteria(rows: readonly ReviewedRow[]): { worst: CriterionFigures[]; total: number } {
  const marks = rows.flatMap(({ row, criteria, verdict, expert, record, isTaught }) => {
    const met = verdict && marksIn(row.why, criteria);
    if (!met) return [];
    // Ticks on criteria that have since been reworded say nothing of the new ones.
    const ticks = (record?.failed ?? []).filter((criterion) => criteria.includes(criterion));
    const isKnown = !isTaught && (expert === 'Pass' || ticks.length > 0);
    return criteria.map((criterion, index) => ({
      criterion,
      byJudge: met[index],
      byExpert: isKnown ? !ticks.includes(criterion) : null,
    }));
  });
  const failing = [...groupBy(marks, ({ criterion }) => criterion)].flatMap(([criterion, uses]) => {
    const failed = countOf(uses, ({ byJudge }) => !byJudge);
    const ticked = countOf(uses, ({ byExpert }) => byExpert === false);
    if (failed + ticked === 0) return [];
    const both = countOf(uses, ({ byJudge, byExpert }) => !byJudge && byExpert === false);
    const overruled = countOf(uses, ({ byJudge, byExpert }) => !byJudge && byExpert === true);
    return [
      {
        criterion,
        fails: rate(failed, uses.length),
        caught: rate(both, ticked),
        expertAgrees: rate(both, both + overruled),
      },
    ];
  });
  const weight = ({ fails, caught }: CriterionFigures): number => Math.max(fails.k, caught.n);
  failing.sort((a, b) => weight(b) - weight(a) || b.caught.n - a.caught.n || a.fails.n - b.fails.n);
  return { worst: failing.slice(0, MOST_CRITERIA), total: failing.length };
}
