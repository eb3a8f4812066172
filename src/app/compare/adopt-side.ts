import { countOf } from '../../base/collections.ts';
import { sameText } from '../../base/fingerprint.ts';
import { UserError } from '../../base/user-error.ts';
import { count, listOf } from '../../base/words.ts';
import { labelledRows } from '../../cases/experts.ts';
import { answererOf, sideName } from '../../compare/side-list.ts';
import { lastMainRun } from '../../records/history.ts';
import { PRACTICE } from '../../records/model-names.ts';
import type { Run } from '../../records/runs.ts';
import { typedSettings } from '../../records/setting-table.ts';
import { activeSetups, settingsForAnswerer } from '../../records/settings.ts';
import type { AnswerChoice, Setups } from '../../records/setup.ts';
import { hasSameSetups } from '../../records/setup-fingerprints.ts';
import type { Side } from '../../records/sides.ts';
import { countRun } from '../../results/counts.ts';
import { roundOf } from '../../results/rounds.ts';
import { isByRealModel } from '../../results/row-status.ts';
import { resultsOfRun } from '../../results/run-results.ts';
import type { Results } from '../../results/side-results.ts';
import type { Adoption, Replacement } from '../../run/trials/adoption.ts';
import { planAdoption, restoredRows, restoringEdits } from '../../run/trials/adoption.ts';
import type { InTab } from '../envelope.ts';
import { keepTab } from '../eval/keep-tab.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { changeEval } from '../eval/open-eval.ts';
import { readResults, readWholeHistory } from '../eval/read-eval.ts';
import { addColumns, moveOldLabels, RUN_COLUMNS, refreshTab, replyColumns } from '../eval/refresh-tab.ts';
import { storeSettings } from '../eval/store-settings.ts';
import { checkMayRun, checkPlan } from '../run/run-checks.ts';
import { newMainRun, recordMainRun } from '../run/run-records.ts';
import type { Summarised } from '../summary/rebuild-summary.ts';
import { rebuildSummary } from '../summary/rebuild-summary.ts';

interface AdoptSideAsk extends InTab {
  side: Side;
  isConfirmed?: boolean;
}

/** Makes a side's model, instructions, answers and verdicts the tab's own. Asking again changes nothing more. */
export function adoptSide({ sheetId, side, isConfirmed = false }: AdoptSideAsk): Summarised {
  return changeEval(sheetId, (opened) => {
    const history = readWholeHistory(opened);
    checkMayRun(opened, history);
    if (side.kind === 'column' || side.kind === 'system' || opened.tab.table.cases.some(({ system }) => system))
      throw new UserError(
        'input',
        'Only a run or a tried model can be used in your tab, and not in one whose rows each name their System.',
      );
    const notices = refreshTab(opened, history);

    const results = readResults(opened);
    const run = side.kind === 'run' ? results.log.run(Number(side.name)) : undefined;
    if (run?.purpose === 'main') notices.push(...restoreRun(opened, results, run, isConfirmed));
    else if (side.kind !== 'tab') adoptSetup(opened, results, side, isConfirmed);
    const summarised = rebuildSummary(opened);
    return { ...summarised, notices: [...notices, ...summarised.notices] };
  });
}

/** A blank beside a chosen model would mean "skip the judging", so the judge is named too. */
function settingsFor(
  answerer: AnswerChoice,
  { setups }: Results,
): ReturnType<typeof settingsForAnswerer> & Pick<Setups, 'judgeModel'> {
  return { ...settingsForAnswerer(answerer), judgeModel: setups.judgeModel };
}

