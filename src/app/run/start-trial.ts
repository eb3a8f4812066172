import type { History } from '../../records/history.ts';
import { casesOfRun } from '../../records/history.ts';
import { secondsUntilFree } from '../../run/lease.ts';
import { newTrial } from '../../run/planning/new-run.ts';
import { withoutSaved } from '../../run/planning/work-left.ts';
import type { Trial } from '../../run/trials/trial.ts';
import { slotOfItem } from '../../run/work.ts';
import type { InTab } from '../envelope.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { changeEval, claimantOf } from '../eval/open-eval.ts';
import { readWholeHistory } from '../eval/read-eval.ts';
import { addColumns, refreshTab } from '../eval/refresh-tab.ts';
import { storeSettingsAndNames } from '../eval/store-settings.ts';
import type { Assignment } from './assignment.ts';
import { checkTrial, planTrial } from './checked-trials.ts';
import { checkMayRun } from './run-checks.ts';
import { assign, recordRun, startOfRun } from './run-records.ts';

/** Null when every answer has this judge's verdict. Asking again with the same `token` gives what is left of the trial. */
export function startTrial({ sheetId, token, trial }: InTab & { token: string; trial: Trial }): Assignment | null {
  return changeEval(sheetId, (opened) => {
    const { store, settings } = opened;
    const history = readWholeHistory(opened);
    checkMayRun(opened, history);
    storeSettingsAndNames(opened);
    const notices = prepareTab(opened, history, trial);
    const plan = planTrial(opened, trial);

    const started = history.trials.runs.find(({ lease }) => lease?.token === token);
    if (started) {
      const saved = casesOfRun(history.trials.steps, started.run);
      const planned = plan.work.filter((item) => saved.get(slotOfItem(item))?.plan);
      return assign(opened, started, token, withoutSaved(planned, saved));
    }
    checkTrial(opened, plan);
    if (plan.work.length === 0) return null;

    const start = startOfRun(opened, token);
    const plans = plan.plans(start);
    const run = { ...newTrial(start, plan.setups, settings, plans, plan.task, plan.note), ...plan.details };
    const claimant = claimantOf(opened);
    const abandoned = history.trials.runs.filter(
      (earlier) => earlier.state === 'running' && secondsUntilFree(earlier, claimant) === 0,
    );
    recordRun(store, run, plans, abandoned);
    return { ...assign(opened, run, token, plan.work), notices };
  });
}

/** A comparison's trial adds nothing to the eval tab but IDs. */
function prepareTab(opened: OpenEval, history: History, { task }: Trial): string[] {
  if (task !== 'side' && task !== 'pairwise') return refreshTab(opened, history);
  addColumns(opened, ['id'], history);
  return [];
}
