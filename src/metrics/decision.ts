import { countOf, sumOf } from '../base/collections.ts';
import { once } from '../base/memoize.ts';
import type { Goal } from '../records/goals.ts';
import { isPractice } from '../results/row-status.ts';
import {
  type DecisionStatus,
  drawShares,
  FEWEST_LABELS,
  type GoalChance,
  holdAgainst,
  shareGood,
} from '../stats/decision.ts';
import { type Estimate, rangeAround, wilson } from '../stats/rate.ts';
import { labelsLeft, labelsThatSpeak, MOST_LABELS } from './sample-plan.ts';
import { isOverruled, type NamedStrata, openRows, type PlacedRow, reallyKnown, strataOf } from './strata.ts';

/** Whether the expert would pass at least the goal's share of the answers. */
export interface Decision {
  /** These three are null with no goal. */
  goal: number | null;
  status: DecisionStatus | null;
  chance: number | null;
  /** Null with no rows. */
  passRate: Estimate | null;
  /** Whose word the rate is. With 'nothing', too many rows have no result for it to be shown. */
  basis: 'nothing' | 'practice' | 'judge' | 'checks' | 'expert';
  rows: number;
  /** Rows that an expert has labelled. */
  read: number;
  /** She has overruled a verdict, which moves the rate even while `read` is 0. */
  isOverruled: boolean;
  /** Rows that no label speaks for. */
  open: number;
  /** Those of them that have no verdict either. They count as not good. */
  waiting: number;
  /** Those of the waiting rows that have no answer to read. */
  unanswered: number;
  /** Open rows on which an expert wrote neither Pass nor Fail. */
  doubted: number;
  /** How many more labels one sitting has room for. */
  labelsLeft: number;
  /** While it is too close: a number of rows that would probably settle it. Null when more rows would not. */
  rowsThatWouldHelp: number | null;
  /** A goal of 100% that is missed, and by how many rows. It decides whatever the rate is. */
  missedMust: (Goal & { misses: number }) | null;
}

/** With a greater share of the rows waiting, the rate would mostly say how far the work has got. */
const MOST_WAITING = 0.2;
const ROUGH_DRAWS = 2000;

/** As many rows as a goal needs for one sitting to settle it, most of the time. */
export function advisedRows(goal: number): number {
  return goal > 0.8 ? 150 : 100;
}

/** The rate for people to read. Rounding never takes it up to a goal that it misses. */
export function shownShare({ passRate, goal, status }: Pick<Decision, 'passRate' | 'goal' | 'status'>): number {
  const value = passRate?.value ?? 0;
  const isMissed = goal !== null && goal < 1 && value < goal && (status === 'misses' || status === 'likelyMisses');
  return isMissed && Math.round(value * 100) / 100 >= goal ? Math.floor(value * 100) / 100 : value;
}

/** Whose word the rate is, where that of a judge whom labels have begun to correct is 'both'. */
export const shownBasis = ({ basis, read, isOverruled }: Omit<Decision, 'missedMust'>): Decision['basis'] | 'both' =>
  basis === 'judge' && (read > 0 || isOverruled) ? 'both' : basis;

/** No range ever lies wholly at 100%, so "none may fail" is held against the rows themselves. */
function byCount(rows: number, good: number, bad: number): GoalChance {
  if (bad > 0) return { status: 'misses', chance: 0 };
  return good === rows ? { status: 'meets', chance: 1 } : { status: 'unconfirmed', chance: 0 };
}

/** The decision on some rows, which are all that it goes by. */
export function decide(placed: readonly PlacedRow[], goal: number | null, drawCount?: number): Decision {
  const sorted = strataOf(placed);
  const { strata, worth } = sorted;
  const open = openRows(placed, strata);
  const read = placed.filter(({ label, reviewed }) => label !== null && reviewed.expert !== null);
  const counts = {
    rows: placed.length,
    // Overruling the judge here and there is not yet a check of it.
    read: open.length > 0 && read.every(isOverruled) ? 0 : read.length,
    isOverruled: read.some(isOverruled),
    open: open.length,
    waiting: countOf(open, ({ presumed }) => presumed === null),
    unanswered: countOf(open, ({ stratum }) => stratum === 'unanswered'),
    doubted: countOf(open, ({ stratum }) => stratum === 'doubted'),
  };
  const basis = basisOf(placed, open, counts);
  const draws = once(() => drawShares(sorted, drawCount));
  const having = (verdict: string): number => countOf(placed, (row) => reallyKnown(row) === verdict);
  const against = (): GoalChance | null => {
    if (goal === null) return null;
    if (placed.length === 0) return { status: 'unconfirmed', chance: 0 };
    return goal === 1 ? byCount(placed.length, having('Pass'), having('Fail')) : holdAgainst(goal, draws());
  };
  const { status = null, chance = null } = against() ?? {};
  // With no label, the rate is the judge's own, and so is its range.
  const rateOf = (value: number): Estimate =>
    counts.read === 0 && open.length > 0 ? wilson(value, worth) : rangeAround(value, draws().worst, draws().best);
  return {
    goal,
    status,
    chance,
    passRate: placed.length > 0 ? rateOf(shareGood(strata)) : null,
    basis,
    ...counts,
    labelsLeft: labelsLeft(strata),
    rowsThatWouldHelp: status === 'tooClose' && goal !== null ? rowsThatWouldHelp(sorted, goal) : null,
    missedMust: null,
  };
}

function basisOf(
  placed: readonly PlacedRow[],
  open: readonly PlacedRow[],
  { rows, read, waiting }: Pick<Decision, 'rows' | 'read' | 'waiting'>,
): Decision['basis'] {
  if (rows === 0 || waiting > rows * MOST_WAITING) return 'nothing';
  const restsOnVerdicts = read === 0 ? open.length > waiting : open.length - waiting > rows / 2;
  if (restsOnVerdicts) return open.some(({ reviewed }) => isPractice(reviewed)) ? 'practice' : 'judge';
  if (read > 0) return 'expert';
  return placed.some(({ stratum }) => stratum === 'checked') ? 'checks' : 'nothing';
}

/** Decides again as if the set were larger, with the same shares and a whole sitting's labels. */
function rowsThatWouldHelp({ strata, worth }: NamedStrata, goal: number): number | null {
  const rows = sumOf(strata, (stratum) => stratum.rows);
  const wanted = Math.max(advisedRows(goal), Math.ceil(rows / 25) * 50);
  const growth = wanted / rows;
  const labelGrowth = Math.min(growth, Math.max(1, MOST_LABELS / labelsThatSpeak(strata)));
  const larger = strata.map((stratum) => {
    const more = stratum.kind === 'sampled' && stratum.labelled >= FEWEST_LABELS ? labelGrowth : growth;
    return { ...stratum, rows: stratum.rows * growth, labelled: stratum.labelled * more, good: stratum.good * more };
  });
  const { status } = holdAgainst(goal, drawShares({ strata: larger, worth: worth * growth }, ROUGH_DRAWS));
  return status === 'tooClose' || status === 'unconfirmed' ? null : wanted;
}
