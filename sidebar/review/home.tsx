import type { JSX } from 'preact';
import type { ReviewOverview } from '../../src/app/api.ts';
import { count, number } from '../../src/base/words.ts';
import { decidingCheck, lacksBadAnswers } from '../../src/metrics/judge-check.ts';
import { judgeStep } from '../../src/metrics/next-step.ts';
import { QUEUE_NAMES } from '../../src/records/labels.ts';
import { badAnswersSentence, judgeWarnings, trustSentences } from '../../src/report/judge-sentences.ts';
import type { Queue } from '../../src/review/queues.ts';
import type { FiguresProps } from '../common/controls.tsx';
import { Button, GoTo, Notice, Notices } from '../common/controls.tsx';
import { Field } from '../common/fields.tsx';
import { SettingField, useDraft } from '../settings/setting-fields.tsx';

const MORE_QUEUES = ['failed', 'disagreements', 'unlabelled', 'second'] as const;

/** Where a review starts: one queue in sight, and the others behind "More". */
export function ReviewView(props: FiguresProps): JSX.Element {
  const { session, overview } = props;
  const { summary, review, rowsWithAnswers } = overview;
  const check = decidingCheck(summary);
  const hasLabels =
    check.agreement.n + check.awaitingJudge + summary.freshness.taught > 0 || summary.earlierAnswers !== null;
  if (rowsWithAnswers === 0 && review.pair) return <PairQueue {...props} kind="primary" />;
  if (rowsWithAnswers === 0) {
    return (
      <>
        <h2>Nothing to review yet</h2>
        <p>Once the rows have answers and verdicts, you read some of them here, to check the judge.</p>
        <GoTo session={session} view="run" kind="primary" name="Go to Run" />
      </>
    );
  }
  const runOut = lacksBadAnswers(check) && badAnswersSentence(check);
  const step = review.sample?.left ? 'review' : judgeStep(summary);
  const isJudgeNext = step === 'improveJudge' || step === 'challengeJudge';
  return (
    <>
      <h2>Check the judge</h2>
      {!hasLabels ? (
        <p>
          Read some answers and give your own Pass or Fail. The judge’s verdict stays hidden until you have given yours.
        </p>
      ) : (
        <p>{trustSentences(summary)}</p>
      )}
      <Notices texts={judgeWarnings(summary)} />
      {runOut && <Notice tone="action">{runOut} Spoiled copies of good answers can test the judge instead.</Notice>}
      <div class="stack">
        <MainQueue {...props} kind={isJudgeNext ? 'plain' : 'primary'} />
      </div>
      {runOut && (
        <GoTo
          session={session}
          view="challenge"
          kind={step === 'challengeJudge' ? 'primary' : 'plain'}
          name="Challenge the judge"
        />
      )}
      {hasLabels && (
        <GoTo
          session={session}
          view="improve"
          kind={step === 'improveJudge' ? 'primary' : 'plain'}
          name="Improve the judge"
        />
      )}
      <MoreQueues {...props} />
      <p class="hint">Typing Pass or Fail in the Expert verdict column works just as well.</p>
      <PairQueue {...props} kind="plain" />
    </>
  );
}

function MainQueue({
  session,
  overview: { review, summary },
  kind,
}: FiguresProps & { kind: 'primary' | 'plain' }): JSX.Element {
  const { sample, nextSampleSize, queues } = review;
  const start = (queue: Queue, name: string): JSX.Element => (
    <Button kind={kind} disabled={session.waiting.value !== null} onClick={() => session.sittings.review(queue)}>
      {name}
    </Button>
  );
  if (sample?.left)
    return start(
      { name: 'sample', sample: sample.number },
      `Continue: ${sample.left} of ${count(sample.size, 'row')} left`,
    );
  if (nextSampleSize > 0) {
    return (
      <>
        {start(nextSample(review), `Review ${count(nextSampleSize, sample ? 'fresh row' : 'row')}`)}
        <p class="hint">Drawn at random from the judge’s passes and from its fails.</p>
      </>
    );
  }
  const unjudged = queues.unlabelled + summary.calibration.awaitingJudge;
  if (unjudged === 0) return <p class="hint">Every answer has an expert verdict.</p>;
  return (
    <>
      <p class="hint">{count(unjudged, 'answer is', 'answers are')} waiting to be judged, or judged again.</p>
      <Button kind={kind} onClick={() => session.go('run')}>
        Go to Run
      </Button>
    </>
  );
}

function PairQueue({
  session,
  overview: {
    review: { pair },
  },
  kind,
}: FiguresProps & { kind: 'primary' | 'plain' }): JSX.Element | null {
  if (!pair) return null;
  return (
    <>
      <h2>Which answer is better?</h2>
      <p>Read two answers at a time, in a random order and without seeing whose they are.</p>
      <div class="stack">
        <Button kind={kind} disabled={session.waiting.value !== null} onClick={() => session.sittings.choose(pair)}>
          Pick between answers
        </Button>
      </div>
    </>
  );
}

function nextSample({ sample }: ReviewOverview): Queue {
  return { name: 'sample', sample: (sample?.number ?? 0) + 1 };
}

function MoreQueues(props: FiguresProps): JSX.Element {
  const { session, overview } = props;
  const { review } = overview;
  const [name, setName] = useDraft(review.reviewer);
  const item = (queue: Queue, text: string, size?: number): JSX.Element => (
    <li key={text} class="figures">
      <Button kind="link" disabled={size === 0} onClick={() => session.sittings.review(queue)}>
        {text}
      </Button>
      {size !== undefined && <span class="hint">{number(size)}</span>}
    </li>
  );
  return (
    <details>
      <summary>More</summary>
      <ul class="queues">
        {MORE_QUEUES.map((queue) => item({ name: queue }, QUEUE_NAMES[queue], review.queues[queue]))}
        {item({ name: 'selected' }, QUEUE_NAMES.selected)}
        {Boolean(review.sample?.left) && item(nextSample(review), 'Draw a new sample', review.nextSampleSize)}
      </ul>
      <p class="hint">The counts are of rows that are waiting for you.</p>
      <SettingField {...props} name="sampleSize" hint="" />
      <Field label="Your name" hint="Kept with your labels. Several people can review at once.">
        {(attributes) => (
          <input
            {...attributes}
            type="text"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
            onChange={({ currentTarget: { value } }) =>
              void session.act('Saving…', () => session.server('nameReviewer', value))
            }
          />
        )}
      </Field>
    </details>
  );
}
