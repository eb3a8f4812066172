// Puts every failed row in exactly one theme.

import { countOf, groupBy } from '../base/collections.ts';
import { fingerprint } from '../base/fingerprint.ts';
import { clip } from '../base/words.ts';
import { mustNeverFail } from '../cases/risks.ts';
import type { Table } from '../cases/table.ts';
import { failsOnContent } from '../judge/verdict.ts';
import { gapIn, marksIn, passageIn } from '../judge/why.ts';
import { groupFinder } from '../records/named-groups.ts';
import type { Settings } from '../records/setting-table.ts';
import { digestsIn, type Owner, type SeenTheme, type ThemeRecord } from '../records/themes.ts';
import { isCovered, OFF_TOPIC } from '../results/gaps.ts';
import type { ReviewedRow } from '../results/reviewed-rows.ts';
import { blameFinder } from './blame.ts';
import { BUILT_IN, failedCriteria, LONGEST_SUBJECT, subjectOf, unmetCriteria, withoutTags } from './examples.ts';
import { type PlacedRow, reallyKnown } from './strata.ts';

/** What tells a theme from every other. `subject` is the model's cause, the criterion or the topic, or else ''. */
export type ThemeId = Pick<SeenTheme, 'kind' | 'subject'>;

export interface ThemeGroup extends ThemeId {
  owner: Owner;
  /** The best example first. */
  rows: ReviewedRow[];
}

export interface FailedRow {
  reviewed: ReviewedRow;
  /** The theme that the row's own cells, or the expert, put it in. No model is asked about such a row. */
  proven: (ThemeId & { owner: Owner }) | null;
  /** The search is known not to be to blame. */
  wasFound: boolean;
  /** What a model's placing of the row is kept under. */
  digest: string;
}

export const MOST_THEMES = 7;
export const DIGEST_LENGTH = 5;
/** With no more themes than this, a single row is one of its own. */
const FEW_THEMES = 3;
/** The questions asked of any answer that the handbook covers. */
const STANDARD = BUILT_IN.slice(0, 2);

export const themeKey = ({ kind, subject }: ThemeId): string => `${kind} ${subject}`;

/** A row that the expert failed makes a better example, and better still with a note and a right answer. */
function worthAsExample({ expert, row }: ReviewedRow): number {
  return (
    (expert ? 4 : 0) + (expert && row.expertNote ? 2 : 0) + (row.sources || row.reference || passageIn(row.why) ? 1 : 0)
  );
}

/** Criteria that the judge found unmet where the expert passed the answer: three times at least, and more often than not. */
function overruledCriteria(placed: readonly PlacedRow[]): Set<string> {
  const read = placed.flatMap(({ reviewed: { expert, verdict, row, criteria } }) => {
    const marks = expert && verdict === 'Fail' ? marksIn(row.why, criteria) : null;
    return criteria.flatMap((criterion, index) => (marks?.[index] === false ? { criterion, expert } : []));
  });
  return new Set(
    [...groupBy(read, ({ criterion }) => criterion)].flatMap(([criterion, uses]) => {
      const passed = countOf(uses, ({ expert }) => expert === 'Pass');
      return passed >= 3 && passed > uses.length / 2 ? criterion : [];
    }),
  );
}

/** Making an answer up is the chatbot's fault, so a bad answer is the handbook's only if it is known to be no guess. */
function themeWhereSilent(reviewed: ReviewedRow): FailedRow['proven'] {
  const { expert, record, criteria } = reviewed;
  const isMadeUp = unmetCriteria(reviewed).some((criterion) => criterion === BUILT_IN[0] || criterion === BUILT_IN[2]);
  const isHonest = !isMadeUp && (expert ? record?.met : criteria)?.some((criterion) => criterion === BUILT_IN[2]);
  return { kind: isMadeUp ? 'guess' : 'gap', subject: '', owner: isHonest ? 'handbook' : 'answer' };
}

/** The best examples first. */
export function failedRows(
  table: Table,
  placed: readonly PlacedRow[],
  { gapGroups }: Pick<Settings, 'gapGroups'>,
  verdictOf = reallyKnown,
): FailedRow[] {
  const [overruled, gapGroupOf] = [overruledCriteria(placed), groupFinder(gapGroups)];
  const blameOf = blameFinder(
    table,
    placed.map(({ reviewed }) => reviewed),
  );
  const prove = (reviewed: ReviewedRow, isMissed: boolean): FailedRow['proven'] => {
    const { row, outcome, expert, record, criteria } = reviewed;
    if (mustNeverFail(table, row.row)) return { kind: 'risk', subject: '', owner: 'answer' };
    if (outcome === 'answerError') return { kind: 'noAnswer', subject: '', owner: 'answer' };
    const isOffTopic = !record?.coverage && gapGroupOf(gapIn(row.why) ?? '')?.name === OFF_TOPIC;
    if (isCovered(reviewed) === false && !isOffTopic) return themeWhereSilent(reviewed);
    const [unmet, [telling]] = [unmetCriteria(reviewed), failedCriteria(reviewed)];
    if (!expert && telling && unmet.every((criterion) => overruled.has(criterion)))
      return { kind: 'rubric', subject: subjectOf(telling), owner: 'rubric' };
    if (isMissed) return { kind: 'search', subject: '', owner: 'search' };
    const meetsAll = criteria.length > 0 && criteria.every((criterion) => record?.met.includes(criterion));
    return meetsAll ? { kind: 'rubric', subject: '', owner: 'rubric' } : null;
  };
  return placed
    .filter((row) => verdictOf(row) === 'Fail')
    .map(({ reviewed }) => reviewed)
    .sort((a, b) => worthAsExample(b) - worthAsExample(a))
    .map((reviewed) => {
      const { row, criteria } = reviewed;
      const blame = blameOf(reviewed);
      return {
        reviewed,
        proven: prove(reviewed, blame === 'search'),
        wasFound: blame === 'answer',
        digest: fingerprint(row.question, row.answer, ...criteria).slice(-DIGEST_LENGTH),
      };
    });
}

