import { constants, type Stats } from 'node:fs';
import { copyFile, readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { readTextTable } from '../../../client/files/text-table.ts';
import { messageOf } from '../../../src/base/user-error.ts';
import { RECORD_HEADER } from '../../../src/run/inheritance/record-cells.ts';
import { writeAtomically } from '../../workbook/atomic-file.ts';
import { loadWorkbook } from '../../workbook/load.ts';
import { Workbook } from '../../workbook/workbook.ts';
import { toXlsx } from '../../workbook/xlsx.ts';
import { warn } from '../output.ts';
import { isRememberedText, isSealed, rememberText, sealed } from './own-files.ts';
import { holdsRealResults, losesExpertWork } from './work-in-files.ts';

/** How the file stood when a workbook was last saved, so that a checkpoint need not read the one before. */
const lastSaved = new WeakMap<Workbook, string>();
const versionOf = (path: string, { ino, size, mtimeMs }: Stats): string => `${path} ${ino} ${size} ${mtimeMs}`;

/**
 * The only way that a command writes a file. A workbook is saved as .xlsx. A file that is there already
 * passes on its permissions, and is first set aside if replacing it could lose somebody's work.
 */
export async function saveFile(path: string, contents: string | Workbook, source?: Workbook): Promise<void> {
  const isText = typeof contents === 'string';
  const bytes = isText ? Buffer.from(contents) : sealed(await workbookBytes(contents));
  const there = await stat(path).catch(() => null);
  if (there?.isFile() && there.size > 0 && (!source || lastSaved.get(source) !== versionOf(path, there))) {
    const earlier = await readFile(path);
    const reason = earlier.equals(bytes) ? null : await reasonToKeep(path, earlier, contents);
    if (reason) warn(`${path} ${reason}, so it is kept as ${await setAside(path, earlier)}`);
  }
  await writeAtomically(path, bytes, there?.mode);
  if (source) lastSaved.set(source, versionOf(path, await stat(path)));
  if (isText) await rememberText(path, bytes);
}

/** Results that have been paid for are saved even if some part of the input file defeats the writer. */
function workbookBytes(workbook: Workbook): Promise<Buffer> {
  return toXlsx(workbook).catch((error: unknown) => {
    if (!workbook.original) throw error;
    warn(`Part of the input file is damaged (${messageOf(error)}), so the results have its cells without its looks.`);
    return toXlsx(new Workbook(workbook.toJSON()));
  });
}

async function reasonToKeep(path: string, bytes: Buffer, contents: string | Workbook): Promise<string | null> {
  const notOurs = 'was made or changed outside Catchrate';
  const isText = typeof contents === 'string';
  const isOurs = isText ? await isRememberedText(path, bytes) : isSealed(bytes);
  const earlier = isOurs === false ? null : await loadWorkbook(path, () => {}).catch(() => null);
  if (!earlier) return isOurs ? null : notOurs;
  const later = isText
    ? Workbook.from('', [['', readTextTable(contents, extname(path).toLowerCase()).grid]])
    : contents;
  if (!isOurs && !isResultsWithSameColumns(earlier, later)) return notOurs;
  if (losesExpertWork(earlier, later)) return 'holds labels or notes that the new file lacks';
  return !holdsRealResults(later) && holdsRealResults(earlier) ? 'holds real results, and the new file has none' : null;
}

/** For results that were written on another computer, as by an earlier job of a pipeline. */
function isResultsWithSameColumns(earlier: Workbook, later: Workbook): boolean {
  const [before, after] = [earlier, later].map(({ active }) =>
    active.shown().find((cells) => cells.includes(RECORD_HEADER)),
  );
  return before?.every((header) => after?.includes(header)) ?? false;
}

/** Returns the name of the copy, which is an earlier one if that holds the same. */
async function setAside(path: string, bytes: Buffer): Promise<string> {
  const ending = extname(path);
  for (let copy = 1; ; copy++) {
    const name = `${path.slice(0, -ending.length)}.earlier${copy > 1 ? `-${copy}` : ''}${ending}`;
    try {
      await copyFile(path, name, constants.COPYFILE_EXCL);
      return name;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      if ((await readFile(name).catch(() => null))?.equals(bytes)) return name;
    }
  }
}
