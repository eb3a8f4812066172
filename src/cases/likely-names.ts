import { wordsOf } from '../base/keywords.ts';
import { isOrdinaryWord } from '../base/ordinary-names.ts';
import { wordsIn } from '../base/private-words.ts';
import { lowerCaseWords } from './people.ts';

const CAPITALISED = /(?<![\p{L}\d])\p{Lu}\p{Ll}[\p{L}\p{M}-]{0,30}(?: \p{Lu}\p{Ll}[\p{L}\p{M}-]{0,30}){0,7}/gu;
const INTRODUCTION = /\b(?:i am|i['’]m|name is|hi|hello|dear|thanks|regards|mrs?|ms|dr|manager|colleague|boss)[.,]? $/i;
const OPENING_WORD = /^(?:hi|hello|dear|thanks|mrs?|ms|dr|please|ask|call|contact|email|see)$/;
/** What comes before the name of a thing or a place. */
const ARTICLE = /\b(?:the|an?|our|your|in|on|via|under) $/i;
const ADDRESS = /(?<![\p{L}._])\p{L}{2,30}[._]\p{L}{2,30}@\p{L}/gu;

/**
 * What looks like a person's name in prose, where no column says so: "Dear Anna", "ask Anna Novak", anna.novak@.
 * Too bold for a prompt, whose meaning must stay whole. A word that `vocabulary` writes in lower case is no name.
 */
export function likelyNames(texts: readonly string[], vocabulary: readonly string[]): string[] {
  const usual = lowerCaseWords([...texts, ...vocabulary]);
  const isUsual = ({ key }: { key: string }): boolean => usual.has(key) || wordsOf(key).length === 0;
  return texts.flatMap((text) => [
    ...(text.match(ADDRESS) ?? []),
    ...[...text.matchAll(CAPITALISED)].flatMap(({ 0: run, index = 0 }) => {
      const words = wordsIn(run);
      // "Ask Anna Novak" starts with a word that has its capital from the sentence.
      const first = words.findIndex((word) => !isUsual(word) && !OPENING_WORD.test(word.key));
      const name = words.slice(first);
      if (first < 0 || name.length > 4) return [];
      const start = index + (name[0]?.start ?? 0);
      const before = text.slice(Math.max(0, start - 20), start);
      const isFullName =
        name.length > 1 &&
        !ARTICLE.test(before) &&
        !name.some(isUsual) &&
        !name.every(({ key }) => isOrdinaryWord(key));
      if (isFullName) return [text.slice(start, index + run.length)];
      return INTRODUCTION.test(before) ? [name[0]?.text ?? ''] : [];
    }),
  ]);
}
