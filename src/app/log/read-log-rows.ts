import { sumOf, takeWithin } from '../../base/collections.ts';
import type { Grid } from '../../base/grid.ts';
import { PAGE_CHARACTERS } from '../../run/pages.ts';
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
