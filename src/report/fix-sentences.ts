import { count } from '../base/words.ts';
import type { Fix } from '../metrics/fixes.ts';

/** "Not met: Gives the deadline (7 answers)". */
export function fixTitle({ kind, name, count: answers }: Fix): string {
  return {
    criterion: `Not met: ${name} (${count(answers, 'answer')})`,
    guess: `${count(answers, 'answer')} made up where the documents say nothing`,
    noAnswer: `${count(answers, 'question')} got no answer`,
    topic: `${name}: ${count(answers, 'bad answer')}`,
    single: name ? `${name}: 1 bad answer` : 'One bad answer',
  }[kind];
}

export const RIGHT_NAMES = {
  sources: 'The source says',
  reference: 'The right answer',
  criterion: 'What was required',
} as const;
