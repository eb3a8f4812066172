import { MAX_CELL_TEXT } from '../base/grid.ts';
import { clip, duration, isBlank, number, oneLine } from '../base/words.ts';
import type { Failure, StepStatus } from '../cases/status-words.ts';
import type { Place } from '../judge/pairwise.ts';
import { readPickReply } from '../judge/pairwise.ts';
import { type Judgment, readJudgeReply } from '../judge/reply.ts';
import { criteriaFor } from '../judge/rubric.ts';
import { verdictOf, whyText } from '../judge/verdict.ts';
import type { ModelOutcome } from '../models/contract.ts';
import type { Run } from '../records/runs.ts';
import type { WorkItem } from './work.ts';

/** How a step ended: what goes in the Log's Status, Text and Result. */
export interface Ending {
  status: StepStatus;
  text: string;
  result: string;
}

/** A step either ends, or is to be sent again after a wait. */
export type Settlement = { ending: Ending } | { waitSeconds: number };

type Reply = Extract<ModelOutcome, { type: 'text' | 'failed' }>;

/** A step that rate limits have held up for this long ends rate-limited. */
export const LONGEST_WAIT_SECONDS = 300;
const LONGEST_BACK_OFF_SECONDS = 30;
/** Enough of a bad reply to see what went wrong with it. */
const KEPT_OF_A_BAD_REPLY = 4000;

export function judged(criteria: readonly string[], judgments: readonly Judgment[]): Ending {
  return { status: 'done', text: whyText(criteria, judgments), result: verdictOf(judgments) };
}

export function picked({ place, explanation }: { place: Place; explanation: string }): Ending {
  return { status: 'done', text: clip(oneLine(explanation), KEPT_OF_A_BAD_REPLY), result: place };
}

export function answered(text: string): Ending {
  if (text.length <= MAX_CELL_TEXT) return { status: 'done', text, result: '' };
  const result = `The answer has ${number(text.length)} characters and a cell holds 50,000, so it was not judged. Its beginning is in the Log tab.`;
  return { status: 'cutOff', text: clip(text, MAX_CELL_TEXT), result };
}

/** Decides what one attempt comes to. `item` already counts the attempt. */
export function settleAttempt(item: WorkItem, reply: Reply, run: Run): Settlement {
  const fail = (status: Failure, result: string, retry: boolean, waitSeconds: number): Settlement =>
    retry && item.effort.attempts <= run.retries
      ? { waitSeconds }
      : { ending: { status, result, text: clip(reply.text ?? '', KEPT_OF_A_BAD_REPLY) } };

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
  if (item.next === 'answer') {
    // Some servers leave the model's thinking at the start of its answer.
    const text = reply.text.replace(/^\s*<think>[\s\S]*?<\/think>/, '').trim();
    return isBlank(text) ? fail('unreadable', 'The model sent an empty answer.', true, 0) : { ending: answered(text) };
  }
  if (item.rival !== undefined) {
    const pick = readPickReply(reply.text, `${item.answer}\n${item.rival}`);
    return pick.readable ? { ending: picked(pick) } : fail('unreadable', pick.cause, true, 0);
  }

  const criteria = criteriaFor(item, run.sharedRubric);
  const reading = readJudgeReply(reply.text, criteria.length, item.answer);
  return reading.readable
    ? { ending: judged(criteria, reading.judgments) }
    : fail('unreadable', reading.cause, true, 0);
}

/** Waiting is not a failed attempt, but it has an end. With no hint from the provider, each wait doubles the total. */
export function settleRateLimit(waitedSeconds: number, hintSeconds: number | null): Settlement {
  const waitSeconds = Math.max(0.25, hintSeconds ?? Math.min(60, Math.max(2, waitedSeconds)));
  if (waitedSeconds + waitSeconds <= LONGEST_WAIT_SECONDS) return { waitSeconds };
  const result = `The provider was taking no more calls, and would have kept this row waiting over ${duration(LONGEST_WAIT_SECONDS)}. Retry it later.`;
  return { ending: { status: 'rateLimited', text: '', result } };
}
