import { count, number } from '../base/words.ts';
import type { Scope } from '../metrics/scope.ts';

/** What a figure on real traffic is made of and what it leaves out. Empty for any other tab. */
export function scopeSentence({ sample, hardCases }: Scope): string {
  return [
    sample && `A sample of ${number(sample.replies)} from ${count(sample.drawnFrom, 'reply', 'replies')}.`,
    hardCases && hardCasesSentence(hardCases),
  ]
    .filter(Boolean)
    .join(' ');
}

function hardCasesSentence({ rows, good: { k, n } }: NonNullable<Scope['hardCases']>): string {
  const results = [n > 0 && `${number(k)} of ${number(n)} good`, rows > n && `${number(rows - n)} with no result yet`];
  return `Hard cases, counted apart: ${results.filter(Boolean).join(', and ')}.`;
}
