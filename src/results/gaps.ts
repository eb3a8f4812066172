// What people ask that the documents do not cover, by subject.
import { groupBy, sumOf } from '../base/collections.ts';
import { keywordsOf } from '../base/keywords.ts';
import { capitalised, oneLine } from '../base/words.ts';
import { OWN_SOURCES } from '../cases/basis.ts';
import type { Case, Table } from '../cases/table.ts';
import { gapIn, isCoveredIn } from '../judge/why.ts';
import { groupFinder, type NamedGroup, nameKey } from '../records/named-groups.ts';
import type { Settings } from '../records/setting-table.ts';
import type { ReviewedRow } from './reviewed-rows.ts';
import { commonestFirst } from './topics.ts';

/** The group for subjects that the documents have no business covering. */
export const OFF_TOPIC = 'Off topic';
const MOST_OFFERED = 20;
/** Between 0 and 1. Below it, "pet insurance" would join "dental insurance". */
const ALIKE = 0.5;
/** Later subjects are held only against this many of the largest groups, so that the time grows with the rows. */
const MOST_GROUPS_COMPARED = 100;
const VAGUE_WORDS = new Set(keywordsOf('policy policies rules details information question eligibility company'));

export interface GapGroup {
  name: string;
  /** Whether the name is the judge's, or only a question that stands in for one. */
  isNamed: boolean;
  rows: ReviewedRow[];
}

function expertsCoverage({ opinions }: ReviewedRow): 'covered' | 'silent' | undefined {
  return opinions.flatMap(({ record }) => record?.coverage || [])[0];
}

/** A row's own Sources may be only what a search found, so their silence shows no gap in the documents. */
export function judgesCoverage({ basis, why }: Case): boolean | null {
  return basis === OWN_SOURCES ? null : isCoveredIn(why);
}

/** The expert's word, or else that of a verdict which still stands. Null when nobody has said. */
export function isCovered(reviewed: ReviewedRow): boolean | null {
  const said = expertsCoverage(reviewed);
  return said ? said === 'covered' : reviewed.verdict && judgesCoverage(reviewed.row);
}

/** The judge's words for a row's gap, while they are in no group. */
export function unsortedFinder(listed: readonly NamedGroup[]): (row: ReviewedRow) => string {
  const groupOf = groupFinder(listed);
  return (reviewed) => {
    const words = isCovered(reviewed) === false && gapIn(reviewed.row.why);
    return words && !groupOf(words) ? words : '';
  };
}

/** The subjects found so far, for the judge to use again. */
export function gapsToOffer({ cases }: Table, { gapGroups }: Pick<Settings, 'gapGroups'>): string[] {
  const groupOf = groupFinder(gapGroups);
  const subjects = cases.map(({ why }) => gapIn(why) ?? '').map((gap) => groupOf(gap)?.members[0] ?? gap);
  return commonestFirst(subjects.filter((gap) => groupOf(gap)?.name !== OFF_TOPIC)).slice(0, MOST_OFFERED);
}

/** Rows whose subject is listed go under its group. Any other joins the group whose words it shares, or starts one. */
export function groupGaps(
  rows: readonly ReviewedRow[],
  listed: readonly NamedGroup[],
): { groups: GapGroup[]; offTopic: ReviewedRow[] } {
  const groupOf = groupFinder(listed);
  const listedName = ({ row }: ReviewedRow): string => groupOf(gapIn(row.why) ?? '')?.name ?? '';
  const uncovered = rows.filter((row) => isCovered(row) === false);
  if (uncovered.length === 0) return { groups: [], offTopic: [] };
  const offTopic = new Set(uncovered.filter((row) => listedName(row) === OFF_TOPIC && !expertsCoverage(row)));
  const startOf = (reviewed: ReviewedRow): Omit<GapGroup, 'rows'> & { isListed: boolean } => {
    const [name, gap] = [listedName(reviewed), gapIn(reviewed.row.why)];
    if (name && name !== OFF_TOPIC) return { name, isNamed: true, isListed: true };
    return { name: gap ?? oneLine(reviewed.row.question), isNamed: gap !== null, isListed: false };
  };
  const gaps = uncovered.filter((row) => !offTopic.has(row)).map((row) => ({ ...startOf(row), row }));
  const weigh = termWeigher(rows);
  const starts = [...groupBy(gaps, ({ name }) => nameKey(name)).values()]
    .map((alike) => ({
      name: commonestFirst(alike.map(({ name }) => name))[0] ?? '',
      isNamed: alike.some(({ isNamed }) => isNamed),
      isListed: alike.some(({ isListed }) => isListed),
      rows: alike.map(({ row }) => row),
    }))
    .sort(
      (a, b) =>
        Number(b.isListed) - Number(a.isListed) ||
        Number(b.isNamed) - Number(a.isNamed) ||
        b.rows.length - a.rows.length ||
        (a.name < b.name ? -1 : 1),
    );

  const groups: (GapGroup & { terms: Terms })[] = [];
  for (const { isListed, ...start } of starts) {
    const terms = weigh(start.rows);
    const [nearest] = (isListed ? [] : groups.slice(0, MOST_GROUPS_COMPARED))
      .map((group) => ({ group, likeness: likeness(terms, group.terms) }))
      .sort((a, b) => b.likeness - a.likeness);
    if (nearest && nearest.likeness >= (start.isNamed ? ALIKE : ALIKE / 2)) nearest.group.rows.push(...start.rows);
    else groups.push({ ...start, terms });
  }
  return {
    groups: groups.map(({ name, isNamed, rows: members }) => ({
      name: isNamed ? capitalised(name) : name,
      isNamed,
      rows: members,
    })),
    offTopic: [...offTopic],
  };
}

/** Words and their weights, whose squares add up to 1. */
type Terms = Map<string, number>;

function likeness(a: Terms, b: Terms): number {
  return sumOf([...a], ([term, weight]) => weight * (b.get(term) ?? 0));
}

/** A word counts for less the more it is used in questions that are no gap, and twice in the judge's subject. */
function termWeigher(all: readonly ReviewedRow[]): (rows: readonly ReviewedRow[]) => Terms {
  const asked = ({ question }: Case): string[] => keywordsOf(question.slice(0, 500));
  const everyday = groupBy(
    all.flatMap((reviewed) => (isCovered(reviewed) === false ? [] : asked(reviewed.row))),
    String,
  );
  return (rows) => {
    const uses = rows.flatMap(({ row }) => {
      const subject = keywordsOf(gapIn(row.why) ?? '');
      return [...subject, ...subject, ...asked(row)].filter((term) => !VAGUE_WORDS.has(term));
    });
    const weights = [...groupBy(uses, String)].map(
      ([term, { length }]) => [term, length / Math.log2(2 + (everyday.get(term)?.length ?? 0))] as const,
    );
    const size = Math.sqrt(sumOf(weights, ([, weight]) => weight ** 2));
    return new Map(weights.map(([term, weight]) => [term, weight / size]));
  };
}
