import { listOf } from '../base/words.ts';
import { readTimestamp, timestamp } from '../records/format.ts';
import type { Drawn, Giveaway, Review } from '../records/reviews.ts';
import { GIVEAWAYS } from '../records/reviews.ts';
import type { Reviewer } from '../review/given-labels.ts';
import { reviewerName } from '../review/given-labels.ts';
import type { Queue } from '../review/queues.ts';
import { describeQueue, isBlind } from '../review/queues.ts';
import { Giveaways } from '../sheets/giveaways.ts';
import type { OpenEval } from './open-eval.ts';

// Who is reviewing, and hiding the judge's verdicts in the sheet while any of them is doing so blind.

/** A sidebar that is closed cannot say so. After this long, its sitting no longer keeps the verdicts from others. */
const LONGEST_SITTING_MS = 3 * 3_600_000;

export function readReviews({ store, binding }: OpenEval): Review[] {
  return store.reviews.all().filter(({ evalKey }) => evalKey === binding.evalKey);
}

export function openSittings(reviews: readonly Review[]): Review[] {
  return reviews.filter(({ isOpen, started }) => isOpen && Date.now() - readTimestamp(started) < LONGEST_SITTING_MS);
}

function giveaways({ tab, store, binding }: OpenEval): Giveaways {
  return new Giveaways(tab, store.tabs.find('Summary', binding.evalKey));
}

function hiddenByCatchrate(reviews: readonly Review[]): Giveaway[] {
  return GIVEAWAYS.filter((role) => reviews.some(({ isOpen, hid }) => isOpen && hid?.includes(role)));
}

export function areVerdictsHidden(opened: OpenEval): boolean {
  const ours = hiddenByCatchrate(readReviews(opened));
  return ours.length > 0 && giveaways(opened).hiddenAmong(ours).length > 0;
}

/** Takes the place of any earlier sitting of hers. Needs the lock. Returns what she should be told. */
export function beginSitting(opened: OpenEval, reviewer: Reviewer, queue: Queue, drawn: Drawn | null): string[] {
  const { store, binding } = opened;
  const earlier = readReviews(opened);
  if (!isBlind(queue)) endSitting(opened, reviewer.id);
  const [ours, hidden] = [hiddenByCatchrate(earlier), giveaways(opened).hiddenAmong(GIVEAWAYS)];
  const hid = isBlind(queue) ? GIVEAWAYS.filter((role) => ours.includes(role) || !hidden.includes(role)) : null;
  // On record before they are hidden, so that nothing can leave them hidden with no way back.
  store.reviews.append([
    {
      evalKey: binding.evalKey,
      started: timestamp(Date.now()),
      reviewer: reviewerName(reviewer),
      reviewerId: reviewer.id,
      queue: describeQueue(queue),
      isOpen: true,
      hid,
      drawn,
    },
  ]);
  for (const sitting of earlier.filter(({ isOpen, reviewerId }) => isOpen && reviewerId === reviewer.id))
    store.reviews.update(sitting, { isOpen: false });
  const toHide = (hid ?? []).filter((role) => !hidden.includes(role));
  return giveaways(opened).setHidden(toHide, true)
    ? []
    : [
        'The Verdict and Why columns could not be hidden, because they are protected. Try not to look at them while you review.',
      ];
}

/** Ends her sitting, or with null everyone's. The last blind reviewer to leave shows the verdicts again. Needs the lock. */
export function endSitting(opened: OpenEval, reviewerId: string | null): string[] {
  const reviews = readReviews(opened);
  const staying = openSittings(reviews).filter((sitting) => reviewerId !== null && sitting.reviewerId !== reviewerId);
  const stillBlind = staying.filter(({ hid }) => hid !== null).map(({ reviewer }) => reviewer);
  if (stillBlind.length === 0) giveaways(opened).setHidden(hiddenByCatchrate(reviews), false);
  for (const sitting of reviews.filter((other) => other.isOpen && !staying.includes(other)))
    opened.store.reviews.update(sitting, { isOpen: false });
  return stillBlind.length > 0
    ? [`${listOf(stillBlind)} ${stillBlind.length === 1 ? 'is' : 'are'} still reviewing.`]
    : [];
}

/** Shows the verdicts again after a review that was never finished. Needs the lock. */
export function endLapsedSittings(opened: OpenEval): void {
  const reviews = readReviews(opened);
  if (reviews.some(({ isOpen }) => isOpen) && openSittings(reviews).length === 0) endSitting(opened, null);
}
