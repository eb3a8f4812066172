import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { inHundred } from '../../src/base/words.ts';
import { type Decision, shownBasis, shownShare } from '../../src/metrics/decision.ts';
import { RISK_THEME } from '../../src/metrics/themes.ts';
import { goalInHundred, mainGoal } from '../../src/records/goals.ts';
import { decisionBadge } from '../../src/report/decision-sentences.ts';
import type { Summary } from '../../src/report/summary.ts';
import { Button, type ViewProps } from '../common/controls.tsx';
import { Track } from '../common/meter.tsx';
import { useSay } from '../language/say.ts';
import type { Session } from '../session.ts';
import { TwinsAlert } from '../twins/twins.tsx';
import { gapsWords, missesRisk, mustWords, periodWords, rerunWords, scopeWords } from './card-words.ts';
import { GoalQuestion } from './goal-question.tsx';

interface SummaryProps {
  session: Session;
  summary: Summary;
}

/** The decision, and the goal that it is about. With `isSmall`, only its badge. */
export function StatusCard({ isSmall, ...props }: ViewProps & { isSmall: boolean }): JSX.Element {
  const say = useSay();
  const { session, overview } = props;
  const { summary, settings, tally } = overview;
  const [isChanging, setChanging] = useState(false);
  const goal = mainGoal(settings.goals);
  const badge = summary && decisionBadge(summary.decision);
  // Having no result yet is nothing to warn of.
  const tone = summary?.decision.basis === 'nothing' && badge?.tone === 'caution' ? undefined : badge?.tone;
  const isFigureToCome = !summary && tally.cases.judged > tally.cases.notRun;
  return (
    <section class={tone ? `status is-${tone}` : 'status'} lang={say.language} aria-label={say('status')}>
      {!isSmall && summary && <LastTime session={session} summary={summary} />}
      <div class="figures">
        <h2 class={`badge ${tone ?? 'is-waiting'}`}>{badge ? say('badge', { name: badge.name }) : say('counting')}</h2>
        {goal !== null && (
          <Button kind="link" onClick={() => setChanging(!isChanging)}>
            {say('goalIs', { goal: goalInHundred(goal) })}
            <span class="unseen"> {say('changeGoal')}</span>
          </Button>
        )}
      </div>
      {!isSmall && isFigureToCome && <div class="figure-to-come" />}
      {!isSmall && summary && <Finding session={session} summary={summary} isBrief={isChanging} />}
      {!isSmall && !isChanging && <TwinsAlert {...props} />}
      {((goal === null && !isSmall) || isChanging) && <GoalQuestion {...props} onAnswer={() => setChanging(false)} />}
    </section>
  );
}

/** What has changed since the last check, as a link to the detail. */
function LastTime({ session, summary: { sinceLastTime, change } }: SummaryProps): JSX.Element | null {
  const say = useSay();
  const words = sinceLastTime ? rerunWords(sinceLastTime, say) : change && periodWords(change, say);
  if (!words) return null;
  return (
    <p class="since">
      <Button kind="link" onClick={() => session.go(sinceLastTime ? 'changes' : 'results')}>
        {words.headline}
      </Button>{' '}
      {words.remark}
    </p>
  );
}

/** The figure and what qualifies it. With `isBrief`, the last lines make room for changing the goal. */
function Finding({ session, summary, isBrief }: SummaryProps & { isBrief: boolean }): JSX.Element {
  const say = useSay();
  const { decision } = summary;
  const [gaps, limits] = [gapsWords(summary, say), scopeWords(summary, say)];
  const showMiss = (): void => (missesRisk(decision) ? session.openTheme(RISK_THEME) : session.go('results'));
  return (
    <>
      <Figure decision={decision} />
      {gaps && <p class="gaps">{gaps}</p>}
      {decision.missedMust && !isBrief && (
        <p class="missed-must">
          <Button kind="link" onClick={showMiss}>
            {mustWords(decision.missedMust, say)}
          </Button>
        </p>
      )}
      {limits && !isBrief && <p class="hint">{limits}</p>}
    </>
  );
}

function Figure({ decision }: { decision: Decision }): JSX.Element | null {
  const say = useSay();
  const { passRate, goal, rows } = decision;
  const basis = shownBasis(decision);
  if (!passRate || basis === 'nothing') return null;
  return (
    <>
      <p class="main-figure">
        <strong>{say('percent', { share: inHundred(shownShare(decision)) })}</strong>{' '}
        <span>{say(basis === 'judge' ? 'captionByJudge' : 'caption', { basis, rows })}</span>
      </p>
      <Track rate={passRate} goal={goal} />
      <p class="hint">
        {say(basis === 'judge' ? 'rangeByJudge' : 'range', {
          low: inHundred(passRate.low),
          high: inHundred(passRate.high),
          rows,
        })}
      </p>
    </>
  );
}
