import { countOf, findLast, groupBy } from '../base/collections.ts';
import type { Grid } from '../base/grid.ts';
import type { Layout } from './columns.ts';
import { ANSWER_DETAIL_ROLES } from './roles.ts';
import type { Case } from './table.ts';

// Cases that take up more than one row: merged cells, and a row for each passage or criterion.

export interface Merge {
  row: number;
  column: number;
  rows: number;
  columns: number;
}

/** A result belongs to one row, so these are never read down into the next. */
const RESULT_ROLES = [
  'answer',
  'verdict',
  'why',
  'status',
  'expertVerdict',
  'expertNote',
  ...ANSWER_DETAIL_ROLES,
] as const;

function isResultColumn({ columns }: Layout, column: number): boolean {
  return RESULT_ROLES.some((role) => columns[role] === column);
}

export function mayHaveMerges(grid: Grid, layout: Layout): boolean {
  const columns = [...layout.headers.keys()].filter((column) => !isResultColumn(layout, column));
  const first = layout.headerRow + 1;
  const mayBeBanner =
    grid.length > first + 1 && countOf(grid[first] ?? [], Boolean) === 1 && countOf(grid[first + 1] ?? [], Boolean) > 1;
  return (
    mayBeBanner ||
    grid.some(
      (cells, row) => row > first && columns.some((column) => cells[column] === '' && Boolean(grid[row - 1]?.[column])),
    )
  );
}

export function mergesToFill(merges: readonly Merge[], layout: Layout): Merge[] {
  return merges.filter(
    ({ row, column, rows }) => rows > 1 && row > layout.headerRow && !isResultColumn(layout, column),
  );
}

export function isMerged(merges: readonly Merge[], row: number, column: number | undefined): boolean {
  return merges.some((merge) => merge.column === column && row >= merge.row && row < merge.row + merge.rows);
}

export function withMergesFilled(grid: Grid, merges: readonly Merge[]): Grid {
  if (merges.length === 0) return grid;
  const filled = grid.map((cells) => [...cells]);
  for (const { row, column, rows } of merges) {
    for (const cells of filled.slice(row + 1, row + rows)) cells[column] = grid[row]?.[column] ?? '';
  }
  return filled;
}

/** A heading that is merged across the question's column and another with a role is no question. */
export function bannerRows(merges: readonly Merge[], { columns }: Layout): Set<number> {
  const covers = ({ column, columns: width }: Merge, other = -1): boolean => other >= column && other < column + width;
  const banners = merges.filter(
    (merge) =>
      merge.rows === 1 &&
      covers(merge, columns.question) &&
      countOf(Object.values(columns), (other) => covers(merge, other)) > 1,
  );
  return new Set(banners.map(({ row }) => row));
}

const hasResult = (row: Case): boolean => RESULT_ROLES.some((role) => row[role] !== '');

/** Whether a row with no question or answer has anything to add to the case above it. */
export function isLooseRow(row: Case): boolean {
  return !row.id && !hasResult(row) && row.rubric + row.sources + row.reference !== '';
}

/**
 * Joins to its case each row that has no result of its own, and either lies straight under it with the question merged or
 * left blank, or repeats its ID and question with nothing new but a passage.
 */
export function joinFurtherRows(rows: readonly Case[], merges: readonly Merge[], { columns }: Layout): Case[] {
  const questionMerges = merges.filter(({ column }) => column === columns.question);
  const covered = new Set(
    questionMerges.flatMap(({ row, rows: height }) =>
      Array.from({ length: height - 1 }, (_, below) => row + 1 + below),
    ),
  );
  const cases: Case[] = [];
  for (const row of rows) {
    const above = findLast(cases);
    const isCase = row.question !== '' || row.answer !== '';
    const isUnder = above?.question && (findLast(above.furtherRows) ?? above.row) === row.row - 1;
    if (above && isUnder && !hasResult(row) && (!isCase || covered.has(row.row))) join(row, above);
    else if (isCase) cases.push(row);
  }

  const joined = new Set<Case>();
  const families = groupBy(
    cases.filter(({ id, sources }) => id && sources),
    ({ id, question }) => `${id}\n${question}`,
  );
  for (const family of families.values()) {
    let host = family.find(hasResult) ?? family[0];
    for (const row of family) {
      if (hasResult(row)) host = row;
      if (!host || row === host || !addsOnlyAPassage(row, host)) continue;
      join(row, host);
      joined.add(row);
    }
  }
  return cases.filter((row) => !joined.has(row));
}

function join(row: Case, host: Case): void {
  const before = host.sources + host.rubric + host.reference;
  for (const role of ['sources', 'rubric', 'reference'] as const) host[role] = withPart(host[role], row[role]);
  // A rubric that has only been filled down past the last question adds nothing.
  if (!row.question && host.sources + host.rubric + host.reference === before) return;
  host.errorsIn = [...new Set([...host.errorsIn, ...row.errorsIn])];
  host.furtherRows.push(row.row, ...row.furtherRows);
}

function addsOnlyAPassage(row: Case, host: Case): boolean {
  return (
    row.sources !== host.sources &&
    [row.rubric, row.reference].every((text) => ['', host.rubric, host.reference].includes(text))
  );
}

function withPart(text: string, part: string): string {
  return part === '' || text.split('\n\n').includes(part) || text === part
    ? text
    : [text, part].filter(Boolean).join('\n\n');
}
