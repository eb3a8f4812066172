import { countOf } from '../../base/collections.ts';
import { count } from '../../base/words.ts';
import type { Case } from '../../cases/table.ts';
import type { History } from '../../records/history.ts';
import { lastMainRun } from '../../records/history.ts';
import { SETTINGS, showSetting } from '../../records/setting-table.ts';
import type { Setups } from '../../records/setup.ts';
import { isAssistant } from '../../records/setup.ts';
import { OTHER_SETTINGS, unusualScoring } from '../../records/setup-fingerprints.ts';
import type { Step } from '../../records/steps.ts';

/** What differs between a new run and the one it builds on, for the Runs tab. */
export function describeChanges(
  setups: Setups,
  plans: readonly Step[],
  rows: readonly Case[],
  history: History,
): string {
  const parent = lastMainRun(history);
  if (!parent) return 'First run';
  const swap = (name: string, from: string, to: string): string | false =>
    from !== to && `${name}: ${from || 'none'} → ${to || 'none'}`;
  const trials = new Set(history.trials.runs.map(({ run }) => run));
  // A run of selected rows has no plan for the others, so each case is held against its own last plan.
  const lastPlans = new Map(
    history.steps.flatMap((step) => (step.plan && !trials.has(step.run) ? [[step.caseKey, step]] : [])),
  );
  const pairs = plans.map((now) => ({ now, earlier: lastPlans.get(now.caseKey) }));
  const changed = (what: string, differs: (now: Step, earlier: Step) => boolean): string | false => {
    const amount = countOf(pairs, ({ now, earlier }) => earlier !== undefined && differs(now, earlier));
    return amount > 0 && `${what} changed in ${count(amount, 'row')}`;
  };
  const keys = new Set(rows.map(({ key }) => key));
  const added = countOf(pairs, ({ earlier }) => !earlier);
  const removed = countOf(
    history.steps,
    ({ run, plan, caseKey }) => run === parent.run && plan !== null && !keys.has(caseKey),
  );
  const changes = [
    swap('Answer model', parent.answerModel, setups.answerModel),
    swap('Judge model', parent.judgeModel, setups.judgeModel),
    parent.instructions !== setups.instructions && 'Instructions changed',
    isAssistant(parent) &&
      parent.answerModel === setups.answerModel &&
      parent.assistant !== setups.assistant &&
      'How the chatbot is asked changed',
    unusualScoring(parent).join() !== unusualScoring(setups).join() && 'Scoring changed',
    parent.sharedRubric !== setups.sharedRubric && 'Shared rubric changed',
    parent.judgeInstructions !== setups.judgeInstructions && 'Guidance for the judge changed',
    parent.judgeExamples !== setups.judgeExamples && 'Examples for the judge changed',
    ...[...OTHER_SETTINGS.answer, ...OTHER_SETTINGS.judge].map(
      (name) => showSetting(name, parent) !== showSetting(name, setups) && `${SETTINGS[name].label} changed`,
    ),
    added > 0 && `${count(added, 'row')} added`,
    removed > 0 && `${count(removed, 'row')} removed`,
    changed('Question or sources', (now, earlier) => now.input !== earlier.input),
    changed('Rubric or reference', (now, earlier) => now.plan?.rubric !== earlier.plan?.rubric),
    changed(
      'Pasted answer',
      (now, earlier) => now.plan?.answer === 'user' && now.plan.found.answer !== earlier.plan?.found.answer,
    ),
  ];
  return changes.filter(Boolean).join('; ') || 'Nothing in the set-up';
}
