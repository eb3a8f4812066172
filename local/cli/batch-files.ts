import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../../src/base/user-error.ts';
import type { Summary } from '../../src/report/summary.ts';
import { loadWorkbook } from '../workbook/load.ts';
import { Workbook } from '../workbook/workbook.ts';
import type { CollectFlags } from './batch.ts';
import { withWorkbook } from './local-eval.ts';
import { chooseOutFile, resultsName, stemOf } from './out-file.ts';
import { warn } from './output.ts';
import type { ReadingFlags } from './reading-flags.ts';
import type { RunFlags } from './run-settings.ts';

// The input is never changed, so a command that is repeated would send its batches again. These look at what it saved before.

const WORKBOOK = ['.xlsx'];

/** The latest run, if it is a batch. Null too for a file that Catchrate cannot read. */
async function batchRunIn(workbook: Workbook | null, { tab }: ReadingFlags): Promise<Summary['lastRun']> {
  if (!workbook) return null;
  // On a copy, since opening a workbook with flags writes to it.
  const copy = new Workbook(structuredClone(workbook.toJSON()));
  const summary = await withWorkbook(copy, { tab }, ({ server, sheetId }) => server('readSummary', { sheetId })).catch(
    () => null,
  );
  return summary?.lastRun?.transport === 'batch' ? summary.lastRun : null;
}

const loadIfThere = (path: string): Promise<Workbook | null> => loadWorkbook(path, () => {}).catch(() => null);

export async function chooseBatchFile(file: string, flags: RunFlags): Promise<string> {
  const out = await chooseOutFile(file, flags.out ?? `${stemOf(file)}-batch.xlsx`, WORKBOOK);
  const earlier = await batchRunIn(await loadIfThere(out), flags);
  if (earlier?.state === 'running')
    throw new UserError(
      'input',
      `${out} holds a batch that was sent at ${earlier.started}, so nothing was sent now. Collect it with "catchrate collect ${out}". To send another, choose another --out.`,
    );
  if (flags.out === undefined && existsSync(out))
    throw new UserError('input', `${out} is already there. Name the workbook to save with --out.`);
  return out;
}

/** Where to save, and the workbook to go on from: the one that is there, if an earlier `collect` of the same run saved it. */
export async function chooseCollectFile(
  file: string,
  input: Workbook,
  flags: CollectFlags,
): Promise<{ out: string; workbook: Workbook }> {
  let wanted: Promise<Summary['lastRun']> | undefined;
  for (let copy = 1; ; copy++) {
    const name = flags.out ?? resultsName(stemOf(file), copy);
    if (flags.out === undefined && resolve(name) === resolve(file)) continue;
    const out = await chooseOutFile(file, name, WORKBOOK);
    if (!existsSync(out)) return { out, workbook: input };
    const saved = await loadIfThere(out);
    wanted ??= batchRunIn(input, flags);
    const [ours, theirs] = await Promise.all([wanted, batchRunIn(saved, flags)]);
    if (saved && ours && theirs?.run === ours.run && theirs.started === ours.started) {
      warn(`Going on from ${out}, which has this run as it was last collected.`);
      return { out, workbook: saved };
    }
    if (flags.out !== undefined) return { out, workbook: input };
  }
}
