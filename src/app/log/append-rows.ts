import type { Grid } from '../../base/grid.ts';
import { UserError } from '../../base/user-error.ts';
import { growTo, writeBlock } from '../../sheets/cells.ts';
import { withLock } from '../../sheets/file.ts';
import { surveyStore } from '../../sheets/store.ts';
import type { InTab } from '../envelope.ts';
import { evalSheet } from '../eval/open-eval.ts';

/** A further page of a table that `createTable` has begun, which starts in row `at`. */
export function appendRows({ sheetId, at, rows }: InTab & { at: number; rows: Grid }): null {
  return withLock(() => {
    // Refuses a file from a newer version.
    surveyStore();
    const sheet = evalSheet(sheetId);
    const last = sheet.getLastRow();
    // A call that failed may have written some of them.
    const there = last > at ? sheet.getRange(at + 1, 1, last - at).getValues() : [];
    if (last < at || there.some(([first], row) => first !== rows[row]?.[0]))
      throw new UserError(
        'input',
        'The new tab was changed while it was being written. Delete it, and read the log again.',
      );
    growTo(sheet, { rows: at + rows.length + 1 });
    writeBlock(sheet, at, 0, rows);
    return null;
  });
}
