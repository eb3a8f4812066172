import { countOf, groupBy } from '../../base/collections.ts';
import type { Table } from '../../cases/table.ts';
import { type PlacedRow, reallyKnown } from '../../metrics/strata.ts';
import { mostAskedFirst, trafficCounter } from '../../metrics/traffic.ts';
import type { NamedGroup } from '../../records/named-groups.ts';
import { groupGaps } from '../../results/gaps.ts';
import { OTHER_TOPIC } from '../../results/topics.ts';
import type { Quotable } from './quotable.ts';
import type { PageData } from './read-page.ts';

const MOST_TOPICS = 5;
const MOST_GAPS = 3;

/** The last has no name, and holds the rows of all the topics that are not listed, and those with none. */
export function pageTopics(
  table: Table,
  placed: readonly PlacedRow[],
  { topicOf, firstShown }: Quotable,
): PageData['topics'] {
  const trafficOf = trafficCounter(table, placed);
  const rowsOf = (members: readonly PlacedRow[]) => members.map(({ reviewed }) => reviewed);
  const groups = [...groupBy(placed, ({ reviewed }) => topicOf(reviewed.row.row))]
    .map(([name, members]) => ({
      name,
      members,
      share: trafficOf(rowsOf(members)).share,
      bad: countOf(members, (row) => reallyKnown(row) === 'Fail'),
    }))
    .sort((a, b) => b.share - a.share);
  const room = groups.length === MOST_TOPICS + 1 ? groups.length : MOST_TOPICS;
  const nameable = groups.filter(({ name, members }) => name && name !== OTHER_TOPIC && firstShown(rowsOf(members)));
  // Beside the most asked, those with the most bad answers: the last line must not hide them.
  const listed = new Set([...nameable.slice(0, 1), ...nameable.slice(1).sort((a, b) => b.bad - a.bad)].slice(0, room));
  const named = new Map(nameable.filter((group) => listed.has(group)).map(({ name, members }) => [name, members]));
  if (groups.length < 2 || named.size === 0) return [];
  const others = groups.flatMap(({ name, members }) => (named.has(name) ? [] : members));
  return [...named, ...(others.length > 0 ? [['', others] as const] : [])].map(([name, members]) => ({
    name,
    share: trafficOf(rowsOf(members)).share,
    good: countOf(members, (row) => reallyKnown(row) === 'Pass'),
    known: countOf(members, (row) => reallyKnown(row) !== null || row.reviewed.outcome === 'judgeError'),
  }));
}

/** A subject whose rows are all hidden is counted in the share, and not named. */
export function pageGaps(
  table: Table,
  placed: readonly PlacedRow[],
  listed: readonly NamedGroup[],
  { firstShown, withoutHiddenCells, hidesWhy }: Quotable,
): PageData['gaps'] {
  const trafficOf = trafficCounter(table, placed);
  const { groups } = groupGaps(
    placed.map(({ reviewed }) => reviewed),
    listed,
  );
  const subjects: PageData['gaps']['subjects'] = [];
  const largestFirst = groups.map((group) => ({ ...group, ...trafficOf(group.rows) })).sort(mostAskedFirst);
  for (const { name, isNamed, asked, rows } of largestFirst) {
    const shown =
      subjects.length < MOST_GAPS && firstShown([...rows].sort((a, b) => trafficOf([b]).asked - trafficOf([a]).asked));
    if (!shown) continue;
    const subject = { name: isNamed && !hidesWhy ? name : '', asked, example: withoutHiddenCells(shown).row.question };
    if (subject.name || subject.example) subjects.push(subject);
  }
  return { share: trafficOf(groups.flatMap(({ rows }) => rows)).share, subjects };
}
