import { listOf, oneLine } from '../base/words.ts';
import type { Judgment } from './checks.ts';

// `Check: contains` and `Check: does not contain`.

const QUOTED = /["“„]([^"“”„]+)["”“]/g;
const UNSPACED_SCRIPT = /[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]/;

/** Equal for texts that differ only in letter case, spacing, or the shape of their quotes and dashes. */
export function plain(text: string): string {
  return oneLine(text.normalize('NFKC'))
    .toLowerCase()
    .replace(/[’‘]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[‐‑–]/g, '-');
}

export function unquoted(text: string): string {
  return /^["“„'‘](.+)["”“'’]\.?$/.exec(text)?.[1] ?? text;
}

/**
 * The words of the answer that hold `wanted`, or null. It must start where a word or a number does, so "paid" is not in
 * "unpaid" nor "25 days" in "125 days". A longer word may end it, unless it is as short as "HR".
 */
function find(answer: string, wanted: string): string | null {
  const needle = plain(wanted);
  const isSpaced = !UNSPACED_SCRIPT.test(needle);
  const letter = '[a-z\\u00df-\\u024f\\u0370-\\u052f]';
  const start = /^\d/.test(needle) ? '(?<!\\d[.,]?)' : isSpaced && /^\p{L}/u.test(needle) ? `(?<!${letter})` : '';
  const wordEnd = /^\p{L}{1,2}$/u.test(needle) ? `(?!${letter})` : `${letter}*`;
  const end = /\d$/.test(needle) ? '(?![.,]?\\d)' : isSpaced && /\p{L}$/u.test(needle) ? wordEnd : '';
  const text = /[*`_]/.test(needle) ? answer : answer.replace(/\*+|`+|__/g, '');
  return new RegExp(start + needle.replace(/[.*+?^${}()|[\]\\]/g, '\\$&') + end).exec(plain(text))?.[0] ?? null;
}

/** Several texts, when each is in quotes of its own. Otherwise one. */
function textsIn(words: string): { texts: string[]; needsAll: boolean } {
  const between = words.replace(QUOTED, ' ');
  const texts = (words.match(QUOTED) ?? []).map(unquoted);
  return texts.length > 1 && /^(?:[\s,;]|\b(?:n?or|and|either)\b)*$/i.test(between)
    ? { texts, needsAll: !/or/i.test(between) }
    : { texts: [unquoted(words)], needsAll: true };
}

export function checkContains(answer: string, words: string, mustHave: boolean): Judgment {
  const { texts, needsAll } = textsIn(words);
  const quotes = (some: readonly string[]): string => listOf(some.map((text) => `“${text}”`));
  const found = texts.flatMap((text) => find(answer, text) ?? []);
  const missing = texts.filter((text) => find(answer, text) === null);
  const has = mustHave && needsAll ? missing.length === 0 : found.length > 0;
  return {
    met: has === mustHave,
    explanation: has ? `It has ${quotes(found)}.` : `It does not have ${quotes(missing)}.`,
  };
}

/** Whether the words after "does not contain" read like a list or a description, which would never be found as they stand. */
export function mayNotBeLiteral(words: string): boolean {
  return !/^["“„'‘]/.test(words) && /^any(?:thing)? |, | or /i.test(words);
}
