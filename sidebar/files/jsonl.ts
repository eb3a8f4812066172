import { findLast } from '../../src/base/collections.ts';
import { columnLetter } from '../../src/base/grid.ts';
import type { Fields } from '../../src/base/json.ts';
import { isFields, messageText } from '../../src/base/json.ts';
import { UserError } from '../../src/base/user-error.ts';
import { capitalised } from '../../src/base/words.ts';

interface Message extends Fields {
  role: string;
  content?: unknown;
}

/** Lists under these names are accepted answers, of which one is enough. */
const ALTERNATIVES = ['ideal', 'target'];

function isConversation(value: unknown): value is Message[] {
  return (
    Array.isArray(value) && value.length > 0 && value.every((part) => isFields(part) && typeof part.role === 'string')
  );
}

/** A reply is its last words. A prompt is its one message, or else every turn under its speaker's name. */
function conversationText(messages: readonly Message[]): string {
  const turns = messages
    .map((message) => ({ role: message.role, text: messageText(message) }))
    .filter(({ text, role }) => text !== '' && role !== 'tool');
  const isReply = turns.every(({ role }) => role === 'assistant');
  if (isReply || turns.length === 1) return findLast(turns)?.text ?? '';
  return turns.map(({ role, text }) => `${capitalised(role)}: ${text}`).join('\n\n');
}

function cellsOf(name: string, value: unknown): [name: string, text: string][] {
  if (value === null || value === undefined) return [[name, '']];
  if (Array.isArray(value) && value.every((part) => typeof part === 'string'))
    return [[name, value.join(ALTERNATIVES.includes(name) ? ' | ' : '\n')]];
  if (!isConversation(value)) return [[name, typeof value === 'object' ? JSON.stringify(value) : String(value)]];
  // Tool calls and pictures have no place in the text, so they are kept beside it.
  const isAllText = value.every(
    (message) =>
      message.role !== 'tool' &&
      messageText(message) !== '' &&
      (!Array.isArray(message.content) || message.content.length === 1),
  );
  return [
    [name, conversationText(value)],
    ...(isAllText ? [] : [[`${name} in full`, JSON.stringify(value)] as [string, string]]),
  ];
}

/** Inspect keeps a sample's other columns under "metadata", and the options of a multiple choice apart from its question. */
function rowOf({ metadata, ...fields }: Fields): Map<string, string> {
  const extra = isFields(metadata)
    ? Object.entries(metadata).map(([name, value]) => [name in fields ? `metadata ${name}` : name, value] as const)
    : [];
  const all = [
    ...Object.entries(fields),
    ...(metadata === undefined || isFields(metadata) ? extra : [['metadata', metadata] as const]),
  ];
  const row = new Map(all.flatMap(([name, value]) => cellsOf(name, value)));
  const { choices } = fields;
  if (row.has('input') && Array.isArray(choices))
    row.set(
      'input',
      [row.get('input'), ...choices.map((choice, index) => `${columnLetter(index)}) ${choice}`)].join('\n'),
    );
  return row;
}

/** A number such as 1.10 or a long ID would change on being parsed, so it is made a text first. */
function parsed(text: string): unknown {
  const token = /"[^"\\]*(?:\\.[^"\\]*)*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/g;
  try {
    return JSON.parse(
      text.replace(token, (found) => (found.startsWith('"') || String(Number(found)) === found ? found : `"${found}"`)),
    );
  } catch {
    return null;
  }
}

function recordsIn(text: string): Fields[] {
  const whole = /^\s*[[{]/.test(text) ? parsed(text) : null;
  if (isFields(whole)) return [whole];
  if (Array.isArray(whole) && whole.every(isFields)) return whole;
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    if (line.trim() === '') return [];
    const value = parsed(line);
    if (isFields(value)) return [value];
    throw new UserError(
      'input',
      `Line ${index + 1} is not one complete record. In a .jsonl file each line looks like {"question": "…"}.`,
    );
  });
}

/** A header row of every field name, then a row for each line, or for each item of a JSON list. */
export function readJsonl(text: string): string[][] {
  const rows = recordsIn(text.replace(/^\ufeff/, '')).map(rowOf);
  const headers = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  return [headers, ...rows.map((row) => headers.map((header) => row.get(header) ?? ''))];
}

export function writeJsonl(records: readonly object[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}
