import type { Assignment } from '../../src/app/contract.ts';
import { dollars, duration } from '../../src/base/words.ts';
import type { Spend } from '../../src/records/runs.ts';
import type { Policy } from '../../src/records/settings.ts';

/** Until some rows have been paid for, the cost of one is only a guess, so few go out on the strength of it. */
const ROWS_ON_A_GUESS = 8;

/** What earlier runs of the same go have used. Several set-ups share one spending cap and one time limit. */
export interface Used {
  cost: number;
  milliseconds: number;
}

/** The run's limits on money and time. */
export class Budget {
  readonly deadline: number;
  private readonly policy: Policy;
  private readonly usedCost: number;
  private readonly spentBefore: number;
  private readonly guessPerRow: number;

  constructor({ ticket: { run }, estimate }: Assignment, now: number, used: Used) {
    this.policy = run;
    this.usedCost = used.cost;
    this.deadline =
      run.runMinutes === null ? Number.POSITIVE_INFINITY : now + run.runMinutes * 60_000 - used.milliseconds;
    this.spentBefore = run.cost ?? 0;
    this.guessPerRow = (estimate.cost ?? 0) / Math.max(1, estimate.rows);
  }

  /** Why no more may be started, or null. */
  exceeded({ cost }: Spend, now: number): string | null {
    const { runMinutes, spendingCap } = this.policy;
    if (now >= this.deadline) return `The run reached its time limit of ${duration((runMinutes ?? 0) * 60)}.`;
    if (spendingCap === null) return null;
    if (cost === null)
      return 'The provider does not say how many tokens it used, so the spending cap cannot be kept. Remove the cap to continue.';
    return cost + this.usedCost >= spendingCap
      ? `The run reached its spending cap of ${dollars(spendingCap)}. Raise the cap in Settings to continue.`
      : null;
  }

  /** How many more rows may go out. Rows under way count as paid for, so the cap is not overshot by a whole wave. */
  affordableRows({ cost }: Spend, rowsDone: number, rowsInFlight: number): number {
    const { spendingCap } = this.policy;
    if (spendingCap === null) return Number.POSITIVE_INFINITY;
    const spent = cost ?? 0;
    const isMeasured = rowsDone > 0 && spent > this.spentBefore;
    const perRow = isMeasured ? (spent - this.spentBefore) / rowsDone : this.guessPerRow;
    const rows = Math.min(
      Math.floor((spendingCap - this.usedCost - spent) / perRow),
      isMeasured ? Number.POSITIVE_INFINITY : ROWS_ON_A_GUESS,
    );
    return Math.max(1, rows) - rowsInFlight;
  }
}
