// How themes last from one check to the next: which are new, still there, back again or fixed.
import { countOf, groupBy } from '../base/collections.ts';
import { fingerprint } from '../base/fingerprint.ts';
import type { Settings } from '../records/setting-table.ts';
import { digestsIn, type SeenTheme, type ThemeRecord } from '../records/themes.ts';
import { isCovered } from '../results/gaps.ts';
import type { ReviewedRow } from '../results/reviewed-rows.ts';
import { subjectOf } from './examples.ts';
import { type PlacedRow, reallyKnown } from './strata.ts';
import {
  causeFinder,
  DIGEST_LENGTH,
  type FailedRow,
  type ThemeGroup,
  type ThemeId,
  themeKey,
  themesInCode,
} from './theme-groups.ts';

const [QUESTION_LENGTH, WITNESS_LENGTH] = [6, 9];
/** These two keep the record within one cell. */
const MOST_WITNESSES = 30;
const MOST_SEEN = 14;
/** A theme that should have had this many rows in a new period has none by chance once in twenty times. */
const ROWS_EXPECTED = 3;
const NEARLY_ALL = 0.95;

export const questionOf = ({ row }: ReviewedRow): string =>
  fingerprint(row.question || row.key, row.follows ?? row.history ?? '').slice(-QUESTION_LENGTH);
/** A row that showed a theme: its question, and then its answer. */
export const witnessOf = (reviewed: ReviewedRow): string =>
  questionOf(reviewed) + fingerprint(reviewed.row.answer).slice(QUESTION_LENGTH - WITNESS_LENGTH);
const hasResult = (row: PlacedRow): boolean => row.stratum !== 'answerError' && reallyKnown(row) !== null;

/** A check is the run that made most of the results, so that trying a few rows again does not begin another. */
function middleRun(placed: readonly PlacedRow[]): number {
  const runs = placed.map(({ reviewed: { answer, judge } }) => Math.max(answer.step?.run ?? 0, judge.step?.run ?? 0));
  return runs.sort((a, b) => a - b)[runs.length >> 1] ?? 0;
}

/** Whether a row that was asked in another period could have shown the theme. */
function couldShow({ kind, subject }: SeenTheme, reviewed: ReviewedRow, topic: string): boolean {
  if (kind === 'criterion') return reviewed.criteria.some((criterion) => subjectOf(criterion) === subject);
  if (kind === 'topic') return topic === subject;
  if (kind === 'search') return reviewed.row.retrieved !== '';
  if (kind === 'gap' || kind === 'guess') return isCovered(reviewed) !== null;
  return kind === 'cause' || kind === 'noAnswer';
}

/** A guess is a bad answer where the handbook is silent, and such an answer may be a guess unless it is the handbook's fault. */
function alsoWhereSilent(proven: FailedRow['proven']): ThemeId[] {
  if (proven?.kind === 'guess') return [{ kind: 'gap', subject: '' }];
  return proven?.kind === 'gap' && proven.owner === 'answer' ? [{ kind: 'guess', subject: '' }] : [];
}

