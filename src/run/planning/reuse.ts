import type { StepKind } from '../../cases/status-words.ts';
import type { History } from '../../records/history.ts';
import { casesOfRun } from '../../records/history.ts';
import type { Settings } from '../../records/setting-table.ts';
import { isAssistant, type Setups } from '../../records/setup.ts';
import type { Step } from '../../records/steps.ts';
import { madeWith } from '../../results/made-from.ts';
import { paidForByTrials, paidForElsewhere } from '../../results/paid-for.ts';
import { followsOtherAnswers } from '../../results/turn-history.ts';
import { inSessions, withAnswers } from '../conversation-work.ts';
import type { Estimate } from '../estimates/estimate.ts';
import { estimateWork } from '../estimates/estimate.ts';
import type { WorkItem } from '../work.ts';
import type { PlannedCase, RunRequest } from './plan.ts';
import { plannedWork, withoutSaved } from './work-left.ts';

/** The steps that these cases are waiting for, and that a comparison or an interrupted run in another file has paid for. */
export function boughtByTrials(
  planned: readonly PlannedCase[],
  history: History,
  setups: Setups,
  { rejudge, askAgain, carried = [] }: RunRequest,
): Step[] {
  const tried = askAgain ? null : paidForByTrials(history);
  if (!tried && carried.length === 0) return [];
  const elsewhere = paidForElsewhere(carried);
  const madeFrom = { answer: madeWith('answer', setups), judge: madeWith('judge', setups) };
  const stepFor = (kind: StepKind, item: WorkItem, mayBeTried: boolean): Step | undefined => {
    const made = madeFrom[kind](item);
    return elsewhere(made, item.key) ?? (mayBeTried ? tried?.(made, item.key) : undefined);
  };
  return inSessions(plannedWork(planned)).flatMap((session) => {
    const answers = session.map((item) => (item.next === 'answer' ? stepFor('answer', item, true) : undefined));
    const turns = withAnswers(session, answers);
    // A model's turns are taken over up to the first that is missing. An assistant's are taken whole and from one run, or not at all.
    const isSession = isAssistant(setups);
    const isMissing = (item: WorkItem, place: number): boolean =>
      item.next === 'answer' &&
      (!answers[place] ||
        (isSession && answers[place].run !== answers[0]?.run) ||
        followsOtherAnswers(answers[place], item));
    const missing = turns.findIndex(isMissing);
    return (missing < 0 ? turns : turns.slice(0, isSession ? 0 : missing)).flatMap((item, place) => {
      const judge = item.judges ? stepFor('judge', item, answers[place] !== undefined || !rejudge) : undefined;
      return [answers[place] ?? [], judge ?? []].flat();
    });
  });
}

/** What is left to buy, and an estimate of it that says how much is not. */
export function workBeyond(
  planned: readonly PlannedCase[],
  bought: readonly Step[],
  setups: Setups,
  prices: Settings['prices'],
): { work: WorkItem[]; estimate: Estimate } {
  const work = withoutSaved(
    plannedWork(planned),
    casesOfRun(
      bought.map((step) => ({ ...step, run: 0 })),
      0,
    ),
  );
  return { work, estimate: { ...estimateWork(work, setups, prices), reused: bought.length } };
}
