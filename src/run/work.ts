import { sumOf } from '../base/collections.ts';
import type { Case } from '../cases/table.ts';
import type { CheckedRow } from '../checks/checks.ts';
import type { Briefing } from '../judge/documents.ts';
import type { Session } from '../models/contract.ts';
import { type CaseInputs, inputsOf } from '../records/case-inputs.ts';
import { twinUnitOf } from '../records/examples.ts';
import { slotOf } from '../records/history.ts';
import { type Effort, NO_EFFORT, type Step } from '../records/steps.ts';
import { canGoOnFrom, type Talk, withAnswers } from './conversation-work.ts';
import type { StepName } from './steps/table.ts';

export type LastVerdict = Pick<Step, 'setup' | 'input' | 'text' | 'result' | 'model' | 'passages' | 'masked'>;

/** What sets one piece of work on a case apart from another in the same run. */
interface Variation {
  repeat?: number;
  /** Which of a case's calls this is, such as one of the two orders of a pair. */
  part?: string;
  /** Texts beyond the row's own that the step is shown, by name. They are masked as the row's are. */
  extraTexts?: Record<string, string>;
  /** The verdict on the row's last answer, which stands if the new one is the same. */
  lastVerdict?: LastVerdict;
}

/** A case on its way through a run. It carries its own text, so a worker never reads the eval tab. */
export interface WorkItem extends CheckedRow, Variation {
  key: string;
  /** Stands for its Group or Conversation, whose rows are never its examples. */
  unit?: string;
  next: StepName;
  judges: boolean;
  /** What the next step has taken so far. */
  effort: Effort;
  /** When a rate limit first held the next step up. */
  limitedSince: number | null;
  /** The session in which the user's assistant answered the turn before. */
  session?: Session | null;
  talk?: Talk;
  /** Set after a lost chunk or a timeout: sent by itself, it can cost no other row its reply. */
  alone: boolean;
  /** The stored verdict, when only its checks are to be decided again and the judge's lines in it are kept. */
  stored?: Pick<Case, 'verdict' | 'why'>;
  /** What its judge is shown of the documents. It is added just before the call. */
  briefing?: Briefing;
}

export function workItem(
  row: CheckedRow & Variation & Pick<WorkItem, 'key' | 'unit'>,
  next: StepName,
  judges: boolean,
): WorkItem {
  const { key, repeat, part, extraTexts, lastVerdict, lacksCallColumns, turn, follows } = row;
  return {
    key,
    // Not first, since V8 is ten times slower to add fields to a copy.
    ...inputsOf(row),
    answer: next === 'answer' ? '' : row.answer,
    repeat,
    part,
    extraTexts,
    lastVerdict,
    lacksCallColumns,
    turn,
    follows,
    unit: row.unit ?? twinUnitOf(row),
    next,
    judges,
    effort: NO_EFFORT,
    limitedSince: null,
    alone: false,
  };
}

/** A conversation has the slot of its first unsaved turn. */
export function slotOfItem({ key, repeat, part, talk }: WorkItem): string {
  return slotOf(talk?.turns[0]?.key ?? key, repeat, part);
}

/** What is left once the first turns of a session, or a single row, have these answers: their judging, and the later turns. */
export function workAfter(turns: readonly WorkItem[], answers: readonly (Step | undefined)[]): WorkItem[] {
  const goesOn = answers.every((answer) => !answer || canGoOnFrom(answer));
  return withAnswers(turns, answers).flatMap((item, place) => {
    if (!answers[place]) return goesOn ? item : [];
    return item.judges && answers[place].status === 'done' ? workItem(item, 'judge', true) : [];
  });
}

export function textsOf(row: CaseInputs & Variation): string[] {
  return [...Object.values(inputsOf(row)), ...Object.values(row.extraTexts ?? {})];
}

export function textLength(row: CaseInputs): number {
  return sumOf(textsOf(row), ({ length }) => length);
}
