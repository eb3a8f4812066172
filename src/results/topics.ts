import { groupBy } from '../base/collections.ts';
import type { Case, Table } from '../cases/table.ts';
import { topicReader } from '../cases/topics.ts';
import { topicIn } from '../judge/why.ts';
import { groupFinder, merged, nameKey, nameWords } from '../records/named-groups.ts';
import type { Settings } from '../records/setting-table.ts';

type TopicSettings = Pick<Settings, 'topics'>;

export const MOST_TOPICS = 12;
export const OTHER_TOPIC = 'Other';
export const NO_TOPIC = 'No topic';
/** A Topic column with more values than this is too long a list for a prompt. */
const MOST_OFFERED = 60;
const FEWEST_TO_PROPOSE_FROM = 20;

/** The topic of each row, or '' where it has none: the Topic column's, or else the judge's as the user has renamed it. */
export function topicsOf(table: Table, rows: readonly Pick<Case, 'row' | 'why'>[], settings: TopicSettings): string[] {
  const [own, judges] = [topicReader(table), judgesTopicNames(table, settings)];
  return rows.map(({ row, why }) => own(row) || judges(topicIn(why) ?? ''));
}

/** The same, by a row's place in the tab. */
export function topicFinder(table: Table, settings: TopicSettings): (row: number) => string {
  const names = topicsOf(table, table.cases, settings);
  const byRow = new Map(table.cases.map(({ row }, index) => [row, names[index]]));
  return (row) => byRow.get(row) ?? '';
}

/** The names for the judge to pick from: the user's column's, the proposed ones, or else those that it has used so far. */
export function topicsToOffer(table: Table, settings: TopicSettings): string[] {
  const listed = [...ownTopics(table).slice(0, MOST_OFFERED), ...settings.topics.flatMap(({ members }) => members)];
  const names = listed.length > 0 ? listed : commonestFirst(topicsOf(table, table.cases, settings));
  return [...groupBy(names, nameKey).values()].map(([name = '']) => name);
}

/** Whether a list is worth proposing. The names from a try on a few rows will not do for the rest. */
export function lacksTopics(table: Table, settings: TopicSettings): boolean {
  const { cases } = table;
  if (settings.topics.length > 0 || cases.length < FEWEST_TO_PROPOSE_FROM) return false;
  return topicsOf(table, cases, settings).filter(Boolean).length < cases.length / 2;
}

function ownTopics(table: Table): string[] {
  const own = topicReader(table);
  return [...groupBy(table.cases, ({ row }) => own(row))]
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([name]) => name || []);
}

/** Each name once, in its commonest spelling. Sorting the tab cannot change the order. */
export function commonestFirst(names: readonly string[]): string[] {
  const byUse = (a: string[], b: string[]): number => b.length - a.length || ((a[0] ?? '') < (b[0] ?? '') ? -1 : 1);
  const spellings = [...groupBy(names.filter(Boolean), (name) => name).values()].sort(byUse).flat();
  return [...groupBy(spellings, nameKey).values()].sort(byUse).map(([name = '']) => name);
}

/** Gives the name that a topic of the judge's is shown under. Names that are on no list are folded into a few. */
function judgesTopicNames(table: Table, { topics }: TopicSettings): (said: string) => string {
  const kept = merged([...ownTopics(table).map((name) => ({ name, members: [name] })), ...topics]);
  const groupOf = groupFinder(kept);
  const strays = commonestFirst(table.cases.map(({ why }) => topicIn(why) ?? '').filter((name) => !groupOf(name)));
  const hasRoom = kept.length + strays.length <= MOST_TOPICS;
  const shown = new Map<string, string>();
  for (const stray of strays) {
    const isRelated = (name: string): boolean => isPartOf(name, stray) || isPartOf(stray, name);
    const relative = hasRoom ? undefined : kept.find(({ members }) => members.some(isRelated))?.name;
    const isKept = !relative && (hasRoom || kept.length < MOST_TOPICS - 1);
    if (isKept) kept.push({ name: stray, members: [stray] });
    shown.set(nameKey(stray), relative ?? (isKept ? stray : (groupOf(OTHER_TOPIC)?.name ?? OTHER_TOPIC)));
  }
  return (said) => said && (groupOf(said)?.name ?? shown.get(nameKey(said)) ?? said);
}

/** As "Leave" is of "Annual leave". */
function isPartOf(short: string, long: string): boolean {
  const [part, whole] = [nameWords(short), nameWords(long)];
  return part.length > 0 && part.every((word) => whole.includes(word));
}
