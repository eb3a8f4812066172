// Which rows a run answers and judges.
import { inConversations } from '../../cases/conversations.ts';
import { CHATBOT_GAVE_NO_ANSWER, type StepKind } from '../../cases/status-words.ts';
import { askingFor } from '../../judge/marking.ts';
import { describeModel } from '../../models/providers.ts';
import { PRACTICE } from '../../records/model-names.ts';
import { CHECKS, isAssistant, modelOf, namesRealModel, type Setups } from '../../records/setup.ts';
import { answererFingerprint } from '../../records/setup-fingerprints.ts';
import type { Step } from '../../records/steps.ts';
import { isUsable, type RowResult, type StepResult } from '../../results/row-result.ts';
import { isByRealModel } from '../../results/row-status.ts';

/** What a run is asked to do. With nothing set, it fills whatever is missing, failed or out of date. */
export interface RunRequest {
  only?: 'answer' | 'judge';
  selectedRows?: boolean;
  failedRows?: boolean;
  rejudge?: boolean;
  /** Also judges the rows whose verdict was typed or imported. */
  replaceImported?: boolean;
  /** The user has agreed that labelled answers may be replaced. */
  replaceLabelled?: boolean;
  /** Gets a new answer even where one is current: in place of those that Catchrate got, or of pasted ones too. */
  askAgain?: 'made' | 'all';
  /** Steps that an interrupted run has paid for, in another copy of the file. */
  carried?: Step[];
}

/** Brings every verdict up to date with the judge as it is now, and buys none that already is. */
export const JUDGE_AGAIN: RunRequest = { only: 'judge', replaceImported: true };

/** Asks every question afresh. Labels on the answers that change go to the Labels tab. */
export const RUN_AGAIN: RunRequest = { askAgain: 'all', replaceLabelled: true };

export interface PlannedCase {
  rowResult: RowResult;
  answers: boolean;
  judges: boolean;
  /** Set when the row's results are about to be cleared for a new round. */
  isCleared?: boolean;
  /** Set when the answer is to be replaced although nothing in the Log shows it to be out of date. */
  isAfresh?: boolean;
  /** Set when a pasted answer or a typed verdict must give way, because another turn of its conversation is asked. */
  displacesOwn?: boolean;
  /** Set when the judge's own lines still hold, and only the checks are to be decided again. */
  rechecks?: boolean;
  /** Set when the row's verdict is to stand if the answer comes back the same. */
  keepsVerdict?: boolean;
}

export function planCases(rowResults: readonly RowResult[], setups: Setups, request: RunRequest): PlannedCase[] {
  const isDue = ({ state }: StepResult): boolean =>
    state === 'error' || (!request.failedRows && (state === 'missing' || state === 'outOfDate'));

  const canAnswer = request.only !== 'judge' && setups.answerModel !== '';
  const answerer = answererFingerprint(setups);
  const mayJudge = request.only !== 'answer';

  /** `isSwept`: its conversation is being asked, whatever the row's own answer. */
  const planCase = (rowResult: RowResult, isSwept = false): PlannedCase => {
    const { row, answer, judge, lastRuling, criteria } = rowResult;
    if (rowResult.hold || row.errorsIn.some((role) => role !== 'answer' || !answer.step))
      return { rowResult, answers: false, judges: false };
    const needsNoJudge = (): boolean => askingFor(row, setups.sharedRubric) === null;
    const canJudge = mayJudge && (setups.judgeModel !== '' || needsNoJudge());
    const mayReplace = (kind: StepKind): boolean =>
      modelOf(kind, setups) !== PRACTICE ||
      (kind === 'judge' && (needsNoJudge() || judge.step?.model === CHECKS)) ||
      !isByRealModel(kind, rowResult);
    // A new answer would displace an imported verdict, which is kept until the user asks to judge again.
    const isAskedAgain =
      namesRealModel('answer', setups) &&
      (request.askAgain === 'all' || (request.askAgain === 'made' && answer.step !== undefined));
    const keepsOwn = judge.state === 'own' && !request.rejudge && !isAskedAgain;
    // That a person got no reply is a fact about the log, and no call to make again.
    const isMissing = isDue(answer) && !(row.conversation && row.status === CHATBOT_GAVE_NO_ANSWER);
    const answers =
      canAnswer &&
      row.question !== '' &&
      (isSwept || ((isMissing || isAskedAgain) && !keepsOwn)) &&
      mayReplace('answer');
    const needsVerdict =
      isUsable(answer) &&
      (Boolean(request.rejudge || (request.replaceImported && judge.state === 'own')) || isDue(judge)) &&
      mayReplace('judge');
    const rechecks = judge.state === 'outOfDate' && judge.rechecks && !answers && !request.rejudge;
    const isAfresh = answers && row.answer !== '' && (isAskedAgain || isSwept || !answer.step);
    const isStale = isUsable(answer) && judge.state === 'outOfDate' && !judge.rechecks;
    // The second is a row that a stopped run had yet to ask again.
    const isRepeated = isAskedAgain || answer.step?.setup === answerer;
    return {
      rowResult,
      answers,
      isAfresh,
      displacesOwn: answers && !isAskedAgain && (answer.state === 'own' || keepsOwn),
      rechecks,
      keepsVerdict: answers && isRepeated && !request.rejudge && !isStale && lastRuling !== undefined,
      judges: canJudge && criteria.length > 0 && (answers || needsVerdict),
    };
  };

  const planned = new Map(rowResults.map((rowResult) => [rowResult, planCase(rowResult)]));
  const turnResults = rowResults.filter(({ row }) => row.turn);
  for (const turns of inConversations(turnResults, ({ row }) => row.turn)) {
    const due = turns.find((turn) => planned.get(turn)?.answers);
    if (!due) continue;
    // A model is sent the earlier turns, so it can go on from them. An assistant's session cannot be rebuilt.
    const isRetry = request.selectedRows || due.answer.state === 'error';
    const goesOn = setups.answerModel === PRACTICE || !(isAssistant(setups) || isRetry);
    const swept = turns.slice(goesOn ? turns.indexOf(due) : 0).map((turn) => planCase(turn, true));
    const asked = upToFirstUnasked(swept);
    for (const { rowResult } of swept)
      if (planned.get(rowResult)?.answers) planned.set(rowResult, { rowResult, answers: false, judges: false });
    if (asked.some(({ rowResult }) => rowResult === due)) for (const turn of asked) planned.set(turn.rowResult, turn);
  }
  return [...planned.values()];
}

/** A conversation cannot go past a turn that is not asked. */
export function upToFirstUnasked<T extends { answers: boolean }>(turns: readonly T[]): T[] {
  const end = turns.findIndex(({ answers }) => !answers);
  return turns.slice(0, end < 0 ? undefined : end);
}

export function describeRequest(
  { only, selectedRows, failedRows, rejudge, askAgain }: RunRequest,
  setups: Setups,
): string {
  const parts = [
    [setups.answerModel, setups.judgeModel].includes(PRACTICE) && describeModel(PRACTICE),
    failedRows && 'Retry failed rows',
    askAgain && 'Ask again',
    rejudge && 'Judge again',
    only === 'answer' && 'Answers only',
    only === 'judge' && 'Judging only',
    selectedRows && 'Selected rows',
  ];
  return parts.filter(Boolean).join('. ');
}
