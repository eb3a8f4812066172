import { clip, duration } from '../../base/words.ts';
import type { Failure } from '../../cases/status-words.ts';
import { reportsCalls } from '../../checks/tool-calls.ts';
import type { ModelOutcome } from '../../models/contract.ts';
import type { Run } from '../../records/runs.ts';
import { isAssistant } from '../../records/setup.ts';
import { rowsIn } from '../conversation-work.ts';
import type { Ending } from '../steps/row-step.ts';
import { nextStepOf } from '../steps/table.ts';
import type { WorkItem } from '../work.ts';

/** A step either ends, or is to be sent again after a wait. */
export type Settlement = { ending: Ending } | { waitSeconds: number };

type Reply = Extract<ModelOutcome, { type: 'text' | 'failed' }>;

/** A step that rate limits have held up for this long ends rate-limited. */
export const LONGEST_WAIT_SECONDS = 300;
const LONGEST_BACK_OFF_SECONDS = 30;
/** Enough of a bad reply to see what went wrong with it. */
const KEPT_OF_A_BAD_REPLY = 4000;
const NOT_ASKED_AGAIN = 'It may have acted on the question, so it was not asked again. Check that before you retry.';

const hasTools = (item: WorkItem, run: Run): boolean =>
  reportsCalls(run) || rowsIn(item).some(({ expectedTools }) => expectedTools);

/**
 * Whether asking again could have the user's assistant do something twice. Any assistant may have tools that Catchrate
 * is not told of. One that is known to have them is not even trusted when it says that it is unavailable.
 */
function mayHaveActed(item: WorkItem, reply: Reply, run: Run): boolean {
  if (item.next !== 'answer' || !isAssistant(run)) return false;
  const arrival = reply.type === 'failed' && reply.arrival;
  return arrival === 'unlikely' ? hasTools(item, run) : arrival !== 'never';
}

/**
 * Whether a turn is tried again in a fresh session. A model has no session, and an assistant with tools would act twice on
 * the earlier turns, so it is sent only the question that never reached it.
 */
export function retriesFromStart(item: WorkItem, run: Run): boolean {
  return isAssistant(run) && !hasTools(item, run);
}

/** Decides what one attempt comes to. `item` already counts the attempt. */
export function settleAttempt(item: WorkItem, reply: Reply, run: Run): Settlement {
  const fail = (status: Failure, result: string, retry: boolean, waitSeconds: number): Settlement => {
    const isHeldBack = retry && mayHaveActed(item, reply, run);
    if (retry && !isHeldBack && item.effort.attempts <= run.retries) return { waitSeconds };
    const text = clip(reply.text ?? '', KEPT_OF_A_BAD_REPLY);
    return { ending: { status, text, result: isHeldBack ? `${result} ${NOT_ASKED_AGAIN}` : result } };
  };

  if (reply.type === 'failed') {
    const backOff =
      reply.failure === 'providerError' ? Math.min(LONGEST_BACK_OFF_SECONDS, 2 ** (item.effort.attempts - 1)) : 0;
    return fail(
      reply.failure,
      reply.message,
      reply.retry,
      Math.min(LONGEST_WAIT_SECONDS, reply.waitSeconds ?? backOff),
    );
  }
  const read = nextStepOf(item).read(reply, item, run);
  return 'cause' in read ? fail('unreadable', read.cause, true, 0) : { ending: read };
}

/** Waiting is not a failed attempt, but it has an end. With no hint from the provider, each wait doubles the total. */
export function settleRateLimit(waitedSeconds: number, hintSeconds: number | null): Settlement {
  const waitSeconds = Math.max(0.25, hintSeconds ?? Math.min(60, Math.max(2, waitedSeconds)));
  if (waitedSeconds + waitSeconds <= LONGEST_WAIT_SECONDS) return { waitSeconds };
  const result = `The provider was taking no more calls, and would have kept this row waiting over ${duration(LONGEST_WAIT_SECONDS)}. Retry it later.`;
  return { ending: { status: 'rateLimited', text: '', result } };
}
