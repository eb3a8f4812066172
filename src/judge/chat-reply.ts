import { groupBy } from '../base/collections.ts';
import { isFields } from '../base/json.ts';
import { afterPrompt, ROW_CODE } from './chat-prompt.ts';
import { findJsonObjects } from './json-objects.ts';
import { afterThinking } from './sole-verdict.ts';

// Cutting a chat assistant's reply into a reply for each row. Those are then read as any judge's are.

export interface ChatEntry {
  code: string;
  /** Null when the entry is cut off or garbled. */
  whole: { text: string; seal: unknown } | null;
}

const QUOTE = '["“”„‟«»]';
/** Without its brace it is still a word on the row, and one that cannot be read. */
const OPENING = `(?:\\{\\s{0,200})?${QUOTE}row${QUOTE}\\s*:\\s*${QUOTE}(${ROW_CODE})`;
const KEY = new RegExp(`([{,]\\s*)${QUOTE}(\\w+)${QUOTE}\\s*:\\s*(${QUOTE})?`, 'g');
const END_OF_VALUE = new RegExp(`${QUOTE}(?=\\s*(?:\\}|,\\s*"\\w+":))`, 'g');

/** Undoes what showing and copying do to text: markdown's escapes, typographic quotes around keys and values, and odd spaces. */
function asWritten(text: string): string {
  return text
    .replace(/\\([\\"])|\\([!-/:-@[-`{-~])/g, (all, kept, escaped) => (kept ? all : escaped))
    .replace(/[\s\u200b]+/g, ' ')
    .replace(KEY, (_, before, key, quote) => `${before}"${key}":${quote ? '"' : ''}`)
    .replace(END_OF_VALUE, '"');
}

function wholeEntry(text: string): ChatEntry['whole'] {
  const [{ start, end, value } = { start: -1, end: 0, value: null }] = findJsonObjects(text);
  return start === 0 && isFields(value) ? { text: text.slice(0, end), seal: value.seal } : null;
}

/** Each runs to the next, so that one which is broken takes no other with it. The first is what comes before any entry. */
function stretchesOf(reply: string): { code: string; text: string }[] {
  const openings = [...reply.matchAll(new RegExp(OPENING, 'g'))];
  return [{ 1: '', index: 0 }, ...openings].map(({ 1: code = '', index }, place) => {
    const text = reply.slice(index, openings[place]?.index);
    return { code, text: place === 0 || wholeEntry(text) ? text : asWritten(text) };
  });
}

/** What a pasted reply says of each row, by its code. */
export function chatEntries(pasted: string): Map<string, ChatEntry[]> {
  const mended = stretchesOf(afterPrompt(pasted)).map(({ text }) => text);
  const entries = stretchesOf(afterThinking(mended.join(''), '') ?? '')
    .slice(1)
    .map(({ code, text }) => ({ code, whole: wholeEntry(text) }));
  return groupBy(entries, ({ code }) => code);
}
