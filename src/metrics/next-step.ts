import { isSettled } from '../stats/decision.ts';
import type { Decision } from './decision.ts';
import { needsFreshSample } from './freshness.ts';
import { decidingCheck, lacksBadAnswers } from './judge-check.ts';
import type { TabFigures } from './tab-figures.ts';

/** The one thing that the user should do next. */
export type NextStep = ReturnType<typeof nextStep>;

/** Rows where a call failed. A chatbot that gave no answer cannot be called again. */
export function retryableRows({ cases, errors }: Pick<TabFigures, 'cases' | 'errors'>): number {
  return cases.answerErrors + cases.judgeErrors - (errors.answer.noAnswer ?? 0) - (errors.judge.undecided ?? 0);
}

export function nextStep(figures: TabFigures, { retries = true } = {}) {
  const { cases, errors, lastRun, decision, hasJudge } = figures;
  if (cases.planned === 0) return 'addQuestion';
  if (lastRun?.transport === 'batch' && lastRun.state === 'running') return 'collectBatch';
  // An expert with no judge needs no verdicts, and no rubrics.
  const readsAlone = !hasJudge && decision.read > 0;
  if (readsAlone ? decision.unanswered > cases.held : cases.notRun > cases.noRubric + cases.held)
    return lastRun?.state === 'stopped' && lastRun.transport === 'live' ? 'continueRun' : 'run';
  if (retries && retryableRows(figures) > 0) return 'retry';
  if (decision.read > 0 && isSettled(decision.status)) return stepAfterReview(decision);
  if (errors.judge.undecided) return 'mendChecks';
  if (cases.held > 0) return 'mendRows';
  if (cases.noRubric > 0 && !readsAlone) return 'writeRubrics';
  if (decision.basis === 'practice' && (!readsAlone || decision.labelsLeft === 0)) return 'addKey';
  const needsLabels = decision.goal !== null || decision.basis !== 'expert';
  return needsLabels && decision.labelsLeft > 0 ? 'review' : stepAfterReview(decision);
}

function stepAfterReview({ status, missedMust, rowsThatWouldHelp, passRate }: Decision) {
  if (missedMust) return 'fix';
  if (status === null) return 'setGoal';
  if (status === 'meets' || status === 'likelyMeets') return 'share';
  if (status === 'unconfirmed') return 'settleOpenRows';
  if (rowsThatWouldHelp) return 'addQuestions';
  return passRate?.value === 1 ? 'share' : 'fix';
}

/** What would make the judge more use. The decision does not wait for it. */
export function judgeStep(figures: TabFigures): 'improveJudge' | 'reviewAfresh' | 'challengeJudge' | null {
  const check = decidingCheck(figures);
  if (check.trust === 'unreliable') return 'improveJudge';
  if (needsFreshSample(figures.freshness) && check.unlabelled > 0) return 'reviewAfresh';
  return lacksBadAnswers(check) && !figures.challenge ? 'challengeJudge' : null;
}
