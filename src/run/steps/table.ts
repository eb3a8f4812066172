import { chatName } from '../../records/model-names.ts';
import type { Setups } from '../../records/setup.ts';
import type { WorkItem } from '../work.ts';
import { answer } from './answer.ts';
import { judge } from './judge.ts';
import { pick } from './pick.ts';
import type { RowStep } from './row-step.ts';

/** Everything that a model does row by row. To add a step, write its `RowStep` in a file here and list it. */
export const ROW_STEPS = { answer, judge, pick };

export type StepName = keyof typeof ROW_STEPS;

export function nextStepOf({ next }: WorkItem): RowStep {
  return ROW_STEPS[next];
}

/** Whether the item has that step ahead of it, and code alone will not finish it. */
export function willCall(name: StepName, item: WorkItem, setups: Setups): boolean {
  const isAhead = item.next === name || (name === 'judge' && item.next === 'answer');
  const { kind, inCode } = ROW_STEPS[name];
  return isAhead && (kind === 'answer' || item.judges) && (inCode?.needsCall(item, setups) ?? true);
}

export function callsJudge(item: WorkItem, setups: Setups): boolean {
  return willCall(nextStepOf(item).kind === 'answer' ? 'judge' : item.next, item, setups);
}

/** Whether the item's next step is one that no worker can do, since the user must copy it to a chat assistant. */
export function awaitsChat(item: WorkItem, setups: Setups): boolean {
  return chatName(setups.judgeModel) !== null && nextStepOf(item).kind === 'judge' && callsJudge(item, setups);
}
