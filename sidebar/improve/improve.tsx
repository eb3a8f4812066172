import type { JSX } from 'preact';
import type { Improvement } from '../../src/app/api.ts';
import { count } from '../../src/base/words.ts';
import { needsFreshSample } from '../../src/metrics/freshness.ts';
import { changeSentence } from '../../src/report/judge-sentences.ts';
import { describeEstimate } from '../../src/run/estimates/sentences.ts';
import { JUDGE_AGAIN } from '../../src/run/planning/plan.ts';
import { Button, type FiguresProps, GoTo } from '../common/controls.tsx';
import { forTrials, lacksJudgeKey } from '../common/missing-keys.ts';
import { Tools } from '../common/tools.tsx';
import { Models } from '../models/models.tsx';
import { ChallengeView } from './challenge.tsx';
import { ChangeJudge } from './change-judge.tsx';

export interface ImproveProps extends FiguresProps {
  improvement: Improvement;
}

/** From the rows where the expert and the judge differ to a judge that has been tested and accepted. */
export function ImproveView(props: ImproveProps): JSX.Element {
  const { session, overview, improvement } = props;
  const { cases, freshness } = overview.summary;
  // Imported verdicts are no reason to judge again until the user has changed something.
  const isDue = improvement.judgeAgain.rows > 0 && cases.outOfDate + freshness.taught + freshness.tuned > 0;
  if (lacksJudgeKey(overview))
    return (
      <>
        <Disagreements {...props} />
        <Models session={session} overview={forTrials(overview)} kinds={['judge']} />
      </>
    );
  const needsSample = needsFreshSample(freshness) && overview.review.nextSampleSize > 0;
  return (
    <>
      {session.tool.value !== 'challenge' && (
        <>
          {isDue ? <JudgeAgain {...props} /> : <LastChange {...props} needsSample={needsSample} />}
          <Disagreements {...props} />
          <ChangeJudge {...props} isNextStep={!isDue && !needsSample} />
        </>
      )}
      <Tools session={session} tools={{ challenge: <ChallengeView {...props} /> }} />
    </>
  );
}

function JudgeAgain({ session, improvement: { judgeAgain } }: ImproveProps): JSX.Element {
  return (
    <>
      <p>The judge or a rubric has changed. It takes {describeEstimate(judgeAgain)}</p>
      <div class="stack">
        <Button
          kind="primary"
          onClick={() => session.running.start(JUDGE_AGAIN, judgeAgain.isByPaste ? 'home' : 'improve')}
        >
          Judge again
        </Button>
      </div>
    </>
  );
}

function LastChange({
  session,
  overview: { summary },
  needsSample,
}: ImproveProps & { needsSample: boolean }): JSX.Element {
  return (
    <>
      {summary.judgeChange && <p class="lead">{changeSentence(summary.judgeChange)}</p>}
      {needsSample && <GoTo session={session} view="review" kind="primary" name="Go to a fresh sample" />}
    </>
  );
}

function Disagreements({ session, overview: { review, summary } }: ImproveProps): JSX.Element | null {
  const { disagreements } = review.queues;
  if (disagreements === 0)
    return summary.decision.read > 0 ? <p>There is no row left on which you and the judge differ.</p> : null;
  return (
    <p>
      You and the judge differ on {count(disagreements, 'row')}.{' '}
      <Button kind="link" onClick={() => session.sittings.begin({ name: 'disagreements' })}>
        Go through them
      </Button>{' '}
      to say why, or to correct a label or what an answer must do.
    </p>
  );
}
