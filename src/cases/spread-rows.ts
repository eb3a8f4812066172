import { groupBy } from '../base/collections.ts';
import type { Grid } from '../base/grid.ts';
import type { Layout } from './columns.ts';
import type { Case } from './table.ts';

// Cases that take up more than one row: merged cells, and a row for each passage or criterion.

export interface Merge {
  row: number;
  column: number;
  rows: number;
}

/** A result belongs to one row, so these are never read down into the next. */
const RESULT_ROLES = ['answer', 'verdict', 'why', 'status', 'expertVerdict', 'expertNote'] as const;

function isResultColumn({ columns }: Layout, column: number): boolean {
  return RESULT_ROLES.some((role) => columns[role] === column);
}

export function mayHaveMerges(grid: Grid, layout: Layout): boolean {
  const columns = [...layout.headers.keys()].filter((column) => !isResultColumn(layout, column));
  return grid.some(
    (cells, row) =>
      row > layout.headerRow + 1 && columns.some((column) => cells[column] === '' && Boolean(grid[row - 1]?.[column])),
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

/**
 * Joins to its case each row that has no result of its own, and either lies under the same merged question or repeats
 * the ID and the question with nothing new but a passage.
 */
export function joinFurtherRows(rows: readonly Case[], merges: readonly Merge[], { columns }: Layout): Case[] {
  const mergeTops = new Map<number, number>();
  for (const { row, rows: height } of merges.filter(({ column }) => column === columns.question)) {
    for (let covered = row; covered < row + height; covered++) mergeTops.set(covered, row);
  }
  const families = groupBy(
    rows.filter(({ row, id, sources }) => mergeTops.has(row) || (id && sources)),
    ({ row, id, question }) => mergeTops.get(row) ?? `${id}\n${question}`,
  );
  const joined = new Set<Case>();
  for (const family of families.values()) {
    const hasResult = (row: Case): boolean => RESULT_ROLES.some((role) => row[role] !== '');
    let host = family.find(hasResult) ?? family[0];
    for (const row of family) {
      if (hasResult(row)) host = row;
      if (!host || row === host || !(mergeTops.has(row.row) || addsOnlyAPassage(row, host))) continue;
      for (const role of ['sources', 'rubric', 'reference'] as const) host[role] = withPart(host[role], row[role]);
      host.errorsIn = [...new Set([...host.errorsIn, ...row.errorsIn])];
      host.furtherRows.push(row.row);
      joined.add(row);
    }
  }
  return rows.filter((row) => !joined.has(row));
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
