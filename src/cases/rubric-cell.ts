import { isMerged } from './spread-rows.ts';
import { type Case, hasAssertions, type Table } from './table.ts';

/** A rubric that is put together from several cells cannot be written back to one. */
export function hasOwnRubricCell(table: Table, { row, furtherRows }: Case): boolean {
  return !hasAssertions(table) && furtherRows.length === 0 && !isMerged(table.merges, row, table.columns.rubric);
}
