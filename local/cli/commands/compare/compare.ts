import { WORKERS } from '../../../../client/driver/pace.ts';
import { RunDriver } from '../../../../client/driver/run-driver.ts';
import { systemClock } from '../../../../client/driver/server.ts';
import type { Compared, Overview } from '../../../../src/app/api.ts';
import { UserError } from '../../../../src/base/user-error.ts';
import { count } from '../../../../src/base/words.ts';
import { type CaseLists, listCases } from '../../../../src/compare/changed-cases.ts';
import type { Comparison } from '../../../../src/compare/comparison.ts';
import { compareFiles } from '../../../../src/compare/files.ts';
import { faultsOfOwnWord, reasonsToFearWorse } from '../../../../src/compare/gates.ts';
import type { FileSide } from '../../../../src/compare/independent.ts';
import { keyedAcrossFiles } from '../../../../src/compare/pairing.ts';
import { pairwiseWarnings } from '../../../../src/compare/pairwise-sentences.ts';
import { recommend } from '../../../../src/compare/recommendation.ts';
import { terminalReport } from '../../../../src/compare/terminal-report.ts';
import type { ComparingTrial } from '../../../../src/compare/tries.ts';
import { PRACTICE } from '../../../../src/records/model-names.ts';
import { sideLetter } from '../../../../src/records/sides.ts';
import { describeEstimate } from '../../../../src/run/estimates/sentences.ts';
import { makeReadable } from '../../../workbook/readable.ts';
import { applyAssistantFlag, requireAssistantFlag } from '../../calls/assistant-flag.ts';
import { connectionFor, saveKeys } from '../../calls/connections.ts';
import { settleDeletedRows } from '../../calls/deleted-rows.ts';
import { interruptedComparison } from '../../calls/interrupted-run.ts';
import { driveAndSave, warnOfChatJudge } from '../../calls/paid-work.ts';
import { saveFlagSettings, settingsFromFlags } from '../../calls/run-settings.ts';
import { type LocalEval, tellHowRead, withLocalEval, withWorkbook } from '../../local-eval.ts';
import { EXIT, warn } from '../../output.ts';
import { gateFault } from '../../printing/gate.ts';
import { type Ending, endingFields, printJson } from '../../printing/json.ts';
import { printBlocks } from '../../printing/print-blocks.ts';
import { chooseOutFile } from '../../saving/out-file.ts';
import { type CompareFlags, checkFlags, mayCall, triesFromFlags } from './compare-flags.ts';
import { comparisonFields } from './comparison-json.ts';
import { setAsideDefaultJudge } from './default-judge.ts';
import { bothFilesInOneTab } from './two-files.ts';

/** What is compared, as the output speaks of it. */
interface Scope {
  subject: string;
  howToJudgeAlike: string;
  howToChangeJudge: string;
}

const FILES: Scope = {
  subject: 'Files',
  howToJudgeAlike:
    'To have them judged alike, give each file the same rubrics and "catchrate run FILE --rejudge --judge-model P:M", then compare the results.',
  howToChangeJudge:
    'For another judge, give each file "catchrate run FILE --rejudge --judge-model P:M", then compare the results.',
};

export async function compare(files: string[], flags: CompareFlags): Promise<number> {
  checkFlags(flags, files.length);
  const [file = '', other] = files;
  if (other === undefined) return withLocalEval(file, flags, (local) => goOnOrCompare(local, files, flags));

  const sets: FileSide[] = [];
  for (const name of files) {
    await withLocalEval(name, flags, async ({ server, sheetId }) => {
      sets.push(await server('readSide', { sheetId, name }));
      await tellHowRead(server, sheetId, `${name}: `);
    });
  }
  const byQuestion = flags.pairBy === 'question';
  const comparison = compareFiles(sets, byQuestion);
  if (!flags.pairwise) return print(comparison, FILES, flags);
  if (!comparison.pairedBy)
    throw new UserError(
      'input',
      '--pairwise needs two answers to each question, and these files mostly hold different questions. Leave it out, or add --pair-by question to pick on those that they share.',
    );
  const { workbook, wordsToMask } = await bothFilesInOneTab(
    [file, other],
    flags,
    keyedAcrossFiles(sets, byQuestion).sets,
  );
  return withWorkbook(workbook, {}, (local) =>
    goOnOrCompare(local, files, { ...flags, maskWord: [...wordsToMask, ...(flags.maskWord ?? [])] }, comparison),
  );
}

const goOnOrCompare: typeof compareWithin = async (local, files, flags, ofFiles) => {
  const earlier = mayCall(flags) && (await interruptedComparison(local, files, flags.out));
  const tab = local.workbook.byId(local.sheetId)?.data.name;
  if (!earlier) return compareWithin(local, files, flags, ofFiles);
  return withWorkbook(earlier, { tab }, (saved) => compareWithin(saved, files, flags, ofFiles));
};

