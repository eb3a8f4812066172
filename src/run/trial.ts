import type { CellEdit } from '../base/grid.ts';
import type { Table } from '../cases/table.ts';
import { keyOf } from '../cases/table.ts';
import type { History } from '../records/history.ts';
import type { JudgeChoice, Setups } from '../records/setup.ts';
import { inputFingerprint } from '../records/setup.ts';
import type { Step } from '../records/steps.ts';
import { isUsable, standingsOf } from '../report/standing.ts';
import type { TestAnswer, VerdictSource } from '../report/standing-test.ts';
import { verdictsOf } from '../report/standing-test.ts';
import type { RunStart } from './new-run.ts';
import { planRow, planStep } from './plan.ts';
import { differences } from './tab-edits.ts';
import type { WorkItem } from './work.ts';
import { workItem } from './work.ts';

/** A run that judges answers whose right verdict is known, and leaves the eval tab alone. */
export type Trial = { task: 'labelled'; judge: JudgeChoice } | { task: 'spoiled' };

export interface TrialCase {
  answer: TestAnswer;
  item: WorkItem;
}

export const TRIAL_NOTES: Record<Trial['task'], string> = {
  labelled: 'Try another judge',
  spoiled: 'Challenge the judge',
};

/** The answers that this judge has given no verdict on yet, each once. Their keys are the same at every call. */
export function trialCases(answers: readonly TestAnswer[], stepFor: VerdictSource): TrialCase[] {
  const timesSeen = new Map<string, number>();
  const inputs = new Set<string>();
  return answers.flatMap((answer) => {
    const copy = (timesSeen.get(answer.id) ?? 0) + 1;
    timesSeen.set(answer.id, copy);
    const input = inputFingerprint('judge', answer);
    const isDue = !inputs.has(input) && stepFor(answer)?.status !== 'done';
    inputs.add(input);
    return isDue ? [{ answer, item: workItem({ ...answer, key: keyOf(answer.id, copy) }, 'judge', true) }] : [];
  });
}

/** It notes the row's cells as a main run's plan does, so that the verdict can reach the row if she adopts the trial. */
export function trialPlan({ answer: { standing }, item }: TrialCase, run: RunStart, history: History): Step {
  const origins = { answer: 'user', judge: 'call', outcome: 'notRun', answered: true } as const;
  if (!standing) return planRow({ ...item, verdict: '', why: '' }, origins, run);
  return { ...planStep({ standing, answers: false, judges: true }, run, history), caseKey: item.key };
}

/** The cells that put a newly picked judge's verdicts in the place of another judge's. A verdict of hers stays. */
export function adoptionEdits(table: Table, history: History, setups: Setups): CellEdit[] {
  const stepFor = verdictsOf(setups, history);
  const pairs = standingsOf(table.cases, history, setups).flatMap(({ row, answer, judge }) => {
    const step = isUsable(answer) && judge.state === 'outOfDate' && judge.step && stepFor(row);
    return step && step.status === 'done' ? [[row, { ...row, verdict: step.result, why: step.text }] as const] : [];
  });
  return differences(table, pairs, ['verdict', 'why']);
}
