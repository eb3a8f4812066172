// The input is never changed, so the same command given again would buy everything again. This looks at what it saved before.

import { readdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { findLast } from '../../../src/base/collections.ts';
import { UserError } from '../../../src/base/user-error.ts';
import { readTable } from '../../../src/cases/table.ts';
import { inputsOf } from '../../../src/records/case-inputs.ts';
import { lastMainRun } from '../../../src/records/history.ts';
import { activeSetups } from '../../../src/records/settings.ts';
import type { Step } from '../../../src/records/steps.ts';
import { rowResultsOf } from '../../../src/results/row-result.ts';
import { undeliveredRuns, withResults } from '../../../src/run/tab/delivery.ts';
import { loadWorkbook } from '../../workbook/load.ts';
import type { Workbook } from '../../workbook/workbook.ts';
import { holdsUnfinishedRun, savedEval } from '../input/saved-eval.ts';
import { type LocalEval, withWorkbook } from '../local-eval.ts';
import { warn } from '../output.ts';
import { isResultsName, isXlsx, stemOf } from '../saving/out-file.ts';
import { losesExpertWork } from '../saving/work-in-files.ts';

/** Of the results that `file` has in this folder, the last to be saved. */
function lastResults(file: string): string | undefined {
  return readdirSync('.')
    .filter((name) => isResultsName(name, stemOf(file)))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
}

/** The results in `path`, if its run did not finish. */
async function unfinishedResults(workbook: Workbook, path: string, tabName: string): Promise<Step[]> {
  // The first change to a text file turns its record column into the tabs of a workbook.
  if (!isXlsx(path)) await withWorkbook(workbook, {}, ({ server, sheetId }) => server('keepLabels', { sheetId }));
  const sheet = isXlsx(path) ? workbook.byName(tabName) : workbook.sheets[0];
  const data = sheet && holdsUnfinishedRun(workbook) && savedEval(workbook, sheet);
  if (!data) return [];
  const last = lastMainRun(data.history);
  if (last?.transport !== 'live' || last.state === 'finished') return [];
  const { table, history, settings } = data;
  const rows = withResults(table.cases, history, undeliveredRuns(history));
  return rowResultsOf(rows, history, activeSetups(settings))
    .flatMap(({ answer, judge }) => [answer, judge])
    .flatMap(({ state, step }) => (state === 'current' ? step : []));
}

/** What an unfinished run has paid for in the file that this one is to write, and the input lacks. */
export async function interruptedSteps(
  { workbook, sheetId }: LocalEval,
  file: string,
  out: string | undefined,
): Promise<Step[]> {
  const [path, sheet] = [out ?? lastResults(file), workbook.byId(sheetId)];
  if (!path || !sheet || resolve(path) === resolve(file)) return [];
  // Whatever cannot be read as results holds none.
  const earlier = await loadWorkbook(path, () => {}).catch(() => null);
  const saved = earlier ? await unfinishedResults(earlier, path, sheet.data.name).catch(() => []) : [];
  if (!earlier || saved.length === 0) return [];
  const identity = ({ kind, input, setup, when }: Step): string => [kind, input, setup, when].join();
  const known = new Set(savedEval(workbook, sheet)?.history.steps.map(identity));
  const steps = saved.filter((step) => !known.has(identity(step)));
  if (steps.length === 0) return [];
  if (losesExpertWork(earlier, workbook))
    throw new UserError(
      'input',
      `${path} holds a run that did not finish, and labels or notes that ${file} lacks. To go on with them, run Catchrate on ${path}. To start afresh, move that file away.`,
    );
  warn(`Going on from ${path}, which holds a run that did not finish.`);
  return steps;
}

/** The workbook that a comparison of these very cases saved before it could finish, if `files` have not changed since. */
export async function interruptedComparison(
  { workbook, sheetId }: LocalEval,
  files: readonly string[],
  out: string | undefined,
): Promise<Workbook | null> {
  const [path, sheet] = [out ?? lastResults(files[0] ?? ''), workbook.byId(sheetId)];
  const earlier = path && (await loadWorkbook(path, () => {}).catch(() => null));
  const twin = earlier && sheet && earlier.byName(sheet.data.name);
  const data = twin && savedEval(earlier, twin);
  if (!data || (findLast(data.history.trials.runs)?.state ?? 'finished') === 'finished') return null;
  const { columns } = data.settings;
  const [before, now] = [twin, sheet].map((tab) =>
    JSON.stringify(readTable(tab.shown(), columns, data.settings).cases.map(inputsOf)),
  );
  if (before !== now || files.some((file) => statSync(file).mtimeMs >= statSync(path).mtimeMs)) return null;
  if (losesExpertWork(workbook, earlier)) return null;
  warn(`Going on from ${path}, which holds a comparison that did not finish.`);
  return earlier;
}
