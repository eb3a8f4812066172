import type { JSX } from 'preact';
import { count } from '../../src/base/words.ts';
import { retryableRows } from '../../src/metrics/next-step.ts';
import { hasWork } from '../../src/run/estimates/estimate.ts';
import { describeEstimate } from '../../src/run/estimates/sentences.ts';
import { Button, type ViewProps } from '../common/controls.tsx';
import { isPastingNext } from '../round/new-round.tsx';
import { BatchOffer, CALLS_OF_A_BIG_RUN } from './batch-offer.tsx';
import { RequestOptions } from './request-options.tsx';
import { retryCaution } from './retry-caution.ts';
import { UnaskedQuestion } from './unasked.tsx';
import { whyNothingRuns } from './why-nothing-runs.ts';

/** The estimate, the one button, and the less usual ways to run. */
export function RunButton({ answers, ...props }: ViewProps & { answers: boolean }): JSX.Element | null {
  const { session, overview } = props;
  const { estimate, unfinished, busy, unasked } = overview;
  const request = session.request.value;
  const isPlain = !Object.values(request).some(Boolean);
  const isBig = estimate.calls >= CALLS_OF_A_BIG_RUN;
  // The button for pasting is then the blue one.
  const isPasting = !answers && isPlain && !estimate.twins && isPastingNext(overview);
  if (busy) return session.lateReplies.value ? null : <LookAgain {...props} />;
  // Answers that are due need no judge, so the question about the judge can wait for them.
  if (unasked === 'answer' || (unasked && !hasWork(estimate))) return <UnaskedQuestion {...props} />;

  return (
    <>
      <details open={!isPlain || undefined}>
        <summary>Advanced</summary>
        <RequestOptions
          request={request}
          answers={answers}
          onChange={(changes) => session.choose({ ...request, ...changes })}
        />
        {!isBig && <BatchOffer {...props} />}
      </details>
      {isBig && <BatchOffer {...props} />}
      {!isPasting && (
        <div class="launch">
          {unfinished && isPlain ? (
            <Continue {...props} {...unfinished} />
          ) : hasWork(estimate) || estimate.twins ? (
            <Start {...props} isPlain={isPlain} />
          ) : (
            <NothingToRun {...props} />
          )}
        </div>
      )}
    </>
  );
}

function LookAgain({ session }: ViewProps): JSX.Element {
  return (
    <div class="launch">
      <Button kind="primary" onClick={() => void session.refresh()}>
        See if it has ended
      </Button>
    </div>
  );
}

function Continue({
  session,
  overview,
  run,
  estimate,
}: ViewProps & NonNullable<ViewProps['overview']['unfinished']>): JSX.Element {
  const disabled = overview.missingKeys.length > 0;
  return (
    <>
      <p>
        The last run did not finish.{' '}
        {estimate.rows > 0 ? `It still needs ${describeEstimate(estimate)}` : 'Its results are saved.'}
      </p>
      <Button kind="primary" disabled={disabled} onClick={() => session.running.continue(run)}>
        Continue
      </Button>
      <Button kind="link" disabled={disabled} onClick={() => session.running.start()}>
        Start a new run instead
      </Button>
    </>
  );
}

function Start({ session, overview, isPlain }: ViewProps & { isPlain: boolean }): JSX.Element {
  const { estimate, missingKeys, tally } = overview;
  const errors = retryableRows(tally);
  const disabled = missingKeys.length > 0;
  return (
    <>
      <p>
        {describeEstimate(estimate)} {retryCaution(overview)}
      </p>
      <Button kind="primary" disabled={disabled} onClick={() => session.running.start()}>
        Run
      </Button>
      {errors > 0 && errors < estimate.rows && isPlain && (
        <Button kind="link" disabled={disabled} onClick={() => session.running.start({ failedRows: true })}>
          Retry only the {count(errors, 'failed row')}
        </Button>
      )}
    </>
  );
}

function NothingToRun({ session, overview }: ViewProps): JSX.Element {
  const { reason, button, view } = whyNothingRuns(session.request.value, overview.tally.cases);
  return (
    <>
      <p>{reason}</p>
      <Button kind="primary" onClick={() => (view ? session.go(view) : void session.refresh())}>
        {button}
      </Button>
    </>
  );
}
