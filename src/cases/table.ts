import { keysOf } from '../base/collections.ts';
import type { Grid } from '../base/grid.ts';
import { isBlank } from '../base/words.ts';
import { type Basis, type BasisSettings, basisFinder, lacksCriteria } from './basis.ts';
import { type ColumnChoices, columnNamed, columnsInUse, type HeaderWords, type Layout } from './columns.ts';
import { type InConversation, linkTurns } from './conversations.ts';
import { extraColumn } from './extra-columns.ts';
import { type FigureChange, unsettledChanges } from './figure-changes.ts';
import { type FormulaTest, findLayout } from './find-layout.ts';
import { passagesInCell, referenceInCell } from './list-cells.ts';
import { asStatus } from './pipeline-status.ts';
import { assertionColumns, columnName, rubricOfAssertions, withAffixes } from './promptfoo.ts';
import { riskCell } from './risks.ts';
import { ROLES, type Role } from './roles.ts';
import { scoresAsVerdicts } from './scores.ts';
import {
  bannerRows,
  isLooseRow,
  joinFurtherRows,
  type Merge,
  mayHaveMerges,
  mergesToFill,
  withMergesFilled,
} from './spread-rows.ts';
import { withoutStaleMark } from './status-words.ts';
import { TWIN_RUBRIC, twinsName } from './twins.ts';
import { validity, validUntilColumn } from './valid-until.ts';
import { inPlainWords } from './verdict-words.ts';

/** A row that has a question or an answer. A cell is '' when it is blank or its column is missing. */
export interface Case extends Record<Role, string>, Basis, InConversation {
  row: number;
  /** The ID, made unique among rows that share it. */
  key: string;
  /** Rows below that only add passages or criteria to this case. */
  furtherRows: number[];
  /** Its cells that show a spreadsheet's error, such as #N/A. */
  errorsIn: Role[];
  /** Whether what it takes for right may no longer be: its Valid until day has passed, or it has `oldFigures`. */
  isExpired: boolean;
  /** Set while it quotes figures that the documents have changed, until the user updates or keeps them. */
  oldFigures?: FigureChange[];
  /** Whether the Verdict cell says that `verdict` is out of date. */
  isMarkedStale: boolean;
  /** Set in a tab with neither Tool calls nor Transcript, where a blank does not mean that no call was made. */
  lacksCallColumns?: boolean;
  /** Set when its Conversation has more rows than a run takes. */
  hasTooManyTurns?: boolean;
}

/** The settings that say how a tab is read. */
export interface Reading extends BasisSettings {
  columns: ColumnChoices;
  headerWords: HeaderWords;
  /** Headers of other columns that both models see, ahead of the sources. */
  shownColumns: string[];
  /** What an unticked box means. It is '' until the user has been asked, and then counts as a fail. */
  untickedBoxes: '' | 'fail' | 'blank';
  /** As `parsePassingScores` gives them. */
  passingScores: string[];
}

export interface Table extends Layout {
  /** A merged cell's text stands in each of its rows. */
  grid: Grid;
  merges: Merge[];
  cases: Case[];
  /** Roles for which the user has ruled out every column. */
  declined: Role[];
  reading: Reading;
}

const COPY_SUFFIX = / \[copy \d+\]$/;
const ERROR_VALUE = /^#(?:N\/A|(?:REF|VALUE|DIV\/0|NUM|NULL|ERROR|SPILL|CALC)!|NAME\?)$/;
const INPUT_ROLES = ['question', 'rubric', 'reference', 'sources', 'answer'] as const;
const BLANK_CASE: Case = {
  ...(Object.fromEntries(ROLES.map((role) => [role, ''])) as Record<Role, string>),
  row: 0,
  key: '',
  furtherRows: [],
  errorsIn: [],
  isExpired: false,
  isMarkedStale: false,
};
export const USUAL_READING: Reading = {
  columns: {},
  headerWords: 'widest',
  shownColumns: [],
  untickedBoxes: '',
  passingScores: [],
  sharedRubric: '',
  standardQuestions: '',
  documentsUsed: '',
};

export function isErrorValue(text: string): boolean {
  return text.startsWith('#') && ERROR_VALUE.test(text);
}

export function keyOf(id: string, copy: number): string {
  return copy === 1 ? id : `${id} [copy ${copy}]`;
}

export function idOfKey(key: string): string {
  return key.replace(COPY_SUFFIX, '');
}

/** Only the settings that say how a tab is read. */
export function readingOf(settings: Reading): Reading {
  const own = keysOf(USUAL_READING).map((name) => [name, settings[name]]);
  return { ...USUAL_READING, ...Object.fromEntries(own) };
}

/**
 * `findMerges` is a slow read, and is called only when some blank could be part of a merged cell. So is `holdsFormulas`.
 * `findDocuments` describes those that the file holds now, which take the place of the ones in `options`.
 */