function adoptSetup(opened: OpenEval, before: Results, side: Side, isConfirmed: boolean): void {
  const { store, settings } = opened;
  const { history } = before.data;
  const answerer = answererOf(before, side);
  if (!answerer) throw new UserError('input', 'That model is no longer on record.');
  const chosen = settingsFor(answerer, before);
  const setups = activeSetups({ ...settings, ...chosen });
  const adoptionBy = (results: Results): Adoption =>
    planAdoption(results.rowResults, results.ofSide({ ...side, repeats: 1, isRejudged: true }), setups);
  checkReplacements(opened, adoptionBy(before).replacements, answerer, isConfirmed);

  addColumns(opened, [...RUN_COLUMNS, ...replyColumns(setups)], history);
  const { planned, steps } = adoptionBy(readResults(opened));
  const note = `Adopted from ${sideName(before, side)}`;
  const last = lastMainRun(history);
  const isDone =
    last?.note === note &&
    hasSameSetups(last, setups) &&
    planned.every(({ answers, rowResult }) => !answers || rowResult.answer.step?.run === last.run);
  storeSettings(opened, typedSettings(chosen));
  if (isDone) return;
  const { run, plans } = newMainRun(opened, history, planned);
  const logged = [...plans, ...steps.map((step) => ({ ...step, run: run.run }))];
  const ended = { ...run, ...countRun(logged, run), note, state: 'finished', ended: run.started } as const;
  recordMainRun(store, history, ended, logged);
}

/** Puts back what a run left in the tab, pasted answers and typed verdicts included. Returns notices for the user. */
function restoreRun(opened: OpenEval, before: Results, run: Run, isConfirmed: boolean): string[] {
  const { history } = before.data;
  const restored = restoredRows(resultsOfRun(before.log, run.run, before.data.table.cases));
  const answers = new Map(restored.map(({ row, answer }) => [row, answer]));
  const replacements = before.rowResults.flatMap((rowResult) => {
    const answer = answers.get(rowResult.row.row);
    return answer === undefined ? [] : [{ rowResult, answer }];
  });
  checkReplacements(opened, replacements, run, isConfirmed);

  addColumns(opened, [...RUN_COLUMNS, ...replyColumns(run)], history);
  const isChanged = restoringEdits(opened.tab.table, restored).length > 0;
  if (isChanged) keepTab(opened, 'Kept as it stood before going back');
  const round = roundOf(run, history.runs);
  storeSettings(opened, typedSettings({ ...settingsFor(run, before), ...(round && { round, chatbot: run.chatbot }) }));
  opened.tab.bringUpToDate((table) => restoringEdits(table, restored));
  const notices = moveOldLabels(opened);
  const why = `Went back to run ${run.run}`;
  const last = lastMainRun(history);
  // With nothing to change, this may be the repeat of a call that failed just here.
  if (isChanged || (last?.run !== run.run && !last?.note.endsWith(why))) keepTab(opened, why, () => true);
  return notices;
}

function checkReplacements(
  opened: OpenEval,
  replacements: readonly Replacement[],
  { answerModel }: AnswerChoice,
  isConfirmed: boolean,
): void {
  if (!replacements.some(({ answer }) => answer))
    throw new UserError('input', 'It has no answer to any question as it stands now, so there is nothing to adopt.');
  const changed = replacements.filter(({ rowResult, answer }) => !sameText(answer, rowResult.row.answer));
  if (
    answerModel === PRACTICE &&
    changed.some(({ rowResult }) => isByRealModel('answer', rowResult) || isByRealModel('judge', rowResult))
  )
    throw new UserError('input', 'Practice mode never replaces a real model’s results.');
  checkPlan(
    opened,
    replacements.map(({ rowResult }) => ({ rowResult, answers: true, judges: true })),
    { replaceLabelled: true },
  );

  const withLabels = labelledRows(opened.tab.table);
  const kinds: [(replacement: Replacement) => boolean, (amount: number) => string][] = [
    [({ rowResult }) => rowResult.answer.state === 'own', (amount) => count(amount, 'pasted answer')],
    [({ rowResult }) => withLabels.has(rowResult.row.row), (amount) => `${count(amount, 'answer')} with a label`],
    [({ answer }) => answer === '', (amount) => `${count(amount, 'answer')} with a blank`],
  ];
  const replaced = kinds.flatMap(([test, words]) => (changed.some(test) ? [words(countOf(changed, test))] : []));
  if (isConfirmed || replaced.length === 0) return;
  throw new UserError(
    'confirm',
    `This replaces ${listOf(replaced)}. The old answers stay in the hidden Log tab, and their labels in the Labels tab.`,
  );
}
