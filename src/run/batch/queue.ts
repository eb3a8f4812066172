// OpenAI limits how much may be waiting for a model. Once that is met, batches go one at a time, at a size found by trying.
import type { StepKind } from '../../cases/status-words.ts';
import { type BatchPart, isOut } from '../../records/batches.ts';
import type { Run } from '../../records/runs.ts';
import { modelOf } from '../../records/setup.ts';

/** Their ids must fit one cell. */
const MOST_REQUESTS = 1000;
/** A queue that has no room for this few has no room at all. */
const FEWEST_REQUESTS = 10;
/** The queue may have been full of somebody else's work, so after this many have got in, twice the size is tried. */
const ACCEPTED_BEFORE_GROWING = 3;

/** The parts that wait in the same queue as those of `kind`. */
export function queuedWith(kind: StepKind, run: Run, parts: readonly BatchPart[]): BatchPart[] {
  const queueOf = (step: StepKind): string => `${modelOf(step, run)} ${run[`${step}Address`]}`;
  return parts.filter((part) => queueOf(part.kind) === queueOf(kind));
}

/** How many requests the next batch of a step may hold: 0 to wait, and null if none will ever fit. */
export function roomInQueue(kind: StepKind, queued: readonly BatchPart[]): number | null {
  if (queued.some(({ state }) => state === 'queueFull') && queued.some(isOut)) return 0;
  let [room, accepted] = [MOST_REQUESTS, 0];
  for (const { state, wentAlone, requests } of queued.filter((part) => part.kind === kind)) {
    if (state === 'queueFull' && wentAlone) {
      if (requests.length <= FEWEST_REQUESTS) return null;
      [room, accepted] = [Math.ceil(requests.length / 2), 0];
    } else if (state === 'collected' && ++accepted % ACCEPTED_BEFORE_GROWING === 0)
      room = Math.min(MOST_REQUESTS, room * 2);
  }
  return room;
}
