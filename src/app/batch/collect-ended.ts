import { sumOf } from '../../base/collections.ts';
import { STEP_KINDS } from '../../cases/status-words.ts';
import { BatchProblem } from '../../models/batch-client.ts';
import type { BatchResult, RemoteBatch } from '../../models/batch-contract.ts';
import { type BatchPart, senderOf } from '../../records/batches.ts';
import { readTimestamp } from '../../records/format.ts';
import { addSpend, NO_SPEND } from '../../records/runs.ts';
import { batchPrices } from '../../run/batch/offer.ts';
import { settlePart } from '../../run/batch/results.ts';
import { SILENCE_MS } from '../../run/lease.ts';
import type { BatchRun } from './batch-run.ts';

export const CANCELLED = 'The batch run was cancelled.';

/** How far the provider's clock and Google's are allowed to differ. */
const CLOCK_SLACK_MS = 5 * 60_000;
const RESULTS_MAY_BE_LATE_MS = 10 * 60_000;
const RESULTS_ARE_KEPT_MS = 29 * 24 * 60 * 60_000;

export interface Collected {
  /** Whether any part has come back, or has turned out never to have arrived. */
  hasMoved: boolean;
  steps: number;
  outdated: number;
  requestsDone: number;
  /** Why some part could not be collected. It does not hold up the others. */
  problem: BatchProblem | null;
}

/** Asks after every part that is out, and saves those that have ended for as long as there is time. */
export function collectEnded(batch: BatchRun): Collected {
  const collected: Collected = { hasMoved: false, steps: 0, outdated: 0, requestsDone: 0, problem: null };
  const save = (part: BatchPart, remote: RemoteBatch, results: Map<string, BatchResult>): void => {
    const { steps, outdated } = savePart(batch, part, remote, results);
    collected.hasMoved = true;
    collected.steps += steps;
    collected.outdated += outdated;
  };
  const tryPart = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof BatchProblem)) throw error;
      collected.problem ??= error;
    }
  };

  for (const part of batch.parts.filter(({ state }) => state === 'sending')) {
    tryPart(() => {
      const found = findUnconfirmed(batch, part);
      if (found === 'waiting') return;
      if (found?.results) save(part, found.remote, found.results);
      else
        batch.settle(
          part,
          found ? { state: 'sent', providerId: found.remote.id } : { state: 'notSent', standIns: null },
        );
      collected.hasMoved = true;
    });
    if (collected.hasMoved || !batch.hasTime) return collected;
  }

  for (const kind of STEP_KINDS) {
    const sent = batch.parts.filter((part) => part.kind === kind && part.state === 'sent');
    if (sent.length === 0) continue;
    const client = batch.client(kind);
    const remotes = client.look(sent.map(({ providerId }) => providerId));
    collected.requestsDone += sumOf(remotes, (remote) => remote?.requestsDone ?? 0);
    for (const [index, remote] of remotes.entries()) {
      if ((collected.hasMoved || collected.problem) && !batch.hasTime) return collected;
      const part = sent[index] as BatchPart;
      tryPart(() => {
        if (!remote) throw notOfThisAccount(client.who);
        if (remote.hasEnded) save(part, remote, resultsOf(batch, part, remote));
        else if (batch.run.stopReason === CANCELLED && !remote.isCancelling) client.cancel(remote.id);
      });
    }
  }
  return collected;
}

function notOfThisAccount(who: string): BatchProblem {
  return new BatchProblem(
    `${who} does not know this batch. It can be collected only once, and only with a key of the account and project that sent it.`,
    false,
  );
}

/** Results are paid for, so a gap in them is final only once they are no longer kept, or the user has cancelled and they are not just late. */
function resultsOf(batch: BatchRun, { kind }: BatchPart, remote: RemoteBatch): Map<string, BatchResult> {
  const client = batch.client(kind);
  const { byRequest, areWhole } = client.results(remote);
  if (areWhole || Date.now() > remote.createdAt + RESULTS_ARE_KEPT_MS) return byRequest;
  const isCancelled = batch.run.stopReason === CANCELLED;
  if (isCancelled && Date.now() > (remote.endedAt ?? 0) + RESULTS_MAY_BE_LATE_MS) return byRequest;
  const advice = isCancelled
    ? 'Collect again in ten minutes.'
    : 'Collect again later, unless a copy of this file has collected them. If this goes on, cancel the run to keep those that do arrive.';
  throw new BatchProblem(`${client.who} did not hand over all the results of a batch. ${advice}`, true);
}

/**
 * Looks for a part whose sending was never confirmed. Null when it cannot have arrived.
 * Anthropic keeps no name with a batch, so one of the right time and size is known for ours only by its results.
 */
function findUnconfirmed(
  batch: BatchRun,
  part: BatchPart,
): { remote: RemoteBatch; results?: Map<string, BatchResult> } | 'waiting' | null {
  const client = batch.client(part.kind);
  const sentAt = readTimestamp(part.when) || 0;
  const isSenderGone = Date.now() > sentAt + SILENCE_MS;
  const known = new Set(batch.opened.store.batches.all().map(({ providerId }) => providerId));
  const recent = client.madeSince(sentAt - CLOCK_SLACK_MS).filter(({ id }) => !known.has(id));
  const named = recent.find(({ name }) => name === part.name);
  if (named) return { remote: named };
  const likely = recent.filter(
    ({ name, requests, createdAt }) =>
      name === null && requests === part.requests.length && createdAt < sentAt + SILENCE_MS + CLOCK_SLACK_MS,
  );
  for (const remote of likely.filter(({ hasEnded }) => hasEnded)) {
    const results = resultsOf(batch, part, remote);
    if (part.requests.some((id) => results.has(id))) return { remote, results };
  }
  if (!isSenderGone || likely.some(({ hasEnded }) => !hasEnded)) return 'waiting';
  // Another account's list would lack it whether it arrived or not.
  if (part.sender !== senderOf(part.name, client.connection)) throw notOfThisAccount(client.who);
  return null;
}

function savePart(
  batch: BatchRun,
  part: BatchPart,
  remote: RemoteBatch,
  results: ReadonlyMap<string, BatchResult>,
): { steps: number; outdated: number } {
  const nothing = { steps: 0, outdated: 0 };
  if (remote.foundQueueFull) {
    batch.settle(part, { state: 'queueFull', providerId: remote.id, standIns: null });
    return nothing;
  }
  batch.requireRowsOf([part]);
  const { connection, model } = batch.client(part.kind);
  const { awaited } = batch;
  const { steps, spend, refused, halt, outdated } = settlePart(part, (id) => results.get(id) ?? remote.rest, awaited, {
    run: batch.run,
    prices: batchPrices(batch.run, batch.opened.settings.prices),
    addressee: { connection, model, without: part.without },
    now: Date.now,
  });
  const isSaved = batch.change(({ store, run, parts }) => {
    const others = parts.filter(({ name }) => name !== part.name);
    // In this order, and with the total worked out afresh, a save that is cut short can be repeated.
    store.runs.update(run, {
      ...others.reduce(addSpend, addSpend(NO_SPEND, spend)),
      delivered: false,
      stopReason: run.stopReason || (halt ?? ''),
    });
    store.log.append(steps);
    for (const stored of parts.filter(({ name }) => name === part.name))
      store.batches.update(stored, { ...spend, refused, state: 'collected', providerId: remote.id, standIns: null });
  });
  return isSaved ? { steps: steps.length, outdated } : nothing;
}
