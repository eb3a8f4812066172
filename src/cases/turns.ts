import { findLast } from '../base/collections.ts';
import type { Fields } from '../base/json.ts';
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

/** One message, or a pair such as {"question": …, "answer": …}. Null for any other shape, which is then kept as text. */
function turnsOfMessage(message: Fields): Turn[] | null {
  const turnBy = (speaker: string, text: string): Turn => ({
    role: SPEAKER.exec(`${speaker}:`)?.[1] ? 'user' : 'assistant',
    text,
  });
  const speaker = message.role ?? message.sender ?? message.speaker ?? message.from ?? message.author;
  if (speaker === 'system' || speaker === 'tool') return [];
  if (typeof speaker === 'string') {
    const text = messageText({ text: message.message ?? message.value, ...message });
    return text || 'role' in message ? [turnBy(speaker, text)] : null;
  }
  const named = Object.entries(message).filter(([name, text]) => typeof text === 'string' && SPEAKER.test(`${name}:`));
  return named.length > 0 ? named.map(([name, text]) => turnBy(name, String(text))) : null;
}

/** A History cell: lines that start with "User:" and "Assistant:", or a JSON list of messages. Any other text is the user's. */
export function readTurns(history: string): Turn[] {
  const messages = parseJson(history);
  const spoken: Turn[] = [];
  const listed = Array.isArray(messages) && messages.every(isFields) ? messages.map(turnsOfMessage) : null;
  if (listed?.every((turns) => turns !== null)) {
    spoken.push(...listed.flat());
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
