import { count, spaced } from '../../src/base/words.ts';
import { describeModel } from '../../src/models/providers.ts';
import { hasWork } from '../../src/run/estimates/estimate.ts';
import { describeEstimate } from '../../src/run/estimates/sentences.ts';
import type { ViewProps } from '../common/controls.tsx';
import { wouldStrayIntoPractice } from '../run/practice.ts';
import { retryCaution } from '../run/retry-caution.ts';
import { isRetryingSpent, retryOf } from '../run/retrying.ts';
import { type NextAction, opening } from './action.ts';

/** Run, Continue or Retry, with the cost. Null when there is nothing that a run can or should do. */
export function runAction({ session, overview }: ViewProps): NextAction | null {
  const { estimate, unfinished, firstRun, missingKeys, unasked } = overview;
  const running = (name: string, hint: string, press: () => void): NextAction => ({
    name,
    hint,
    press,
    startsRun: true,
  });
  if (unasked === 'answer') return opening(session, 'answers', 'Say which answers to judge');
  if (firstRun) {
    // Saying where the answers come from gives the tab the models of the saved key.
    const run = async (): Promise<unknown> =>
      (await session.save({ answerSource: 'pasted' })) && session.running.start();
    const hint = `${describeEstimate(firstRun.estimate)} Judged by ${describeModel(firstRun.judgeModel)}.`;
    return running('Run', hint, () => void run());
  }
  if (missingKeys.length > 0 || wouldStrayIntoPractice(overview)) return null;
  const isPlain = !Object.values(session.request.value).some(Boolean);
  if (unfinished && isPlain) {
    const rest = unfinished.estimate.rows > 0 ? `Left: ${describeEstimate(unfinished.estimate)}` : '';
    return running('Continue', spaced(['The last run did not finish.', rest]), () =>
      session.running.continue(unfinished.run),
    );
  }
  if (!hasWork(estimate)) return null;
  const run = {
    ...running('Run', describeEstimate(estimate), () => session.running.start()),
    caution: retryCaution(overview),
  };
  if (!isPlain || !retryOf(overview, {})) return run;
  if (isRetryingSpent(session.running.lastRetry, overview)) return null;
  return { ...run, name: `Retry ${count(estimate.rows, 'failed row')}` };
}
