import { constants } from 'node:fs';
import { access, realpath, stat } from 'node:fs/promises';
import { basename, dirname, extname, resolve } from 'node:path';
import { writeCsv } from '../../sidebar/files/csv.ts';
import type { Grid } from '../../src/base/grid.ts';
import { UserError } from '../../src/base/user-error.ts';
import { readTable } from '../../src/cases/table.ts';
import { writeAtomically } from '../workbook/atomic-file.ts';
import { describeFileError } from '../workbook/file-errors.ts';
import type { SheetModel } from '../workbook/sheet-model.ts';
import type { Workbook } from '../workbook/workbook.ts';
import { warn } from './output.ts';

const KINDS = ['.xlsx', '.csv', '.tsv'];

const statOrNull = (path: string): Promise<Awaited<ReturnType<typeof stat>> | null> => stat(path).catch(() => null);

export function isXlsx(path: string): boolean {
  return extname(path).toLowerCase() === '.xlsx';
}

/** Where the results will go. Checked before the run, so that nothing is bought that could not be saved. */
export async function chooseOutFile(
  inputs: string | readonly string[],
  given: string | undefined,
  kinds: readonly string[] = KINDS,
): Promise<string> {
  const [input = '', ...others] = [inputs].flat();
  const path = given ?? (await unusedName(stemOf(input)));
  if (!kinds.includes(extname(path).toLowerCase()))
    throw new UserError('input', `--out must end in ${kinds.join(', ')}.`);
  const [target, ...sources] = await Promise.all([path, input, ...others].map(statOrNull));
  // By identity, so that a link or another spelling of the path is caught too.
  if (target && sources.some((source) => source?.ino === target.ino && source.dev === target.dev)) {
    throw new UserError('input', '--out names the input file, which Catchrate never changes. Choose another name.');
  }
  if (target?.isDirectory()) throw new UserError('input', `Cannot save to ${path}. That is a folder, not a file.`);
  try {
    await access(await realpath(`${dirname(resolve(path))}/.`), constants.W_OK);
  } catch (error) {
    throw new UserError('input', `Cannot save to ${path}. ${describeFileError(error)}`);
  }
  return path;
}

/** A file's name, less what Catchrate adds to it. */
export function stemOf(path: string): string {
  return basename(path, extname(path)).replace(/-(batch|results(-\d+)?)$/, '');
}

export function isResultsName(name: string, stem: string): boolean {
  return name.startsWith(stem) && /^-results(-\d+)?\.xlsx$/.test(name.slice(stem.length));
}

function resultsName(stem: string, copy: number): string {
  return `${stem}-results${copy > 1 ? `-${copy}` : ''}.xlsx`;
}

export async function unusedName(stem: string): Promise<string> {
  for (let copy = 1; ; copy++) {
    const name = resultsName(stem, copy);
    if (!(await statOrNull(name))) return name;
  }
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
  if (isXlsx(path)) return writeAtomically(path, await (await import('../workbook/xlsx.ts')).toXlsx(workbook));
  return writeAtomically(
    path,
    writeCsv(unmerged(workbook.byId(sheetId)), extname(path).toLowerCase() === '.tsv' ? '\t' : ','),
  );
}

export async function warnOfLongCells(path: string, workbook: Workbook): Promise<void> {
  const tooLong = isXlsx(path) && (await import('../workbook/xlsx.ts')).excelLimitWarning(workbook);
  if (tooLong) warn(tooLong);
}
