import {
  failureStatus,
  isCatchrateWhy,
  ROW_STATUS,
  readFailureStatus,
  STEP_KINDS,
  type StepKind,
  statusSaysPractice,
} from '../cases/status-words.ts';
import { PRACTICE } from '../records/model-names.ts';
import { namesRealModel, type Setups } from '../records/setup.ts';
import { isUsable, type RowResult } from './row-result.ts';

/** Whether the row's answer or verdict came from practice mode, by the Log or, without one, by its Status. */
function isPracticeStep(kind: StepKind, { [kind]: { state, step }, isLogged, row }: RowResult): boolean {
  if (state === 'current') return step.model === PRACTICE;
  return state === 'own' && !isLogged[kind] && statusSaysPractice(kind, row.status);
}

export const hasPracticeAnswer = (rowResult: RowResult): boolean => isPracticeStep('answer', rowResult);
export const hasPracticeVerdict = (rowResult: RowResult): boolean => isPracticeStep('judge', rowResult);

export function isPractice(rowResult: RowResult): boolean {
  return hasPracticeAnswer(rowResult) || hasPracticeVerdict(rowResult);
}

export function isByRealModel(kind: StepKind, { [kind]: { state, step }, isLogged, row }: RowResult): boolean {
  if (step) return step.status === 'done' && step.model !== PRACTICE;
  return (
    kind === 'judge' &&
    state === 'own' &&
    !isLogged.judge &&
    isCatchrateWhy(row.why) &&
    [ROW_STATUS.done, ROW_STATUS.doneOnPracticeAnswer].some((status) => status === row.status)
  );
}

/** Whether a real model or chatbot is named for the step, and the row's result is not from it but was already there. */
export function isUnasked(kind: StepKind, rowResult: RowResult, setups: Setups): boolean {
  if (!namesRealModel(kind, setups)) return false;
  return rowResult[kind].state === 'own' || (kind === 'answer' && rowResult.answered && !rowResult.answer.step);
}

export function hasNoRubric({ criteria, outcome }: RowResult): boolean {
  return outcome === 'notRun' && criteria.length === 0;
}

export function isOutOfDate({ answer, judge, outcome }: RowResult): boolean {
  return outcome === 'notRun' && (answer.state === 'outOfDate' || judge.state === 'outOfDate');
}

/** The text of the row's Status cell. */
export function statusOf(rowResult: RowResult): string {
  const { row, answer, judge, verdict } = rowResult;
  if (rowResult.hold && answer.state !== 'error') return ROW_STATUS[rowResult.hold];
  if (row.errorsIn.length > 0 && !verdict && !answer.step) return ROW_STATUS.errorCell;
  for (const kind of STEP_KINDS) {
    const result = rowResult[kind];
    if (result.state !== 'error') continue;
    if (result.step) return failureStatus(kind, result.failure, result.step.result);
    return readFailureStatus(kind, row.status)
      ? row.status
      : failureStatus(kind, result.failure, 'Your status column says so.');
  }
  if (isOutOfDate(rowResult)) return ROW_STATUS.outOfDate;
  const isPractised = hasPracticeAnswer(rowResult);
  if (verdict) {
    if (hasPracticeVerdict(rowResult)) return isPractised ? ROW_STATUS.practice : ROW_STATUS.practiceVerdict;
    if (isPractised) return ROW_STATUS.doneOnPracticeAnswer;
    return isByRealModel('judge', rowResult) ? ROW_STATUS.done : ROW_STATUS.imported;
  }
  if (judge.state === 'notUnderstood') return ROW_STATUS.unknownVerdict;
  if (hasNoRubric(rowResult)) return isPractised ? ROW_STATUS.practiceNoRubric : ROW_STATUS.noRubric;
  if (!isUsable(answer)) return ROW_STATUS.noAnswer;
  return isPractised ? ROW_STATUS.practiceAnswer : ROW_STATUS.notJudged;
}
