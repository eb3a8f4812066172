import { countOf, findLast } from '../../base/collections.ts';
import { keywordsOf, numbersOf } from '../../base/keywords.ts';
import type { CaseInputs } from '../../records/case-inputs.ts';

const MOST_SENTENCES = 2;
/** Under such a heading, each line is a label and what it takes. The last is for anything else. */
const LIST_OF_LABELS = /^(?:Labels|Queues|Categories)\n[^:\n]+:/m;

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
    .slice(0, MOST_SENTENCES);
  if (LIST_OF_LABELS.test(sources)) {
    const line = best[0]?.sentence ?? findLast(sources.trim().split('\n')) ?? '';
    return /^([^:]+):/.exec(line)?.[1] ?? '?';
  }
  const inOrder = best.sort((a, b) => a.position - b.position);
  return inOrder.map(({ sentence }) => sentence).join(' ') || 'The sources do not say.';
}
