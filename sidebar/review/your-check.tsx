import type { JSX } from 'preact';
import { judgeStep, nextStep } from '../../src/metrics/next-step.ts';
import { expertsSentence } from '../../src/report/judge-sentences.ts';
import { outOf } from '../../src/report/sentences.ts';
import { isSettled } from '../../src/stats/decision.ts';
import { Button, type FiguresProps, GoTo } from '../common/controls.tsx';
import { JudgeCheck } from './judge-check.tsx';
import { sampleToRead } from './next-sample.ts';
import { OtherRows } from './other-rows.tsx';

/** The fourth step: reading answers, and what that has shown about the judge. */
export function YourCheckView(props: FiguresProps): JSX.Element {
  const { session, overview } = props;
  const { summary, review, rowsWithAnswers } = overview;
  const { decision, cases, earlierAnswers, experts } = summary;
  if (rowsWithAnswers === 0 && review.pair) return <PairQueue {...props} kind="primary" />;
  if (rowsWithAnswers === 0) {
    return (
      <>
        <p>Once the rows have answers, you read some of them here. Your labels outrank the judge’s verdicts.</p>
        <GoTo session={session} view="answers" kind="primary" name="Get the answers" />
      </>
    );
  }
  const sample = sampleToRead(review, decision);
  const hint = sample?.warning ?? sample?.hint;
  const step = nextStep(summary) === 'review' ? null : judgeStep(summary);
  const isDecided = isSettled(decision.status) && decision.read > 0 && step !== 'reviewAfresh';
  const isJudgeNext = step === 'improveJudge' || step === 'challengeJudge';
  return (
    <>
      <p>
        {decision.read > 0
          ? `${outOf({ k: decision.read, n: decision.rows })} rows have been read${isDecided ? ', which is enough to decide' : ''}.`
          : 'Read answers drawn at random, and give your own Pass or Fail. Any verdict stays hidden until you have.'}
      </p>
      {!sample && <p class="hint">No answer is left {review.queues.unlabelled > 0 ? 'for a sample' : 'to read'}.</p>}
      {!isJudgeNext && (isDecided || !sample) && (
        <GoTo session={session} view="home" kind="primary" name="See the result" />
      )}
      {sample && (
        <div class="stack">
          <Button
            kind={isJudgeNext || isDecided ? 'plain' : 'primary'}
            disabled={session.waiting.value !== null}
            onClick={() => session.sittings.begin(sample.queue)}
          >
            {sample.name}
          </Button>
          {hint && <p class="hint">{hint}</p>}
        </div>
      )}
      <OtherRows {...props} />
      {experts[0] && <p>{expertsSentence(experts[0])}</p>}
      {(cases.judged + cases.outOfDate > 0 || summary.hasJudge || earlierAnswers) && (
        <JudgeCheck {...props} step={step} />
      )}
      <PairQueue {...props} kind="plain" />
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
