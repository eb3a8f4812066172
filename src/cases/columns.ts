import { countOf, keysOf } from '../base/collections.ts';
import type { Grid } from '../base/grid.ts';
import { memoize } from '../base/memoize.ts';
import { isBlank, oneLine } from '../base/words.ts';
import { holdsSystems, isHeldBack, namesConversations } from './grouping.ts';
import { endsInQuestion, roleByWords, speakerIn } from './header-meanings.ts';
import { columnsWorded, headerFits, isNoteHeader } from './header-words.ts';
import { holdsStatuses, surelyHoldsStatuses } from './pipeline-status.ts';
import { assertionColumns, isJudgedAssertion } from './promptfoo.ts';
import type { Role } from './roles.ts';
import { COMPARING_ROLES, headerKey, needsWiderWords, ROLES, roleHeaders } from './roles.ts';
import { isCatchrateStatus, isCatchrateWhy, ROW_STATUS, withoutStaleMark } from './status-words.ts';
import { looksLikeTurns } from './turns.ts';
import { inPlainWords, readVerdict } from './verdict-words.ts';

export type Columns = Partial<Record<Role, number>>;

/** The user's corrections: the header to use for a role, or '' for "there is no such column". */
export type ColumnChoices = Partial<Record<Role, string>>;

/**
 * How headers are recognised: 'all' by the whole headers in roles.ts and header-words.ts, as version 0.2 did, and 'widest' also
 * by the words in a header. A tab goes on being read as it was when it was set up, or its results would go out of date.
 */
export type HeaderWords = 'widest' | 'all';

export interface Layout {
  headerRow: number;
  headers: readonly string[];
  columns: Columns;
}

/** Whether any of `rows` cells, from this one down, is a formula. */
export type FormulaTest = (row: number, column: number, rows: number) => boolean;

export const ROWS_SEARCHED_FOR_HEADERS = 20;

/** The header row is the one that names the most roles; a title or blank rows may come above it. */
export function findLayout(
  grid: Grid,
  choices: ColumnChoices,
  words: HeaderWords = 'widest',
  holdsFormulas: FormulaTest = () => false,
): Layout {
  const top = grid.slice(0, ROWS_SEARCHED_FOR_HEADERS);
  const widths = top.map((cells) => countOf(cells, (text) => !isBlank(text)));
  const named = (columns: Columns, headers: readonly string[]): Columns => {
    const listed = widened(columns, headers, choices);
    return words === 'widest' ? withWordedHeaders(listed, headers, choices) : listed;
  };
  const candidate = (headers: readonly string[], headerRow: number): Layout & { roles: number } => {
    const columns = matchHeaders(headers, choices);
    return {
      headerRow,
      headers,
      columns,
      roles: roleCount(named(columns, headers)),
    };
  };
  const plain = top.flatMap((headers, headerRow) => (widths[headerRow] === 0 ? [] : [candidate(headers, headerRow)]));
  // Headers can take two rows, with "Question" in the upper one and "Verdict" under "Evaluation" in the lower.
  const stacked = plain.flatMap(({ headerRow, headers, columns, roles }) => {
    const below = top[headerRow + 1] ?? [];
    const isStacked = roles > 0 && isBlank(below[named(columns, headers).question ?? -1] ?? 'x');
    return isStacked
      ? [
          candidate(
            headers.map((header, column) => (isBlank(below[column] ?? '') ? header : (below[column] ?? ''))),
            headerRow + 1,
          ),
        ]
      : [];
  });
  const candidates = [...plain, ...stacked.filter(({ roles }) => plain.every((other) => roles > other.roles))];
  // A title fills a cell or two, and headers about as many as the rows under them.
  const isWide = ({ headerRow }: Layout): boolean => (widths[headerRow] ?? 0) > Math.max(...widths) / 2;
  const [best] = candidates.sort(
    (a, b) => b.roles - a.roles || Number(isWide(b)) - Number(isWide(a)) || a.headerRow - b.headerRow,
  );
  if (!best) return { headerRow: 0, headers: [], columns: {} };
  const { headerRow, headers } = best;
  const filled = (column: number): string[] =>
    grid
      .slice(headerRow + 1)
      .flatMap((row) => (isBlank(row[column] ?? '') ? [] : [withoutStaleMark(row[column] ?? '')]));
  const isCalculated = (column: number): boolean =>
    grid.length > headerRow + 1 && holdsFormulas(headerRow + 1, column, grid.length - headerRow - 1);
  const columns = withoutUsersOwnColumns(
    widened(best.columns, headers, choices, { filled, isCalculated }),
    headers,
    filled,
  );
  const listed = withoutLookalikes(
    grid,
    { headerRow, headers, columns: withPlainStatus(columns, headers, choices, filled) },
    choices,
    filled,
  );
  if (words === 'all') return { headerRow, headers, columns: listed };
  const worded = withWordedHeaders(listed, headers, choices, { filled, isCalculated });
  return { headerRow, headers, columns: withSpeakers(worded, headers, choices, filled) };
}

