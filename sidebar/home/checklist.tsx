import type { JSX } from 'preact';
import { number } from '../../src/base/words.ts';
import { retryableRows } from '../../src/metrics/next-step.ts';
import { outOf } from '../../src/report/sentences.ts';
import { isSettled } from '../../src/stats/decision.ts';
import type { ViewProps } from '../common/controls.tsx';
import { isRetryingSpent } from '../run/retrying.ts';
import type { View } from '../view-names.ts';
import { isShared } from './shared-result.ts';

interface Line {
  view: View;
  name: string;
  isDone: boolean;
  /** What the sheet has of it. */
  detail: string | false;
}

function linesOf({ session, overview }: ViewProps): Line[] {
  const { tally, columns, settings, summary, judgedAgainst } = overview;
  const { planned, judged, noRubric, practice } = tally.cases;
  // A question that the chatbot left unanswered has nothing to judge, and no run would change that.
  const toJudge = planned - (tally.errors.answer.noAnswer ?? 0);
  const givenUp = isRetryingSpent(session.running.lastRetry, overview) ? retryableRows(tally) : 0;
  const decision = summary?.decision;
  const read = decision?.read ?? 0;
  // An expert with no judge is the rubric and the judge too.
  const readsAlone = read > 0 && !summary?.hasJudge && judged === 0;
  const isJudgedByExpert = readsAlone && decision?.basis === 'expert';
  const hasRubrics = columns.rubric !== undefined || settings.sharedRubric !== '';
  const basis =
    judgedAgainst.documents > 0
      ? 'your handbook'
      : judgedAgainst.sources > 0
        ? 'your sources'
        : hasRubrics && 'your rubrics';
  const isSaid = planned > 0 && noRubric === 0 && (basis !== false || columns.reference !== undefined || judged > 0);
  const hasReadEnough =
    decision?.basis === 'expert' && (decision.goal === null || isSettled(decision.status) || decision.labelsLeft === 0);
  return [
    { view: 'questions', name: 'Questions', isDone: planned > 0, detail: planned > 0 && number(planned) },
    {
      view: 'rubric',
      name: 'What is right',
      isDone: isSaid || readsAlone,
      detail: isSaid
        ? basis
        : readsAlone
          ? 'you decide'
          : noRubric > 0 && noRubric < toJudge && `${number(noRubric)} missing`,
    },
    {
      view: 'answers',
      name: 'Answers judged',
      isDone: (judged > 0 && judged + givenUp === toJudge) || isJudgedByExpert,
      detail: isJudgedByExpert
        ? 'by you'
        : judged > 0 && (practice > 0 ? 'in practice' : outOf({ k: judged, n: toJudge })),
    },
    { view: 'review', name: 'Your check', isDone: hasReadEnough, detail: read > 0 && `${number(read)} read` },
    { view: 'share', name: 'Share the result', isDone: isShared(overview), detail: false },
  ];
}

interface ChecklistProps extends ViewProps {
  /** Stands the steps in one row, as they also do wherever room is short. */
  isFolded: boolean;
  /** Beside a result, which gives its rows, a step that led to it needs only its tick. Her check keeps its count. */
  hasResult: boolean;
}

/** The five steps, as lines. */
export function Checklist({ session, overview, isFolded, hasResult }: ChecklistProps): JSX.Element {
  return (
    <div class={isFolded ? 'steps is-folded' : 'steps'}>
      <ol class="checklist">
        {linesOf({ session, overview }).map(({ view, name, isDone, detail }, place) => (
          <li key={view}>
            <button type="button" class={isDone ? 'done' : undefined} onClick={() => session.go(view)}>
              <span class="step" aria-hidden="true">
                {isDone ? '✓' : place + 1}
              </span>
              <span class="name">{name}</span>{' '}
              <span class="detail">{!isFolded && (!(hasResult && isDone) || view === 'review') && detail}</span>
              {isDone && <span class="unseen"> (done)</span>}
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}