export function readTable(
  raw: Grid,
  choices: ColumnChoices,
  options: Partial<Reading> = {},
  findMerges: () => Merge[] = () => [],
  holdsFormulas?: FormulaTest,
  now = Date.now(),
  findDocuments = (): string => '',
): Table {
  const reading = readingOf({ ...USUAL_READING, ...options, columns: choices });
  const layout = findLayout(raw, choices, reading.headerWords, holdsFormulas);
  const found = mayHaveMerges(raw, layout) ? findMerges() : [];
  const [merges, banners] = [mergesToFill(found, layout), bannerRows(found, layout)];
  const grid = withMergesFilled(raw, merges);
  const rows = caseRows(grid, layout, reading).filter(({ row }) => !banners.has(row));
  const timesSeen = new Map<string, number>();
  const details = shownDetails({ ...layout, grid }, reading.shownColumns);
  const dates = validUntilColumn(layout);
  const marks = extraColumn(layout, 'figureChanges');
  const cells = { headers: layout.headers, grid };
  const isRisk = ({ row, rubric }: Case): boolean => rubric !== '' && riskCell(cells, row) !== '';
  const basisOf = basisFinder(
    reading,
    rows.filter((row) => !isRisk(row)),
    (layout.columns.retrieved ?? layout.columns.transcript) !== undefined,
    () => {
      reading.documentsUsed = findDocuments() || reading.documentsUsed;
      return reading.documentsUsed;
    },
  );
  const asTwin = (item: Case): Basis | null =>
    !reading.sharedRubric && lacksCriteria(item) && twinsName(cells, item.row)
      ? { standardQuestions: TWIN_RUBRIC }
      : null;
  const cases = joinFurtherRows(rows, merges, layout).map((item) => {
    const copy = (timesSeen.get(item.id) ?? 0) + 1;
    timesSeen.set(item.id, copy);
    const mark = cellIn({ grid }, item.row, marks);
    const changes = mark ? unsettledChanges(mark, criteriaText(item, reading)) : [];
    if (changes.length > 0) item.oldFigures = changes;
    return Object.assign(item, isRisk(item) ? { judgedBy: 'ownRubric' } : (basisOf(item) ?? asTwin(item)), {
      key: keyOf(item.id, copy),
      isExpired: changes.length > 0 || (dates >= 0 && validity(cellIn({ grid }, item.row, dates), now) === 'past'),
      sources: [details(item.row), item.sources].filter(Boolean).join('\n\n'),
    });
  });
  linkTurns(cases);
  return { ...layout, grid, merges, cases, reading, declined: ROLES.filter((role) => choices[role] === '') };
}

/** All that says what is right for a row. */
export function criteriaText({ rubric, reference }: Case, { sharedRubric }: BasisSettings): string {
  return [rubric, reference, sharedRubric].join('\n');
}

/** The rubric is made from promptfoo's assertions, and is not the text of any one cell. */
export function hasAssertions({ headers, columns }: Layout): boolean {
  return assertionColumns(headers).includes(columns.rubric ?? -1);
}

export function cellIn({ grid }: Pick<Table, 'grid'>, row: number, column = -1): string {
  // V8 takes -1 for a property's name, and is then slow at every cell.
  if (column < 0) return '';
  const text = grid[row]?.[column] ?? '';
  return isBlank(text) ? '' : text;
}

/** The cells of a column of verdicts, with its boxes, letters and scores read as the user has said. */
export function verdictsIn(texts: readonly string[], header: string, reading: Reading): readonly string[] {
  return inPlainWords(scoresAsVerdicts(texts, header, reading.passingScores), reading.untickedBoxes === 'blank');
}

function caseRows(grid: Grid, layout: Layout, reading: Reading): Case[] {
  const { headerRow, headers, columns } = layout;
  const fromAssertions = hasAssertions(layout);
  const found = keysOf(columns);
  const table = { grid };
  const rows: Case[] = [];
  for (let row = headerRow + 1; row < grid.length; row++) {
    const item: Case = { ...BLANK_CASE, row, furtherRows: [] };
    for (const role of found) item[role] = cellIn(table, row, columns[role]);
    if (!(item.question || item.answer || item.rubric || item.sources || item.reference || fromAssertions)) continue;
    for (const role of ['answerStatus', 'judgeStatus'] as const)
      item[role] = asStatus(item[role], headers[columns[role] ?? -1] ?? '');
    if (reading.headerWords === 'widest') {
      item.sources = passagesInCell(item.sources);
      item.reference = referenceInCell(item.reference, headers[columns.reference ?? -1] ?? '');
    }
    if (fromAssertions) item.rubric = rubricOfAssertions(headers, grid[row] ?? []).rubric;
    if (fromAssertions) item.question = withAffixes(item.question, headers, grid[row] ?? []);
    if (item.expectedTools && columns.toolCalls === undefined && columns.transcript === undefined)
      item.lacksCallColumns = true;
    item.errorsIn = INPUT_ROLES.filter((role) => isErrorValue(item[role]));
    item.id = idOfKey(item.id.trim());
    item.isMarkedStale = withoutStaleMark(item.verdict) !== item.verdict;
    item.verdict = withoutStaleMark(item.verdict);
    rows.push(item);
  }
  for (const role of ['verdict', 'expertVerdict'] as const) {
    const words = verdictsIn(
      rows.map((row) => row[role]),
      headers[columns[role] ?? -1] ?? '',
      reading,
    );
    for (const [index, row] of rows.entries()) row[role] = words[index] ?? '';
  }
  return rows.filter((row) => row.question || row.answer || isLooseRow(row));
}

/** A column that has a role is never among them, so the answerer cannot be shown what it is judged by. */
export function shownDetails(
  { headers, columns, grid }: Layout & { grid: Grid },
  names: readonly string[],
): (row: number) => string {
  const used = [...columnsInUse({ columns }), ...assertionColumns(headers)];
  const shown = names
    .map((name) => columnNamed(headers, name))
    .filter((column) => column >= 0 && !used.includes(column));
  return (row) =>
    shown
      .flatMap((column) =>
        cellIn({ grid }, row, column) ? [`${columnName(headers[column] ?? '')}: ${cellIn({ grid }, row, column)}`] : [],
      )
      .join('\n');
}
