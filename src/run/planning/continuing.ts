// Going on with a run whose rows have been edited since it was planned.

import { type Case, idOfKey } from '../../cases/table.ts';
import type { CaseSteps } from '../../records/history.ts';
import type { Setups } from '../../records/setup.ts';
import { isUsable, type RowResult } from '../../results/row-result.ts';
import type { WorkItem } from '../work.ts';
import { type PlannedCase, planCases } from './plan.ts';
import { verdictAsFound } from './plan-rows.ts';

type Cases = ReadonlyMap<string, CaseSteps>;

/** The IDs of the cases that a run planned to judge or to answer, and has not finished. */
function owedIds(cases: Cases): Set<string> {
  const owed = [...cases].filter(([, { plan, answer, judge }]) => {
    if (judge || (answer && answer.status !== 'done')) return false;
    return plan?.plan?.judge === 'call' || (plan?.plan?.answer === 'call' && !answer);
  });
  return new Set(owed.map(([key]) => idOfKey(key)));
}

/** The rows that a run still owes a result and will not give one, because they have changed. `work` is what it will do. */
export function skippedRows(cases: Cases, rows: readonly Case[], work: readonly WorkItem[]): Case[] {
  const owed = owedIds(cases);
  for (const { key } of work) owed.delete(idOfKey(key));
  return rows.filter(({ id }) => owed.has(id));
}

/** A new plan for the rows and steps of a run's `cases`, as they are now. */
export function planTheRest(cases: Cases, rowResults: readonly RowResult[], setups: Setups): PlannedCase[] {
  const plans = [...cases.values()].flatMap(({ plan }) => plan?.plan ?? []);
  const calls = (kind: 'answer' | 'judge'): boolean => plans.some((plan) => plan[kind] === 'call');
  const only = calls('answer') ? (calls('judge') ? undefined : 'answer') : 'judge';
  const [ids, owed] = [new Set([...cases.keys()].map(idOfKey)), owedIds(cases)];
  const found = new Map([...cases].map(([key, { plan }]) => [idOfKey(key), plan?.plan?.found.verdict]));
  // One that has been typed since the run began is the user's.
  const isToBeReplaced = ({ row, judge }: RowResult): boolean =>
    judge.state !== 'outOfDate' && verdictAsFound(row) === found.get(row.id);
  const isOpen = ({ row, outcome }: RowResult): boolean => owed.has(row.id) || outcome === 'notRun';
  const ours = rowResults.filter(({ row }) => ids.has(row.id));
  const unfinished = new Set(
    ours.filter((turn) => isOpen(turn) && !isUsable(turn.answer)).map(({ row }) => row.turn?.of),
  );
  const isAskedWhole = ({ row }: RowResult): boolean => row.turn !== undefined && unfinished.has(row.turn.of);
  const rest = ours
    .filter((rowResult) => !isAskedWhole(rowResult))
    .flatMap((rowResult) =>
      // A failed call is not made again by going on, and a verdict that was to be replaced still is.
      isOpen(rowResult)
        ? planCases([rowResult], setups, { only, rejudge: isToBeReplaced(rowResult) })
        : [{ rowResult, answers: false, judges: false }],
    );
  return [...rest, ...planCases(rowResults.filter(isAskedWhole), setups, { only })];
}
