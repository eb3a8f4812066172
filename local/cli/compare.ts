import { LANES } from '../../sidebar/driver/pace.ts';
import { RunDriver } from '../../sidebar/driver/run-driver.ts';
import { systemClock } from '../../sidebar/driver/server.ts';
import type { Compared } from '../../src/app/compare-contract.ts';
import type { Overview } from '../../src/app/contract.ts';
import { UserError } from '../../src/base/user-error.ts';
import { count } from '../../src/base/words.ts';
import type { ComparedSet } from '../../src/compare/compared-set.ts';
import type { Comparison } from '../../src/compare/comparison.ts';
import { comparisonReport } from '../../src/compare/report.ts';
import { contrastSentence, pairwiseSentence, pairwiseWarnings } from '../../src/compare/sentences.ts';
import type { ComparingTrial } from '../../src/compare/tries.ts';
import { PRACTICE } from '../../src/records/setup.ts';
import { sideLetter } from '../../src/records/sides.ts';
import { outOf } from '../../src/report/sentences.ts';
import { describeEstimate } from '../../src/run/estimate.ts';
import { makeReadable } from '../workbook/readable.ts';
import { Workbook } from '../workbook/workbook.ts';
import { applyAssistantFlag, requireAssistantFlag } from './assistant-flag.ts';
import type { CompareFlags } from './compare-flags.ts';
import { checkFlags, mayCall, triesFromFlags } from './compare-flags.ts';
import type { LocalEval } from './local-eval.ts';
import { tellHowRead, withLocalEval, withWorkbook } from './local-eval.ts';
import { chooseOutFile } from './out-file.ts';
import { EXIT, meetsPassRate, printBlocks, warn } from './output.ts';
import { driveAndSave, saveKeys } from './paid-work.ts';
import { connectionFor, settingsFromFlags } from './run-settings.ts';
import { bothFilesInOneTab } from './two-files.ts';

export async function compare(files: string[], flags: CompareFlags): Promise<number> {
  checkFlags(flags, files.length);
  const [file = '', other] = files;
  if (other === undefined) return withLocalEval(file, flags, (local) => compareWithin(local, files, flags));

  const sets: ComparedSet[] = [];
  for (const name of files) {
    await withLocalEval(name, flags, async ({ server, sheetId }) => {
      sets.push(await server('readSide', { sheetId, name }));
      await tellHowRead(server, sheetId, `${name}: `);
    });
  }
  return withLocalEval(file, flags, async ({ server }) => {
    const comparison = await server('compareFiles', { sets, byQuestion: flags.pairBy === 'question' });
    if (!flags.pairwise) return print(comparison, 'Files', flags);
    const grid = await bothFilesInOneTab([file, other], flags, comparison.pairedBy, sets);
    return withWorkbook(Workbook.from('Comparison', [['Answers', grid]]), {}, (local) =>
      compareWithin(local, files, flags, comparison),
    );
  });
}

/** `ofFiles` is given when the tab holds the answers of two files, whose own verdicts it has compared. */
async function compareWithin(
  local: LocalEval,
  files: string[],
  flags: CompareFlags,
  ofFiles?: Comparison,
): Promise<number> {
  const { server, sheetId, workbook } = local;
  const typed = await settingsFromFlags(flags);
  const out = mayCall(flags) || flags.out || flags.adopt ? await chooseOutFile(files, flags.out, ['.xlsx']) : null;
  if (out) makeReadable(workbook);
  if (out || flags.rubric) await server('saveSettings', { sheetId, typed });
  await applyAssistantFlag(local, flags);
  const overview = await server('overview', { sheetId, detail: 'comparing' });
  if (!ofFiles) await tellHowRead(server, sheetId);
  const { sides, trials } = await triesFromFlags(flags, overview);

  const adopted = sides.find((_, place) => sideLetter(place) === flags.adopt?.toUpperCase());
  if (flags.adopt && !adopted)
    throw new UserError('input', `--adopt must be a letter from A to ${sideLetter(sides.length - 1)}.`);

  let compared: Compared | undefined;
  const look = async (): Promise<Compared> => {
    compared ??= await server('compareSides', { sheetId, sides, draws: out !== null });
    return compared;
  };
  if (!mayCall(flags)) {
    // Checks call no model, so there is no reason to leave them undecided.
    const { rows, checked } = (await look()).toComplete;
    if (rows > 0 && checked === rows) {
      await new RunDriver(server, systemClock).startTrials(sheetId, trials);
      compared = undefined;
    }
  }
  let ending = {};
  let hasFinished = true;
  if (out) {
    const due = mayCall(flags) ? trials : [];
    await prepare(local, overview, due, flags);
    const { end, saved } = await driveAndSave(local, out, async (driver) => {
      const ended = await driver.startTrials(sheetId, due);
      await look();
      if (adopted && !ended.stopReason)
        for (const notice of (await server('adoptSide', { sheetId, side: adopted, isConfirmed: true })).notices)
          warn(notice);
      return ended;
    });
    if (end.stopReason) warn(`Stopped early. ${end.stopReason} To do the rest, give the same flags with ${saved}.`);
    [ending, hasFinished] = [{ out: saved, stopReason: end.stopReason }, !end.stopReason && saved === out];
  }

  const { comparison, toComplete } = await look();
  if (toComplete.rows > 0 && !mayCall(flags))
    warn(`${count(toComplete.rows, 'result is', 'results are')} missing. To get them, add --judge-model.`);
  const { pairwise } = comparison;
  const whole = ofFiles
    ? { ...ofFiles, pairwise, notices: [...ofFiles.notices, ...(pairwise ? pairwiseWarnings(pairwise) : [])] }
    : comparison;
  const exit = print({ ...whole, ...ending }, ofFiles ? 'Files' : overview.tabName, flags);
  return hasFinished ? exit : EXIT.stopped;
}

