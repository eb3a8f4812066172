import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { capitalised, count, percent } from '../../src/base/words.ts';
import { type Decision, shownShare } from '../../src/metrics/decision.ts';
import { goalTarget, mainGoal } from '../../src/records/goals.ts';
import { decisionBadge, decisionSentence, gapsSentence } from '../../src/report/decision-sentences.ts';
import { scopeSentence } from '../../src/report/scope-sentence.ts';
import { rangeOf } from '../../src/report/sentences.ts';
import type { Summary } from '../../src/report/summary.ts';
import { Button, type ViewProps } from '../common/controls.tsx';
import { Track } from '../common/meter.tsx';
import { Change } from '../results/change.tsx';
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
  // Having no result yet is nothing to warn of.
  const tone = summary?.decision.basis === 'nothing' && badge?.tone === 'caution' ? undefined : badge?.tone;
  return (
    <section class={tone ? `status is-${tone}` : 'status'} aria-label="Status">
      <div class="figures">
        <h2 class={`badge ${tone ?? 'is-waiting'}`}>{badge?.text ?? 'Counting…'}</h2>
        {goal !== null && (
          <Button kind="link" onClick={() => setChanging(!isChanging)}>
            Goal: {goalTarget({ target: goal })}
            <span class="unseen"> Change it</span>
          </Button>
        )}
      </div>
      {!isSmall && (summary ? <Finding summary={summary} /> : <FindingToCome {...props} />)}
      {((goal === null && !isSmall) || isChanging) && <GoalQuestion {...props} onAnswer={() => setChanging(false)} />}
    </section>
  );
}

function Finding({ summary }: { summary: Summary }): JSX.Element {
  const { decision } = summary;
  const gaps = gapsSentence(summary);
  const scope = scopeSentence(summary.scope);
  const sentence = decisionSentence(decision);
  return (
    <>
      <Change change={summary.change} />
      <Figure decision={decision} />
      {gaps && <p class="gaps">{gaps}</p>}
      {/* The change takes the place of a sentence that only repeats the badge, the figure and the goal. */}
      {(!summary.change || decision.missedMust) && (
        <p class="verdict">
          {decision.basis === 'nothing'
            ? capitalised(sentence.replace(`${decisionBadge(decision).text}: `, ''))
            : sentence}
        </p>
      )}
      {scope && <p class="hint">{scope}</p>}
    </>
  );
}

function FindingToCome({ overview: { tally } }: ViewProps): JSX.Element {
  return (
    <>
      {tally.cases.judged > tally.cases.notRun && <div class="figure-to-come" />}
      <p class="verdict" />
    </>
  );
}

function Figure({ decision }: { decision: Decision }): JSX.Element | null {
  const { passRate, basis, goal, rows } = decision;
  if (!passRate || basis === 'nothing') return null;
  return (
    <>
      <p class="main-figure">
        <strong>{percent(shownShare(decision))}</strong> {CAPTIONS[basis]}
      </p>
      <Track rate={passRate} goal={goal} />
      <p class="hint">
        Likely {rangeOf(passRate)}, on {count(rows, 'row')}
      </p>
    </>
  );
}
