import { WORKERS } from '../../../client/driver/pace.ts';
import type { WithFigures } from '../../../src/app/api.ts';
import { UserError } from '../../../src/base/user-error.ts';
import { count, oneLine } from '../../../src/base/words.ts';
import { STEP_KINDS } from '../../../src/cases/status-words.ts';
import { isAssistant } from '../../../src/records/setup.ts';
import { describeUnsure } from '../../../src/review/unsure-labels.ts';
import { batchEstimate } from '../../../src/run/batch/offer.ts';
import { hasWork } from '../../../src/run/estimates/estimate.ts';
import { describeEstimate, describeTwinCalls } from '../../../src/run/estimates/sentences.ts';
import type { RunRequest } from '../../../src/run/planning/plan.ts';
import { describeUnasked } from '../../../src/run/planning/unasked.ts';
import { makeReadable } from '../../workbook/readable.ts';
import { applyAssistantFlag, requireAssistantFlag } from '../calls/assistant-flag.ts';
import { sendBatch } from '../calls/batch.ts';
import { chooseBatchFile } from '../calls/batch-files.ts';
import { connectionFor, saveKeys } from '../calls/connections.ts';
import { settleDeletedRows } from '../calls/deleted-rows.ts';
import { interruptedSteps } from '../calls/interrupted-run.ts';
import { driveAndSave, warnOfChatJudge } from '../calls/paid-work.ts';
import { PASTED, type RunFlags, saveFlagSettings, settingsFromFlags } from '../calls/run-settings.ts';
import { readDocumentFlags, saveDocumentFlags, warnOfChangedFigures } from '../input/document-flag.ts';
import { type LocalEval, withLocalEval } from '../local-eval.ts';
import { EXIT, warn } from '../output.ts';
import { gotResults, printSummary } from '../printing/print-summary.ts';
import { chooseOutFile, isXlsx, refuseToUnhide } from '../saving/out-file.ts';

export async function run(file: string, flags: RunFlags): Promise<number> {
  const typed = await settingsFromFlags(flags);
  checkBatchFlags(flags);
  const documents = await readDocumentFlags(flags.document);
  const out = flags.batch ? await chooseBatchFile(file, flags) : await chooseOutFile(file, flags.out);

  return withLocalEval(file, flags, async (local) => {
    const { workbook, sheetId } = local;
    refuseToUnhide(out, workbook, sheetId);
    if (!flags.batch) local.emulator.warmUp(Math.min(WORKERS, workbook.byId(sheetId)?.lastRow() ?? 0));
    makeReadable(workbook);
    await saveFlagSettings(local, flags, typed);
    await saveDocumentFlags(local, documents);
    await settleDeletedRows(local, flags);
    if (flags.labelsFor)
      await local.server('settleLeftOverLabels', {
        sheetId,
        areForNewAnswers: flags.labelsFor === 'new',
        onlyUnsure: true,
      });
    await applyAssistantFlag(local, flags);
    const request = await requestFor(local, file, flags);
    const { estimate, setups } = await prepare(local, flags, request);
    if (flags.batch) return sendBatch(local, request, out, flags);

    const { end, saved, done } = await driveAndSave(local, out, (driver) => driver.start(sheetId, request));

    for (const notice of end.notices) warn(notice);
    if (!isXlsx(saved) && end.notices.some((notice) => notice.includes('Labels tab')))
      warn(`Only an .xlsx file has that tab. The earlier labels are still in ${file}.`);
    if (end.stopReason)
      warn(`Stopped early. ${end.stopReason}${done > 0 ? ` To do the rest, run Catchrate on ${saved}.` : ''}`);
    if (estimate.isByPaste) warnOfChatJudge(setups.judgeModel);
    const passesGate = await printSummary(end.summary, flags, {
      out: saved,
      stopReason: end.stopReason,
      seconds: end.seconds,
    });
    const isWhole = !end.stopReason && !estimate.isByPaste;
    return gotResults(end.summary) && passesGate && isWhole && saved === out ? EXIT.finished : EXIT.stopped;
  });
}

