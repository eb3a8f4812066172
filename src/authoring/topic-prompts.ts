// Having a model propose topics before a run, and sort the gaps that the judge found after it.
import * as v from 'valibot';
import { groupBy } from '../base/collections.ts';
import { seededRandom, shuffled } from '../base/random.ts';
import { clip, oneLine } from '../base/words.ts';
import { lastObjectIn, objectSchema } from '../judge/json-objects.ts';
import { fenceSections } from '../judge/sections.ts';
import type { Prompt } from '../models/contract.ts';
import { type NamedGroup, nameKey, plainName } from '../records/named-groups.ts';
import { OFF_TOPIC, unsortedFinder } from '../results/gaps.ts';
import type { ReviewedRow } from '../results/reviewed-rows.ts';
import { MOST_TOPICS, OTHER_TOPIC } from '../results/topics.ts';
import { ABOUT_SECTIONS } from './drafts.ts';

const QUESTIONS_SHOWN = 150;
const SUBJECTS_SHOWN = 200;
const LONGEST_QUESTION = 300;
const LONGEST_NAME = 40;
const MAX_TOKENS = 8000;

const nameOf = (text: string): string => clip(plainName(text), LONGEST_NAME);

/** A long question is left out where there are enough others. Cutting it could cut a detail too short to be masked. */
function shortOnes(questions: readonly string[], most: number): string[] {
  const bySize = (question: string): number => Math.floor(question.length / LONGEST_QUESTION);
  const sorted = questions.map(oneLine).sort((a, b) => bySize(a) - bySize(b));
  let room = most * LONGEST_QUESTION;
  return sorted.slice(0, most).filter(({ length }) => {
    room -= length;
    return room >= 0;
  });
}

/** Null when no question is short enough to show. */
export function topicsPrompt(questions: readonly string[]): Prompt | null {
  const shown = shortOnes(shuffled([...new Set(questions)].filter(Boolean).sort(), seededRandom(1)), QUESTIONS_SHOWN);
  const schema = objectSchema({ topics: { type: 'array', items: { type: 'string' } }, other: { type: 'string' } });
  if (shown.length === 0) return null;
  return {
    system: `You name the topics of what people ask a chatbot, for a report to the head of the team behind it. The message has a sample of the questions, one a line, in a tagged section. ${ABOUT_SECTIONS}
Give 5 to ${MOST_TOPICS - 1} topics, or fewer if the questions have fewer subjects. Together they should hold nearly every question, and no question should fit two. Split a topic that would hold over a third of the questions. A topic is a subject, such as "Sick leave" or "Refunds": never a kind of question, a person or a catch-all. Name each in one to three words, in the language that most of the questions are in.
Reply with one JSON object and nothing else. It has the keys "topics" (a list of the names, the most asked first) and "other" (the word for "Other" in that language).`,
    user: fenceSections({ questions: shown.join('\n') }),
    maxTokens: MAX_TOKENS,
    schema: { portable: schema, bounded: schema },
  };
}

const topicsReply = v.object({ topics: v.array(v.string()), other: v.optional(v.string(), '') });

/** The last is always the one for all other questions. */
export function readTopics(reply: string): NamedGroup[] | null {
  const { topics = [], other = '' } = lastObjectIn(reply, topicsReply) ?? {};
  const catchAlls = ['', OTHER_TOPIC, nameOf(other)].map(nameKey);
  const names = [...groupBy(topics.map(nameOf), nameKey)]
    .flatMap(([key, [name = '']]) => (catchAlls.includes(key) ? [] : name))
    .slice(0, MOST_TOPICS - 1);
  if (names.length === 0) return null;
  return [
    ...names.map((name) => ({ name, members: [name] })),
    { name: nameOf(other) || OTHER_TOPIC, members: [OTHER_TOPIC] },
  ];
}

/** What the judge called a gap, and questions that it said so of. */
interface Subject {
  words: string;
  questions: string[];
}

/** The most asked of those that are in no group yet. */
export function subjectsToSort(rows: readonly ReviewedRow[], listed: readonly NamedGroup[]): Subject[] {
  const unsortedIn = unsortedFinder(listed);
  return [...groupBy(rows.filter(unsortedIn), (row) => nameKey(unsortedIn(row))).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, SUBJECTS_SHOWN)
    .map((alike) => ({ words: alike.map(unsortedIn)[0] ?? '', questions: alike.map(({ row }) => row.question) }));
}

export function gapsPrompt(subjects: readonly Subject[], groups: readonly string[], topics: readonly string[]): Prompt {
  const numbers = { type: 'array', items: { type: 'integer' } };
  const schema = objectSchema({
    groups: { type: 'array', items: objectSchema({ name: { type: 'string' }, subjects: numbers }) },
    offTopic: numbers,
  });
  const lines = subjects.map(({ words, questions }, place) =>
    [`${place + 1}. ${words}`, ...shortOnes(questions, 1)].join(' | '),
  );
  return {
    system: `People asked a chatbot things that its documents do not cover. You sort those into groups, so that the documents' owner sees what to add. The message has tagged sections: the numbered subjects, each with a question after "|"; perhaps the topics that people ask the chatbot about; and perhaps groups that exist already. ${ABOUT_SECTIONS}
Put subjects in one group when one new section of the documents would answer them all, however they are worded. Keep apart those that would need different sections: make no catch-all, and let a group have a single subject. Name a group in two to five words, in the language of its subjects, and name no person. Where an existing group fits, copy its name exactly.
A subject is off topic when nobody would expect such documents to cover it, as with small talk, jokes, the weather or general knowledge.
Reply with one JSON object and nothing else. It has the keys "groups" (a list, in which an entry has "name" and "subjects", a list of numbers) and "offTopic" (a list of numbers). Use each number exactly once.`,
    user: fenceSections({ topics: topics.join('\n'), groups: groups.join('\n'), subjects: lines.join('\n') }),
    maxTokens: MAX_TOKENS,
    schema: { portable: schema, bounded: schema },
  };
}

const gapsReply = v.object({
  groups: v.array(v.object({ name: v.string(), subjects: v.array(v.number()) })),
  offTopic: v.optional(v.array(v.number()), []),
});

/** A subject goes in the first group that claims it. One that the model forgot is its own, and so is not asked about again. */
export function readGapGroups(reply: string, subjects: readonly Subject[]): NamedGroup[] | null {
  const read = lastObjectIn(reply, gapsReply);
  if (!read) return null;
  const groups = [...read.groups, { name: OFF_TOPIC, subjects: read.offTopic }];
  const names = subjects.map((_, place) => groups.find((group) => group.subjects.includes(place + 1))?.name ?? '');
  if (names.every((name) => name === '')) return null;
  return subjects.map(({ words }, place) => ({ name: nameOf(names[place] || words), members: [words] }));
}
