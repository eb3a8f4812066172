// A run's plan as rows of the Log.
import { fingerprint } from '../../base/fingerprint.ts';
import type { Case } from '../../cases/table.ts';
import {
  type CaseInputs,
  inputFingerprint,
  questionFingerprint,
  rubricFingerprint,
} from '../../records/case-inputs.ts';
import type { History } from '../../records/history.ts';
import type { Run } from '../../records/runs.ts';
import { type CasePlan, NO_EFFORT, type Origin, type Step } from '../../records/steps.ts';
import type { StepResult } from '../../results/row-result.ts';
import type { PlannedCase } from './plan.ts';

function originOf(isCalled: boolean, { state, step }: StepResult): Origin {
  if (isCalled) return 'call';
  if (state === 'outOfDate' || state === 'missing' || state === 'notUnderstood') return 'none';
  return step ? step.run : 'user';
}

type PlanStamp = Pick<Run, 'evalKey' | 'run' | 'started'>;

const LONGEST_FOUND_VERDICT = 200;

/** As much of the row's Verdict cell as a plan keeps. */
export const verdictAsFound = ({ verdict }: Pick<Case, 'verdict'>): string => verdict.slice(0, LONGEST_FOUND_VERDICT);

/** The Log row that is written for a case before any call is made. */
export function planRow(
  row: CaseInputs & Pick<Case, 'key' | 'verdict' | 'why'>,
  plan: Omit<CasePlan, 'rubric' | 'found'>,
  run: PlanStamp,
): Step & { plan: CasePlan } {
  const found = { answer: fingerprint(row.answer), verdict: verdictAsFound(row), why: fingerprint(row.why) };
  const whole = { ...plan, rubric: rubricFingerprint(row), asked: questionFingerprint(row), found };
  return rowOfPlan(row.key, inputFingerprint('answer', row), whole, run);
}

/** The plan for judging an answer that is in no row's cells, such as a spoiled copy or one of a pair. */
export function judgingPlanRow(item: CaseInputs & Pick<Case, 'key'>, run: PlanStamp): Step {
  const origins = { answer: 'user', judge: 'call', outcome: 'notRun', answered: true } as const;
  return planRow({ ...item, verdict: '', why: '' }, origins, run);
}

export function rowOfPlan(caseKey: string, input: string, plan: CasePlan, run: PlanStamp): Step & { plan: CasePlan } {
  return {
    evalKey: run.evalKey,
    run: run.run,
    caseKey,
    setup: '',
    repeat: 1,
    kind: 'plan',
    part: '',
    status: 'notRun',
    input,
    model: '',
    text: '',
    result: '',
    when: run.started,
    plan,
    // Last, since V8 is ten times slower to add fields to a copy.
    ...NO_EFFORT,
  };
}

export function planStep(
  { rowResult, answers, judges, isCleared, isAfresh, rechecks, keepsVerdict }: PlannedCase,
  run: PlanStamp,
  history: History,
): Step {
  const { row, answer, judge } = rowResult;
  const origins = {
    answer: originOf(answers, answer),
    judge: answers && !judges ? 'none' : originOf(judges, judge),
    outcome: answers || judges ? 'notRun' : rowResult.outcome,
    answered: !answers && rowResult.answered,
    ...(isAfresh && { isAfresh }),
    ...(rechecks && { rechecks }),
    ...(keepsVerdict && { keepsVerdict }),
  } as const;
  const step = planRow(row, origins, run);
  const isLogged = history
    .stepsOf(row)
    .some(({ plan, text }) => text !== '' && plan?.found.answer === step.plan.found.answer);
  const isTyped = row.verdict + row.why !== '' && (judge.step?.text !== row.why || judge.step.result !== row.verdict);
  return {
    ...step,
    // Pasted answers and typed verdicts exist nowhere else, so the Log keeps them before they can be replaced.
    text: !answer.step && !isLogged ? row.answer : '',
    result: (answers || judges || isCleared) && isTyped ? `${row.verdict}\n${row.why}`.trim() : '',
  };
}

/** For when there is nothing to run. With no plan on record, a typed or imported verdict would outlive its answer unseen. */
export function plansOfUnseenVerdicts(
  planned: readonly PlannedCase[],
  history: History,
  stamp: Omit<PlanStamp, 'run'>,
): Step[] {
  return planned.flatMap(({ rowResult }) => {
    const { row, judge } = rowResult;
    const isSeen = ({ plan }: Step): boolean => plan?.judge === 'user' && plan.found.verdict === row.verdict;
    if (judge.state !== 'own' || history.stepsOf(row).some(isSeen)) return [];
    const step = planStep({ rowResult, answers: false, judges: false }, { ...stamp, run: 0 }, history);
    // The set-up is part of a step's key, and tells this plan from one for the row's earlier verdict.
    return [{ ...step, text: '', setup: fingerprint(row.verdict) }];
  });
}
