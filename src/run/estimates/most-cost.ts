import { type Prompt, textOf } from '../../models/contract.ts';
import { costOf, priceOf } from '../../models/prices.ts';
import type { Settings } from '../../records/setting-table.ts';
import type { Setups } from '../../records/setup.ts';
import { modelOf } from '../../records/setup.ts';
import type { Price } from '../../records/special-settings.ts';
import { nextStepOf, willCall } from '../steps/table.ts';
import type { WorkItem } from '../work.ts';

// A spending cap holds only if each call is counted at the most that it can cost until its reply says what it did.

/** For the provider's own framing of the messages, and the note about stand-ins. */
const TOKENS_AROUND_A_PROMPT = 500;

/** No token is shorter than a byte, and no reply longer than the prompt allows. Infinite when the price is unknown. */
export function mostCostOfPrompt(prompt: Prompt, price: Price | null): number {
  const text = textOf(prompt);
  const input = TOKENS_AROUND_A_PROMPT + text.length + 2 * text.replace(/[\s -~]+/g, '').length;
  return (
    costOf({ input, cacheWrite: input, cacheRead: 0, output: prompt.maxTokens }, price) ?? Number.POSITIVE_INFINITY
  );
}

/** Of the item's next step. */
export function mostCostOf(item: WorkItem, setups: Setups, prices: Settings['prices']): number {
  if (!willCall(item.next, item, setups)) return 0;
  const { kind, prompt } = nextStepOf(item);
  return mostCostOfPrompt(prompt(item, setups), priceOf(modelOf(kind, setups), prices));
}

/** The first of `items` whose calls cannot cost more than `room` between them. */
export function withinRoom<T>(items: readonly T[], room: number, mostOf: (item: T) => number): T[] {
  let left = room;
  const over = items.findIndex((item) => {
    left -= mostOf(item);
    return left < 0;
  });
  return over < 0 ? [...items] : items.slice(0, over);
}

/** Why a call that can cost `most` is not made. */
export function describeCapStop(cap: number, most: number): string {
  const call = `$${(Math.ceil(most * 100) / 100).toFixed(2)}`;
  const limit = `spending cap of $${cap < 0.01 ? cap : cap.toFixed(2)}`;
  return most > cap
    ? `One call could cost up to ${call} if its reply is long, which is over the ${limit}. Raise the cap in Settings, or choose a cheaper model.`
    : `The run has come as near its ${limit} as it can, since the next call could cost up to ${call}. Raise the cap in Settings to continue.`;
}
