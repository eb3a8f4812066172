import { findLast, groupBy, sumOf, takeWithin } from '../base/collections.ts';
import { fingerprint, sameText } from '../base/fingerprint.ts';
import { type Case, idOfKey } from '../cases/table.ts';
import type { CheckedRow } from '../checks/checks.ts';
import type { Briefing } from '../judge/documents.ts';
import type { Session } from '../models/contract.ts';
import { type CaseInputs, inputFingerprint, inputsOf, rubricFingerprint } from '../records/case-inputs.ts';
import { twinUnitOf } from '../records/examples.ts';
import type { CaseSteps, History } from '../records/history.ts';
import { slotOf } from '../records/history.ts';
import { withoutReplies } from '../records/reply-details.ts';
import { CHECKS } from '../records/setup.ts';
import { type Effort, NO_EFFORT, type Step } from '../records/steps.ts';
import { canGoOnFrom, inSessions, rowsIn, type Talk, withAnswers } from './conversation-work.ts';
import type { PlannedCase } from './planning/plan.ts';
import type { StepName } from './steps/table.ts';

type LastVerdict = Pick<Step, 'setup' | 'input' | 'text' | 'result' | 'model' | 'passages' | 'masked'>;

function lastVerdictIn(step: Step | undefined): LastVerdict | undefined {
  // Checks are free to decide again.
  if (step?.status !== 'done' || step.model === CHECKS) return undefined;
  const { setup, input, text, result, model, passages, masked } = step;
  return { setup, input, text, result, model, passages, masked };
}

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

function judgingItem(row: Case, { rechecks }: Pick<PlannedCase, 'rechecks'>): WorkItem {
  return { ...workItem(row, 'judge', true), ...(rechecks && { stored: { verdict: row.verdict, why: row.why } }) };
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

export function plannedWork(planned: readonly PlannedCase[]): WorkItem[] {
  return planned
    .filter(({ answers, judges }) => answers || judges)
    .map(({ rowResult: { row, answer, lastRuling }, answers, judges, rechecks, keepsVerdict }) => {
      if (!answers) return judgingItem(row, { rechecks });
      const item = workItem(withoutReplies(row, [answer.step]), 'answer', judges);
      return keepsVerdict ? { ...item, lastVerdict: lastVerdictIn(lastRuling) } : item;
    });
}

/** What a run has planned and not saved. A row that has been edited or deleted since is left for the next run. */
export function outstandingWork(
  cases: ReadonlyMap<string, CaseSteps>,
  rows: readonly Case[],
  history: History,
): WorkItem[] {
  const rowsByQuestion = groupBy(
    rows,
    (row) => `${inputFingerprint('answer', row)} ${rubricFingerprint(row)} ${row.id}`,
  );
  const work = [...cases].flatMap(([key, { plan: planned, answer, judge }]): WorkItem[] => {
    const plan = planned?.plan;
    if (!plan || judge || (answer && answer.status !== 'done')) return [];
    const next = plan.answer === 'call' && !answer ? 'answer' : 'judge';
    if (plan[next] !== 'call') return [];
    const holdsAnswer = (row: Case): boolean =>
      answer
        ? sameText(row.answer, answer.text)
        : fingerprint(row.answer) === plan.found.answer || (next === 'answer' && !row.answer);
    const row = rowsByQuestion.get(`${planned.input} ${plan.rubric} ${idOfKey(key)}`)?.find(holdsAnswer);
    if (!row) return [];
    const own = history.stepsOf(row);
    const wasFound = ({ kind, text }: Step): boolean => kind === 'judge' && fingerprint(text) === plan.found.why;
    const lastVerdict = plan.keepsVerdict ? lastVerdictIn(findLast(own, wasFound)) : undefined;
    if (next === 'judge') return [{ ...judgingItem({ ...row, key }, plan), lastVerdict }];
    return [workItem({ ...withoutReplies(row, own), key, lastVerdict }, next, plan.judge === 'call')];
  });
  // A turn cannot be asked without an earlier one that the run was to ask, unless the row holds a model's answer to it.
  const asked = new Set(work.flatMap(({ key, next }) => (next === 'answer' ? key : [])));
  const broken = new Set<string>();
  for (const { key, turn, answer: held } of rows) {
    if (!turn) continue;
    const { plan, answer } = cases.get(key) ?? {};
    const isAnswered = canGoOnFrom(answer) && sameText(held, answer?.text ?? '');
    if (broken.has(turn.of)) asked.delete(key);
    else if (plan?.plan?.answer === 'call' && !asked.has(key) && !isAnswered) broken.add(turn.of);
  }
  return work.filter(({ key, next }) => next !== 'answer' || asked.has(key));
}

/** Drops what the Log already holds, for a call that is repeated because its reply was lost. */
export function withoutSaved(items: readonly WorkItem[], cases: ReadonlyMap<string, CaseSteps>): WorkItem[] {
  return inSessions(items).flatMap((session) => {
    const turns = session.flatMap(rowsIn);
    const saved = turns.map((item) => cases.get(slotOfItem(item)) ?? {});
    if (!saved[0]?.answer || turns[0]?.next !== 'answer') return saved[0]?.judge ? [] : session;
    return workAfter(
      turns,
      saved.map(({ answer }) => answer),
    ).filter((item) => !cases.get(slotOfItem(item))?.judge);
  });
}

/** What is left once the first turns of a session, or a single row, have these answers: their judging, and the later turns. */
export function workAfter(turns: readonly WorkItem[], answers: readonly (Step | undefined)[]): WorkItem[] {
  const goesOn = answers.every((answer) => !answer || canGoOnFrom(answer));
  return withAnswers(turns, answers).flatMap((item, place) => {
    if (!answers[place]) return goesOn ? item : [];
    return item.judges && answers[place].status === 'done' ? workItem(item, 'judge', true) : [];
  });
}

/** Google publishes no size limit for a reply to the sidebar, so a large run is handed over in pages. */
export const PAGE_CHARACTERS = 4_000_000;
const CHARACTERS_AROUND_AN_ITEM = 300;

export function firstPage(items: readonly WorkItem[]): WorkItem[] {
  return takeWithin(items, PAGE_CHARACTERS, (item) =>
    sumOf(rowsIn(item), (row) => textLength(row) + CHARACTERS_AROUND_AN_ITEM),
  );
}

export function textsOf(row: CaseInputs & Variation): string[] {
  return [...Object.values(inputsOf(row)), ...Object.values(row.extraTexts ?? {})];
}

export function textLength(row: CaseInputs): number {
  return sumOf(textsOf(row), ({ length }) => length);
}