/** The name of the cause that each digest is under. */
export function causeFinder({ causes }: ThemeRecord): Map<string, string> {
  return new Map(causes.flatMap(({ name, rows }) => digestsIn(rows, DIGEST_LENGTH).map((row) => [row, name] as const)));
}

/** The themes that code can find for a row, in tiers from the most telling to the least. */
export function themesInCode(reviewed: ReviewedRow, topicOf: (row: number) => string): ThemeId[][] {
  const [telling, topic] = [failedCriteria(reviewed), topicOf(reviewed.row.row)];
  const ofCriterion = (criterion: string): ThemeId =>
    criterion === BUILT_IN[2] ? { kind: 'guess', subject: '' } : { kind: 'criterion', subject: subjectOf(criterion) };
  const plain = unmetCriteria(reviewed).filter((criterion) => STANDARD.includes(criterion));
  const isAboutFigure = (criterion: string): boolean =>
    /\d/.test(withoutTags(criterion)) && failsOnContent([criterion], []);
  return [
    telling.map(ofCriterion),
    topic ? [{ kind: 'topic', subject: clip(topic, LONGEST_SUBJECT) }] : [],
    plain.slice(0, 1).map(ofCriterion),
    telling.some(isAboutFigure) ? [{ kind: 'figure', subject: '' }] : [],
  ];
}

/** What must never fail, then the largest first, and then one for the remainder. */
export function groupThemes(
  failed: readonly FailedRow[],
  record: ThemeRecord,
  topicOf: (row: number) => string,
): ThemeGroup[] {
  const left = new Set(failed);
  const groups: (Omit<ThemeGroup, 'rows'> & { rows: FailedRow[] })[] = [];
  const known = new Set(record.seen.flatMap((seen) => (seen.state ? themeKey(seen) : [])));
  /** Makes a theme of each that enough of the rows left could go under, the commonest first. */
  const gather = (themesOf: (row: FailedRow) => (ThemeId & { owner?: Owner })[], fewest: number): void => {
    const uses = [...left].flatMap((row) => themesOf(row).map((theme) => ({ theme, row })));
    const alike = [...groupBy(uses, ({ theme }) => themeKey(theme))];
    for (const [key, members] of alike.sort((a, b) => b[1].length - a[1].length || (a[0] < b[0] ? -1 : 1))) {
      const rows = [...new Set(members.map(({ row }) => row))].filter((row) => left.has(row));
      const begun = groups.find((group) => themeKey(group) === key);
      if (!members[0] || rows.length < (begun || known.has(key) ? 1 : fewest)) continue;
      for (const row of rows) left.delete(row);
      const { owner = 'answer', ...id } = members[0].theme;
      const isAnswers =
        members.some(({ theme }) => theme.owner === 'answer') ||
        (owner === 'search' && countOf(rows, ({ wasFound }) => wasFound) >= rows.length / 2);
      if (begun) begun.rows.push(...rows);
      else groups.push({ ...id, owner: isAnswers ? 'answer' : owner, rows });
    }
  };

  gather(({ proven }) => (proven ? [proven] : []), 1);
  const causeOf = causeFinder(record);
  gather(
    ({ digest }) =>
      record.causes.flatMap(({ name, owner }) =>
        name === causeOf.get(digest) ? { kind: 'cause' as const, subject: name, owner } : [],
      ),
    1,
  );
  // Beside the model's causes, a row that it found to fit none belongs to the remainder.
  const fitNone = new Set(digestsIn(record.strays + record.rest, DIGEST_LENGTH));
  if (groups.some(({ kind }) => kind === 'cause'))
    for (const row of left) if (fitNone.has(row.digest)) left.delete(row);
  const tiers = new Map([...left].map((row) => [row, themesInCode(row.reviewed, topicOf)]));
  for (const tier of [0, 1, 2, 3]) gather((row) => tiers.get(row)?.[tier] ?? [], 2);
  if (left.size === 1 || groups.length + left.size <= FEW_THEMES)
    gather((row) => tiers.get(row)?.flat().slice(0, 1) ?? [], 1);
  // The standard questions name no cause, so rows leave them for their topics until there are a few things to fix.
  for (const group of groups.filter(({ kind, subject }) => kind === 'criterion' && STANDARD.includes(subject)))
    for (const row of group.rows) {
      const [topic] = tiers.get(row)?.[1] ?? [];
      if (!topic || groups.length >= FEW_THEMES || group.rows.length === 1) continue;
      group.rows = group.rows.filter((other) => other !== row);
      groups.push({ ...topic, owner: 'answer', rows: [row] });
    }

  const named = groups
    .sort((a, b) => Number(b.kind === 'risk') - Number(a.kind === 'risk') || b.rows.length - a.rows.length)
    .slice(0, MOST_THEMES);
  const inNamed = new Set(named.flatMap(({ rows }) => rows));
  const rest = failed.filter((row) => !inNamed.has(row));
  if (rest.length > 0) named.push({ kind: 'rest', subject: '', owner: 'answer', rows: rest });
  return named.map((group) => ({ ...group, rows: group.rows.map(({ reviewed }) => reviewed) }));
}
