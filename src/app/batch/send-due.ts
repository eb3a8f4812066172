import { sumOf } from '../../base/collections.ts';
import { randomName } from '../../base/random.ts';
import type { StepKind } from '../../cases/status-words.ts';
import { BatchProblem } from '../../models/batch-client.ts';
import type { BatchRequest } from '../../models/batch-contract.ts';
import { type BatchPart, isOut, senderOf } from '../../records/batches.ts';
import { timestamp } from '../../records/format.ts';
import { NO_SPEND } from '../../records/runs.ts';
import { roomUnderCap } from '../../run/batch/cap.ts';
import { batchPrices } from '../../run/batch/offer.ts';
import { queuedWith, roomInQueue } from '../../run/batch/queue.ts';
import { fillPart, notYetSent, standInsOf } from '../../run/batch/requests.ts';
import { describeCapStop, mostCostOf, withinRoom } from '../../run/estimates/most-cost.ts';
import type { WorkItem } from '../../run/work.ts';
import { stepsWithoutCalls } from '../../run/worker/worker.ts';
import type { BatchRun } from './batch-run.ts';

const QUEUE_IS_FULL =
  'The provider has no room in this account’s batch queue. Wait for its other batches to end, or run the rest the usual way.';

/** Saves the steps that need no model, and says whether there were any. */
export function settleWithoutCalls(batch: BatchRun): boolean {
  const steps = stepsWithoutCalls(batch.outstanding.work, batch.run, Date.now, batch.brief);
  if (steps.length === 0) return false;
  batch.change(({ store, run }) => {
    store.runs.update(run, { delivered: false });
    store.log.append(steps);
  });
  return true;
}

/** Sends what is due for as long as there is time, and says whether any is left that could go at once. */
export function sendDue(batch: BatchRun): boolean {
  const due = notYetSent(batch.outstanding.work, batch.parts, batch.run);
  let hasSent = false;
  // Under a cap, the answers that are in get their verdicts before more are bought.
  const kinds: StepKind[] = batch.run.spendingCap === null ? ['answer', 'judge'] : ['judge', 'answer'];
  for (const kind of kinds) {
    let items = due.filter(({ next }) => next === kind);
    while (items.length > 0 && !batch.run.stopReason) {
      if (batch.isOvertaken || (hasSent && !batch.hasTime)) return true;
      const sent = sendNext(batch, kind, items);
      if (sent === 0) break;
      [items, hasSent] = [items.slice(sent), true];
    }
  }
  return batch.isOvertaken;
}

/** Returns how many of `items` went. */
function sendNext(batch: BatchRun, kind: StepKind, items: readonly WorkItem[]): number {
  const queued = queuedWith(kind, batch.run, batch.parts);
  const room = roomInQueue(kind, queued);
  if (room === null) batch.halt(QUEUE_IS_FULL);
  if (!room) return 0;
  const { spendingCap } = batch.run;
  const prices = batchPrices(batch.run, batch.opened.settings.prices);
  const mostOf = (item: WorkItem): number => mostCostOf(item, batch.run, prices);
  const next = items.slice(0, room).map(batch.brief);
  const affordable = spendingCap === null ? next : withinRoom(next, roomUnderCap(batch.run, batch.parts), mostOf);
  if (affordable.length === 0) {
    if (!batch.parts.some(isOut)) batch.halt(describeCapStop(spendingCap ?? 0, sumOf(next.slice(0, 1), mostOf)));
    return 0;
  }
  const { connection, model } = batch.client(kind);
  const without = [...new Set(queued.flatMap((earlier) => (earlier.kind === kind ? earlier.refused : [])))];
  const name = randomName(16);
  const requests = fillPart(affordable, batch.run, { connection, model, without }, room, batch.mask);
  const part: BatchPart = {
    ...NO_SPEND,
    evalKey: batch.run.evalKey,
    run: batch.run.run,
    name,
    sender: senderOf(name, connection),
    providerId: '',
    kind,
    state: 'sending',
    when: timestamp(Date.now()),
    requests: requests.map(({ id }) => id),
    without,
    refused: [],
    wentAlone: !queued.some(isOut),
    standIns: standInsOf(requests),
    mostCost: spendingCap === null ? null : sumOf(affordable.slice(0, requests.length), mostOf),
    isDeleted: false,
  };
  // On record first: if this execution dies, the next one looks for the batch at the provider instead of buying it again.
  if (!batch.change(({ store }) => store.batches.append([{ ...part }]))) return 0;
  submit(batch, part, requests);
  return requests.length;
}

function submit(batch: BatchRun, part: BatchPart, requests: readonly BatchRequest[]): void {
  try {
    batch.settle(part, { state: 'sent', providerId: batch.client(part.kind).submit(requests, part.name) });
  } catch (error) {
    if (!(error instanceof BatchProblem)) throw error;
    if (error.isInDoubt)
      throw new BatchProblem(
        `${error.message} The batch may have arrived all the same, so Catchrate looks for it, and sends it again only if it is not there after 7 minutes.`,
        true,
      );
    batch.settle(part, { state: 'notSent', standIns: null });
    if (error.mayPass) throw error;
    batch.halt(error.message);
  }
}