/** What a header means when it stands alone, as the name of a field does. */
export const roleOfHeader = memoize(
  (header): Role | undefined => keysOf(widened(matchHeaders([header], {}), [header], {}))[0] ?? roleByWords(header),
);

export function holdsCases(columns: Columns): boolean {
  return columns.question !== undefined || columns.answer !== undefined;
}

/** The columns that Catchrate has a use of its own for, and that are therefore no breakdown and are never shown to a model. */
export function columnsInUse({ columns }: Pick<Layout, 'columns'>): (number | undefined)[] {
  return keysOf(columns).flatMap((role) =>
    COMPARING_ROLES.includes(role) && role !== 'expertChoice' ? [] : [columns[role]],
  );
}

function roleCount(columns: Columns): number {
  return holdsCases(columns) ? countOf(keysOf(columns), (role) => !COMPARING_ROLES.includes(role)) : 0;
}

/** Headers as they are offered to the user: the second "Answer" is "Answer #2". */
export function choiceNames(headers: readonly string[]): string[] {
  const timesSeen = new Map<string, number>();
  return headers.map((header) => {
    const copy = (timesSeen.get(headerKey(header)) ?? 0) + 1;
    timesSeen.set(headerKey(header), copy);
    return copy === 1 || isBlank(header) ? oneLine(header) : `${oneLine(header)} #${copy}`;
  });
}

/** The index of the column with that name, or -1. */
export function columnNamed(headers: readonly string[], name: string): number {
  const names = choiceNames(headers);
  const exact = names.indexOf(oneLine(name));
  return exact >= 0 || isBlank(name) ? exact : names.map(headerKey).indexOf(headerKey(name));
}

function matchHeaders(headers: readonly string[], choices: ColumnChoices): Columns {
  const free: (string | null)[] = headers.map(headerKey);
  const columns: Columns = {};
  const take = (role: Role, candidates: readonly number[]): void => {
    const column = candidates.find((index) => index >= 0 && free[index] !== null);
    if (column === undefined) return;
    columns[role] = column;
    free[column] = null;
  };
  for (const role of ROLES) {
    const chosen = choices[role];
    if (chosen) take(role, [columnNamed(headers, chosen), free.indexOf(headerKey(chosen))]);
  }
  for (const role of ROLES) {
    if (columns[role] !== undefined) continue;
    // "No such column" rules out the user's columns, but not the one that Catchrate then adds for itself.
    const names = choices[role] === '' || needsWiderWords(role) ? roleHeaders(role).slice(0, 1) : roleHeaders(role);
    take(
      role,
      names.map((name) => free.indexOf(headerKey(name))),
    );
  }
  return columns;
}

type Filled = (column: number) => string[];

export const mostlyVerdicts = (texts: readonly string[]): boolean =>
  countOf(inPlainWords(texts, false), (text) => readVerdict(text) !== null) > texts.length * 0.8;

