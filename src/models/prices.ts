import { assistantName } from '../records/assistant.ts';
import type { Price } from '../records/settings.ts';
import { PRACTICE, splitModel } from '../records/setup.ts';
import type { Usage } from './contract.ts';
import { modelIdentity } from './providers.ts';

export const PRICES_DATE = '25 December 2026';

const LIST_PRICES: readonly [model: string, input: number, output: number][] = [
  ['gpt-6-luna', 0.1, 0.5],
  ['gpt-6.1-terra', 1, 5],
  ['gpt-6.2-sol', 2, 10],
  ['gpt-6.3-astra', 8, 40],
  ['claude-haiku-5-5', 0.1, 0.5],
  ['claude-sonnet-5-5', 2, 10],
  ['claude-sonnet-5-6', 2, 10],
  ['claude-opus-5-6', 4, 20],
  ['gemini-3.5-flash-lite', 0.3, 2.5],
  ['gemini-4-hydrogen', 1.5, 7.5],
  ['gemini-4-neon', 3, 15],
];

const CACHE_READ_SHARE = 0.1;
const CACHE_WRITE_SHARE = 1.25;

/** The price she typed, else the list price. Null when it is unknown; an unknown price is never taken as free. */
export function priceOf(name: string, typed: Readonly<Record<string, Price>>): Price | null {
  // What her own assistant costs is not Catchrate's to know, unless its reply says.
  if (name === PRACTICE || assistantName(name) !== null) return { input: 0, output: 0 };
  const split = splitModel(name);
  if (!split) return null;
  const own = Object.entries(typed).find(([model]) => model === name || model === split.model);
  if (own) return own[1];
  // Anyone's server can call a model anything, and charge anything for it.
  if (split.provider === 'compatible') return null;
  const listed = LIST_PRICES.find(([model]) => modelIdentity(model) === modelIdentity(split.model));
  return listed ? { input: listed[1], output: listed[2] } : null;
}

export function costOf(usage: Usage, price: Price | null): number | null {
  if (usage.billed !== undefined) return usage.billed;
  if (!price) return null;
  const fresh = Math.max(0, usage.input - usage.cacheRead - usage.cacheWrite);
  const input = fresh + usage.cacheRead * CACHE_READ_SHARE + usage.cacheWrite * CACHE_WRITE_SHARE;
  return (input * price.input + usage.output * price.output) / 1e6;
}

/** Four characters of Latin text make about a token; other scripts take nearer one a character. */
export function roughTokens(text: string): number {
  const latin = text.replace(/[^ -\u024f\s]/g, '').length;
  return Math.ceil(latin / 4 + (text.length - latin) * 0.7);
}
