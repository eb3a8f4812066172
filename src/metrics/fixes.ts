import { countOf } from '../base/collections.ts';
import { keywordsOf, numbersOf } from '../base/keywords.ts';
import { clip, oneLine } from '../base/words.ts';
import { STANDARD_QUESTIONS } from '../cases/basis.ts';
import { isCatchrateWhy } from '../cases/status-words.ts';
import { shownDetails, type Table } from '../cases/table.ts';
import { readCriterion } from '../checks/criterion.ts';
import { readRubric } from '../judge/rubric.ts';
import { isCoveredIn, isLineOf, judgmentIn, passageIn, unmetLines } from '../judge/why.ts';
import type { ReviewedRow } from '../results/reviewed-rows.ts';
import { isPractice } from '../results/row-status.ts';
import { type Cause, causesOf, failedCriteria, PLAIN_CRITERIA } from './causes.ts';
import type { PlacedRow } from './strata.ts';

/** One of the largest causes of bad answers. */
export interface Fix extends Pick<Cause, 'name'> {
  /** A guess fails the built-in criterion for what the documents do not cover. */
  kind: Cause['kind'] | 'guess';
  /** Bad answers with this cause. None is counted under another. */
  count: number;
  example: {
    /** As the sheet numbers it. */
    row: number;
    question: string;
    /** '' when there was none. */
    answer: string;
    right: { from: 'sources' | 'reference' | 'criterion'; text: string } | null;
    why: { from: 'expert' | 'judge'; text: string } | null;
  };
}

export const MOST_FIXES = 3;
const LONGEST_TEXT = 400;
/** A longer answer is quoted from where its fault seems to be. */
const LONG_ANSWER = 200;
const BUILT_IN = readRubric(STANDARD_QUESTIONS);
const DOES_NOT_GUESS = BUILT_IN[2];

export function fixesOf(table: Table, placed: readonly PlacedRow[], topicOf: (row: number) => string): Fix[] {
  return causesOf(placed, topicOf)
    .slice(0, MOST_FIXES)
    .map((cause) => mapFixTexts(fixOf(cause, cause.rows[0] as ReviewedRow, table), shortened));
}

export const shortened = (text: string): string => clip(oneLine(text), LONGEST_TEXT);

/** Changes each of the user's texts, always in the same order. */
export function mapFixTexts({ example, ...fix }: Fix, change: (text: string) => string): Fix {
  const { row, question, answer, right, why } = example;
  return {
    ...fix,
    name: change(fix.name),
    example: {
      row,
      question: change(question),
      answer: change(answer),
      right: right && { ...right, text: change(right.text) },
      why: why && { ...why, text: change(why.text) },
    },
  };
}

function withoutTags(criterion: string): string {
  const { marked, text } = readCriterion(criterion);
  return marked ?? text;
}

/** A cause with one of its rows as the example. Its texts are not shortened. */
export function fixOf({ kind, name, rows }: Cause, reviewed: ReviewedRow, table: Table): Fix {
  const { row } = reviewed;
  const cause: Omit<Fix, 'example'> = {
    kind: kind === 'criterion' && name === DOES_NOT_GUESS ? 'guess' : kind,
    name: kind === 'criterion' ? withoutTags(name) : name,
    count: rows.length,
  };
  const asked = { row: row.row + 1, question: row.question };
  if (kind === 'noAnswer') return { ...cause, example: { ...asked, answer: '', right: null, why: null } };

  const [criterion = ''] = kind === 'criterion' ? [name] : failedCriteria(reviewed);
  const why = whyOf(reviewed, criterion ? [criterion] : PLAIN_CRITERIA);
  const sources = row.sources.slice(shownDetails(table, table.reading.shownColumns)(row.row).length);
  const fault = `${criterion} ${why?.text ?? ''} ${row.reference}`;
  const passage = isCoveredIn(row.why) ? passageIn(row.why) : null;
  // Under a wrong answer, "Every claim is supported by the documents" would read as praise.
  const required = (criterion ? [criterion] : reviewed.criteria).filter((text) => !BUILT_IN.includes(text));
  const rights = [
    { from: 'sources', text: passage?.text ?? sentenceAbout(sources, fault, row.question) },
    { from: 'reference', text: row.reference },
    { from: 'criterion', text: required.map(withoutTags).join('; ') },
  ] as const;
  const start =
    row.answer.length > LONG_ANSWER ? row.answer.indexOf(sentenceAbout(row.answer, fault, row.question)) : 0;
  const answer = start > 0 ? `… ${row.answer.slice(start)}` : row.answer;
  return { ...cause, example: { ...asked, answer, right: rights.find(({ text }) => text) ?? null, why } };
}

function whyOf(reviewed: ReviewedRow, criteria: readonly string[]): Fix['example']['why'] {
  const { row, expert, opinions, verdict } = reviewed;
  const opinion = expert ? opinions.find((given) => given.verdict === expert) : undefined;
  const note = opinion?.correction?.note ?? opinion?.row.expertNote;
  if (note) return { from: 'expert', text: note };
  if (verdict !== 'Fail' || isPractice(reviewed)) return null;
  const [reason] = unmetLines(row.why).flatMap((line) =>
    criteria
      .filter((criterion) => isLineOf(line, criterion))
      .map((criterion) => judgmentIn(line, criterion).explanation),
  );
  const text = isCatchrateWhy(row.why) ? reason : row.why;
  return text ? { from: 'judge', text } : null;
}

const termsOf = (text: string): string[] => [...keywordsOf(text), ...numbersOf(text)];

/** The sentence of a text that has most in common with a fault and its question. '' if none has enough. */
function sentenceAbout(text: string, fault: string, question: string): string {
  const [ofFault, ofQuestion] = [new Set(termsOf(fault)), new Set(termsOf(question))];
  const isFaultKnown = ofFault.size > 0;
  let best = { sentence: '', score: 0 };
  for (const sentence of text.split(/(?<=[.!?])\s+(?!\p{Ll})|(?<=。)|\n/u)) {
    const terms = termsOf(sentence);
    const onFault = countOf(terms, (term) => ofFault.has(term));
    const score = 1.5 * onFault + countOf(terms, (term) => ofQuestion.has(term));
    if (score >= 2 && score > best.score && (onFault > 0 || !isFaultKnown)) best = { sentence, score };
  }
  return best.sentence.trim();
}
