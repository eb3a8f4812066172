import type { Assignment, RunContext, StepReply } from '../../src/app/api.ts';
import { sumOf } from '../../src/base/collections.ts';
import { duration } from '../../src/base/words.ts';
import { givesPart, readAssistant } from '../../src/records/assistant.ts';
import type { Spend } from '../../src/records/runs.ts';
import { isAssistant } from '../../src/records/setup.ts';
import type { Briefer } from '../../src/run/briefing.ts';
import { describeCapStop, mostCostOf } from '../../src/run/estimates/most-cost.ts';
import type { WorkItem } from '../../src/run/work.ts';

/** Timers are not exact, so an execution this near the time limit for a call has met it. */
const NEAR_ENOUGH = 0.95;

/** What earlier runs of the same go have used. Several set-ups share one spending cap and one time limit. */
export interface Used {
  cost: number;
  milliseconds: number;
}

/** The run's limits on money and time. Under a cap a worker makes one call for each item, and that counts at its most. */
export class Budget {
  readonly deadline: number;
  private readonly context: RunContext;
  private readonly brief: Briefer;
  private readonly usedCost: number;
  /** What the calls under way can cost. */
  private readonly held = new Map<WorkItem, number>();
  /** Calls whose replies were lost. The provider may charge for them in full. */
  private unanswered = 0;
  /** The most by which a call has exceeded its price, as the user's own assistant does when it reports a cost. */
  private excess = 0;
  private awaitsFirstCost: boolean;

  constructor({ context }: Assignment, now: number, used: Used, brief: Briefer) {
    const { run } = context;
    this.brief = brief;
    this.context = context;
    this.usedCost = used.cost;
    this.deadline =
      run.runMinutes === null ? Number.POSITIVE_INFINITY : now + run.runMinutes * 60_000 - used.milliseconds;
    this.awaitsFirstCost = isAssistant(run) && givesPart(readAssistant(run.assistant), 'cost');
  }

  /** Why no more may be started, or null. */
  exceeded({ cost }: Spend, now: number): string | null {
    const { runMinutes, spendingCap } = this.context.run;
    if (now >= this.deadline) return `The run reached its time limit of ${duration((runMinutes ?? 0) * 60)}.`;
    return spendingCap !== null && cost === null
      ? 'The provider does not say how much each call used, so the spending cap cannot be kept. Remove the cap to continue.'
      : null;
  }

  /** Sets aside what the item's next call can cost. False if the cap has no room for that just now. */
  hold(item: WorkItem, { cost }: Spend): boolean {
    const { spendingCap } = this.context.run;
    if (spendingCap === null) return true;
    if (this.awaitsFirstCost && item.next === 'answer' && this.held.size > 0) return false;
    const taken = this.usedCost + (cost ?? 0) + this.unanswered + sumOf([...this.held.values()], (most) => most);
    const needed = this.neededFor(item);
    if (needed > 0 && taken + needed > spendingCap) return false;
    this.held.set(item, this.mostOf(item));
    return true;
  }

  /** Ends the hold on a worker's items. `reply` is null when it never came. */
  release(items: readonly WorkItem[], reply: StepReply | null, milliseconds: number): void {
    const held = sumOf(items, (item) => this.held.get(item) ?? 0);
    for (const item of items) this.held.delete(item);
    const cost = reply?.spend.cost ?? 0;
    const hasTimedOut = cost === 0 && milliseconds >= this.context.run.timeoutSeconds * 1000 * NEAR_ENOUGH;
    if (!reply || reply.lostChunk || hasTimedOut) this.unanswered += held;
    if (cost > held) this.excess += (cost - held) / items.length;
    if (reply?.ended.answers || cost > 0) this.awaitsFirstCost = false;
  }

  /** Whether the item would be refused even with nothing spent. */
  isBeyondCap(item: WorkItem): boolean {
    return this.neededFor(item) > (this.context.run.spendingCap ?? Number.POSITIVE_INFINITY);
  }

  /** For an item that `hold` refused with nothing else under way. */
  describeStop(item: WorkItem): string {
    return describeCapStop(this.context.run.spendingCap ?? 0, this.neededFor(item));
  }

  private mostOf(item: WorkItem): number {
    const priced = mostCostOf(this.brief(item), this.context.run, this.context.prices);
    return priced > 0 || item.next === 'answer' ? priced + this.excess : 0;
  }

  /** No answer is bought that there would be no room to judge. */
  private neededFor(item: WorkItem): number {
    const verdict = item.next === 'answer' ? this.mostOf({ ...item, next: 'judge' }) : 0;
    return Math.max(this.mostOf(item), verdict);
  }
}
