import { findLast, groupBy } from '../base/collections.ts';
import { shuffled } from '../base/random.ts';
import { LABELS_BETWEEN_LOOKS, labelsLeft, slotsIn } from '../metrics/sample-plan.ts';
import { isSampled, type PlacedRow, placeRows, strataOf } from '../metrics/strata.ts';
import { realTraffic } from '../metrics/traffic.ts';
import { mainGoal } from '../records/goals.ts';
import type { Drawn, Review } from '../records/reviews.ts';
import { LABELS_TO_TAKE_OVER, labelledUnder, realRulingOn } from '../results/earlier-verdicts.ts';
import type { ReviewedRow } from '../results/reviewed-rows.ts';
import { type RowData, rulingOn } from '../results/reviewed-rows.ts';
import { refKey, refOf, rowsAt } from './cards.ts';

/** The latest sample that was drawn, and its rows that still wait for a label. */
export interface Sample {
  number: number;
  size: number;
  left: ReviewedRow[];
}

/** A review must not write over a typed word that is not a verdict, such as "maybe". */
export function awaitsLabel({ row, expert, isTaught, opinions }: ReviewedRow): boolean {
  const isBlankOrLeftOver = !row.expertVerdict || Boolean(opinions[0]?.correction);
  return row.answer !== '' && expert === null && !isTaught && isBlankOrLeftOver;
}

/** Rows with one ID, question and answer share a label, so the expert reads only the first. */
export function withoutTwins(rows: readonly ReviewedRow[]): ReviewedRow[] {
  const timesSeen = groupBy(rows, ({ row }) => row.id);
  const seen = new Set<string>();
  return rows.filter(({ row }) => {
    if (!row.id || timesSeen.get(row.id)?.length === 1) return true;
    const key = refKey(refOf(row));
    return !seen.has(key) && seen.add(key);
  });
}

/** The rows as a new sample would sort them, which is by today's judge. */
export interface Frame {
  placed: PlacedRow[];
  goal: number | null;
  /** How many rows the sample would have. */
  size: number;
  /** With fewer labels than this beside today's judge, the decision still goes by an earlier one. */
  fewestLabels: number;
}

const SIZE_WITH_NO_GOAL = 30;

export function frameOf(rows: readonly ReviewedRow[], data: Omit<RowData, 'labels'>): Frame {
  const { history, settings } = data;
  const earlier = labelledUnder(rows, history);
  const unlabelled = groupBy(
    rows.filter(({ verdict, expert }) => verdict && !expert),
    (row) => realRulingOn(row)?.judge,
  );
  const [[judge] = []] = [...unlabelled].sort(([, a], [, b]) => b.length - a.length);
  const isNewJudge = judge !== undefined && earlier.judge !== '' && judge !== earlier.judge;
  const placed = realTraffic(data.table, placeRows(rows, data, isNewJudge ? judge : undefined));
  const goal = mainGoal(settings.goals);
  const size = settings.sampleSize ?? ((goal !== null && labelsLeft(strataOf(placed).strata)) || SIZE_WITH_NO_GOAL);
  return {
    placed,
    goal,
    size: Math.min(size, drawable(placed).length),
    fewestLabels: isNewJudge ? Math.min(LABELS_TO_TAKE_OVER, earlier.labels) : 0,
  };
}

/** Practice answers count for nothing, but can be reviewed to learn how it goes. */
function drawable(placed: readonly PlacedRow[]): PlacedRow[] {
  const waiting = new Set(withoutTwins(placed.map(({ reviewed }) => reviewed).filter(awaitsLabel)));
  return placed.filter(
    ({ stratum, reviewed }) => waiting.has(reviewed) && !['unanswered', 'answerError'].includes(stratum),
  );
}

/** At random within each stratum. Each ten are shuffled, so that a row's place does not give its verdict away. */
export function drawRows({ placed, size }: Frame, random: () => number): PlacedRow[] {
  const pool = shuffled(drawable(placed), random);
  const pools = groupBy(pool, ({ stratum }) => stratum);
  const drawn: PlacedRow[] = [];
  for (const { stratum } of slotsIn(strataOf(placed).strata)) {
    if (drawn.length >= size) break;
    const row = pools.get(stratum)?.pop();
    if (row) drawn.push(row);
  }
  // Rows that need no label, such as those decided in code, come last.
  const rest = pool.filter(({ stratum }) => !isSampled(stratum)).slice(0, size - drawn.length);
  const tens = groupBy([...drawn, ...rest].entries(), ([place]) => Math.floor(place / LABELS_BETWEEN_LOOKS));
  return [...tens.values()].flatMap((ten) => shuffled(ten, random).map(([, row]) => row));
}

export function drawSample(frame: Frame, random: () => number): Drawn {
  return drawRows(frame, random).map(({ reviewed }) => ({
    id: reviewed.row.id,
    text: refOf(reviewed.row).textFingerprint,
    ...(rulingOn(reviewed) ?? { judge: '' }),
  }));
}

/** A drawn row lapses when its answer is replaced or another judge rules on it: it was drawn for neither. */
export function latestSample(rows: readonly ReviewedRow[], reviews: readonly Pick<Review, 'drawn'>[]): Sample | null {
  const samples = reviews.flatMap(({ drawn }) => (drawn ? [drawn] : []));
  const drawn = findLast(samples);
  if (!drawn) return null;
  const refs = drawn.map(({ id, text, judge }) => ({ id, textFingerprint: text, judge }));
  const rowsByKey = groupBy(rowsAt(rows, refs), ({ row }) => refKey(refOf(row)));
  const left = refs.flatMap(({ judge, ...ref }) => {
    const [found] = rowsByKey.get(refKey(ref)) ?? [];
    return found && awaitsLabel(found) && (rulingOn(found)?.judge ?? '') === judge ? [found] : [];
  });
  return { number: samples.length, size: drawn.length, left };
}
