import { nextCheck } from '../../client/checks/next-check.ts';
import type { Overview } from '../../src/app/api.ts';
import { count, number } from '../../src/base/words.ts';
import type { Decision } from '../../src/metrics/decision.ts';
import { nextStep } from '../../src/metrics/next-step.ts';
import { MOST_FIXES } from '../../src/metrics/themes.ts';
import { MOST_SIDES } from '../../src/records/sides.ts';
import type { Summary } from '../../src/report/summary.ts';
import { canRunAgain, routeToRunAgain } from '../again/route.ts';
import type { ViewProps } from '../common/controls.tsx';
import { wayBackToComparison } from '../compare/way-back.ts';
import { sampleToRead } from '../review/next-sample.ts';
import type { Session } from '../session.ts';
import { type NextAction, opening } from './action.ts';
import { saveGoal, USUAL_GOAL } from './goal-question.tsx';
import { runAction } from './run-action.ts';
import { currentResult, isShared } from './shared-result.ts';

/** A run needs none of the figures, so it can be offered from the first, quick look at the tab. */
export function nextAction(props: ViewProps): NextAction {
  const { session, overview } = props;
  const { summary, batch, busy, missingKeys, tally, sidesInTab, estimate } = overview;
  if (batch) {
    const collect = (): void => {
      session.go('answers');
      if (missingKeys.length === 0) session.batching.collect();
    };
    return { name: 'Collect results', hint: 'From the batch run.', press: collect };
  }
  if (tally.cases.planned === 0) return opening(session, 'questions', 'Add questions', 'Or type them in the sheet.');
  if (busy)
    return session.lateReplies.value
      ? { name: 'Run', hint: 'Waiting for the last replies…' }
      : { name: 'See if it has ended', press: () => void session.refresh() };
  const comparison = summary?.decision.basis === 'nothing' && !overview.unfinished && wayBackToComparison(props);
  if (comparison) return comparison;
  const run = runAction(props);
  if (sidesInTab.length > 0 && (!run || estimate.judgments + estimate.checked === 0))
    return {
      name: `Compare ${sidesInTab.length} sets of answers`,
      press: () => session.comparing.compare(sidesInTab.slice(0, MOST_SIDES)),
    };
  if (run) return run;
  return summary ? actionAfterRunning(props, summary) : { name: 'Reading the tab…' };
}

/** The way to the next check, which shows any cost before it starts. */
export function checkAgain({ session, overview }: ViewProps): NextAction | null {
  const { checks, batch, busy, tally } = overview;
  // Answers that only the expert has judged have had no run.
  const hasCheck = checks?.lastDay ? !batch && !busy : canRunAgain(overview) && tally.cases.judged > 0;
  if (!hasCheck) return null;
  const [view] = routeToRunAgain(overview);
  return {
    name: view === 'nextLog' ? 'Next log' : 'Run again',
    hint: view === 'again' ? 'You see the cost first.' : undefined,
    press: () => session.runAgain(),
  };
}

function actionAfterRunning(props: ViewProps, summary: Summary): NextAction {
  const { session, overview } = props;
  const { decision, cases, themes } = summary;
  // A sample that has been begun, by an expert who has no judge, is how the rows get their verdicts.
  const isReading = !summary.hasJudge && decision.read === 0 && Boolean(overview.review?.sample?.left);
  const step = isReading ? 'review' : nextStep(summary, { retries: false });
  // Work that has been begun comes first.
  const isUnderWay =
    (decision.waiting > 0 && cases.notRun > 0) || Boolean(step === 'review' && overview.review?.sample?.left);
  const due = !isUnderWay && overview.checks && nextCheck(overview.checks).isDue && checkAgain(props);
  if (due) return due;
  const hint = whatWouldSettle(decision);
  switch (step === 'fix' && session.fixesSeenFor === currentResult(summary) ? 'share' : step) {
    case 'review': {
      const sample = overview.review && sampleToRead(overview.review, decision);
      if (!sample) return opening(session, 'review', 'Review answers');
      return { name: sample.name, hint: sample.hint, press: () => session.sittings.begin(sample.queue) };
    }
    case 'setGoal':
      return { name: `Make ${USUAL_GOAL} my goal`, press: () => void saveGoal(props, USUAL_GOAL) };
    case 'addQuestions':
      return opening(session, 'questions', 'Add questions', hint);
    case 'fix':
      return themes.length > 0
        ? opening(session, 'fix', `See ${count(Math.min(MOST_FIXES, themes.length), 'thing')} to fix`, hint)
        : opening(session, 'results', 'See why', hint);
    case 'share':
      return isShared(overview) && overview.checks?.lastDay
        ? opening(session, 'checks', 'Plan the next check', hint)
        : opening(session, 'share', 'Make a page to share', hint);
    case 'mendChecks':
    case 'mendRows':
    case 'settleOpenRows':
      return opening(session, 'results', 'See what holds it up');
    case 'addKey':
      return opening(session, 'answers', 'Choose a real judge', 'Practice mode decides nothing.');
    default:
      return settingUp(session, overview, summary);
  }
}

/** For when it is too close to call, and reading can do no more. */
function whatWouldSettle({ status, missedMust, rowsThatWouldHelp, passRate }: Decision): string | undefined {
  if (status !== 'tooClose' || missedMust) return undefined;
  if (rowsThatWouldHelp) return `About ${number(rowsThatWouldHelp)} in all would probably settle it.`;
  return passRate?.value === 1
    ? 'One sitting cannot confirm so high a goal.'
    : 'To settle it, fix what failed and check again.';
}

/** Rows are waiting, and Run cannot or should not do them yet. */
function settingUp(session: Session, overview: Overview, { hasJudge, log, cases }: Summary): NextAction {
  const { missingKeys, rowsToPaste, rowsWithAnswers, settings, checks } = overview;
  // Nobody reads a whole log by hand, so it needs its handbook whoever judges.
  const needsRubrics = hasJudge || log !== null;
  const sayWhatIsRight = opening(
    session,
    'rubric',
    log ? 'Add your handbook' : 'Say what is right',
    needsRubrics || rowsWithAnswers === 0 ? undefined : 'Or read the answers yourself, in step 4.',
  );
  const hasNone = cases.noRubric > 0 && cases.noRubric + cases.answerErrors === cases.planned;
  // The steps go in order, unless the user has gone on to the third by choice.
  if (hasNone && !settings.answerSource && !checks?.lastDay) return sayWhatIsRight;
  if (missingKeys.length > 0) return opening(session, 'answers', 'Add your key', 'Each person adds their own.');
  if (settings.answerSource === 'pasted' && rowsToPaste > 0) return opening(session, 'answers', 'Paste the answers');
  if (rowsWithAnswers + cases.answerErrors < cases.planned && !settings.answerModel)
    return opening(session, 'answers', 'Get the answers');
  if (needsRubrics && cases.noRubric > 0) return sayWhatIsRight;
  return opening(session, 'answers', 'Choose who judges', 'A model, a chat assistant, or you.');
}
