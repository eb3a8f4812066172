import type { RunEnd } from '../../client/driver/run-driver.ts';
import { RunDriver } from '../../client/driver/run-driver.ts';
import type { Server } from '../../client/driver/server.ts';
import { systemClock } from '../../client/driver/server.ts';
import type { Connection } from '../../src/models/contract.ts';
import { chatName } from '../../src/records/model-names.ts';
import { Semaphore } from '../emulator/semaphore.ts';
import { Autosave } from '../workbook/autosave.ts';
import { describeFileError } from '../workbook/file-errors.ts';
import { loadXlsxWriter } from '../workbook/xlsx.ts';
import type { LocalEval } from './local-eval.ts';
import { isXlsx, saveOutFile, unusedName, warnOfLongCells } from './out-file.ts';
import { loadPrinter, warn } from './output.ts';
import { ProgressBar } from './progress-bar.ts';

// Driving calls from the command line, so that whatever is bought is saved, however it ends.

const CHECKPOINT_MS = 20_000;
/** How long calls under way get to finish after Ctrl-C. */
const GRACE_MS = 5000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Each of these holds a whole run in memory, as a save does, so they and the saves take turns. */
const READ_THE_LOG: readonly Parameters<Server>[0][] = ['deliver', 'continueRun', 'finishRun'];

function takingTurns(): <T>(work: () => Promise<T>) => Promise<T> {
  const turn = new Semaphore(1);
  return async (work) => {
    await turn.acquire();
    return work().finally(() => turn.release());
  };
}

/** Resolves to how it ended and where the workbook went. */
export async function driveAndSave(
  local: LocalEval,
  out: string,
  begin: (driver: RunDriver) => Promise<RunEnd>,
): Promise<{ end: RunEnd; saved: string; done: number }> {
  const { workbook, sheetId } = local;
  const inTurn = takingTurns();
  const server: Server = (name, ask) =>
    READ_THE_LOG.includes(name) ? inTurn(() => local.server(name, ask)) : local.server(name, ask);
  const autosave = new Autosave(
    workbook,
    CHECKPOINT_MS,
    () => inTurn(() => saveOutFile(out, workbook, sheetId)),
    (error) => warn(`Cannot save to ${out}. ${describeFileError(error)}`),
    () => driver.deliverNow(),
  );
  const bar = new ProgressBar();
  let hasBegun = false;
  // Nobody is watching the tab, so it needs its results only in time for each checkpoint.
  const driver = new RunDriver(server, systemClock, {
    onProgress(progress) {
      hasBegun ||= progress.phase !== 'starting';
      // The wait for replies is the time to load what the end needs.
      if (progress.done > 0) void Promise.allSettled([loadPrinter(), isXlsx(out) && loadXlsxWriter()]);
      bar.draw(progress);
    },
    isWatched: false,
  });
  const stopListening = stopOnSignal(driver, local);

  let end: RunEnd;
  let saved: string;
  try {
    end = await begin(driver);
  } finally {
    bar.clear();
    await autosave.abandon();
    // Even after a crash, whatever was bought is kept.
    saved = hasBegun ? await saveResults(out, local) : '';
    stopListening();
  }
  return { end, saved: saved || (await saveResults(out, local)), done: driver.progress.done };
}

/** The first signal lets calls under way finish for a moment; a second gives up on them at once. Either way the run is saved. */
function stopOnSignal(driver: RunDriver, { emulator }: LocalEval): () => void {
  const hangUp = new AbortController();
  const { transport } = emulator.environment;
  const calls = new Set<AbortController>();
  emulator.environment.transport = (request, signal) => {
    const call = new AbortController();
    calls.add(call);
    signal.addEventListener('abort', () => call.abort());
    if (hangUp.signal.aborted) call.abort();
    return transport(request, call.signal).finally(() => calls.delete(call));
  };
  const giveUp = (): void => {
    hangUp.abort();
    for (const call of calls) call.abort();
  };
  return onStopSignal(() => {
    if (driver.isStopping) giveUp();
    driver.stop('The run was interrupted.');
    setTimeout(giveUp, GRACE_MS).unref();
  });
}

/** Returns a way to stop listening. */
export function onStopSignal(listener: () => void): () => void {
  for (const signal of STOP_SIGNALS) process.on(signal, listener);
  return () => {
    for (const signal of STOP_SIGNALS) process.off(signal, listener);
  };
}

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

export async function saveKeys(server: Server, connections: readonly (Connection | null)[]): Promise<void> {
  for (const connection of connections) if (connection) await server('saveKey', connection);
  if (connections.some((connection) => connection?.key === ''))
    warn('CATCHRATE_API_KEY is not set, so no key will be sent.');
}

/** For when verdicts are left to a judge that only the sidebar can work with. */
export function warnOfChatJudge(judgeModel: string): void {
  warn(
    `${chatName(judgeModel)} judges by copy and paste, which works only in the sidebar. Open the saved workbook with "catchrate open", or give another --judge-model.`,
  );
}
