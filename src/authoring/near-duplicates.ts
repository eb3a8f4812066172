import { countOf, groupBy } from '../base/collections.ts';
import { keywordsOf } from '../base/keywords.ts';
import { oneLine } from '../base/words.ts';

const SHARE_ALIKE = 0.75;
/** Keeps the search linear where thousands of questions are made from one pattern. */
const MOST_COMPARED = 50;

/** What changes a question although it is small: a figure with the word after it, a negation, a question word. */
const TELLING =
  /\d+(?:[.,]\d+)*(?:\s\p{L}+)?|\b(?:not|no|never|without|before|after|who|when|where|why|until|from)\b|n['’]t\b/gu;

/** Groups of texts that have the same telling words and nearly the same key words. `setting` must be equal within a group. */
export function nearDuplicates<T>(
  items: readonly T[],
  textOf: (item: T) => string,
  settingOf: (item: T) => string,
): T[][] {
  const entries = items.map((item) => {
    const text = textOf(item);
    const words = keywordsOf(text);
    return {
      item,
      words: words.length > 0 ? words : [oneLine(text).toLowerCase()],
      kin: `${text.toLowerCase().match(TELLING) ?? ''}\n${settingOf(item)}`,
      group: [item],
    };
  });
  const uses = groupBy(
    entries.flatMap(({ words }) => words),
    (word) => word,
  );
  const leaders = new Map<string, typeof entries>();
  for (const entry of entries) {
    // Two lists that are this alike must share one of their rarest words.
    const rarest = [...entry.words]
      .sort((a, b) => (uses.get(a)?.length ?? 0) - (uses.get(b)?.length ?? 0) || (a < b ? -1 : 1))
      .slice(0, Math.floor(entry.words.length * (1 - SHARE_ALIKE)) + 1)
      .map((word) => `${entry.kin}\n${word}`);
    const words = new Set(entry.words);
    const isAlike = (other: typeof entry): boolean => {
      const shared = countOf(other.words, (word) => words.has(word));
      return shared >= SHARE_ALIKE * (words.size + other.words.length - shared);
    };
    const leader = rarest.flatMap((key) => leaders.get(key) ?? []).find(isAlike);
    if (leader) leader.group.push(entry.item);
    else for (const key of rarest) leaders.set(key, [...(leaders.get(key) ?? []).slice(-MOST_COMPARED), entry]);
  }
  return entries.map(({ group }) => group).filter((group) => group.length > 1);
}
