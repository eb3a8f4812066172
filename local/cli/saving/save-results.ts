import { extname } from 'node:path';
import { writeCsv } from '../../../client/files/csv.ts';
import type { Grid } from '../../../src/base/grid.ts';
import { readTable } from '../../../src/cases/table.ts';
import { RECORD_HEADER, recordCells } from '../../../src/run/inheritance/record-cells.ts';
import { describeFileError } from '../../workbook/file-errors.ts';
import type { SheetModel } from '../../workbook/sheet-model.ts';
import type { Workbook } from '../../workbook/workbook.ts';
import { excelLimitWarning } from '../../workbook/xlsx.ts';
import { savedEval } from '../input/saved-eval.ts';
import type { LocalEval } from '../local-eval.ts';
import { warn } from '../output.ts';
import { isXlsx, unusedName } from './out-file.ts';
import { saveFile } from './save-file.ts';

/** Returns where the results went, which is a new workbook in this folder if `out` will not take them. */
export async function saveResults(out: string, { workbook, sheetId }: LocalEval): Promise<string> {
  let path = out;
  try {
    await saveOutFile(path, workbook, sheetId);
  } catch (error) {
    warn(`Cannot save to ${out}. ${describeFileError(error)}`);
    path = await unusedName('catchrate');
    await saveOutFile(path, workbook, sheetId);
  }
  await warnOfLongCells(path, workbook);
  warn(`Saved ${path}`);
  return path;
}

/** A text file has no merged cells, so each case gets their text. Rows that only add to a case stay as they are. */
function unmerged(sheet: SheetModel | undefined): Grid {
  const shown = sheet?.shown() ?? [];
  if (!sheet?.data.merges.length) return shown;
  const { grid, cases } = readTable(shown, {}, {}, () => sheet.data.merges.map(({ area }) => area));
  const further = new Set(cases.flatMap(({ furtherRows }) => furtherRows));
  return grid.map((cells, row) => (further.has(row) ? (shown[row] ?? []) : cells));
}

export async function saveOutFile(path: string, workbook: Workbook, sheetId: number): Promise<void> {
  if (isXlsx(path)) return saveFile(path, workbook, workbook);
  return saveFile(
    path,
    writeCsv(
      withRecordColumn(unmerged(workbook.byId(sheetId)), workbook, sheetId),
      extname(path).toLowerCase() === '.tsv' ? '\t' : ',',
    ),
    workbook,
  );
}

export async function warnOfLongCells(path: string, workbook: Workbook): Promise<void> {
  const tooLong = isXlsx(path) && excelLimitWarning(workbook);
  if (tooLong) warn(tooLong);
}

/** The eval tab's `grid`, with the column that says what each result was made from. */
function withRecordColumn(grid: Grid, workbook: Workbook, sheetId: number): Grid {
  const sheet = workbook.byId(sheetId);
  const data = sheet && savedEval(workbook, sheet);
  if (!data) return grid;
  const { headerRow, headers, columns } = data.table;
  const cells = recordCells(data).set(headerRow, RECORD_HEADER);
  return grid.map((line, row) =>
    Object.assign([...line], { [columns.record ?? headers.length]: cells.get(row) ?? '' }),
  );
}
