import { UserError } from '../../base/user-error.ts';
import type { ComparingTrial } from '../../compare/tries.ts';
import { fieldsOf } from '../../records/fields.ts';
import type { Settings, TypedSettings } from '../../records/setting-table.ts';
import { parseSettings, typedSettings } from '../../records/setting-table.ts';
import type { JudgeChoice } from '../../records/setup.ts';
import { answerChoiceOf, isAssistant, judgeChoiceOf } from '../../records/setup.ts';
import { setupSide } from '../../records/sides.ts';
import { STEPS } from '../../records/steps.ts';
import { estimateWork } from '../../run/estimates/estimate.ts';
import { checkCellLimit, checkCriteriaLimit, checkTrialSize } from '../../run/limits.ts';
import { callsJudge } from '../../run/steps/table.ts';
import { planComparing } from '../../run/trials/comparing-work.ts';
import type { TrialPlan } from '../../run/trials/trial.ts';
import { planJudgeTrial, type Trial } from '../../run/trials/trial.ts';
import { cellsInFile } from '../../sheets/file.ts';
import { draftedFrom } from '../build/kept-drafts.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { readResults, readWholeEval } from '../eval/read-eval.ts';
import { checkDocumentsAreThere } from './read-briefing.ts';
import { checkAffordable } from './run-checks.ts';

export function checkTrial(opened: OpenEval, { setups, work, size, judged }: TrialPlan): void {
  const { settings } = opened;
  checkDocumentsAreThere(opened, work);
  if (!setups.judgeModel && work.some((item) => callsJudge(item, setups)))
    throw new UserError('input', 'No model is chosen to judge. Choose one under Answers judged.');
  const estimate = estimateWork(work, setups, settings.prices);
  checkAffordable(estimate, setups, settings);
  checkCriteriaLimit(judged);
  if (work.length === 0) return;
  checkTrialSize(size);
  checkCellLimit(cellsInFile(), (size + estimate.answers + estimate.judgments) * fieldsOf(STEPS).length);
}

function checkedSettings(typed: TypedSettings): Settings {
  const { settings, problems } = parseSettings(typed);
  if (problems.length > 0) throw new UserError('input', problems.map(({ message }) => message).join(' '));
  return settings;
}

export function checkedChoice(typed: JudgeChoice): JudgeChoice {
  return judgeChoiceOf(checkedSettings(judgeChoiceOf(typed)));
}

/** With its model in the standard spelling, which is what the side's results are then found by. */
export function checkedTrial(trial: ComparingTrial): ComparingTrial {
  if (trial.task !== 'side' || !trial.side.answerer || isAssistant(trial.side.answerer)) return trial;
  const { answerer, repeats } = trial.side;
  return {
    ...trial,
    side: { ...trial.side, ...setupSide(checkedSettings(typedSettings(answerChoiceOf(answerer))), repeats) },
  };
}

/** The trial's work as the eval now stands. */
export function planTrial(opened: OpenEval, trial: Trial): TrialPlan {
  if (trial.task === 'side' || trial.task === 'pairwise')
    return planComparing(readResults(opened), checkedTrial(trial));
  const checked = trial.task === 'labelled' ? { ...trial, judge: checkedChoice(trial.judge) } : trial;
  return planJudgeTrial(readWholeEval(opened), checked, draftedFrom(opened));
}
