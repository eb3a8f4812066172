import { UserError } from '../base/user-error.ts';
import { fieldsOf } from '../records/fields.ts';
import { casesOfRun } from '../records/history.ts';
import type { Run } from '../records/runs.ts';
import { activeSetups, parseSettings } from '../records/settings.ts';
import type { JudgeChoice } from '../records/setup.ts';
import { judgeChoiceOf, PRACTICE, setupFingerprint } from '../records/setup.ts';
import { STEPS } from '../records/steps.ts';
import { labelledAnswers, spoiledAnswers, verdictsOf } from '../report/standing-test.ts';
import { withUse } from '../review/new-labels.ts';
import { estimateWork } from '../run/estimate.ts';
import { secondsUntilFree } from '../run/lease.ts';
import { checkCellLimit, checkCriteriaLimit } from '../run/limits.ts';
import { newTrial } from '../run/new-run.ts';
import { adoptionEdits, TRIAL_NOTES, trialCases, trialPlan } from '../run/trial.ts';
import { cellsInFile } from '../sheets/file.ts';
import type { Api } from './contract.ts';
import { changeEval, claimantOf, readChallenges, readHistory, readLabels, readRows } from './open-eval.ts';
import { refreshTab } from './refresh-tab.ts';
import { checkAffordable, checkMayRun } from './run-checks.ts';
import { assign, recordRun, startOfRun } from './run-records.ts';
import { storeSettings } from './settings.ts';
import { rebuildSummary } from './summarise.ts';

export const startTrial: Api['startTrial'] = ({ sheetId, token, trial }) =>
  changeEval(sheetId, (opened) => {
    const { store, settings } = opened;
    const history = readHistory(opened);
    checkMayRun(opened, history);
    storeSettings(opened);
    const notices = refreshTab(opened, history);

    const rows = readRows(opened);
    const setups = {
      ...activeSetups(settings),
      answerModel: '',
      ...(trial.task === 'labelled' && checkedChoice(trial.judge)),
    };
    if (!setups.judgeModel) throw new UserError('input', 'No model is chosen to judge. Choose one in the Run view.');
    const answers =
      trial.task === 'labelled'
        ? labelledAnswers(rows, readLabels(opened), setups)
        : spoiledAnswers(rows, readChallenges(opened), setups);
    const cases = trialCases(answers, verdictsOf(setups, history));

    const started = history.trials.runs.find(({ lease }) => lease?.token === token);
    if (started) {
      const saved = casesOfRun(history.trials.steps, started.run);
      const left = cases.map(({ item }) => item).filter(({ key }) => saved.get(key)?.plan && !saved.get(key)?.judge);
      return assign(opened, started, token, left);
    }
    if (cases.length === 0) return null;

    const work = cases.map(({ item }) => item);
    checkAffordable(estimateWork(work, setups, settings.prices), setups, settings);
    checkCriteriaLimit(cases.flatMap(({ answer }) => answer.standing ?? []));
    checkCellLimit(cellsInFile(), 2 * work.length * fieldsOf(STEPS).length);
    const start = startOfRun(opened, token);
    const plans = cases.map((trialCase) => trialPlan(trialCase, start, history));
    const run = newTrial(start, setups, settings, plans, trial.task, TRIAL_NOTES[trial.task]);
    const claimant = claimantOf(opened);
    const abandoned = history.trials.runs.filter(
      (earlier) => earlier.state === 'running' && secondsUntilFree(earlier, claimant) === 0,
    );
    recordRun(store, run, plans, abandoned);
    return { ...assign(opened, run, token, work), notices };
  });

/** Makes a tried judge the tab's own. Its verdicts on the labelled rows go into the tab, and are not bought again. */
export const adoptJudge: Api['adoptJudge'] = ({ sheetId, judge }) =>
  changeEval(sheetId, (opened) => {
    const { store, settings } = opened;
    checkMayRun(opened, readHistory(opened));
    refreshTab(opened, readHistory(opened));
    // She has chosen it for how it did on these very rows.
    store.labels.append(withUse(readRows(opened), 'tuning'));
    // A blank beside a chosen judge would mean "skip the answers".
    storeSettings(opened, {
      answerModel: activeSetups(settings).answerModel || settings.answerModel,
      ...checkedChoice(judge),
    });

    const setup = setupFingerprint('judge', activeSetups(settings));
    const isThisJudge = (run: Run): boolean => run.task === 'labelled' && setupFingerprint('judge', run) === setup;
    // Practice mode never replaces a real model's verdicts, which a main run takes care of.
    const trials = settings.judgeModel === PRACTICE ? [] : readHistory(opened).trials.runs.filter(isThisJudge);
    for (const run of trials) store.runs.update(run, { adopted: true, delivered: false });
    const history = readHistory(opened);
    if (settings.judgeModel !== PRACTICE)
      opened.tab.bringUpToDate((table) => adoptionEdits(table, history, activeSetups(settings)));
    return rebuildSummary(opened);
  });

function checkedChoice(typed: JudgeChoice): JudgeChoice {
  const { settings, problems } = parseSettings(judgeChoiceOf(typed));
  if (problems.length > 0) throw new UserError('input', problems.map(({ message }) => message).join(' '));
  return judgeChoiceOf(settings);
}
