// One conversation as questions, each with its reply and what was said before.

import { clip, oneLine } from '../../src/base/words.ts';
import { isLongAfter, type Said } from './conversations.ts';
import { smallTalkIn } from './small-talk.ts';
import type { Side } from './speakers.ts';

/** What the user wrote in a row, and what came back before the user wrote again. */
export interface Exchange {
  asked: Said[];
  replies: Said[];
  history: string;
  /** Why it is no test of the chatbot. */
  setAside: 'smallTalk' | 'withPeople' | null;
}

/** A message is then in a bounded number of rows, so the table grows no faster than the log. */
const HISTORY = { turns: 12, characters: 4000, charactersInATurn: 1500 };
const SPEAKERS = { user: 'User:', bot: 'Assistant:', agent: 'Assistant: (a human agent)' };

interface Turn {
  side: keyof typeof SPEAKERS;
  messages: Said[];
}

export const textOf = (messages: readonly Said[]): string => messages.map(({ text }) => text.trim()).join('\n\n');

function turnsOf(messages: readonly Said[], sides: readonly Side[]): Turn[] {
  const turns: Turn[] = [];
  for (const [place, said] of messages.entries()) {
    const side = sides[place] ?? 'system';
    if (side === 'system') continue;
    const turn = turns.at(-1);
    const last = turn?.messages.at(-1);
    const asksAnew = side === 'user' && last && (said.startsTurn || isLongAfter(last, said));
    if (turn?.side === side && !asksAnew) turn.messages.push(said);
    else turns.push({ side, messages: [said] });
  }
  return turns;
}

/** A turn is one line, so nothing that somebody wrote can start a line and pass for another speaker's. */
const lineOf = ({ side, messages }: Turn): string =>
  `${SPEAKERS[side]} ${clip(oneLine(textOf(messages).replaceAll('\u0085', ' ')), HISTORY.charactersInATurn)}`;

function latestOf(lines: readonly string[]): string {
  let room = HISTORY.characters;
  const fitting = [...lines].reverse().filter(({ length }) => {
    room -= length + 1;
    return room >= 0;
  });
  return fitting.reverse().join('\n');
}

/** Such as "Czechia", which makes sense only after what the chatbot opened with. */
const isBareReply = (text: string): boolean => !/[?？]/.test(text) && text.split(/\s+/).length <= 3;

export function exchangesOf(messages: readonly Said[], sides: readonly Side[], botName: string): Exchange[] {
  const turns = turnsOf(messages, sides);
  const lines = turns.map(lineOf);
  const starts = [...turns.keys()].filter((place) => turns[place]?.side === 'user');
  let isWithPerson = !sides.includes('bot') && sides.includes('agent');
  /** Where the history starts: greetings before the first question add nothing to it. */
  let opening: number | undefined;
  return starts.map((start, index) => {
    const asked = turns[start]?.messages ?? [];
    const after = turns.slice(start + 1, starts[index + 1]);
    isWithPerson ||= turns[start - 1]?.side === 'agent';
    isWithPerson &&= after[0]?.side !== 'bot';
    const replies = after.flatMap(({ side, messages: own }) => (side === 'bot' ? own : []));
    const talk = smallTalkIn(textOf(asked), botName);
    const isSmallTalk = talk === 'greeting' || (talk === 'assent' && replies.length === 0);
    if (!isSmallTalk) opening ??= isBareReply(textOf(asked)) ? 0 : start;
    return {
      asked,
      replies,
      history: latestOf(lines.slice(Math.max(opening ?? start, start - HISTORY.turns), start)),
      setAside: isSmallTalk ? 'smallTalk' : isWithPerson ? 'withPeople' : null,
    };
  });
}