/** "Score" and "Expert" can head many things. They are taken for verdicts only when that is what they hold. */
const CONTENT_TESTS: Partial<Record<Role, (texts: readonly string[]) => boolean>> = {
  verdict: (texts) =>
    texts.length === 0 || (mostlyVerdicts(texts) && !texts.some((text) => /^(?:0[.,]\d*[1-9]|[2-9]|\d\d)/.test(text))),
  expertVerdict: (texts) => texts.length === 0 || mostlyVerdicts(texts),
  answerStatus: holdsStatuses,
  judgeStatus: holdsStatuses,
  history: (texts) => texts.length === 0 || texts.some(looksLikeTurns),
  // The transcript of a meeting that is to be summed up is no agent's.
  transcript: (texts) => texts.length === 0 || texts.some((text) => /^\s*[[{]\s*[{"]/.test(text)),
  conversation: namesConversations,
  heldBack: (texts) =>
    texts.some((heldBack) => isHeldBack({ heldBack })) && !texts.every((text) => /^test$/i.test(text)),
};

/** Catchrate writes in these, so it never takes a column of formulas for one by a loose header. */
const WRITTEN_ROLES: readonly Role[] = ['verdict', 'expertVerdict', 'expertNote'];

interface Contents {
  filled?: Filled;
  isCalculated?(column: number): boolean;
}

/** Gives an open role the first of its candidates that is free and holds what the role needs. */
function taker(
  columns: Columns,
  headers: readonly string[],
  choices: ColumnChoices,
  { filled, isCalculated }: Contents,
): (role: Role, candidates: readonly number[]) => void {
  return (role, candidates) => {
    if (columns[role] !== undefined || choices[role] === '') return;
    const fits = (column: number): boolean =>
      headerFits(role, headers[column] ?? '') &&
      (!filled || (CONTENT_TESTS[role]?.(filled(column)) ?? true)) &&
      !(WRITTEN_ROLES.includes(role) && isCalculated?.(column));
    const column = candidates.find((index) => !Object.values(columns).includes(index) && fits(index));
    if (column !== undefined) columns[role] = column;
  };
}

/** The one free column whose header passes the test. Between two, as "Claude answer" and "Gemini answer", the user chooses. */
function onlyColumn(columns: Columns, headers: readonly string[], test: (header: string) => boolean): number[] {
  const used = Object.values(columns);
  const found = [...headers.keys()].filter((column) => !used.includes(column) && test(headers[column] ?? ''));
  return found.length === 1 ? found : [];
}

/** Fills the roles that are still open by the words in the headers. */
function withWordedHeaders(
  found: Columns,
  headers: readonly string[],
  choices: ColumnChoices,
  contents: Contents = {},
): Columns {
  const columns = { ...found };
  const take = taker(columns, headers, choices, contents);
  const roles = new Set(headers.flatMap((header) => roleByWords(header) ?? []));
  for (const role of roles)
    take(
      role,
      onlyColumn(columns, headers, (header) => roleByWords(header) === role),
    );
  // Any cell can end in "question", so this has no say in which row holds the headers.
  if (contents.filled && Object.keys(columns).length > 0)
    take('question', onlyColumn(columns, headers, endsInQuestion));
  return columns;
}

const WORDS_IN_A_SENTENCE = 4;

/** "User" and "System" head what each said only where they hold sentences that vary. Names and system prompts do not. */
function withSpeakers(found: Columns, headers: readonly string[], choices: ColumnChoices, filled: Filled): Columns {
  const columns = { ...found };
  const take = taker(columns, headers, choices, {});
  const holdsSpeech = (column: number): boolean => {
    const texts = filled(column);
    const isSentence = (text: string): boolean =>
      !/^You are an? /.test(text) && (/[.?!。？]$/.test(text) || text.split(' ').length >= WORDS_IN_A_SENTENCE);
    return countOf(texts, isSentence) >= texts.length / 2 && new Set(texts).size > texts.length / 2;
  };
  const columnOf = (speaker: string): number[] =>
    onlyColumn(columns, headers, (header) => speakerIn(header) === speaker);
  if (columns.question === undefined) take('question', columnOf('user').filter(holdsSpeech));
  // A system prompt comes before the question, and a reply after it.
  if (columns.answer === undefined)
    take(
      'answer',
      columnOf('bot').filter((column) => column > (columns.question ?? headers.length) && holdsSpeech(column)),
    );
  return columns;
}

/** Fills the roles that are still open from the wider list of headers. */
function widened(found: Columns, headers: readonly string[], choices: ColumnChoices, contents: Contents = {}): Columns {
  const { filled } = contents;
  const columns = { ...found };
  const take = taker(columns, headers, choices, contents);
  const assertions = assertionColumns(headers);
  take('rubric', [...assertions.filter((column) => filled?.(column).some(isJudgedAssertion)), ...assertions]);
  for (const role of ROLES) take(role, columnsWorded(role, headers));
  const afterVerdict = (columns.expertVerdict ?? headers.length) + 1;
  if (isNoteHeader(headers[afterVerdict] ?? '')) take('expertNote', [afterVerdict]);
  return columns;
}

/** "Status" and "Why" are common headers. A column that holds something else under them is not ours to write in. */
function withoutUsersOwnColumns(
  { why, status, ...columns }: Columns,
  headers: readonly string[],
  filled: Filled,
): Columns {
  const isOurs = (column: number | undefined, looksOurs: (text: string) => boolean): boolean => {
    if (column === undefined) return false;
    const texts = filled(column);
    return texts.length === 0 || texts.some(looksOurs) || /^catchrate/i.test(headers[column] ?? '');
  };
  const hasWhy = isOurs(why, isCatchrateWhy);
  // Anyone might write "Done", so that word alone counts only beside Catchrate's other columns.
  const doneIsOurs = hasWhy && columns.verdict !== undefined;
  const hasStatus = isOurs(status, (text) => isCatchrateStatus(text) && (doneIsOurs || text !== ROW_STATUS.done));
  return { ...columns, ...(hasWhy && { why }), ...(hasStatus && { status }) };
}

function withPlainStatus(
  columns: Columns,
  headers: readonly string[],
  choices: ColumnChoices,
  filled: Filled,
): Columns {
  const column = headers.findIndex((header) => headerKey(header) === 'status');
  const isOpen =
    columns.answerStatus === undefined &&
    choices.answerStatus !== '' &&
    column >= 0 &&
    !Object.values(columns).includes(column);
  return isOpen && surelyHoldsStatuses(filled(column)) ? { ...columns, answerStatus: column } : columns;
}

/** Drops a System that names nobody who answered, and a Verdict that picks between two answers, unless the user chose them. */
function withoutLookalikes(grid: Grid, layout: Layout, choices: ColumnChoices, filled: Filled): Columns {
  const { system, verdict } = layout.columns;
  const columns = { ...layout.columns };
  if (system !== undefined && !choices.system && !holdsSystems(grid, layout, system)) delete columns.system;
  const picks = verdict === undefined || choices.verdict ? [] : filled(verdict);
  const holdsPicks = picks.length > 0 && picks.every((text) => /^(?:a|b|tie)$/i.test(text.trim()));
  if (holdsPicks && layout.headers.some((header) => headerKey(header) === 'answerb')) delete columns.verdict;
  return columns;
}
