// The work that a plan holds, less what has been saved.
import { findLast, groupBy } from '../../base/collections.ts';
import { fingerprint, sameText } from '../../base/fingerprint.ts';
import { type Case, idOfKey } from '../../cases/table.ts';
import { inputFingerprint, rubricFingerprint } from '../../records/case-inputs.ts';
import type { CaseSteps, History } from '../../records/history.ts';
import { withoutReplies } from '../../records/reply-details.ts';
import { CHECKS } from '../../records/setup.ts';
import type { Step } from '../../records/steps.ts';
import { canGoOnFrom, inSessions, rowsIn } from '../conversation-work.ts';
import { type LastVerdict, slotOfItem, type WorkItem, workAfter, workItem } from '../work.ts';
import type { PlannedCase } from './plan.ts';

function lastVerdictIn(step: Step | undefined): LastVerdict | undefined {
  // Checks are free to decide again.
  if (step?.status !== 'done' || step.model === CHECKS) return undefined;
  const { setup, input, text, result, model, passages, masked } = step;
  return { setup, input, text, result, model, passages, masked };
}

function judgingItem(row: Case, { rechecks }: Pick<PlannedCase, 'rechecks'>): WorkItem {
  return { ...workItem(row, 'judge', true), ...(rechecks && { stored: { verdict: row.verdict, why: row.why } }) };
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
