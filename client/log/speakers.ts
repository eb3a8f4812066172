// Who is who in a log.

import { countOf, groupBy, sumOf } from '../../src/base/collections.ts';
import { groupKey } from '../../src/cases/grouping.ts';
import { hasStaffWord, senderKind } from '../../src/cases/senders.ts';
import type { Conversation, Said } from './conversations.ts';

export interface Sender {
  name: string;
  messages: number;
  conversations: number;
  /** The start of its first message. */
  sample: string;
  meanLength: number;
  /** The share of its messages that have a question mark. */
  asking: number;
}

/** An 'agent' is a person who answers, or another chatbot. */
export type Side = 'user' | 'bot' | 'agent' | 'system';

const QUESTION_MARK = /[?？]/;
const LIKELIHOOD = { bot: 3, staff: 2, named: 2, system: 1, user: 0 };

/** The likeliest to be the chatbot first. */
export function sendersOf(conversations: readonly Conversation[]): Sender[] {
  const all = conversations.flatMap(({ id, messages }) => messages.map(({ sender, text }) => ({ id, sender, text })));
  return [...groupBy(all, ({ sender }) => groupKey(sender)).values()]
    .map((own) => ({
      name: own[0]?.sender ?? '',
      messages: own.length,
      conversations: new Set(own.map(({ id }) => id)).size,
      sample: own[0]?.text ?? '',
      meanLength: sumOf(own, ({ text }) => text.length) / own.length,
      asking: countOf(own, ({ text }) => QUESTION_MARK.test(text)) / own.length,
    }))
    .filter(({ name }) => name !== '')
    .sort(
      (a, b) =>
        LIKELIHOOD[senderKind(b.name)] - LIKELIHOOD[senderKind(a.name)] ||
        b.conversations - a.conversations ||
        b.messages * b.meanLength - a.messages * a.meanLength,
    );
}

const FEWEST_TO_TELL_BY = 3;

/** The chatbot, or null where the senders leave doubt. */
export function sureBot(senders: readonly Sender[], conversations: number): string | null {
  const having = (...kinds: string[]): Sender[] => senders.filter(({ name }) => kinds.includes(senderKind(name)));
  const [bots, users, unknown] = [having('bot'), having('user'), having('staff', 'named')];
  if (bots.length > 0) return bots.length === 1 ? (bots[0]?.name ?? null) : null;
  const rest = unknown.length > 0 ? unknown : having('system');
  if (users.length > 0 && rest.length === 1) return rest[0]?.name ?? null;
  // Customers come and go, and the chatbot is always there. So may one tester be, who asks more and writes less.
  const [first, ...others] = unknown;
  const askers = [...others, ...users];
  const usual = (trait: 'meanLength' | 'asking'): number => sumOf(askers, (sender) => sender[trait]) / askers.length;
  const isAlwaysThere =
    first !== undefined &&
    conversations >= FEWEST_TO_TELL_BY &&
    first.conversations >= conversations * 0.8 &&
    others.every((other) => other.conversations <= first.conversations / 2) &&
    (first.meanLength > usual('meanLength') || first.asking < usual('asking') / 2);
  return isAlwaysThere ? first.name : null;
}

/** The side of each message in a conversation. A name is the customer's if it is the first to write, or asks the chatbot. */
export function sidesIn(messages: readonly Said[], isBot: (message: Said) => boolean): Side[] {
  const named = [...messages.entries()].filter(([, said]) => !isBot(said) && senderKind(said.sender) === 'named');
  const people = [...groupBy(named, ([, { sender }]) => sender)].filter(([name]) => name !== '');
  const hasUser = messages.some((said) => !isBot(said) && senderKind(said.sender) === 'user');
  const [opener] = (hasUser ? null : (people.find(([name]) => !hasStaffWord(name)) ?? people[0])) ?? [];
  const asksBot = ([place, { text }]: [number, Said]): boolean => {
    const next = messages[place + 1];
    return next !== undefined && isBot(next) && QUESTION_MARK.test(text);
  };
  const customers = new Set(
    people.flatMap(([name, own]) =>
      name === opener || (!hasStaffWord(name) && countOf(own, asksBot) > own.length / 2) ? [name] : [],
    ),
  );
  return messages.map((said) => {
    const kind = senderKind(said.sender);
    if (isBot(said)) return 'bot';
    if (kind === 'user' || customers.has(said.sender)) return 'user';
    if (said.sender === '') return opener === undefined && !hasUser ? 'user' : 'system';
    return kind === 'system' ? 'system' : 'agent';
  });
}
