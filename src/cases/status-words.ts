import { keysOf } from '../base/collections.ts';

/** How a step can end, in the words of the Log and the Status column. */
export const STEP_STATUS_WORDS = {
  done: 'done',
  timedOut: 'timed out',
  rateLimited: 'rate-limited',
  refused: 'refused',
  cutOff: 'cut off',
  providerError: 'provider error',
  unreadable: 'unreadable reply',
  noAnswer: 'none given',
  unasked: 'turn not run',
  undecided: 'check undecided',
  notRun: 'not run',
} as const;

export type StepStatus = keyof typeof STEP_STATUS_WORDS;
export type Failure = Exclude<StepStatus, 'done' | 'notRun'>;
export const STEP_KINDS = ['answer', 'judge'] as const;
export type StepKind = (typeof STEP_KINDS)[number];

/** What the Status column says of a row when no call failed. */
export const ROW_STATUS = {
  done: 'Done',
  practice: 'Done in practice mode (not an AI model)',
  practiceVerdict: 'Judged in practice mode (not an AI model)',
  doneOnPracticeAnswer: 'Done. Answered in practice mode (not an AI model)',
  practiceAnswer: 'Answered in practice mode (not an AI model), not judged',
  imported: 'Verdict kept as it was entered',
  outOfDate: 'Out of date',
  expired: 'Out of date: past its Valid until date',
  oldFigure: 'Out of date: quotes a figure that has changed in the handbook',
  historyUnsent: 'Not run: your chatbot’s request has no place for this row’s History',
  turnHeld: 'Not run: an earlier turn of its conversation cannot be asked',
  noRubric: 'No rubric',
  practiceNoRubric: 'No rubric. Answered in practice mode (not an AI model)',
  notJudged: 'Answered, not judged',
  noAnswer: 'No answer yet',
  unknownVerdict: 'Verdict not understood',
  errorCell: 'A cell in this row shows an error',
} as const;

const STEP_NAMES: Record<StepKind, string> = { answer: 'Answer', judge: 'Judge' };

export function failureStatus(kind: StepKind, failure: Failure, explanation: string): string {
  return `${STEP_NAMES[kind]} error: ${STEP_STATUS_WORDS[failure]}. ${explanation}`.trim();
}

/** The Status of a row where the user found that the chatbot gave no answer. No call was made, so only this cell says so. */
export const CHATBOT_GAVE_NO_ANSWER = failureStatus('answer', 'noAnswer', 'The chatbot gave no answer.');

/** Why a turn was not asked. It follows the words of the failure `unasked`. */
export function afterFailedTurn(turn: number): string {
  return `Turn ${turn} of its conversation got no answer.`;
}

/** A CSV file has no Log, so its Status column is all that remembers a failed call. */
export function readFailureStatus(kind: StepKind, text: string): Failure | null {
  const opening = `${STEP_NAMES[kind]} error: `;
  if (!text.startsWith(opening)) return null;
  const status = keysOf(STEP_STATUS_WORDS).find((name) => text.startsWith(STEP_STATUS_WORDS[name], opening.length));
  return status === undefined || status === 'done' || status === 'notRun' ? null : status;
}

export function saysCallFailed(text: string): boolean {
  return keysOf(STEP_NAMES).some((kind) => readFailureStatus(kind, text) !== null);
}

export function isCatchrateStatus(text: string): boolean {
  return Object.values<string>(ROW_STATUS).includes(text) || saysCallFailed(text);
}

export function statusSaysPractice(kind: StepKind, text: string): boolean {
  const { practice, practiceVerdict, practiceAnswer, practiceNoRubric, doneOnPracticeAnswer } = ROW_STATUS;
  const statuses: string[] =
    kind === 'judge' ? [practice, practiceVerdict] : [practice, practiceAnswer, practiceNoRubric, doneOnPracticeAnswer];
  return statuses.includes(text);
}

export const MET = '✓';
export const NOT_MET = '✗';
export const PARTLY_MET = '◐';

export function isCatchrateWhy(text: string): boolean {
  return text[1] === ' ' && [MET, NOT_MET, PARTLY_MET].includes(text.charAt(0));
}

const STALE_VERDICT = /^Out of date \(was (Pass|Fail|Partial)\)$/;

/** What the Verdict cell says while its verdict no longer holds, so that neither a colour nor a formula takes it for one. */
export function staleVerdictText(verdict: string): string {
  const text = `Out of date (was ${verdict})`;
  // Any other word may be a tick or a number in a column of the user's.
  return STALE_VERDICT.test(text) ? text : verdict;
}

export function withoutStaleMark(text: string): string {
  return STALE_VERDICT.exec(text)?.[1] ?? text;
}
