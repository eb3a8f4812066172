import { isBlank } from '../../base/words.ts';
import { LOOKING_MS } from '../build/read-cases.ts';
import type { InTab } from '../envelope.ts';
import { lookAtEval } from '../eval/open-eval.ts';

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
