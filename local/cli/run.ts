import { LANES } from '../../sidebar/driver/pace.ts';
import { RunDriver, type RunEnd } from '../../sidebar/driver/run-driver.ts';
import { systemClock } from '../../sidebar/driver/server.ts';
import { count } from '../../src/base/words.ts';
import { describeEstimate } from '../../src/run/estimate.ts';
import type { RunRequest } from '../../src/run/plan.ts';
import { Autosave } from '../workbook/autosave.ts';
import { describeFileError } from '../workbook/file-errors.ts';
import { makeReadable } from '../workbook/readable.ts';
import { type LocalEval, withLocalEval } from './local-eval.ts';
import { chooseOutFile, isXlsx, saveOutFile, unusedName } from './out-file.ts';
import { EXIT, report, warn } from './output.ts';
import { ProgressBar } from './progress-bar.ts';
import { connectionFor, type RunFlags, settingsFromFlags } from './run-settings.ts';

const CHECKPOINT_MS = 20_000;
/** How long calls under way get to finish after Ctrl-C. */
const GRACE_MS = 5000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function run(file: string, flags: RunFlags): Promise<number> {
  const typed = await settingsFromFlags(flags);
  const out = await chooseOutFile(file, flags.out);
  const request: RunRequest = { rejudge: flags.rejudge, replaceLabelled: true };

  return withLocalEval(file, flags, async (local) => {
    const { workbook, server, sheetId } = local;
    makeReadable(workbook);
    await server('saveSettings', { sheetId, typed });
    await prepare(local, flags, request);

    const autosave = new Autosave(
      workbook,
      CHECKPOINT_MS,
      () => saveOutFile(out, workbook, sheetId),
      (error) => warn(`Cannot save to ${out}. ${describeFileError(error)}`),
    );
    const bar = new ProgressBar();
    // Nobody is watching the tab, so it needs its results only in time for each checkpoint.
    const driver = new RunDriver(server, systemClock, {
      onProgress: (progress) => bar.draw(progress),
      deliverEveryMs: CHECKPOINT_MS,
    });
    const stopListening = stopOnSignal(driver, local);
    let end: RunEnd;
    let saved: string;
    try {
      end = await driver.start(sheetId, request);
    } finally {
      bar.clear();
      await autosave.abandon();
      // Even after a crash, whatever was bought is kept.
      saved = driver.progress.spend.calls > 0 || driver.progress.phase !== 'starting' ? await save(out, local) : '';
      stopListening();
    }
    saved ||= await save(out, local);

    for (const notice of end.notices) warn(notice);
    if (!isXlsx(saved) && end.notices.some((notice) => notice.includes('Labels tab')))
      warn(`Only an .xlsx file has that tab. The earlier labels are still in ${file}.`);
    if (end.stopReason)
      warn(
        `Stopped early. ${end.stopReason}${driver.progress.done > 0 ? ` To do the rest, run Catchrate on ${saved}.` : ''}`,
      );
    const passesGate = report(end.summary, flags, { out: saved, stopReason: end.stopReason, seconds: end.seconds });
    return passesGate && !end.stopReason && saved === out ? EXIT.finished : EXIT.stopped;
  });
}

/** Hands the add-on its keys, and says what the run will do. */
async function prepare({ server, sheetId, emulator }: LocalEval, flags: RunFlags, request: RunRequest): Promise<void> {
  const { setups, estimate, missingKeys, notices, summary } = await server('overview', { sheetId, request });
  let isKeyless = false;
  for (const kind of ['answer', 'judge'] as const) {
    const connection = (flags[`${kind}Model`] || missingKeys.includes(kind)) && connectionFor(kind, setups);
    if (connection) await server('saveKey', connection);
    if (connection && !connection.key) isKeyless = true;
  }
  if (isKeyless) warn('CATCHRATE_API_KEY is not set, so no key will be sent.');
  // One for each lane, and one for the calls that go on beside them.
  emulator.warmUp(Math.min(LANES, estimate.rows) + 1);
  for (const notice of notices.filter((text) => !summary.notices.includes(text))) warn(notice);
  const imported = summary.makers.judge.find(({ model }) => model === '')?.rows;
  if (imported && !flags.rejudge && setups.judgeModel)
    warn(`Keeping ${count(imported, 'verdict')} already in the file. Add --rejudge to judge every answer again.`);
  if (summary.cases.planned > 0)
    warn(estimate.rows > 0 ? describeEstimate(estimate) : 'No row is waiting for a result.');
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
  const onSignal = (): void => {
    if (driver.isStopping) giveUp();
    driver.stop('The run was interrupted.');
    setTimeout(giveUp, GRACE_MS).unref();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  return () => {
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
  };
}

/** Returns where the results went, which is a new workbook in this folder if `out` will not take them. */
async function save(out: string, { workbook, sheetId }: LocalEval): Promise<string> {
  let path = out;
  try {
    await saveOutFile(path, workbook, sheetId);
  } catch (error) {
    warn(`Cannot save to ${out}. ${describeFileError(error)}`);
    path = await unusedName('catchrate');
    await saveOutFile(path, workbook, sheetId);
  }
  const tooLong = isXlsx(path) && (await import('../workbook/xlsx.ts')).excelLimitWarning(workbook);
  if (tooLong) warn(tooLong);
  warn(`Saved ${path}`);
  return path;
}
