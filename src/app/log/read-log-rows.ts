import { sumOf, takeWithin } from '../../base/collections.ts';
import type { Grid } from '../../base/grid.ts';
import { isBlank } from '../../base/words.ts';
import { PAGE_CHARACTERS } from '../../run/work.ts';
import { LOOKING_MS } from '../build/read-cases.ts';
import type { InTab } from '../envelope.ts';
import { lookAtEval } from '../eval/open-eval.ts';

interface LogRows {
  rows: Grid;
  total: number;
  hiddenColumns: number[];
}

/** A page of a tab's cells as they are shown. Changes nothing. */
export function readLogRows({ sheetId, from }: InTab & { from: number }): LogRows {
  const { table, sheet } = lookAtEval(sheetId).tab;
  return {
    rows: takeWithin(table.grid.slice(from), PAGE_CHARACTERS, (cells) => sumOf(cells, ({ length }) => length + 3)),
    total: table.grid.length,
    hiddenColumns: [...table.headers.keys()].filter((column) => from === 0 && sheet.isColumnHiddenByUser(column + 1)),
  };
}

export interface HiddenRow {
  row: number | null;
  /** Set when time ran out before the last row. */
  goOnFrom: number | null;
}

/** The first row from `from` on that has text and that the user has hidden. Changes nothing. */
export function findHiddenRow({ sheetId, from }: InTab & { from: number }): HiddenRow {
  const { table, sheet } = lookAtEval(sheetId).tab;
  const deadline = Date.now() + LOOKING_MS;
  for (let row = from; row < table.grid.length; row++) {
    if (!table.grid[row]?.every(isBlank) && sheet.isRowHiddenByUser(row + 1)) return { row, goOnFrom: null };
    if (Date.now() > deadline) return { row: null, goOnFrom: row + 1 };
  }
  return { row: null, goOnFrom: null };
}
