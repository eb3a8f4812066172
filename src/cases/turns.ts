import { findLast } from '../base/collections.ts';
import { isFields, messageText, parseJson } from '../base/json.ts';
import { capitalised, isBlank } from '../base/words.ts';

/** One side's turn in a conversation. */
export interface Turn {
  role: 'user' | 'assistant';
  text: string;
}

const USER = 'user|customer|employee|client|human|me|q|question';
const ASSISTANT = 'assistant|agent|bot|chatbot|ai|model|a|answer';
const SPEAKER = new RegExp(`^\\s*(?:(${USER})|${ASSISTANT})\\s*:\\s?`, 'i');

export function looksLikeTurns(text: string): boolean {
  return SPEAKER.test(text) || /^\s*\[\s*[{\]]/.test(text);
}

/** A History cell: lines that start with "User:" and "Assistant:", or a JSON list of messages. Any other text is the user's. */
export function readTurns(history: string): Turn[] {
  const messages = parseJson(history);
  const spoken: Turn[] = [];
  if (Array.isArray(messages) && messages.every(isFields)) {
    for (const message of messages.filter(({ role }) => role !== 'system' && role !== 'tool'))
      spoken.push({ role: SPEAKER.exec(`${message.role}:`)?.[1] ? 'user' : 'assistant', text: messageText(message) });
  } else {
    for (const line of history.split(/\r\n?|\n/)) {
      const speaker = SPEAKER.exec(line);
      const role = speaker ? (speaker[1] ? 'user' : 'assistant') : (findLast(spoken)?.role ?? 'user');
      spoken.push({ role, text: line.slice(speaker?.[0].length ?? 0) });
    }
  }

  // Some APIs insist that the two take turns.
  const turns: Turn[] = [];
  for (const { role, text } of spoken) {
    const last = findLast(turns);
    if (last?.role === role) last.text += `\n${text}`;
    else if (!isBlank(text)) turns.push({ role, text });
  }
  return turns.map(({ role, text }) => ({ role, text: text.trim() }));
}

export function describeTurns(history: string): string {
  return readTurns(history)
    .map(({ role, text }) => `${capitalised(role)}: ${text}`)
    .join('\n');
}
