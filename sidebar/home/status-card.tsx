import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count, percent } from '../../src/base/words.ts';
import type { Decision } from '../../src/metrics/decision.ts';
import { goalTarget, mainGoal } from '../../src/records/goals.ts';
import { decisionBadge, decisionSentence, gapsSentence } from '../../src/report/decision-sentences.ts';
import { rangeOf } from '../../src/report/sentences.ts';
import { Button, type ViewProps } from '../common/controls.tsx';
import { Track } from '../common/meter.tsx';
import { GoalQuestion } from './goal-question.tsx';

/** Whose word the figure is. */
const CAPTIONS: Record<Exclude<Decision['basis'], 'nothing'>, string> = {
  expert: 'good',
  judge: 'passed by the judge',
  checks: 'pass their checks',
  practice: 'in practice mode',
};

/** The decision, and the goal that it is about. With `isSmall`, only its badge. */
export function StatusCard({ isSmall, ...props }: ViewProps & { isSmall: boolean }): JSX.Element {
  const { summary, settings } = props.overview;
  const [isChanging, setChanging] = useState(false);
  const goal = mainGoal(settings.goals);
  const badge = summary && decisionBadge(summary.decision);
  const gaps = summary && gapsSentence(summary);
  return (
    <section class={`status ${badge ? `is-${badge.tone}` : ''}`} aria-label="Status">
      <div class="figures">
        <h2 class={`badge ${badge?.tone ?? 'is-waiting'}`}>{badge?.text ?? 'Counting…'}</h2>
        {goal !== null && (
          <Button kind="link" onClick={() => setChanging(!isChanging)}>
            Goal: {goalTarget({ target: goal })}
            <span class="unseen"> Change it</span>
          </Button>
        )}
      </div>
      {summary && !isSmall && (
        <>
          <Figure decision={summary.decision} />
          {gaps && <p class="gaps">{gaps}</p>}
          <p class="verdict">{decisionSentence(summary.decision)}</p>
        </>
      )}
      {((goal === null && !isSmall) || isChanging) && <GoalQuestion {...props} onAnswer={() => setChanging(false)} />}
    </section>
  );
}

function Figure({ decision: { passRate, basis, goal, rows } }: { decision: Decision }): JSX.Element | null {
  if (!passRate || basis === 'nothing') return null;
  return (
    <>
      <p class="main-figure">
        <strong>{percent(passRate.value)}</strong> {CAPTIONS[basis]}
      </p>
      <Track rate={passRate} goal={goal} />
      <p class="hint">
        Likely {rangeOf(passRate)}, on {count(rows, 'row')}
      </p>
    </>
  );
}
