import { countOf } from '../base/collections.ts';
import { parseJson } from '../base/json.ts';
import { oneLine, withoutAccents } from '../base/words.ts';
import type { CaseInputs } from '../records/setup.ts';

// Whether an assistant's search found the passage that holds the answer.

export interface SearchScore {
  isFound: boolean;
  passages: number;
  /** Retrieved passages that hold no part of an expected one. */
  ballast: number;
}

/** In the place of a blank, which would leave her own Sources to stand for what was retrieved. */
export const NOTHING_RETRIEVED = '(nothing was retrieved)';

/** Shares of the expected passage's pairs of words: in all the passages together, and in a single one. */
const SHARE_TO_BE_FOUND = 0.8;
const SHARE_TO_BE_OF_USE = 0.3;
/** A title or a file's name must be there word for word. */
const SHORTEST_FOR_NEAR_MATCH = 8;

/** A JSON list, or passages that are numbered "[1]", set apart by blank lines or, failing those, one a line. */
function splitPassages(text: string): string[] {
  if (text === NOTHING_RETRIEVED) return [];
  const list = parseJson(text);
  if (Array.isArray(list)) return list.map(passageText).filter(Boolean);
  const divider = [/^\s*(?=\[\d+\]\s)/m, /\n\s*\n/].find((pattern) => pattern.test(text)) ?? /\n/;
  return text
    .split(divider)
    .map((passage) => passage.trim())
    .filter(Boolean);
}

/** A record's title, address and text together, since the Expected source can be any of them. */
export function passageText(passage: unknown): string {
  if (typeof passage === 'string') return oneLine(passage);
  if (typeof passage !== 'object' || passage === null)
    return passage === null || passage === undefined ? '' : String(passage);
  return Object.values(passage)
    .filter((part) => typeof part === 'string' || typeof part === 'object')
    .map(passageText)
    .filter(Boolean)
    .join(' · ');
}

const tokensOf = (text: string): string[] =>
  withoutAccents(text)
    .toLowerCase()
    .match(/[\u3040-\u30ff\u4e00-\u9fff]|\d+(?:[.,]\d+)*|\p{L}+/gu) ?? [];
const pairsOf = (tokens: readonly string[]): string[] =>
  tokens.slice(1).map((token, place) => `${tokens[place]} ${token}`);

/** Null for a row with no Expected source. Several, set apart by blank lines, are all needed. */
export function scoreSearch({ expectedSource, retrieved, sources }: CaseInputs): SearchScore | null {
  if (!expectedSource) return null;
  const passages = splitPassages(retrieved || sources)
    .map(tokensOf)
    .map((tokens) => ({ line: ` ${tokens.join(' ')} `, pairs: new Set(pairsOf(tokens)) }));
  const useful = new Set<unknown>();

  const found = expectedSource
    .split(/\n\s*\n/)
    .map(tokensOf)
    .map((tokens) => {
      const pairs = tokens.length < SHORTEST_FOR_NEAR_MATCH ? [] : pairsOf(tokens);
      const shareIn = (some: typeof passages): number =>
        countOf(pairs, (pair) => some.some((passage) => passage.pairs.has(pair))) / Math.max(1, pairs.length);
      const whole = passages.filter(({ line }) => line.includes(` ${tokens.join(' ')} `));
      const parts = passages.filter((passage) => shareIn([passage]) >= SHARE_TO_BE_OF_USE);
      // Last year's handbook has nearly the same words, and other numbers.
      const hasNumbers = tokens.every(
        (token) => !/^\d/.test(token) || parts.some(({ line }) => line.includes(` ${token} `)),
      );
      const isFound = whole.length > 0 || (hasNumbers && shareIn(parts) >= SHARE_TO_BE_FOUND);
      for (const passage of whole.length > 0 ? whole : hasNumbers ? parts : []) useful.add(passage);
      return isFound;
    });
  return { isFound: found.every(Boolean), passages: passages.length, ballast: passages.length - useful.size };
}
