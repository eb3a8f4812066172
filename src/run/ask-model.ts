import { sumOf } from '../base/collections.ts';
import type { Connection, Extra, HttpReply, ModelOutcome, Prompt, Send } from '../models/contract.ts';
import { generation } from '../models/exchange.ts';
import { classifyThrow } from '../models/lost-calls.ts';
import { costOf } from '../models/prices.ts';
import type { Spend } from '../records/runs.ts';
import { addSpend, NO_SPEND } from '../records/runs.ts';
import type { Policy } from '../records/settings.ts';
import type { Price } from '../records/special-settings.ts';
import { describeCapStop, mostCostOfPrompt, withinRoom } from './estimates/most-cost.ts';
import type { Mask } from './masking.ts';
import { maskPrompt, unmask } from './masking.ts';

export interface Asking<T> {
  prompt: Prompt;
  /** Null for a reply that cannot be read. */
  read(text: string): T | null;
}

type Asked<T> = { value: T } | { problem: string };

/** What the replies were read as, and why each of the others is missing. */
export interface Written<T> {
  values: T[];
  problems: string[];
  spend: Spend;
}

interface Asker {
  connection: Connection;
  model: string;
  price: Price | null;
  policy: Policy;
  mask: Mask;
  send: Send;
  now(): number;
}

/** Leaves time to save within Google's six minutes an execution. */
const SECONDS_FOR_CALLS = 300;
const SHORTEST_USEFUL_SECONDS = 20;

/** A few calls that the user waits for, in one execution. Unlike a run's, they are retried only where no wait is needed. */
export function askModel<T>(askings: readonly Asking<T>[], asker: Asker): Written<T> {
  const { connection, model, price, policy, mask, send, now } = asker;
  const deadline = now() + SECONDS_FOR_CALLS * 1000;
  const without = new Set<Extra>();
  const tasks = askings.map((asking) => ({
    ...asking,
    ...maskPrompt(asking.prompt, mask),
    most: mostCostOfPrompt(asking.prompt, price),
    attempts: 0,
    isDue: true,
    result: { problem: 'Time ran out.' } as Asked<T>,
  }));
  let spend = NO_SPEND;
  // Calls that got no reply may have been billed.
  let unanswered = 0;
  for (let waiting = tasks; waiting.length > 0; waiting = tasks.filter(({ isDue }) => isDue)) {
    const cap = policy.spendingCap;
    const due =
      cap === null ? waiting : withinRoom(waiting, cap - (spend.cost ?? cap) - unanswered, ({ most }) => most);
    if (due.length === 0) {
      for (const task of waiting) task.result = { problem: describeCapStop(cap ?? 0, task.most) };
      break;
    }
    const [startedAt, refusedBefore] = [now(), [...without]];
    const secondsLeft = Math.floor((deadline - startedAt) / 1000);
    if (secondsLeft < SHORTEST_USEFUL_SECONDS) break;
    const timeoutSeconds = Math.min(Math.ceil(policy.timeoutSeconds), secondsLeft);
    const exchanges = due.map(({ sent }) => generation({ connection, model, prompt: sent, without: refusedBefore }));
    let outcomes: ModelOutcome[];
    try {
      const replies = send(
        exchanges.map(({ request }) => request),
        timeoutSeconds,
      );
      outcomes = exchanges.map(({ read }, index) => read(replies[index] as HttpReply));
    } catch (thrown) {
      unanswered += sumOf(due, ({ most }) => most);
      outcomes = due.map(() => classifyThrow(thrown, connection, (now() - startedAt) / 1000, timeoutSeconds));
    }
    for (const [index, task] of due.entries()) {
      const outcome = unmask(outcomes[index] as ModelOutcome, task.standIns);
      spend = addSpend(spend, spendOn(outcome, price));
      if (outcome.type === 'unsupported' && !refusedBefore.includes(outcome.extra)) {
        without.add(outcome.extra);
        continue;
      }
      task.result = resultOf(outcome, task);
      const mayPass = outcome.type === 'text' || (outcome.type === 'failed' && outcome.retry && !outcome.waitSeconds);
      task.isDue = 'problem' in task.result && mayPass && ++task.attempts <= policy.retries;
    }
  }
  return {
    values: tasks.flatMap(({ result }) => ('value' in result ? [result.value] : [])),
    problems: tasks.flatMap(({ result }) => ('problem' in result ? [result.problem] : [])),
    spend,
  };
}

export function spendOn(outcome: ModelOutcome, price: Price | null): Spend {
  const usage = 'usage' in outcome ? outcome.usage : undefined;
  const cost = usage === undefined ? 0 : usage && costOf(usage, price);
  return { calls: 1, tokensIn: usage?.input ?? 0, tokensOut: usage?.output ?? 0, cost };
}

function resultOf<T>(outcome: ModelOutcome, { read }: Asking<T>): Asked<T> {
  if (outcome.type === 'rateLimited')
    return { problem: 'The provider is taking no more calls just now. Try again in a minute.' };
  if (outcome.type === 'unsupported') return { problem: 'The model does not accept this kind of request.' };
  if (outcome.type !== 'text') return { problem: outcome.message };
  const value = read(outcome.text);
  return value === null ? { problem: 'The model’s reply was not in the form that was asked for.' } : { value };
}
