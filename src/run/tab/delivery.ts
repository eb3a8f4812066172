import { fingerprint, sameText } from '../../base/fingerprint.ts';
import { changeInTurn } from '../../cases/conversations.ts';
import { isCatchrateWhy } from '../../cases/status-words.ts';
import type { Case, Table } from '../../cases/table.ts';
import { inputFingerprint } from '../../records/case-inputs.ts';
import { type CaseSteps, casesOfRun, type History } from '../../records/history.ts';
import { withoutReplies, withReply } from '../../records/reply-details.ts';
import type { CasePlan, Step } from '../../records/steps.ts';
import { verdictAsFound } from '../planning/plan-rows.ts';

/**
 * A row with the results of `runs` in it. A result is matched by ID and by the text it was made from, never by position,
 * and only goes into a cell that is blank or is still as the run found it. Applying this twice changes nothing more.
 */
function withOwnResults(row: Case, history: History, runs: readonly number[]): Case {
  return runs.reduce((current, run) => {
    const cases = casesOfRun(history.stepsOf(row), run);
    // Rows that share an ID can swap keys in a sort, so each one's results are offered to all of them, its own first.
    const own = cases.get(row.key);
    const offers = [...(own ? [own] : []), ...[...cases.values()].filter((offer) => offer !== own)];
    const input = inputFingerprint('answer', current);
    const answerOffer = offers.find(({ answer }) => answer?.input === input);
    const answered = answerOffer?.answer ? withAnswer(current, answerOffer.answer, answerOffer, history) : current;
    const judgeInput = inputFingerprint('judge', answered);
    const judgeOffer = offers.find(({ judge }) => judge?.input === judgeInput);
    return judgeOffer?.judge ? withVerdict(answered, judgeOffer.judge, judgeOffer) : answered;
  }, row);
}

/** The rows with the results of `runs` in them. A later turn's verdict is on the answers that the earlier turns are given. */
export function withResults(rows: readonly Case[], history: History, runs: readonly number[]): Case[] {
  return changeInTurn(rows, (row) => withOwnResults(row, history, runs));
}

/** The table as it will be once the results that are saved have all reached it. */
export function withPendingResults(table: Table, history: History): Table {
  const pending = undeliveredRuns(history);
  return { ...table, cases: withResults(table.cases, history, pending) };
}

function foundBy({ plan }: CaseSteps): CasePlan['found'] | undefined {
  return plan?.plan?.found;
}

function withAnswer(row: Case, step: Step, offer: CaseSteps, history: History): Case {
  const found = foundBy(offer);
  const answer = step.status === 'done' ? step.text : '';
  const isFree = !row.answer || sameText(row.answer, answer) || fingerprint(row.answer) === found?.answer;
  if (!isFree) return row;
  const answered = withReply(withoutReplies(row, history.stepsOf(row)), step);
  // The verdict that the run found was on the answer that the run found.
  return fingerprint(answer) === found?.answer ? answered : withJudgment(answered, '', '', found);
}

function withVerdict(row: Case, step: Step, offer: CaseSteps): Case {
  const isRepeat =
    offer.plan?.plan?.keepsVerdict && (step.attempts === 0 || fingerprint(step.text) === foundBy(offer)?.why);
  // The same ruling on the same answer must not undo what the user typed over it.
  if (isRepeat && step.status === 'done' && row.verdict) return { ...row, isMarkedStale: false };
  return step.status === 'done'
    ? withJudgment(row, step.result, step.text, foundBy(offer))
    : withJudgment(row, '', '', foundBy(offer));
}

function withJudgment(row: Case, verdict: string, why: string, found: CasePlan['found'] | undefined): Case {
  const whyIsAsFound = fingerprint(row.why) === found?.why;
  // Once a new Why is in the row, the old verdict beside it can only be the user's, typed over the new one.
  const isFree = !row.verdict || row.verdict === verdict || (verdictAsFound(row) === found?.verdict && whyIsAsFound);
  if (!isFree) return row;
  return {
    ...row,
    isMarkedStale: false,
    verdict,
    why: !row.why || (whyIsAsFound && isCatchrateWhy(row.why)) ? why : row.why,
  };
}

/** Runs that have saved results which the eval tab may not have. Once they are in, a cell that the user clears stays clear. */
export function undeliveredRuns({ runs }: History): number[] {
  return runs.filter(({ delivered }) => !delivered).map(({ run }) => run);
}
