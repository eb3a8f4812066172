import { groupBy, takeWithin } from '../base/collections.ts';
import { fingerprint, sameText } from '../base/fingerprint.ts';
import type { StepKind } from '../cases/status-words.ts';
import { type Case, idOfKey } from '../cases/table.ts';
import type { CaseSteps } from '../records/history.ts';
import { slotOf } from '../records/history.ts';
import { type CaseInputs, inputFingerprint, rubricFingerprint } from '../records/setup.ts';
import { type Effort, NO_EFFORT } from '../records/steps.ts';
import type { PlannedCase } from './plan.ts';

/** What sets one piece of work on a case apart from another in the same run. A main run has none of these. */
interface Variation {
  repeat?: number;
  /** For a pick between two answers: which order this is, and the answer that is shown second. */
  part?: string;
  rival?: string;
}

/** A case on its way through a run. It carries its own text, so a lane never reads the eval tab. */
export interface WorkItem extends CaseInputs, Variation {
  key: string;
  next: StepKind;
  judges: boolean;
  /** What the next step has taken so far. */
  effort: Effort;
  /** When a rate limit first held the next step up. */
  limitedSince: number | null;
  /** Set after a lost batch or a timeout: sent by itself, it can cost no other row its reply. */
  alone: boolean;
}

export function workItem(
  { key, question, sources, rubric, reference, answer, repeat, part, rival }: CaseInputs & Variation & { key: string },
  next: StepKind,
  judges: boolean,
): WorkItem {
  return {
    key,
    question,
    sources,
    rubric,
    reference,
    answer: next === 'answer' ? '' : answer,
    repeat,
    part,
    rival,
    next,
    judges,
    effort: NO_EFFORT,
    limitedSince: null,
    alone: false,
  };
}

export function slotOfItem({ key, repeat, part }: WorkItem): string {
  return slotOf(key, repeat, part);
}

export function plannedWork(planned: readonly PlannedCase[]): WorkItem[] {
  return planned
    .filter(({ answers, judges }) => answers || judges)
    .map(({ standing, answers, judges }) => workItem(standing.row, answers ? 'answer' : 'judge', judges));
}

/** What a run has planned and not saved. A row that has been edited or deleted since is left for the next run. */
export function outstandingWork(cases: ReadonlyMap<string, CaseSteps>, rows: readonly Case[]): WorkItem[] {
  const rowsById = groupBy(rows, ({ id }) => id);
  return [...cases].flatMap(([key, { plan: planned, answer, judge }]) => {
    const plan = planned?.plan;
    if (!plan || judge || (answer && answer.status !== 'done')) return [];
    const next = plan.answer === 'call' && !answer ? 'answer' : 'judge';
    if (plan[next] !== 'call') return [];
    const holdsAnswer = (row: Case): boolean =>
      answer
        ? sameText(row.answer, answer.text)
        : fingerprint(row.answer) === plan.found.answer || (next === 'answer' && !row.answer);
    const row = rowsById
      .get(idOfKey(key))
      ?.find(
        (found) =>
          inputFingerprint('answer', found) === planned.input &&
          rubricFingerprint(found) === plan.rubric &&
          holdsAnswer(found),
      );
    return row ? [workItem({ ...row, key }, next, plan.judge === 'call')] : [];
  });
}

/** Drops what the Log already holds, for a call that is repeated because its reply was lost. */
export function withoutSaved(items: readonly WorkItem[], cases: ReadonlyMap<string, CaseSteps>): WorkItem[] {
  return items.flatMap((item) => {
    const { answer, judge } = cases.get(slotOfItem(item)) ?? {};
    if (judge) return [];
    if (!answer || item.next === 'judge') return [item];
    return answer.status === 'done' && item.judges ? [workItem({ ...item, answer: answer.text }, 'judge', true)] : [];
  });
}

/** Google publishes no size limit for a reply to the sidebar, so a large run is handed over in pages. */
export const PAGE_CHARACTERS = 4_000_000;
const CHARACTERS_AROUND_AN_ITEM = 300;

export function firstPage(items: readonly WorkItem[]): WorkItem[] {
  return takeWithin(
    items,
    PAGE_CHARACTERS,
    ({ question, sources, rubric, reference, answer, rival = '' }) =>
      (question + sources + rubric + reference + answer + rival).length + CHARACTERS_AROUND_AN_ITEM,
  );
}
