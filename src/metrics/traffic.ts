// What people ask: the topics, and what the documents do not cover.
import { countOf, groupBy, sumOf } from '../base/collections.ts';
import type { Table } from '../cases/table.ts';
import { topicReader } from '../cases/topics.ts';
import { isHardCase, timesAsked, trafficWeight } from '../cases/traffic.ts';
import type { NamedGroup } from '../records/named-groups.ts';
import { groupGaps, isCovered, unsortedFinder } from '../results/gaps.ts';
import type { ReviewedRow } from '../results/reviewed-rows.ts';
import { type Topic, topicOf } from './breakdowns.ts';
import { type ListedRow, listedRow } from './listed-row.ts';
import { type PlacedRow, reallyKnown } from './strata.ts';

/** How often some rows were asked, repeats included, and the share of all traffic that they speak for. */
interface Traffic {
  asked: number;
  share: number;
}

export interface AskedTopic extends Topic, Traffic {
  /** Whether the name stands in the user's Topic column, which is then the place to change it. */
  isOwn: boolean;
}

export interface Gap extends Traffic {
  name: string;
  /** Whether the name is a subject, and not the first example's question. */
  isNamed: boolean;
  rows: number;
  /** Rows whose answer was bad as well, as an invented one is. */
  bad: number;
  examples: ListedRow[];
  /** The judge's words that count here only for being alike, and that no setting lists. */
  unsorted: string[];
}

export interface Gaps extends Traffic {
  /** The most asked first. */
  groups: Gap[];
  /** Rows of which the judge or the expert has said whether the documents cover them. */
  known: number;
  /** Times that something was asked which the documents have no business covering. */
  offTopic: number;
}

const MOST_EXAMPLES = 3;

export function trafficCounter(table: Table, placed: readonly PlacedRow[]): (rows: readonly ReviewedRow[]) => Traffic {
  const total = sumOf(placed, ({ reviewed: { row } }) => trafficWeight(table, row.row));
  return (rows) => ({
    asked: sumOf(rows, ({ row }) => timesAsked(table, row.row)),
    share: total && sumOf(rows, ({ row }) => trafficWeight(table, row.row)) / total,
  });
}

/** Without the hard cases that were added to a test set, which nobody asked. */
export function realTraffic(table: Table, placed: readonly PlacedRow[]): PlacedRow[] {
  return placed.filter(({ reviewed: { row } }) => !isHardCase(table, row.row));
}

export const mostAskedFirst = (a: Traffic & { name: string }, b: Traffic & { name: string }): number =>
  b.asked - a.asked || (a.name < b.name ? -1 : 1);

/** The most asked first. Rows with no topic come last, under ''. Empty when no row has one. */
export function measureTopics(
  table: Table,
  placed: readonly PlacedRow[],
  nameOf: (row: number) => string,
): AskedTopic[] {
  const groups = [...groupBy(realTraffic(table, placed), ({ reviewed }) => nameOf(reviewed.row.row))];
  if (groups.every(([name]) => name === '')) return [];
  const [trafficOf, own] = [trafficCounter(table, placed), topicReader(table)];
  return groups
    .map(([name, members]) => ({
      ...topicOf(name, members),
      ...trafficOf(members.map(({ reviewed }) => reviewed)),
      isOwn: members.some(({ reviewed }) => own(reviewed.row.row) !== ''),
    }))
    .sort((a, b) => Number(a.name === '') - Number(b.name === '') || b.share - a.share || mostAskedFirst(a, b));
}

/** Null when nobody has said of any row whether the documents cover it. */
export function measureGaps(table: Table, placed: readonly PlacedRow[], listed: readonly NamedGroup[]): Gaps | null {
  const rows = realTraffic(table, placed).map(({ reviewed }) => reviewed);
  const known = countOf(rows, (row) => isCovered(row) !== null);
  if (known === 0) return null;
  const trafficOf = trafficCounter(table, placed);
  const bad = new Set(placed.filter((row) => reallyKnown(row) === 'Fail').map(({ reviewed }) => reviewed));
  const { groups, offTopic } = groupGaps(rows, listed);
  const unsortedIn = unsortedFinder(listed);
  const gaps = groups.map(({ name, isNamed, rows: members }): Gap => {
    const examples = [...groupBy(members, ({ row }) => row.question.trim().toLowerCase()).values()]
      .sort((a, b) => trafficOf(b).asked - trafficOf(a).asked)
      .slice(0, MOST_EXAMPLES)
      .flatMap(([first]) => (first ? listedRow(first) : []));
    return {
      name: isNamed ? name : (examples[0]?.question ?? ''),
      isNamed,
      ...trafficOf(members),
      rows: members.length,
      bad: countOf(members, (row) => bad.has(row)),
      examples,
      unsorted: [...new Set(members.map(unsortedIn))].filter(Boolean),
    };
  });
  return {
    ...trafficOf(groups.flatMap((group) => group.rows)),
    groups: gaps.sort(mostAskedFirst),
    known,
    offTopic: trafficOf(offTopic).asked,
  };
}
