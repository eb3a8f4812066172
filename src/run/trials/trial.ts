import { keyOf } from '../../cases/table.ts';
import type { ComparingTrial } from '../../compare/tries.ts';
import type { TestAnswer } from '../../metrics/judge-test.ts';
import { spoiledAnswers } from '../../metrics/judge-test.ts';
import { inputFingerprint } from '../../records/case-inputs.ts';
import type { History } from '../../records/history.ts';
import type { Run } from '../../records/runs.ts';
import { activeSetups } from '../../records/settings.ts';
import type { JudgeChoice, Setups } from '../../records/setup.ts';
import type { Step } from '../../records/steps.ts';
import { type VerdictSource, verdictsOf } from '../../results/log-index.ts';
import type { EvalData } from '../../results/reviewed-rows.ts';
import { reviewedRows } from '../../results/reviewed-rows.ts';
import type { RowResult } from '../../results/row-result.ts';
import type { AnswerRef } from '../../review/cards.ts';
import { planLesson } from '../../review/teaching.ts';
import type { RunStart } from '../planning/new-run.ts';
import { judgingPlanRow, planStep } from '../planning/plan-rows.ts';
import type { WorkItem } from '../work.ts';
import { workItem } from '../work.ts';

/** A run that judges answers whose right verdict is known. */
type JudgeTrial = { task: 'labelled'; judge: JudgeChoice; learns?: boolean } | { task: 'spoiled' };

/** A run that leaves the eval tab alone. */
export type Trial = JudgeTrial | ComparingTrial;

/** A trial, ready to be put on record. */
export interface TrialPlan {
  task: Run['task'];
  note: string;
  setups: Setups;
  work: WorkItem[];
  /** How many rows `plans` gives. */
  size: number;
  plans(start: RunStart): Step[];
  /** The rows whose criteria the judge will be sent. */
  judged: Pick<RowResult, 'row' | 'criteria'>[];
  details?: Partial<Pick<Run, 'repeats' | 'sides'>>;
}

export interface TrialCase {
  answer: TestAnswer;
  item: WorkItem;
}

/** `drafted` are the rows that waiting rules were drafted from. */
export function planJudgeTrial(data: EvalData, trial: JudgeTrial, drafted: readonly AnswerRef[]): TrialPlan {
  const { settings, challenges, history } = data;
  const rows = reviewedRows(data);
  const lesson = trial.task === 'labelled' ? planLesson(data, rows, drafted, trial.learns === true) : null;
  const { judgeExamples } = lesson ?? settings;
  const setups = {
    ...activeSetups(settings),
    answerModel: '',
    judgeExamples,
    ...(trial.task === 'labelled' && trial.judge),
  };
  const answers = lesson?.unseen ?? spoiledAnswers(rows, challenges, setups);
  const cases = trialCases(answers, verdictsOf(setups, history));
  return {
    task: trial.task,
    note: trial.task === 'labelled' ? 'Test a change to the judge' : 'Challenge the judge',
    setups,
    work: cases.map(({ item }) => item),
    size: cases.length,
    plans: (start) => cases.map((trialCase) => trialPlan(trialCase, start, history)),
    judged: cases.flatMap(({ answer }) => answer.rowResult ?? []),
  };
}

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

/** It notes the row's cells as a main run's plan does, so that the verdict can reach the row if the trial is adopted. */
function trialPlan({ answer: { rowResult }, item }: TrialCase, run: RunStart, history: History): Step {
  if (!rowResult) return judgingPlanRow(item, run);
  return { ...planStep({ rowResult, answers: false, judges: true }, run, history), caseKey: item.key };
}
