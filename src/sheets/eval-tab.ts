import { groupBy, stretches } from '../base/collections.ts';
import { type CellEdit, columnLetter } from '../base/grid.ts';
import { messageOf, UserError } from '../base/user-error.ts';
import { findLayout, holdsCases, ROWS_SEARCHED_FOR_HEADERS } from '../cases/columns.ts';
import type { Merge } from '../cases/spread-rows.ts';
import { undoStrayEdits } from '../cases/stray-edits.ts';
import type { Reading } from '../cases/table.ts';
import { readingOf, readTable, type Table } from '../cases/table.ts';
import { growTo, sizeOf, tryFormatting, writeBlock } from './cells.ts';
import { file, type Sheet } from './file.ts';
import { rejects } from './validation.ts';

const WRITE_ROUNDS = 4;

/** The user's own tab. People can edit it at any moment, so every write is worked out afresh and checked afterwards. */
export class EvalTab {
  readonly sheet: Sheet;
  private readonly reading: Reading;
  private lastRead: Table | null = null;

  constructor(sheet: Sheet, reading: Reading) {
    this.sheet = sheet;
    this.reading = readingOf(reading);
  }

  /** The tab as it was last read. */
  get table(): Table {
    return this.lastRead ?? this.read();
  }

  /** Displayed values, so that 007 and dates reach the model as she sees them. */
  read(): Table {
    const used = this.sheet.getDataRange();
    const findMerges = (): Merge[] =>
      used.getMergedRanges().map((range) => ({
        row: range.getRow() - 1,
        column: range.getColumn() - 1,
        rows: range.getNumRows(),
        columns: range.getNumColumns(),
      }));
    this.lastRead = readTable(used.getDisplayValues(), this.reading.columns, this.reading, findMerges);
    return this.lastRead;
  }

  /** Whether there is a question or an answer column, judging by the top of the tab alone. */
  holdsCases(): boolean {
    const { rows, columns } = sizeOf(this.sheet);
    const top = this.sheet.getRange(1, 1, Math.min(rows, ROWS_SEARCHED_FOR_HEADERS), columns).getDisplayValues();
    return holdsCases(findLayout(top, this.reading.columns, this.reading.headerWords).columns);
  }

  /** Writes what `editsFor` asks for until it asks for nothing more. Throws, naming the cause, when the tab will not take it. */
  bringUpToDate(editsFor: (table: Table) => CellEdit[]): void {
    let missed: readonly CellEdit[] = [];
    for (let round = 0; round < WRITE_ROUNDS; round++) {
      const before = this.table;
      const edits = editsFor(before);
      if (edits.length === 0) return;
      // A block that spans rows hidden by a filter may not land. A single cell does.
      const failure = this.tryWriting(edits, round > 0 && missed.length > 0);
      const strays = undoStrayEdits(before, edits, this.read());
      if (strays.length > 0) {
        this.tryWriting(strays, true);
        this.read();
      } else if (failure) throw this.refusal(edits, failure.thrown);
      missed = edits.filter(({ row, column, text }) => (this.table.grid[row]?.[column] ?? '') !== text);
    }
    const left = editsFor(this.table);
    if (left.length > 0) throw this.refusal(left, 'the cells kept changing, or did not keep what was written');
  }

  /** Refuses now, before any money is spent, what would refuse the results later. */
  checkWritable(cells: readonly CellEdit[]): void {
    const obstacle = this.obstacleTo(cells);
    if (obstacle) throw new UserError('blocked', obstacle);
  }

  /** The rows she has selected, less those that a filter hides from her. */
  selectedRows(): Set<number> {
    const isActive = file().getActiveSheet().getSheetId() === this.sheet.getSheetId();
    const ranges = (isActive && this.sheet.getActiveRangeList()?.getRanges()) || [];
    const spans = ranges.map((range) => ({ first: range.getRow() - 1, count: range.getNumRows() }));
    const isFiltered = this.sheet.getFilter() !== null;
    const rows = this.table.cases
      .map(({ row }) => row)
      .filter((row) => spans.some(({ first, count }) => row >= first && row < first + count));
    return new Set(rows.filter((row) => !(isFiltered && this.sheet.isRowHiddenByFilter(row + 1))));
  }

  private tryWriting(edits: readonly CellEdit[], oneByOne: boolean): { thrown: unknown } | null {
    try {
      const reach = (axis: 'row' | 'column'): number => edits.reduce((most, edit) => Math.max(most, edit[axis] + 1), 0);
      this.makeRoom(reach('row'), reach('column'));
      for (const [column, inColumn] of groupBy(edits, (edit) => edit.column)) {
        const blocks = oneByOne
          ? inColumn.map((edit) => ({ start: edit.row, items: [edit] }))
          : stretches(inColumn, ({ row }) => row);
        for (const { start, items } of blocks)
          writeBlock(
            this.sheet,
            start,
            column,
            items.map(({ text, value }) => [value ?? text]),
          );
      }
      SpreadsheetApp.flush();
      return null;
    } catch (thrown) {
      return { thrown };
    }
  }

  private makeRoom(rows: number, columns: number): void {
    const size = growTo(this.sheet, { rows });
    if (columns <= size.columns) return;
    growTo(this.sheet, { columns }, size);
    // A new column takes after its neighbour, whose dropdown would refuse what belongs here.
    tryFormatting(() =>
      this.sheet.getRange(1, size.columns + 1, size.rows, columns - size.columns).clearDataValidations(),
    );
  }

  /** Google's own messages are translated, so the cause is found by asking the cells. */
  private refusal(edits: readonly CellEdit[], thrown: unknown): UserError {
    const [{ column } = { column: 0 }] = edits.filter(
      ({ row, column, text }) => (this.table.grid[row]?.[column] ?? '') !== text,
    );
    const unknown = `Catchrate could not write in ${this.describe(column)}: ${messageOf(thrown).replace(/\.$/, '')}. If that column is part of a Table, set its type to None or Text.`;
    return new UserError('blocked', this.obstacleTo(edits) ?? unknown);
  }

  private obstacleTo(cells: readonly CellEdit[]): string | null {
    const size = sizeOf(this.sheet);
    const inGrid = cells.filter(({ row, column }) => row < size.rows && column < size.columns);
    for (const [column, inColumn] of groupBy(inGrid, (cell) => cell.column)) {
      const first = inColumn.reduce((least, { row }) => Math.min(least, row), Number.POSITIVE_INFINITY);
      const span = this.sheet.getRange(
        first + 1,
        column + 1,
        inColumn.reduce((most, { row }) => Math.max(most, row), 0) - first + 1,
      );
      const isProtected = ({ start, items }: { start: number; items: unknown[] }): boolean =>
        !this.sheet.getRange(start + 1, column + 1, items.length).canEdit();
      if (!span.canEdit() && stretches(inColumn, ({ row }) => row).some(isProtected)) {
        return `Catchrate cannot write in ${this.describe(column)}, because it is protected. Ask the owner to remove the protection (Data > Protect sheets and ranges), then try again.`;
      }
      if (
        rejects(
          span,
          inColumn
            .filter(({ value }) => typeof value !== 'boolean')
            .map(({ row, text }) => ({ offset: row - first, text })),
        )
      ) {
        return `Catchrate cannot write in ${this.describe(column)}, because its dropdown or rule rejects other values. Remove the rule or set it to show a warning (Data > Data validation), then try again.`;
      }
    }
    return null;
  }

  private describe(column: number): string {
    const header = this.table.headers[column];
    return `column ${columnLetter(column)}${header ? ` ("${header}")` : ''} of "${this.sheet.getName()}"`;
  }
}
