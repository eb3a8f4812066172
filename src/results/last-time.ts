// A check is one asking of the questions, with the retries, continuations and new verdicts that follow it. Each plan in the
// Log carries how its row stood at the check before, so that nothing has to look further back than a row's last plan.

import { countOf, findLast, maxOf } from '../base/collections.ts';
import { fingerprint } from '../base/fingerprint.ts';
import { ROW_STATUS, STEP_KINDS } from '../cases/status-words.ts';
import type { Case } from '../cases/table.ts';
import { readVerdict } from '../cases/verdict-words.ts';
import { inputFingerprint, questionFingerprint, rubricFingerprint } from '../records/case-inputs.ts';
import { casesOfRun, type History, lastMainRun } from '../records/history.ts';
import { PRACTICE } from '../records/model-names.ts';
import type { Settings } from '../records/setting-table.ts';
import { activeSetups } from '../records/settings.ts';
import { CHECKS } from '../records/setup.ts';
import { answererFingerprint } from '../records/setup-fingerprints.ts';
import type { LastTime, Step } from '../records/steps.ts';
import { outcomeOfCase, outcomeOfVerdict } from './counts.ts';
import type { RowResult } from './row-result.ts';

type RowState = Omit<LastTime, 'check'>;

const MADE_BY_A_MODEL: readonly string[] = [ROW_STATUS.done, ROW_STATUS.outOfDate];

/** Who gave a verdict. Undefined for one that was typed or imported. */
export function judgeOf(step: Step | undefined): string | undefined {
  return step?.model === CHECKS ? CHECKS : step?.setup;
}

/** The row's last plan in a main run. There is none for a question that is new, or has been edited since. */
function lastPlanOf(row: Case, history: History): Step | undefined {
  const asked = questionFingerprint(row);
  const plans = history
    .stepsOf(row)
    .filter(
      ({ plan, run }) =>
        plan && run > 0 && (plan.asked ?? asked) === asked && !history.trials.runs.some((trial) => trial.run === run),
    );
  const run = findLast(plans)?.run;
  return findLast(plans, (step) => step.run === run && step.caseKey === row.key) ?? findLast(plans);
}

function lastAnswerOf(row: Case, history: History): Step | undefined {
  return findLast(history.stepsOf(row), ({ kind }) => kind === 'answer');
}

/** How the row stood when the run of that plan ended. Practice mode shows nothing about a chatbot, so it leaves none. */
function stateAfter(planned: Step | undefined, { row, judge: now }: RowResult, history: History): RowState | undefined {
  if (!planned?.plan) return undefined;
  const { plan } = planned;
  const own = history.stepsOf(row);
  const steps = casesOfRun(own, planned.run).get(planned.caseKey) ?? {};
  const { outcome, answered } = outcomeOfCase(steps);
  if (!answered && outcome !== 'answerError') return plan.before;
  const [answer, judge] = STEP_KINDS.map(
    (kind) => steps[kind] ?? findLast(own, (step) => step.kind === kind && step.run === plan[kind]),
  );
  if (answer?.model === PRACTICE) return undefined;
  const given = !answered ? '' : steps.answer ? fingerprint(steps.answer.text) : plan.found.answer;
  const stood = { when: planned.when, answer: given, rubric: plan.rubric };
  const typed = now.state === 'own' && given === fingerprint(row.answer) && readVerdict(row.verdict);
  if (typed) return { ...stood, outcome: outcomeOfVerdict(typed) };
  if (judge?.model === PRACTICE) return { ...stood, outcome: 'notRun' };
  return { ...stood, outcome, judge: judgeOf(judge), judged: judge?.input };
}