/** `ofFiles` is given when the tab holds the answers of two files, whose own verdicts it has compared. */
async function compareWithin(
  local: LocalEval,
  files: string[],
  flags: CompareFlags,
  ofFiles?: Comparison & CaseLists,
): Promise<number> {
  const { server, sheetId, workbook } = local;
  const typed = await settingsFromFlags(flags);
  const out = mayCall(flags) || flags.out || flags.adopt ? await chooseOutFile(files, flags.out, ['.xlsx']) : null;
  if (out) makeReadable(workbook);
  if (out || flags.rubric) await saveFlagSettings(local, flags, typed);
  if (out) await settleDeletedRows(local, flags);
  await applyAssistantFlag(local, flags);
  const overview = await server('overview', { sheetId, detail: 'comparing' });
  if (!ofFiles) await tellHowRead(server, sheetId);
  const { sides, trials } = await triesFromFlags(flags, overview);

  const adopted = sides.find((_, place) => sideLetter(place) === flags.adopt?.toUpperCase());
  if (flags.adopt && !adopted)
    throw new UserError('input', `--adopt must be a letter from A to ${sideLetter(sides.length - 1)}.`);

  let compared: Compared | undefined;
  const look = async (): Promise<Compared> => {
    compared ??= await server('compareSides', {
      sheetId,
      sides,
      draws: out !== null,
      withPicks: flags.pairwise,
      withSets: true,
    });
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
  let ending: Ending | undefined;
  let hasFinished = true;
  if (out) {
    const due = mayCall(flags) ? trials : [];
    if (flags.try) await setAsideDefaultJudge(local, overview, sides, flags);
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

  const { comparison, sets, toComplete } = await look();
  if (toComplete.rows > 0 && !mayCall(flags))
    warn(`${count(toComplete.rows, 'result is', 'results are')} missing. To get them, add --judge-model.`);
  // The tab that two files are put in does not say who wrote their answers.
  const isPractice = ofFiles?.sides.some(({ answerModels }) => answerModels.includes(PRACTICE));
  const pairwise =
    comparison.pairwise && isPractice
      ? ({ ...comparison.pairwise, result: 'undecided', undecidedBecause: 'practice' } as const)
      : comparison.pairwise;
  const whole = ofFiles
    ? { ...ofFiles, pairwise, notices: [...ofFiles.notices, ...(pairwise ? pairwiseWarnings(pairwise) : [])] }
    : { ...comparison, ...listCases(sets) };
  const exit = print(
    whole,
    ofFiles
      ? FILES
      : {
          subject: overview.tabName,
          howToJudgeAlike: 'To have them judged alike, add --rejudge.',
          howToChangeJudge: 'For another judge, add --rejudge --judge-model P:M.',
        },
    flags,
    ending,
  );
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
    connectionFor('judge', setups, flags),
    ...answerers.map((answerer) => connectionFor('answer', { ...setups, ...answerer }, flags)),
  ];
  await saveKeys(server, connections);
  const { estimate, notices } = await server('estimateTrials', { sheetId, trials });
  emulator.warmUp(Math.min(WORKERS, estimate.rows));
  for (const line of [
    ...notices,
    estimate.rows > 0
      ? describeEstimate(estimate, flags.pairwise ? 'pick' : 'verdict')
      : 'Every result is already on record.',
  ])
    warn(line);
  if (estimate.isByPaste) warnOfChatJudge(setups.judgeModel);
}

/** Returns the exit code that the gates give. */
function print(
  comparison: Comparison & CaseLists,
  { subject, howToJudgeAlike, howToChangeJudge }: Scope,
  { json, failIfWorse, minPassRate, pairwise: byPicks }: CompareFlags,
  ending?: Ending,
): number {
  const { sides, notices } = comparison;
  if (json) {
    for (const notice of notices) warn(notice);
    printJson({ ...comparisonFields(comparison), ...(ending && endingFields(ending)) });
  } else printBlocks(terminalReport(comparison, subject));

  const failsOnOwnWord = failIfWorse && faultsOfOwnWord(comparison, Boolean(byPicks)).length > 0;
  if (comparison.needsOneJudge) warn(howToJudgeAlike);
  else if (failsOnOwnWord || recommend(comparison)?.reason === 'ownJudge') warn(howToChangeJudge);
  const gated = sides.slice(Math.min(1, sides.length - 1));
  const faults = [
    ...gated.flatMap(({ label, evidence }) => {
      const fault = gateFault(evidence, minPassRate);
      return fault ? [`${label}: ${fault}`] : [];
    }),
    ...(failIfWorse ? reasonsToFearWorse(comparison, Boolean(byPicks)) : []).map(
      (fault) => `--fail-if-worse: ${fault}`,
    ),
  ];
  for (const fault of faults) warn(fault);
  return faults.length === 0 ? EXIT.finished : EXIT.stopped;
}
