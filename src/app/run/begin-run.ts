import { UserError } from '../../base/user-error.ts';
import { timestamp } from '../../records/format.ts';
import type { History } from '../../records/history.ts';
import type { Run } from '../../records/runs.ts';
import { activeSetups } from '../../records/settings.ts';
import type { Setups } from '../../records/setup.ts';
import type { RowResult } from '../../results/row-result.ts';
import { rowResultsOf } from '../../results/row-result.ts';
import { describeUnsure, rowsOfLabels, unsureLabels } from '../../review/unsure-labels.ts';
import { hasWork } from '../../run/estimates/estimate.ts';
import type { PlannedCase, RunRequest } from '../../run/planning/plan.ts';
import { planCases } from '../../run/planning/plan.ts';
import { plansOfUnseenVerdicts } from '../../run/planning/plan-rows.ts';
import { boughtByTrials, workBeyond } from '../../run/planning/reuse.ts';
import { describeUnasked, unaskedStep } from '../../run/planning/unasked.ts';
import { undeliveredRuns } from '../../run/tab/delivery.ts';
import { dressAdded } from '../../sheets/eval-format.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { readLabels } from '../eval/read-eval.ts';
import { completeTable, RUN_COLUMNS, recordLabels, refreshTab, replyColumns } from '../eval/refresh-tab.ts';
import { storeSettingsAndNames } from '../eval/store-settings.ts';
import { followFigures } from '../handbook/follow-figures.ts';
import { numberPastedRound } from '../rounds/prepare-round.ts';
import type { Assignment } from './assignment.ts';
import { checkDocumentsAreThere, withVerdictsStillRight } from './read-briefing.ts';
import { checkAffordable, checkBatchable, checkMayRun, checkPlan } from './run-checks.ts';
import { assign, newMainRun, recordMainRun } from './run-records.ts';

type Begun = Pick<Assignment, 'work' | 'added' | 'notices'> & { run: Run };

/** Puts a new run on record, or gives null when there is nothing to do. With no `token` it is a batch run, which no sidebar holds.
 * `ownPlan` takes the place of the plan that the request would give. */
export function begin(
  opened: OpenEval,
  history: History,
  request: RunRequest,
  token: string | null,
  ownPlan?: (rowResults: readonly RowResult[], setups: Setups) => PlannedCase[],
): Begun | null {
  const { store, settings, tab, binding } = opened;
  checkMayRun(opened, history);
  // Read before any tab is added, since that moves the selection for a moment.
  const selected = request.selectedRows ? tab.selectedRows() : null;
  if (selected?.size === 0)
    throw new UserError('input', `No row with a question is selected. Select the rows in "${binding.tabName}" first.`);
  const unsure = rowsOfLabels(unsureLabels(tab.table, readLabels(opened), history));
  if (unsure.length > 0)
    throw new UserError('input', `${describeUnsure(unsure)} Say which answer it is about, and then press Run.`);
  storeSettingsAndNames(opened);
  followFigures(opened);
  const notices = undeliveredRuns(history).length > 0 ? refreshTab(opened, history) : [];
  const setups = activeSetups(settings);
  const plan = (): PlannedCase[] => {
    const rowResults = rowResultsOf(tab.table.cases, history, setups);
    if (ownPlan) return ownPlan(rowResults, setups);
    if (unaskedStep(rowResults, setups, request) === 'answer')
      throw new UserError('input', describeUnasked('answer', setups));
    const conversations = new Set(rowResults.flatMap(({ row }) => (selected?.has(row.row) && row.turn?.of) || []));
    return planCases(
      rowResults.filter(({ row }) => !selected || selected.has(row.row) || conversations.has(row.turn?.of ?? '')),
      setups,
      request,
    );
  };
  const trial = plan();
  const carrying = withVerdictsStillRight(
    opened,
    trial.map(({ rowResult }) => rowResult),
    request,
  );
  const { estimate, work: due } = workBeyond(
    trial,
    boughtByTrials(trial, history, setups, carrying),
    setups,
    settings.prices,
  );
  if (hasWork(estimate)) {
    if (token === null) checkBatchable(opened, estimate, setups);
    checkDocumentsAreThere(opened, due);
    checkAffordable(estimate, setups, settings);
    checkPlan(opened, trial, request);
  }

  // Nothing above has changed a tab that was up to date, so a run that is refused leaves no trace in it.
  const tableBefore = tab.table;
  const added = completeTable(opened, [...RUN_COLUMNS, ...replyColumns(setups)], history);
  recordLabels(opened);
  const planned = tab.table === tableBefore ? trial : plan();
  const bought = boughtByTrials(planned, history, setups, carrying);
  const { work } = workBeyond(planned, bought, setups, settings.prices);
  const isEmpty = work.length + bought.length === 0;
  if (isEmpty || token === null) dressAdded(tab, added);
  if (isEmpty) {
    store.log.append(plansOfUnseenVerdicts(planned, history, { ...binding, started: timestamp(Date.now()) }));
    return null;
  }

  notices.push(...numberPastedRound(opened, history));
  const { run, plans } = newMainRun(opened, history, planned, { request, token: token ?? undefined });
  if (token === null) {
    // A retry would take up to another day. Rows that fail are retried in a new run, live or as a batch.
    Object.assign(run, {
      transport: 'batch',
      retries: 0,
      runMinutes: null,
      timesAnswers: false,
    } satisfies Partial<Run>);
    store.batches.ensure();
  }
  recordMainRun(store, history, run, [
    ...plans,
    ...bought.map((step) => ({ ...step, evalKey: run.evalKey, run: run.run })),
  ]);
  return { run, work, added, notices };
}

export function assignNew(opened: OpenEval, { run, work, added, notices }: Begun, token: string): Assignment {
  return { ...assign(opened, run, token, work), added, notices };
}
