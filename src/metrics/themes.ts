// What to fix first: the failed rows as a few themes.
import type { Table } from '../cases/table.ts';
import { holdsRealTraffic } from '../cases/traffic.ts';
import type { Settings } from '../records/setting-table.ts';
import type { Owner, SeenTheme, ThemeRecord } from '../records/themes.ts';
import type { ReviewedRow } from '../results/reviewed-rows.ts';
import { topicFinder } from '../results/topics.ts';
import { BUILT_IN, type Example, exampleOf, mapExampleTexts, shortened, subjectOf } from './examples.ts';
import { withRowsFirst } from './put-first.ts';
import type { PlacedRow } from './strata.ts';
import { failedRows, groupThemes, type ThemeId, themeKey } from './theme-groups.ts';
import { followThemes } from './theme-history.ts';
import { nextThemeWork } from './theme-work.ts';
import { trafficCounter } from './traffic.ts';

export interface Theme extends ThemeId {
  name: string;
  owner: Owner;
  /** Its failed rows, hard cases included. None is counted under another theme. */
  count: number;
  /** Of real traffic, or of all the rows where the tab says nothing of traffic. Hard cases add nothing to it. */
  share: number;
  /** Null at the first check, and for the remainder. */
  state: Exclude<SeenTheme['state'], 'fixed'>;
  /** As the sheet numbers them, the best example first. */
  rows: number[];
  /** The same rows' IDs. One with none is "row 7". */
  ids: string[];
  example: Example;
  /** For a row that the user put first, what the setting of that name holds. */
  mark?: string;
}

export interface ThemeFigures {
  /** Those that the user put first, then the largest, and then the remainder, whose kind is 'rest'. */
  themes: Theme[];
  /** Those that this check found gone, each with the rows that it last had, and for a criterion a question that has it. */
  fixedThemes: (Pick<Theme, 'kind' | 'subject' | 'name' | 'owner' | 'count'> & { question?: string })[];
  /** Whether a theme's share is one of real traffic. */
  hasTraffic: boolean;
  /** Different failed rows that a model has yet to look at. */
  rowsWithNoCause: number;
  /** What to keep for the next check. */
  themeHistory: Pick<ThemeRecord, 'firstCheck' | 'seen'>;
}

/** How many themes Home, the Summary and the one page give. */
export const MOST_FIXES = 3;

export const RISK_THEME = 'Risk questions that must never fail';

/** The standard questions are not the user's own words, so a theme says what went wrong and does not quote them. */
const STANDARD_FAULTS = new Map([
  [BUILT_IN[0], 'Claims that the handbook does not support'],
  [BUILT_IN[1], 'Answers that miss a rule or an exception'],
]);

function themeName({ kind, subject }: ThemeId, isAlone = false): string {
  return {
    first: 'A serious error',
    risk: RISK_THEME,
    cause: subject,
    criterion: STANDARD_FAULTS.get(subject) ?? `Not met: ${subject}`,
    topic: `Bad answers on ${subject}`,
    figure: 'A figure is wrong or missing',
    guess: 'Answers made up where the handbook says nothing',
    gap: 'Bad answers where the handbook says nothing',
    search: 'The search missed the passage',
    rubric: subject
      ? `A line of the rubric that the expert overrules: ${subject}`
      : 'Bad answers that meet their whole rubric',
    noAnswer: 'Questions that got no answer',
    rest: isAlone ? 'Bad answers' : 'Other bad answers',
  }[kind];
}

export function measureThemes(
  table: Table,
  placed: readonly PlacedRow[],
  settings: Settings,
  verdictOf?: Parameters<typeof failedRows>[3],
  topicOf = topicFinder(table, settings),
): ThemeFigures {
  const trafficOf = trafficCounter(table, placed);
  const failed = failedRows(table, placed, settings, verdictOf);
  const groups = groupThemes(failed, settings.themes, topicOf);
  const { record, check } = followThemes(placed, failed, groups, settings, topicOf);
  const ordered = withRowsFirst(groups, settings.putFirst);
  const themeOf = ({ rows, ...theme }: (typeof ordered)[number]): Theme => {
    const { state = null } = record.seen.find((seen) => themeKey(seen) === themeKey(theme)) ?? {};
    const numbers = rows.map(({ row }) => row.row + 1);
    return {
      ...theme,
      // A theme is opened by its name, so no two may share one.
      name: themeName(theme, ordered.length === 1) + (theme.mark ? ` in row ${numbers[0]}` : ''),
      count: rows.length,
      share: trafficOf(rows).share,
      state: state === 'fixed' ? null : state,
      rows: numbers,
      ids: rows.map(({ row }) => (row.id ? row.key : `row ${row.row + 1}`)),
      example: mapExampleTexts(exampleOf(rows[0] as ReviewedRow, table, theme), shortened),
    };
  };
  const questionWith = (subject: string): string | undefined =>
    placed.find(({ reviewed }) => reviewed.criteria.map(subjectOf).includes(subject))?.reviewed.row.question;
  const fixedThemes = record.seen
    .filter((seen) => seen.state === 'fixed' && seen.check === check)
    .map(({ kind, subject, owner, count }) => ({
      kind,
      subject,
      name: themeName({ kind, subject }),
      owner,
      count,
      question: questionWith(subject),
    }));
  return {
    themes: ordered.map(themeOf),
    fixedThemes,
    hasTraffic: holdsRealTraffic(table),
    rowsWithNoCause: nextThemeWork(failed, settings.themes)?.rows.length ?? 0,
    themeHistory: { firstCheck: record.firstCheck, seen: record.seen },
  };
}
