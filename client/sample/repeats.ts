// Merging the rows that ask the same thing.
import { groupBy } from '../../src/base/collections.ts';
import { oneLine } from '../../src/base/words.ts';
import type { Case } from '../../src/cases/table.ts';

const CLOSING_MARK = /[\s.,;:!?…。、؟،।]/;
const FEWEST_WORDS_TO_STAND_ALONE = 4;
/** In English, what leans on the turns before it. */
const LEANS_ON_HISTORY =
  /^(?:and|but|also|or|so|then|ok|okay|yes|no|(?:what|how) (?:about|if))\b|\b(?:it|its|that|this|these|those|they|them|then|same|too|instead)\b/;

/** Equal for questions that differ only in case, spacing or closing punctuation. */
export function questionKey(text: string): string {
  const plain = oneLine(text.normalize('NFKC').replace(/[\u200b\ufeff]/g, '')).toLowerCase();
  let end = plain.length;
  while (end > 0 && CLOSING_MARK.test(plain.charAt(end - 1))) end--;
  return plain.slice(0, end).replace(/^[¿¡]+| (?=[,;:.!?])|(?<=[,;:!?]) (?!\d)/g, '') || plain;
}

/**
 * The rows, grouped by what they ask, with the best one to stand for each group first. A question with a History means
 * something else after other turns. It joins the same words elsewhere only if they also open a conversation and read as whole.
 */
export function mergeRepeats<Row extends Pick<Case, 'question' | 'history'>>(rows: readonly Row[]): Row[][] {
  const keyed = rows.map((row) => ({ row, words: questionKey(row.question) }));
  const openers = new Set(keyed.flatMap(({ row, words }) => (row.history ? [] : words)));
  const standsAlone = (words: string): boolean =>
    openers.has(words) && words.split(' ').length >= FEWEST_WORDS_TO_STAND_ALONE && !LEANS_ON_HISTORY.test(words);
  const groups = groupBy(keyed, ({ row, words }) =>
    row.history && !standsAlone(words) ? `${words}\n${questionKey(row.history)}` : words,
  );
  return [...groups.values()].map((group) => {
    const same = group.map(({ row }) => row);
    return [...same.filter(({ history }) => !history), ...same.filter(({ history }) => history)];
  });
}
