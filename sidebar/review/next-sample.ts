import type { ReviewOverview } from '../../src/app/api.ts';
import { count } from '../../src/base/words.ts';
import type { Decision } from '../../src/metrics/decision.ts';
import { LABELS_BETWEEN_LOOKS } from '../../src/metrics/sample-plan.ts';
import type { Queue } from '../../src/review/queues.ts';
import { foreseeTooClose } from './foresee.ts';

interface SampleToRead {
  queue: Queue;
  name: string;
  /** As short as Home needs. */
  hint?: string;
  /** With its reason, for where there is room. */
  warning?: string;
}

export function newSample({ sample }: ReviewOverview): Queue {
  return { name: 'sample', sample: (sample?.number ?? 0) + 1 };
}

/** The sample that is under way, or else a new one, with the name of its button. Null when nothing is left to draw. */
export function sampleToRead(review: ReviewOverview, decision: Decision): SampleToRead | null {
  const { sample, nextSampleSize } = review;
  if (sample?.left)
    return {
      queue: { name: 'sample', sample: sample.number },
      name: `Review: ${sample.left} of ${count(sample.size, 'answer')} left`,
    };
  if (nextSampleSize === 0) return null;
  const answers = count(nextSampleSize, sample ? 'fresh answer' : 'answer');
  // With a goal, a review stops at the first look that settles it.
  const mayStop = decision.goal !== null && nextSampleSize > LABELS_BETWEEN_LOOKS;
  const warning = foreseeTooClose(decision, nextSampleSize);
  const hint = warning ? 'May end too close to call.' : 'Stops once the result is clear.';
  return {
    queue: newSample(review),
    name: `Review ${mayStop ? `${LABELS_BETWEEN_LOOKS} to ` : ''}${answers}`,
    hint: mayStop ? hint : undefined,
    warning,
  };
}
