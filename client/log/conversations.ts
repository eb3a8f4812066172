// Entries in any order as conversations, each in the order in which it was held.

import { countOf, groupBy, sumOf } from '../../src/base/collections.ts';
import { hasStaffWord, senderKind } from '../../src/cases/senders.ts';
import type { Entry, Message } from './messages.ts';
import { readTimes } from './times.ts';

export interface Said extends Message {
  entry: Entry;
  /** In milliseconds. Null in a log with no times. */
  at: number | null;
}

export interface Conversation {
  /** '' for messages of which the export does not say where they belong. */
  id: string;
  messages: Said[];
}

interface Timed {
  entry: Entry;
  at: number | null;
}

/** After so long a silence, a message does not go on from the one before. */
const LONG_SILENCE_MS = 30 * 60_000;

export const isLongAfter = (earlier: Said, later: Said): boolean =>
  (later.at ?? 0) - (earlier.at ?? 0) > LONG_SILENCE_MS;

const byTime = (a: Timed, b: Timed): number => (a.at ?? 0) - (b.at ?? 0) || (a.entry.order ?? 0) - (b.entry.order ?? 0);
const isBots = (timed?: Timed): boolean => senderKind(timed?.entry.messages[0]?.sender ?? '') === 'bot';

/** The earliest first, with how many entries have a time that cannot be read. */
export function conversationsOf(entries: readonly Entry[]): { conversations: Conversation[]; untimed: number } {
  const times = readTimes(entries.map(({ time }) => time));
  const timed = entries.map((entry, place): Timed => ({ entry, at: times[place] ?? null }));
  const groups = [...groupBy(timed, ({ entry }) => entry.conversation).values()];
  const direction = directionOf(timed, groups);
  if (direction === 'backwards') for (const list of [groups, ...groups]) list.reverse();
  for (const group of groups) {
    // An entry with no time stays beside its neighbour.
    let at = group.find((one) => one.at !== null)?.at ?? null;
    for (const one of group) at = one.at ??= at;
    group.sort((a, b) => byTime(a, b) || (direction === 'none' ? Number(isBots(a)) - Number(isBots(b)) : 0));
  }
  const conversations = groups
    .sort(([a], [b]) => (a?.at ?? 0) - (b?.at ?? 0))
    .map((group) => ({
      id: group[0]?.entry.conversation ?? '',
      messages: group.flatMap(({ entry, at }) =>
        entry.messages.flatMap((message) => (message.text.trim() ? [{ entry, at, ...message }] : [])),
      ),
    }));
  return {
    conversations,
    untimed: countOf([...times.entries()], ([place, at]) => at === null && entries[place]?.time !== ''),
  };
}

/** Which way the file runs, which is all that orders a question and a reply from the same minute. */
function directionOf(all: readonly Timed[], groups: readonly Timed[][]): 'forwards' | 'backwards' | 'none' {
  const stepsIn = (lists: readonly (readonly Timed[])[]): { up: number; down: number } => {
    const steps = lists.flatMap((list) => {
      const placed = list.filter(({ at, entry }) => at !== null || entry.order !== undefined);
      return placed.slice(1).map((one, place) => byTime(one, placed[place] ?? one));
    });
    return { up: countOf(steps, (step) => step > 0), down: countOf(steps, (step) => step < 0) };
  };
  const { up, down } = stepsIn(groups);
  if (up + down > 0) return up > down * 4 ? 'forwards' : down > up * 4 ? 'backwards' : 'none';
  // Each conversation has one time. The newest may come first with its own messages in order, and then the chatbot speaks last.
  const overall = stepsIn([all]);
  const botsFirst = sumOf(groups, (group) => Number(isBots(group[0])) - Number(isBots(group.at(-1))));
  return overall.down > overall.up && botsFirst > 0 ? 'backwards' : 'forwards';
}

/**
 * Splits messages that have no conversation. A reply goes to whoever wrote last, and a person's messages belong together
 * until a long silence. With no names, each question stands alone.
 */
export function splitByPerson(messages: readonly Said[], isBot: (message: Said) => boolean): Said[][] {
  const found: Said[][] = [];
  const latestOf = new Map<string, Said[]>();
  let current: Said[] | undefined;
  for (const message of messages) {
    const kind = senderKind(message.sender);
    const asks = !isBot(message) && (kind === 'user' || (kind === 'named' && !hasStaffWord(message.sender)));
    const person = message.name || (asks && (kind === 'named' || /\d/.test(message.sender)) ? message.sender : '');
    const own = person ? latestOf.get(person) : current;
    const last = own?.at(-1);
    const goesOn = person || (last?.sender === message.sender && !message.startsTurn);
    if (!asks) current = own ?? current;
    else current = last && goesOn && !isLongAfter(last, message) ? own : undefined;
    if (!current) {
      current = [];
      found.push(current);
    }
    current.push(message);
    if (asks && person) latestOf.set(person, current);
  }
  return found;
}
