import { groupBy, sumOf } from '../base/collections.ts';
import { keywordsOf, numbersOf } from '../base/keywords.ts';
import { withoutAccents } from '../base/words.ts';
import type { Passage } from '../records/passages.ts';

// Okapi BM25, with its usual constants.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

/** Languages that inflect their words share the start of a word more often than the whole of it. */
const LONGEST_TERM = 6;

const termsOf = (text: string): string[] => [
  ...keywordsOf(withoutAccents(text)).map((word) => word.slice(0, LONGEST_TERM)),
  ...numbersOf(text),
];

/** Gives a way to find the passages that share the most telling words with a text, best first. */
export function indexPassages(passages: readonly Passage[]): (text: string, most: number) => Passage[] {
  const termLists = passages.map(({ text }) => text.split(/(?<=[.!?])\s|\n/).flatMap(termsOf));
  const usualLength = sumOf(termLists, ({ length }) => length) / Math.max(1, passages.length);
  const holdersByTerm = new Map<string, { place: number; weight: number }[]>();
  for (const [place, terms] of termLists.entries()) {
    const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * terms.length) / usualLength);
    for (const [term, { length: times }] of groupBy(terms, (same) => same)) {
      const holders = holdersByTerm.get(term) ?? [];
      holders.push({ place, weight: (times * (SATURATION + 1)) / (times + damping) });
      holdersByTerm.set(term, holders);
    }
  }
  return (text, most) => {
    const scores = new Float64Array(passages.length);
    for (const term of new Set(termsOf(text))) {
      const holders = holdersByTerm.get(term) ?? [];
      const rarity = Math.log(1 + (passages.length - holders.length + 0.5) / (holders.length + 0.5));
      for (const { place, weight } of holders) scores[place] = (scores[place] ?? 0) + rarity * weight;
    }
    return highest(scores, most).flatMap((place) => passages[place] ?? []);
  };
}

/** The places of the best scores above zero, best first. Sorting them all for each row would be most of a search's time. */
function highest(scores: Float64Array, most: number): number[] {
  const best: number[] = [];
  let least = 0;
  for (let place = 0; place < scores.length; place++) {
    const score = scores[place] ?? 0;
    if (score <= least) continue;
    const rank = best.findIndex((other) => (scores[other] ?? 0) < score);
    best.splice(rank < 0 ? best.length : rank, 0, place);
    best.length = Math.min(best.length, most);
    least = scores[best[most - 1] ?? -1] ?? 0;
  }
  return best;
}
