// Sending a batch run and following it, for `run --batch` and `collect`.

import { type BatchVisit, visitBatch } from '../../../client/driver/batch-driver.ts';
import { systemClock } from '../../../client/driver/server.ts';
import { UserError } from '../../../src/base/user-error.ts';
import type { Summary } from '../../../src/report/summary.ts';
import { describeBatch } from '../../../src/run/batch/progress.ts';
import type { RunRequest } from '../../../src/run/planning/plan.ts';
import { describeFileError } from '../../workbook/file-errors.ts';
import type { LocalEval } from '../local-eval.ts';
import { EXIT, warn } from '../output.ts';
import { gotResults, printSummary, type ReportFlags } from '../printing/print-summary.ts';
import { saveOutFile, saveResults } from '../saving/save-results.ts';
import { onStopSignal } from './stop-signals.ts';

const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 60_000;
/** At a look a minute, this outlasts the wait before an unconfirmed batch is sent again. */
const MOST_PROBLEMS_IN_A_ROW = 15;

export interface CollectFlags extends ReportFlags {
  baseUrl?: string;
  wait?: boolean;
  cancel?: boolean;
  giveUp?: boolean;
  out?: string;
}

/** Plans a batch run in a workbook that is ready for it, and sends it. */
export async function sendBatch(
  local: LocalEval,
  request: RunRequest,
  out: string,
  flags: CollectFlags,
): Promise<number> {
  const started = await local.server('startBatch', { sheetId: local.sheetId, request });
  for (const notice of started?.notices ?? []) warn(notice);
  const exit = await followBatch(local, out, flags, null);
  return exit === EXIT.waiting && !flags.wait ? EXIT.finished : exit;
}

/** The workbook is all that knows what was sent, so nothing is sent or deleted until it is saved. Returns a way to save it at other times. */
function saveBeforeSending({ workbook, emulator, sheetId }: LocalEval, out: string): () => Promise<void> {
  let hasChanged = true;
  workbook.onChange(() => {
    hasChanged = true;
  });
  const save = async (): Promise<void> => {
    if (!hasChanged) return;
    await saveOutFile(out, workbook, sheetId).catch((error) => {
      throw new UserError('input', `Cannot save to ${out}, so nothing more is sent. ${describeFileError(error)}`);
    });
    hasChanged = false;
  };
  const { transport } = emulator.environment;
  emulator.environment.transport = async (request, signal) => {
    if (request.method !== 'GET') await save();
    return transport(request, signal);
  };
  return save;
}

/** Visits the batch once or, with --wait, until it ends. `collected` is the file that `collect` was given. */
export async function followBatch(
  local: LocalEval,
  out: string,
  flags: CollectFlags,
  collected: string | null,
): Promise<number> {
  const { server, sheetId } = local;
  const interrupted = new AbortController();
  const stopListening = onStopSignal(() => interrupted.abort());
  const save = saveBeforeSending(local, out);
  const checkpoint = async (): Promise<boolean> => {
    await save();
    return !interrupted.signal.aborted;
  };

  let visit: BatchVisit | undefined;
  let saved: string;
  try {
    for (let [visits, problems, said] = [0, 0, '']; ; visits++) {
      const onlyIfEnded = visit !== undefined && !visit.problem;
      visit = await visitBatch(server, systemClock, sheetId, {
        onlyIfEnded,
        onPass: ({ hasMore, problem }) => (!hasMore && !problem) || checkpoint(),
      });
      const state = [visit.problem?.message, visit.progress && describeBatch(visit.progress)]
        .filter(Boolean)
        .join('\n');
      for (const line of [...visit.notices, ...(state && state !== said ? [state] : [])]) warn(line);
      [said, problems] = [state, visit.problem ? problems + 1 : 0];
      const isStuck = visit.problem?.mayPass === false || problems >= MOST_PROBLEMS_IN_A_ROW;
      if (!flags.wait || !visit.progress || isStuck || !(await checkpoint())) break;
      await systemClock.sleep(Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** visits), interrupted.signal);
      if (interrupted.signal.aborted) break;
    }
  } finally {
    saved = await saveResults(out, local);
    stopListening();
  }
  if (visit.progress)
    warn(
      `To go on, run: ${collected && saved === out ? collectCommand(collected, flags) : collectCommand(saved, { ...flags, out: undefined })}`,
    );
  return reportBatch(await server('readSummary', { sheetId }), visit, saved, flags);
}

function collectCommand(file: string, { baseUrl, tab, out }: CollectFlags): string {
  const given = Object.entries({ '--base-url': baseUrl, '--tab': tab, '--out': out });
  return ['catchrate', 'collect', file, ...given.flatMap(([flag, value]) => (value ? [flag, value] : []))]
    .map((word) => (/^[\w./:-]+$/.test(word) ? word : `"${word}"`))
    .join(' ');
}

async function reportBatch(
  summary: Summary,
  { progress, problem }: BatchVisit,
  saved: string,
  flags: CollectFlags,
): Promise<number> {
  const stopReason = (summary.lastRun?.transport === 'batch' && summary.lastRun.stopReason) || null;
  const ending = { out: saved, stopReason, batch: progress };
  if (!progress)
    return (await printSummary(summary, flags, ending)) && !stopReason && gotResults(summary)
      ? EXIT.finished
      : EXIT.stopped;
  // Figures from half a run would mislead a reader, and must not decide a gate.
  if (flags.json) await printSummary(summary, { json: true }, ending);
  return problem ? EXIT.stopped : EXIT.waiting;
}