/** The record with each theme as it stands now, and the check that the tab is at. Following it twice changes nothing more. */
export function followThemes(
  placed: readonly PlacedRow[],
  failed: readonly FailedRow[],
  groups: readonly ThemeGroup[],
  settings: Pick<Settings, 'themes' | 'period' | 'round'>,
  topicOf: (row: number) => string,
): { record: ThemeRecord; check: string } {
  const period = settings.period?.span?.middle ?? settings.period?.started ?? 0;
  // A log that is read late inherits the themes of the months after it.
  const isEarlier = period > 0 && settings.themes.seen.some((seen) => seen.period > period);
  const record = isEarlier ? { ...settings.themes, firstCheck: '', seen: [] } : settings.themes;
  const check = `${period} ${settings.round ?? 0} ${middleRun(placed)}`;
  const results = placed.filter(hasResult);
  // A try on a few rows is no check to hold the next against.
  if (!record.firstCheck && results.length <= placed.length / 2) return { record, check };
  const firstCheck = record.firstCheck || check;
  const before = new Map(record.seen.map((seen) => [themeKey(seen), seen]));
  const byQuestion = groupBy(before.size > 0 ? placed : [], ({ reviewed }) => questionOf(reviewed));
  const rowsOf = (witness: string): PlacedRow[] => byQuestion.get(witness.slice(0, QUESTION_LENGTH)) ?? [];
  const witnessesOf = (seen?: SeenTheme): string[] =>
    seen?.period === period ? digestsIn(seen.rows, WITNESS_LENGTH) : [];
  const isOpen = (witness: string): boolean => !rowsOf(witness).every(hasResult);

  const present = groups.flatMap(({ rows, ...theme }): SeenTheme[] => {
    if (theme.kind === 'rest') return [];
    const last = before.get(themeKey(theme));
    const stateNow = (): SeenTheme['state'] => {
      if (!last) return check === firstCheck ? null : 'new';
      // One that was fixed at this very check only seemed so, until the expert read its rows.
      if (last.state === 'fixed') return last.check === check ? 'still' : 'back';
      return last.check === check ? last.state : 'still';
    };
    const witnesses = new Set([...witnessesOf(last).filter(isOpen), ...rows.map(witnessOf).sort()]);
    const kept = [...witnesses].slice(0, MOST_WITNESSES).sort().join('');
    return [{ ...theme, state: stateNow(), check, period, count: rows.length, of: results.length, rows: kept }];
  });
  for (const theme of present) before.delete(themeKey(theme));

  const [causeOf, fitNone] = [causeFinder(record), new Set(digestsIn(record.strays + record.rest, DIGEST_LENGTH))];
  const isSorted = failed.every(({ proven, digest }) => proven || causeOf.has(digest) || fitNone.has(digest));
  // A theme with a row that is counted under another has not gone.
  const lingering = new Set(
    (before.size > 0 ? failed : []).flatMap(({ reviewed, proven, digest }) =>
      [
        proven ?? { kind: 'cause' as const, subject: causeOf.get(digest) ?? '' },
        ...themesInCode(reviewed, topicOf).flat(),
        ...alsoWhereSilent(proven),
      ].map(themeKey),
    ),
  );
  const isFixed = (seen: SeenTheme): boolean => {
    if (lingering.has(themeKey(seen)) || (seen.kind === 'cause' && !isSorted)) return false;
    const isWhole = results.length >= NEARLY_ALL * placed.length;
    if (seen.period !== period) {
      // A search that is not on record cannot be shown to have missed.
      if (seen.kind === 'search' && failed.some(({ proven, wasFound }) => !proven && !wasFound)) return false;
      const chances = countOf(results, ({ reviewed }) => couldShow(seen, reviewed, topicOf(reviewed.row.row)));
      return isWhole && chances >= ROWS_EXPECTED && seen.count * results.length >= ROWS_EXPECTED * seen.of;
    }
    const witnesses = witnessesOf(seen);
    if (witnesses.some(isOpen) || (seen.count > MOST_WITNESSES && !isWhole)) return false;
    // The same answer, passed by the expert or by another judge, has not been mended.
    const isMended = (row: PlacedRow, witness: string): boolean =>
      seen.kind === 'noAnswer' ||
      (reallyKnown(row) === 'Pass' &&
        (witnessOf(row.reviewed) !== witness ||
          ((seen.owner === 'rubric' || seen.owner === 'handbook') && row.reviewed.verdict === 'Pass')));
    return (
      countOf(witnesses, (witness) => rowsOf(witness).some((row) => isMended(row, witness))) > witnesses.length / 2
    );
  };
  const failing = new Set(before.size > 0 ? failed.map(({ reviewed }) => witnessOf(reviewed)) : []);
  const absent = [...before.values()].flatMap((seen): SeenTheme[] => {
    // A criterion's words must not outlast the rows that had it.
    const isDeleted = seen.period === period && witnessesOf(seen).every((witness) => rowsOf(witness).length === 0);
    if (isDeleted && seen.kind !== 'cause') return [];
    if (seen.state === 'fixed') return [seen];
    if (isFixed(seen)) return [{ ...seen, state: 'fixed', check }];
    // Its rows have gone under the model's causes, and would otherwise be fixed twice.
    const isRegrouped = seen.kind !== 'cause' && witnessesOf(seen).some((witness) => failing.has(witness));
    return isRegrouped ? [] : [seen];
  });
  return { record: { ...record, firstCheck, seen: [...present, ...absent].slice(0, MOST_SEEN) }, check };
}
