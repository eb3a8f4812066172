import { casesOfRun, type History } from '../../records/history.ts';
import type { Run } from '../../records/runs.ts';
import { policyOf } from '../../records/settings.ts';
import { outstandingWork } from '../../run/planning/work-left.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { refreshTab } from '../eval/refresh-tab.ts';
import { storeSettings } from '../eval/store-settings.ts';
import type { Assignment } from './assignment.ts';
import { checkAffordable, checkMayRun } from './run-checks.ts';
import { assign, leaseFor } from './run-records.ts';

/** Takes up a run that is on record, and hands out what it has left to do. */
export function resumeRun(opened: OpenEval, history: History, run: Run, token: string): Assignment {
  const { store, binding, settings, tab } = opened;
  checkMayRun(opened, history);
  storeSettings(opened);
  const notices = refreshTab(opened, history);
  const work = outstandingWork(casesOfRun(history.steps, run.run), tab.table.cases, history);
  const assignment = {
    ...assign(opened, run, token, work),
    notices,
    mayBeUnderWay: run.state === 'running' && run.lease?.token !== token,
  };
  checkAffordable(assignment.estimate, run, settings);
  // Limits are read again, so that a run stopped by one can be continued once it has been raised.
  store.runs.update(run, {
    ...policyOf(settings),
    tabId: binding.tabId,
    state: 'running',
    stopReason: '',
    ended: '',
    delivered: false,
    lease: leaseFor(token),
  });
  return assignment;
}