/** Hands the add-on its keys, and says what the trials will do. */
async function prepare(
  { server, sheetId, emulator }: LocalEval,
  { setups, settings }: Overview,
  trials: ComparingTrial[],
  flags: CompareFlags,
): Promise<void> {
  if (trials.length === 0) return;
  const answerers = trials.flatMap((trial) => (trial.task === 'side' && trial.side.answerer) || []);
  if (!setups.judgeModel || (!settings.judgeModel && answerers.some(({ answerModel }) => answerModel !== PRACTICE)))
    throw new UserError('input', 'No model is chosen to judge. Add --judge-model.');
  for (const answerer of answerers) requireAssistantFlag(answerer, flags);
  const connections = [
    connectionFor('judge', setups),
    ...answerers.map((answerer) => connectionFor('answer', { ...setups, ...answerer })),
  ];
  await saveKeys(server, connections);
  const { estimate, notices } = await server('estimateTrials', { sheetId, trials });
  emulator.warmUp(Math.min(LANES, estimate.rows) + 1);
  for (const line of [
    ...notices,
    estimate.rows > 0
      ? describeEstimate(estimate, flags.pairwise ? 'pick' : 'verdict')
      : 'Every result is already on record.',
  ])
    warn(line);
}

/** The first side against the second stands at the top of the JSON, beside the whole comparison. */
function print(
  comparison: Comparison,
  subject: string,
  { json, failIfWorse, minPassRate, pairwise: gatesPicks }: CompareFlags,
): number {
  const { sides, contrasts, notices, pairwise } = comparison;
  if (json) {
    for (const notice of notices) warn(notice);
    process.stdout.write(`${JSON.stringify({ ...contrasts[0], ...comparison }, null, 2)}\n`);
  } else printBlocks(comparisonReport(comparison, subject));

  const againstFirst = contrasts.filter(({ between }) => between[0] === 0);
  const faults = [
    ...againstFirst.filter(({ result }) => result === 'worse').map(contrastSentence),
    // A gate that has nothing to go by must not let a release through.
    ...(gatesPicks ? [] : againstFirst.filter(({ paired }) => paired === 0).map(contrastSentence)),
    ...(gatesPicks && pairwise?.result === 'worse' ? [pairwiseSentence(pairwise)] : []),
  ];
  const later = sides.slice(Math.min(1, sides.length - 1)).map(({ rates }) => rates.confirmedSuccess);
  const passesRate = later.map((success) => meetsPassRate(success, minPassRate)).every(Boolean);
  if (failIfWorse) {
    const gaps = gatesPicks ? [] : againstFirst.filter(({ excluded, paired }) => excluded > 0 && paired > 0);
    const blindSpots = gaps.map(
      ({ between, paired, excluded }) =>
        `--fail-if-worse goes by ${outOf({ k: paired, n: paired + excluded })} pairs for ${sideLetter(between[1])}: the rest have no verdict. To fail on that too, add --min-pass-rate.`,
    );
    for (const line of [...faults, ...blindSpots]) warn(line);
  }
  return passesRate && !(failIfWorse && faults.length > 0) ? EXIT.finished : EXIT.stopped;
}
