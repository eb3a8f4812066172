import type { JSX } from 'preact';
import { batchEstimate, batchObstacle } from '../../src/run/batch/offer.ts';
import { describeCost } from '../../src/run/estimates/sentences.ts';
import { Button, type ViewProps } from '../common/controls.tsx';

/** From here on, a live run keeps the sidebar open for some minutes. */
export const CALLS_OF_A_BIG_RUN = 2000;

export function BatchOffer({ session, overview: { setups, estimate, missingKeys } }: ViewProps): JSX.Element | null {
  if (batchObstacle(setups, estimate)) return null;
  const { cost } = batchEstimate(estimate);
  return (
    <>
      <div class="stack">
        <Button
          disabled={missingKeys.length > 0 || session.waiting.value !== null}
          onClick={() => session.batching.send(session.request.value)}
        >
          Send as a batch
        </Button>
      </div>
      <p class="hint">
        Half price{cost === null ? '' : `, ${describeCost(cost)}`}. You can close the spreadsheet and collect later.
        Answers and verdicts each take up to a day.
      </p>
    </>
  );
}
