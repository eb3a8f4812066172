import { LANES } from '../../sidebar/driver/pace.ts';
import { count } from '../../src/base/words.ts';
import { describeEstimate, hasWork } from '../../src/run/estimate.ts';
import type { RunRequest } from '../../src/run/plan.ts';
import { makeReadable } from '../workbook/readable.ts';
import { applyAssistantFlag, requireAssistantFlag } from './assistant-flag.ts';
import { type LocalEval, withLocalEval } from './local-eval.ts';
import { chooseOutFile, isXlsx } from './out-file.ts';
import { EXIT, report, warn } from './output.ts';
import { driveAndSave, saveKeys } from './paid-work.ts';
import { connectionFor, type RunFlags, settingsFromFlags } from './run-settings.ts';

export async function run(file: string, flags: RunFlags): Promise<number> {
  const typed = await settingsFromFlags(flags);
  const out = await chooseOutFile(file, flags.out);
  const request: RunRequest = { rejudge: flags.rejudge, replaceLabelled: true };

  return withLocalEval(file, flags, async (local) => {
    const { workbook, server, sheetId } = local;
    makeReadable(workbook);
    await server('saveSettings', { sheetId, typed });
    await applyAssistantFlag(local, flags);
    await prepare(local, flags, request);

    const { end, saved, done } = await driveAndSave(local, out, (driver) => driver.start(sheetId, request));

    for (const notice of end.notices) warn(notice);
    if (!isXlsx(saved) && end.notices.some((notice) => notice.includes('Labels tab')))
      warn(`Only an .xlsx file has that tab. The earlier labels are still in ${file}.`);
    if (end.stopReason)
      warn(`Stopped early. ${end.stopReason}${done > 0 ? ` To do the rest, run Catchrate on ${saved}.` : ''}`);
    const passesGate = report(end.summary, flags, { out: saved, stopReason: end.stopReason, seconds: end.seconds });
    return passesGate && !end.stopReason && saved === out ? EXIT.finished : EXIT.stopped;
  });
}

/** Hands the add-on its keys, and says what the run will do. */
async function prepare({ server, sheetId, emulator }: LocalEval, flags: RunFlags, request: RunRequest): Promise<void> {
  const { setups, estimate, missingKeys, notices, summary } = await server('overview', { sheetId, request });
  if (estimate.answers > 0) requireAssistantFlag(setups, flags);
  const kinds = (['answer', 'judge'] as const).filter((kind) => flags[`${kind}Model`] || missingKeys.includes(kind));
  await saveKeys(
    server,
    kinds.map((kind) => connectionFor(kind, setups)),
  );
  // One for each lane, and one for the calls that go on beside them.
  emulator.warmUp(Math.min(LANES, estimate.rows) + 1);
  for (const notice of notices.filter((text) => !summary.notices.includes(text))) warn(notice);
  const imported = summary.makers.judge.find(({ model }) => model === '')?.rows;
  if (imported && !flags.rejudge && setups.judgeModel)
    warn(`Keeping ${count(imported, 'verdict')} already in the file. Add --rejudge to judge every answer again.`);
  if (summary.cases.planned > 0)
    warn(hasWork(estimate) ? describeEstimate(estimate) : 'No row is waiting for a result.');
}
