import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { AnswerAtCheck } from '../../src/app/api.ts';
import type { Change } from '../../src/metrics/since-last-time.ts';
import type { Outcome } from '../../src/records/steps.ts';
import { Button } from '../common/controls.tsx';
import { EarlierTurns } from '../common/earlier-turns.tsx';
import type { Session } from '../session.ts';
import type { RowWithFigures } from './changed-figures.ts';
import { markDifferences, type Stretch } from './differences.ts';

const CHANGE_NAMES: Partial<Record<Change, string>> = {
  broke: 'Broke',
  fixed: 'Fixed',
  reworded: 'Changed',
  unanswered: 'No answer',
  regraded: 'Judged differently',
  unjudged: 'Changed',
};

const OUTCOME_NAMES: Record<Outcome, string> = {
  passed: 'the judge passed it',
  failed: 'the judge failed it',
  answerError: 'no answer',
  judgeError: 'not judged',
  notRun: 'not judged',
};

/** A row's answer last time and now, with their differences marked. */
export function ChangeCard({ session, changed }: { session: Session; changed: RowWithFigures }): JSX.Element {
  const { row, question, history, change, before, now, figures } = changed;
  const marked = useMemo(
    () => (before.answer && now.answer ? markDifferences(before.answer, now.answer) : null),
    [before.answer, now.answer],
  );
  return (
    <article class={`changed is-${change}`}>
      <div class="changed-head">
        <strong>
          {figures && change === 'reworded' ? 'Another figure' : CHANGE_NAMES[change]}
          {figures && (
            <>
              : <bdi>{figures}</bdi>
            </>
          )}
        </strong>
        <Button kind="link" onClick={() => session.showRow(row)}>
          Row {row}
        </Button>
      </div>
      <EarlierTurns history={history} />
      <h2 dir="auto">{question}</h2>
      <Answer name="Last time" given={before} stretches={marked?.[0]} Mark="del" />
      <Answer name="Now" given={now} stretches={marked?.[1]} Mark="ins" />
    </article>
  );
}

interface AnswerProps {
  name: string;
  given: AnswerAtCheck;
  stretches: Stretch[] | undefined;
  Mark: 'del' | 'ins';
}

function Answer({ name, given: { answer, outcome, label, why }, stretches, Mark }: AnswerProps): JSX.Element {
  return (
    <>
      <h3>
        {name}: {label ? `you ${label === 'Pass' ? 'passed' : 'failed'} it` : OUTCOME_NAMES[outcome]}
      </h3>
      {answer && (
        <p class="changed-answer" dir="auto">
          {stretches?.map(({ text, isChanged }, place) => (isChanged ? <Mark key={place}>{text}</Mark> : text)) ??
            answer}
        </p>
      )}
      {!answer && outcome !== 'answerError' && <p class="hint">This file no longer has that answer.</p>}
      {why && (
        <p class="hint changed-why" dir="auto">
          {label && 'The judge: '}
          {why}
        </p>
      )}
    </>
  );
}
