import { fingerprint } from '../base/fingerprint.ts';
import type { Case } from '../cases/table.ts';
import type { Verdict } from '../cases/verdict-words.ts';
import { saysPartly } from '../cases/verdict-words.ts';
import type { CaseInputs } from '../records/setup.ts';
import { inputsOf, PRACTICE } from '../records/setup.ts';
import type { ReviewedRow, Ruling } from '../report/reviewed-rows.ts';
import { rulingOn } from '../report/reviewed-rows.ts';

/** Names an answer in the tab, wherever its row has moved to. */
export interface AnswerRef {
  id: string;
  /** Of the question and the answer, since rows can share an ID. */
  textFingerprint: string;
}

export interface CardLabel {
  verdict: Verdict | null;
  note: string;
  /** The criteria ticked as not met. */
  failed: string[];
}

/** One row as the Review view shows it. It holds the judge's verdict, so that showing it needs no call. */
export interface Card extends CaseInputs, AnswerRef {
  /** As the sheet numbers it. */
  row: number;
  criteria: string[];
  ruling: (Ruling & { why: string; isPractice: boolean; isPartial: boolean }) | null;
  /** What the expert's cells held when the card was made. */
  label: CardLabel;
  /** Set when that verdict is from other experts' columns. It becomes hers only if she gives it herself. */
  isBorrowed: boolean;
  isTaught: boolean;
}

export function refOf({ id, question, answer }: Pick<Case, 'id' | 'question' | 'answer'>): AnswerRef {
  return { id, textFingerprint: fingerprint(question, answer) };
}

export function refKey({ id, textFingerprint }: AnswerRef): string {
  return `${textFingerprint} ${id}`;
}

export function rowsAt(rows: readonly ReviewedRow[], refs: readonly AnswerRef[]): ReviewedRow[] {
  const [ids, keys] = [new Set(refs.map(({ id }) => id)), new Set(refs.map(refKey))];
  return rows.filter(({ row }) => ids.has(row.id) && keys.has(refKey(refOf(row))));
}

/** For a second opinion, the first is left off. */
export function cardOf(reviewed: ReviewedRow, isSecondOpinion: boolean): Card {
  const { row, criteria, expert, record, isTaught, opinions } = reviewed;
  const ruling = rulingOn(reviewed);
  const { note } = opinions[0]?.correction ?? { note: row.expertNote };
  return {
    ...inputsOf(row),
    ...refOf(row),
    row: row.row + 1,
    criteria,
    ruling: ruling && {
      ...ruling,
      why: row.why,
      isPartial: saysPartly(row.verdict),
      isPractice: reviewed.judge.step?.model === PRACTICE,
    },
    label: isSecondOpinion
      ? { verdict: null, note: '', failed: [] }
      : { verdict: expert, note, failed: record?.failed ?? [] },
    isBorrowed: !opinions[0]?.verdict,
    isTaught,
  };
}