/** For a result of Catchrate's that no plan tells of: one that was put back from an earlier run, or saved with no record. */
function stateInCells({ row, judge: { state, step } }: RowResult): RowState | undefined {
  const verdict = readVerdict(row.verdict);
  const isOnThisAnswer = step ? step.input === inputFingerprint('judge', row) : state === 'own';
  if (!verdict || !isOnThisAnswer || step?.model === PRACTICE || !MADE_BY_A_MODEL.includes(row.status))
    return undefined;
  return {
    when: step?.when ?? '',
    answer: fingerprint(row.answer),
    outcome: outcomeOfVerdict(verdict),
    rubric: rubricFingerprint(row),
    judge: judgeOf(step),
    judged: step?.input,
  };
}

/** The run that began the latest check, or 0 during the first. */
function latestCheck({ steps }: History): number {
  return maxOf(steps, ({ plan }) => plan?.before?.check ?? 0);
}

function isNewRound(history: History, settings: Settings): boolean {
  return !activeSetups(settings).answerModel && (settings.round ?? 1) > (lastMainRun(history)?.round ?? 1);
}

function lastTimeIn(check: number, rowResult: RowResult, history: History): LastTime | undefined {
  const planned = lastPlanOf(rowResult.row, history);
  const past = (planned?.run ?? 0) >= check ? planned?.plan?.before : stateAfter(planned, rowResult, history);
  return past && { ...past, check };
}

/** Gives how a row stood last time, if it was there. A round of pasting is a new check before any run has judged it. */
export function lastTimeFinder(history: History, settings: Settings): (rowResult: RowResult) => LastTime | undefined {
  const check = isNewRound(history, settings) ? (findLast(history.runs)?.run ?? 0) + 1 : latestCheck(history);
  return (rowResult) => (check > 0 ? lastTimeIn(check, rowResult, history) : undefined);
}

interface NewRun {
  run: number;
  planned: readonly { rowResult: RowResult; answers: boolean }[];
  /** All the rows of the tab. */
  rows: number;
  asksAgain: boolean;
}

/** What each plan of a new run is to carry. */
export function lastTimesFor(newRun: NewRun, history: History, settings: Settings): (LastTime | undefined)[] {
  const latest = latestCheck(history);
  const begins = isNewRound(history, settings) || beginsCheck(newRun, latest, history, settings);
  const check = begins ? newRun.run : latest;
  return newRun.planned.map(({ rowResult }) => {
    if (check === 0) return undefined;
    const { row, answer } = rowResult;
    const logged = lastTimeIn(check, rowResult, history);
    if (!begins || answer.step?.model === PRACTICE) return logged;
    const isPutBack = answer.step && answer.step !== lastAnswerOf(row, history);
    const inCells = (isPutBack || !logged) && stateInCells(rowResult);
    return inCells ? { ...inCells, check } : logged;
  });
}

function beginsCheck(
  { planned, rows, asksAgain }: NewRun,
  latest: number,
  history: History,
  settings: Settings,
): boolean {
  const last = lastMainRun(history);
  if (!last) return asksAgain;
  const isUnreached = ({ row }: RowResult): boolean => (lastAnswerOf(row, history)?.run ?? latest) < latest;
  // Whatever follows a check that was cut short is held against the last whole one.
  if (last.state !== 'finished' && planned.some(({ answers, rowResult }) => answers && isUnreached(rowResult)))
    return false;
  if (asksAgain) return true;
  const replaced = countOf(planned, ({ answers, rowResult }) => {
    const { row, answer } = rowResult;
    if (isUnreached(rowResult) || (!answers && answer.state !== 'own')) return false;
    const lastPlan = lastPlanOf(row, history);
    const stood = stateAfter(lastPlan, rowResult, history);
    // An answer that the latest check is still waiting for replaces none of its own.
    if (!stood?.answer || stood === lastPlan?.plan?.before) return false;
    return answers || stood.answer !== fingerprint(row.answer);
  });
  const isOtherAnswerer = answererFingerprint(last) !== answererFingerprint(activeSetups(settings));
  return replaced > 0 && (isOtherAnswerer || replaced >= rows / 2);
}