function checkBatchFlags({ batch, wait, minPassRate }: RunFlags): void {
  if (wait && !batch)
    throw new UserError('input', '--wait goes with --batch. Leave it out: any other run is always waited for.');
  if (batch && !wait && minPassRate !== undefined)
    throw new UserError('input', '--min-pass-rate needs the results. Add --wait, or give it to "catchrate collect".');
}

async function requestFor(local: LocalEval, file: string, flags: RunFlags): Promise<RunRequest> {
  const { server, sheetId } = local;
  // A chatbot can change with no sign of it here, so naming it is asking how it does now.
  const last = flags.assistant && (await server('readSummary', { sheetId })).lastRun;
  const askAgain = flags.again ? 'all' : last && last.state === 'finished' ? 'made' : undefined;
  const carried = flags.batch ? [] : await interruptedSteps(local, file, flags.out);
  return { rejudge: flags.rejudge, askAgain, carried, replaceLabelled: true };
}

function refuseUnasked({ unasked, setups, summary }: WithFigures): never {
  const remedies =
    unasked === 'answer'
      ? [
          '--again  (replace them with its own answers)',
          `--answer-model ${PASTED}  (judge them as they are${isAssistant(setups) ? ', with no --assistant' : ''})`,
          `--column "Reference=${oneLine(summary.columns.answer ?? '')}"  (they are the right answers)`,
        ]
      : ['--rejudge  (have it judge them)', 'catchrate summary, in the place of run  (keep them as they are)'];
  const cause = `${describeUnasked(unasked ?? 'judge', setups)} It would be asked nothing. Use one of these:`;
  throw new UserError('input', [cause, ...remedies].join('\n  '));
}

/** Hands the add-on its keys, and says what the run will do. */
async function prepare({ server, sheetId }: LocalEval, flags: RunFlags, request: RunRequest): Promise<WithFigures> {
  const overview = await server('overview', { sheetId, request });
  const { setups, estimate, missingKeys, notices, summary, batch, doubts, unsureRows } = overview;
  const doubt = doubts.find(({ assumption }) => assumption === null);
  if (doubt) throw new UserError('doubt', doubt.question);
  if (batch)
    throw new UserError(
      'input',
      `Run ${batch.run} in this workbook is a batch that has not been collected yet. Use "catchrate collect".`,
    );
  if (unsureRows.length > 0)
    throw new UserError('input', `${describeUnsure(unsureRows)} Add --labels-for new, or --labels-for earlier.`);
  if (flags.again && !setups.answerModel)
    throw new UserError(
      'input',
      '--again has nobody to ask, since these answers are pasted. Add --answer-model or --assistant, or leave out --again.',
    );
  // Verdicts from elsewhere may be kept and summarised, but they cannot take the named judge through a gate.
  const mayKeep = overview.unasked === 'judge' && flags.minPassRate === undefined && !overview.hasUntracedVerdicts;
  if (overview.unasked && !mayKeep) refuseUnasked(overview);
  if (estimate.answers > 0) requireAssistantFlag(setups, flags);
  const kinds = STEP_KINDS.filter((kind) => flags[`${kind}Model`] || missingKeys.includes(kind));
  await saveKeys(
    server,
    kinds.map((kind) => connectionFor(kind, setups, flags)),
  );
  warnOfChangedFigures(overview.changedFigures);
  for (const notice of notices.filter((text) => !summary.notices.includes(text))) warn(notice);
  const imported = summary.makers.judge.find(({ model }) => model === '')?.rows;
  if (imported && !flags.rejudge && !flags.again && setups.judgeModel)
    warn(`Keeping ${count(imported, 'verdict')} already in the file. Add --rejudge to judge every answer again.`);
  // Here causes are found only by "explain".
  const { themes: _, ...ofRun } = estimate;
  if (summary.cases.planned > 0)
    warn(
      hasWork(estimate)
        ? describeEstimate(flags.batch ? batchEstimate(ofRun) : ofRun)
        : `No row is waiting for a result. ${describeTwinCalls(estimate)}`.trim(),
    );
  return overview;
}
