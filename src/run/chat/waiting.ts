import { fingerprint, sameText } from '../../base/fingerprint.ts';
import { inputFingerprint, rubricFingerprint } from '../../records/case-inputs.ts';
import type { CaseSteps, History } from '../../records/history.ts';
import { casesOfRun, lastMainRun } from '../../records/history.ts';
import { chatName } from '../../records/model-names.ts';
import type { Run } from '../../records/runs.ts';
import type { Setups } from '../../records/setup.ts';
import { hasSameSetups } from '../../records/setup-fingerprints.ts';
import type { RowResult } from '../../results/row-result.ts';
import type { PlannedCase } from '../planning/plan.ts';
import { planCases } from '../planning/plan.ts';
import { verdictAsFound } from '../planning/plan-rows.ts';
import { boughtByTrials, workBeyond } from '../planning/reuse.ts';
import { outstandingWork } from '../planning/work-left.ts';
import { awaitsChat } from '../steps/table.ts';
import type { TrialPlan } from '../trials/trial.ts';
import type { WorkItem } from '../work.ts';
import { slotOfItem } from '../work.ts';

// Which work is left for a chat assistant, and which run each verdict will belong to.

export interface Waiting {
  item: WorkItem;
  setups: Setups;
  /** Unset for a row of the tab that no run has planned yet. */
  run?: Run;
}

/** A row that the assistant has failed to judge waits again only once the user runs it again. */
export function planForChat(rowResults: readonly RowResult[], setups: Setups): PlannedCase[] {
  return planCases(rowResults, setups, { only: 'judge' }).map((planned) =>
    planned.rowResult.judge.state === 'error' ? { ...planned, judges: false } : planned,
  );
}

/** What the last run has left for the assistant, and then any other row that lacks its verdict. */
export function waitingInTab(rowResults: readonly RowResult[], history: History, setups: Setups): Waiting[] {
  if (chatName(setups.judgeModel) === null) return [];
  const last = lastMainRun(history);
  const run = last && hasSameSetups(last, setups) ? last : undefined;
  const cases = run ? casesOfRun(history.steps, run.run) : new Map<string, CaseSteps>();
  // A verdict that has been typed since the run began is the user's.
  const open = rowResults.filter(
    ({ row, judge, hold }) =>
      !hold && (judge.state !== 'own' || cases.get(row.key)?.plan?.plan?.found.verdict === verdictAsFound(row)),
  );
  const left = outstandingWork(
    cases,
    open.map(({ row }) => row),
    history,
  );
  const keys = new Set(left.map(({ key }) => key));
  const planned = planForChat(
    rowResults.filter(({ row }) => !keys.has(row.key)),
    setups,
  );
  const { work } = workBeyond(planned, boughtByTrials(planned, history, setups, {}), setups, {});
  return [...left.map((item) => ({ item, setups, run })), ...work.map((item) => ({ item, setups }))].filter(
    ({ item }) => awaitsChat(item, setups),
  );
}

function isOwed(item: WorkItem, { plan: planned, answer, judge }: CaseSteps = {}): boolean {
  return (
    !judge &&
    planned?.plan?.judge === 'call' &&
    planned.input === inputFingerprint('answer', item) &&
    planned.plan.rubric === rubricFingerprint(item) &&
    (answer ? sameText(answer.text, item.answer) : planned.plan.found.answer === fingerprint(item.answer))
  );
}

/** What the latest run of a trial has left for the assistant. `plan` is the trial as it would be planned now. */
export function waitingInTrial({ task, setups, work }: TrialPlan, { trials }: History): Waiting[] {
  const runs = trials.runs
    .filter((run) => run.task === task && hasSameSetups(run, setups))
    .reverse()
    .map((run) => ({ run, cases: casesOfRun(trials.steps, run.run) }));
  return work.flatMap((item) => {
    const slot = slotOfItem(item);
    // An earlier run that also planned it must not bring back what a later one has given up on.
    const latest = runs.find(({ cases }) => isOwed(item, { ...cases.get(slot), judge: undefined }));
    const isWaiting = latest && isOwed(item, latest.cases.get(slot)) && awaitsChat(item, setups);
    return isWaiting ? [{ item, setups, run: latest.run }] : [];
  });
}
