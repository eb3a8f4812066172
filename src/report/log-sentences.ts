import { count, listOf, number } from '../base/words.ts';
import type { LogCounts } from '../cases/log-columns.ts';

/** Where the rows came from, and what of the log is not among them. */
export function logSourceSentence({ messages, replies, smallTalk, withPeople }: LogCounts, rows: number): string {
  const aside = [
    ...(smallTalk > 0 ? [count(smallTalk, 'greeting or thank-you', 'greetings and thank-yous')] : []),
    ...(withPeople > 0 ? [`${count(withPeople, 'turn')} with a human agent`] : []),
  ];
  const part = rows < replies ? `${number(rows)} of the ` : '';
  const source = `${part}${count(replies, 'question')} from a log of ${count(messages, 'message')}.`;
  return aside.length > 0 ? `${source} Set aside: ${listOf(aside)}.` : source;
}

/** What the export does to the result. */
export function logWarnings({ cutShort, ratedOnly }: LogCounts): string[] {
  return [
    cutShort > 0 &&
      `The export cut ${count(cutShort, 'reply', 'replies')} short, so a judge may miss what was in the rest. Ask for the full export.`,
    ratedOnly > 0 &&
      'This export holds only replies that someone rated, so it does not show how good replies are in general.',
  ].flatMap((sentence) => sentence || []);
}

export function logSentences(counts: LogCounts, rows: number): string[] {
  return [logSourceSentence(counts, rows), ...logWarnings(counts)];
}
