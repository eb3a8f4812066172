import { countOf } from '../base/collections.ts';
import { parseJson } from '../base/json.ts';
import { isBlank, oneLine, saysNone, withoutAccents } from '../base/words.ts';
import type { Details } from '../cases/roles.ts';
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
const FILE_NAME = /^(?:https?:\/\/\S+|\S+\.[a-z][a-z\d]{1,4})$/i;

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

/** Passages are set apart by blank lines. File names and addresses can also be one a line, or have commas between them. */
export function expectedSources({ expectedSource = '' }: Details): string[] {
  if (isBlank(expectedSource) || saysNone(expectedSource)) return [];
  const names = expectedSource.trim().split(/\s*[,;\n]\s*/);
  return names.every((name) => FILE_NAME.test(name)) ? names : expectedSource.trim().split(/\n\s*\n/);
}

/** Null for a row with no Expected source. Where there are several, all are needed. */
export function scoreSearch(row: CaseInputs): SearchScore | null {
  const expected = expectedSources(row);
  if (expected.length === 0) return null;
  const passages = splitPassages(row.retrieved || row.sources).map((text) => {
    const tokens = tokensOf(text);
    return { text: text.toLowerCase(), line: ` ${tokens.join(' ')} `, pairs: new Set(pairsOf(tokens)) };
  });
  const useful = new Set<unknown>();

  const found = expected.map((source) => {
    const tokens = tokensOf(source);
    const pairs = tokens.length < SHORTEST_FOR_NEAR_MATCH || FILE_NAME.test(source) ? [] : pairsOf(tokens);
    const shareIn = (some: typeof passages): number =>
      countOf(pairs, (pair) => some.some((passage) => passage.pairs.has(pair))) / Math.max(1, pairs.length);
    const whole = passages.filter(({ text, line }) =>
      FILE_NAME.test(source) ? namesFile(text, source.toLowerCase()) : line.includes(` ${tokens.join(' ')} `),
    );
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

/** leave.pdf is not sick-leave.pdf. */
function namesFile(text: string, name: string): boolean {
  const around = text.split(name);
  return around.some(
    (before, place) => !/[\p{L}\d_-]$/u.test(before) && !/^[\p{L}\d_-]/u.test(around[place + 1] ?? '_'),
  );
}
