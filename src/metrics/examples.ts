import { countOf } from '../base/collections.ts';
import { termsOf } from '../base/keywords.ts';
import { clip, oneLine } from '../base/words.ts';
import { STANDARD_QUESTIONS } from '../cases/basis.ts';
import { isCatchrateWhy } from '../cases/status-words.ts';
import { shownDetails, type Table } from '../cases/table.ts';
import type { Turn } from '../cases/turns.ts';
import { readCriterion } from '../checks/criterion.ts';
import { REFERENCE_CRITERION, readRubric } from '../judge/rubric.ts';
import { criterionIn, isCoveredIn, isLineOf, judgmentIn, marksIn, passageIn, unmetLines } from '../judge/why.ts';
import type { ReviewedRow } from '../results/reviewed-rows.ts';
import { isPractice } from '../results/row-status.ts';

/** A failed row, as a reader is shown it. */
export interface Example {
  /** As the sheet numbers it. */
  row: number;
  question: string;
  /** What was said just before it, where the reader is shown that. */
  earlier?: Turn[];
  /** '' when there was none. */
  answer: string;
  right: { from: 'sources' | 'reference' | 'criterion'; text: string } | null;
  why: { from: 'expert' | 'judge'; text: string } | null;
}

const LONGEST_TEXT = 400;
export const LONGEST_SUBJECT = 200;
/** A longer answer is quoted from where its fault seems to be. */
const LONG_ANSWER = 200;
export const BUILT_IN = readRubric(STANDARD_QUESTIONS);
/** Failing the reference, or the standard questions on support and completeness, says no more than that the answer is wrong. */
const PLAIN_CRITERIA = [REFERENCE_CRITERION, ...BUILT_IN.slice(0, 2)];

/** Practice mode's reasons say nothing of why the expert failed a row. */
export const hasJudgesReasons = (reviewed: ReviewedRow): boolean =>
  reviewed.verdict === 'Fail' && !(reviewed.expert && isPractice(reviewed));

/** The expert's Nos, or else what the judge found unmet and the expert did not overrule. */
export function unmetCriteria(reviewed: ReviewedRow): string[] {
  const { row, criteria, record } = reviewed;
  const refused = criteria.filter((criterion) => record?.failed.includes(criterion));
  if (refused.length > 0) return refused;
  if (!hasJudgesReasons(reviewed)) return [];
  const marks = marksIn(row.why, criteria);
  // A table that was judged elsewhere may lack part of its rubric, or have its reasons in prose.
  const named = isCatchrateWhy(row.why) ? unmetLines(row.why).map(criterionIn) : criteria.length === 1 ? criteria : [];
  const unmet = marks ? criteria.filter((_, index) => !marks[index]) : named;
  return unmet.filter((criterion) => !record?.met.includes(criterion));
}

/** Those of them that say what is wrong. */
export function failedCriteria(reviewed: ReviewedRow): string[] {
  // Where the documents do have the answer, a wrong one was no guess.
  const plain = isCoveredIn(reviewed.row.why) ? [REFERENCE_CRITERION, ...BUILT_IN] : PLAIN_CRITERIA;
  return unmetCriteria(reviewed).filter((criterion) => !plain.includes(criterion));
}

export const shortened = (text: string): string => clip(oneLine(text), LONGEST_TEXT);

/** Changes each of the user's texts, always in the same order. */
export function mapExampleTexts(
  { row, earlier, question, answer, right, why }: Example,
  change: (text: string) => string,
): Example {
  return {
    row,
    ...(earlier && { earlier: earlier.map((turn) => ({ ...turn, text: change(turn.text) })) }),
    question: change(question),
    answer: change(answer),
    right: right && { ...right, text: change(right.text) },
    why: why && { ...why, text: change(why.text) },
  };
}

export function withoutTags(criterion: string): string {
  const { marked, text } = readCriterion(criterion);
  return marked ?? text;
}

/** A criterion as a theme is named after it. */
export const subjectOf = (criterion: string): string => clip(oneLine(withoutTags(criterion)), LONGEST_SUBJECT);

/** The texts are not shortened. Under a `theme` that is a criterion, the reason is the one for that criterion. */
export function exampleOf(reviewed: ReviewedRow, table: Table, theme?: { subject: string }): Example {
  const { row } = reviewed;
  const asked = { row: row.row + 1, question: row.question };
  if (reviewed.outcome === 'answerError') return { ...asked, answer: '', right: null, why: null };

  const criterion = criterionUnder(reviewed, theme);
  const why = expertsReason(reviewed) ?? judgesReason(reviewed, criterion);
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
  return { ...asked, answer, right: rights.find(({ text }) => text) ?? null, why };
}

/** For a page that leaves the spreadsheet. A note was written for colleagues: it helps to find the fault, and is never quoted. */
export function sharedExampleOf(reviewed: ReviewedRow, table: Table, theme?: { subject: string }): Example {
  return { ...exampleOf(reviewed, table, theme), why: judgesReason(reviewed, criterionUnder(reviewed, theme)) };
}

function criterionUnder(reviewed: ReviewedRow, theme?: { subject: string }): string {
  const failed = failedCriteria(reviewed);
  return failed.find((text) => subjectOf(text) === theme?.subject) ?? failed[0] ?? '';
}

function expertsReason({ expert, opinions }: ReviewedRow): Example['why'] {
  const opinion = expert ? opinions.find((given) => given.verdict === expert) : undefined;
  const note = opinion?.correction?.note ?? opinion?.row.expertNote;
  return note ? { from: 'expert', text: note } : null;
}

function judgesReason(reviewed: ReviewedRow, failed: string): Example['why'] {
  if (!hasJudgesReasons(reviewed)) return null;
  const { row } = reviewed;
  const criteria = failed ? [failed] : PLAIN_CRITERIA;
  const [reason] = unmetLines(row.why).flatMap((line) =>
    criteria
      .filter((criterion) => isLineOf(line, criterion))
      .map((criterion) => judgmentIn(line, criterion).explanation),
  );
  const text = isCatchrateWhy(row.why) ? reason : row.why;
  return text ? { from: 'judge', text } : null;
}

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
