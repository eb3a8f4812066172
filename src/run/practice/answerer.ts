import { countOf } from '../../base/collections.ts';
import { keywordsOf, numbersOf } from '../../base/keywords.ts';
import type { CaseInputs } from '../../records/setup.ts';

const MOST_SENTENCES = 2;

/** Practice mode's answer: the sentences of the sources that share the most words with the question. */
export function practiceAnswer({ question, sources }: Pick<CaseInputs, 'question' | 'sources'>): string {
  const termsOf = (text: string): string[] => [...keywordsOf(text), ...numbersOf(text)];
  const asked = new Set(termsOf(question));
  const best = sources
    .split(/(?<=[.!?])\s+|(?<=。)|\n+/)
    .map((sentence, position) => ({
      sentence: sentence.trim(),
      position,
      shared: countOf(termsOf(sentence), (term) => asked.has(term)),
    }))
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.shared - a.shared || a.position - b.position)
    .slice(0, MOST_SENTENCES)
    .sort((a, b) => a.position - b.position);
  return best.map(({ sentence }) => sentence).join(' ') || 'The sources do not say.';
}
