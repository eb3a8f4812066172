import { duration } from '../../base/words.ts';
import { afterFailedTurn, type StepKind } from '../../cases/status-words.ts';
import type { Extra, ModelOutcome, Usage } from '../../models/contract.ts';
import { costOf, priceOf } from '../../models/prices.ts';
import { timestamp } from '../../records/format.ts';
import { withReply } from '../../records/reply-details.ts';
import { addCosts, addSpend, NO_SPEND, type Run, type Spend } from '../../records/runs.ts';
import type { Settings } from '../../records/setting-table.ts';
import { isAssistant, modelOf } from '../../records/setup.ts';
import type { Step } from '../../records/steps.ts';
import { nextTurn, restarted, type Talk, withTalks } from '../conversation-work.ts';
import type { Ending } from '../steps/row-step.ts';
import { nextStepOf } from '../steps/table.ts';
import { slotOfItem, type WorkItem, workAfter, workItem } from '../work.ts';
import { LONGEST_WAIT_SECONDS, retriesFromStart, type Settlement, settleAttempt, settleRateLimit } from './settle.ts';

export interface WorkerResult {
  /** Finished steps, for the Log. */
  steps: Step[];
  /** Cases with a step still to do, and how long to leave each. */
  returned: { item: WorkItem; waitSeconds: number }[];
  spend: Spend;
  /** Whether a whole chunk of replies was lost. */
  lostChunk: boolean;
  /** After a rate limit: how long every worker must wait. */
  pauseSeconds: number | null;
  /** Why the run must stop at once. */
  halt: string | null;
  /** Parts of a request that a model has just refused. */
  refused: { kind: StepKind; extra: Extra }[];
}

const LONGEST_BURST_MS = 45_000;

const NO_USAGE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** Keeps account of what happens to each case in a worker, so that every one ends up finished or handed back. */
export class WorkerLedger {
  private readonly run: Run;
  private readonly prices: Settings['prices'];
  private readonly now: () => number;
  /** Cases that have not been tried at their next step. */
  private readonly untried: Map<string, WorkItem>;
  private readonly tally: WorkerResult = {
    steps: [],
    returned: [],
    spend: NO_SPEND,
    lostChunk: false,
    pauseSeconds: null,
    halt: null,
    refused: [],
  };

  constructor(job: { run: Run; prices: Settings['prices']; items: readonly WorkItem[] }, now: () => number) {
    this.run = job.run;
    this.prices = job.prices;
    this.now = now;
    this.untried = new Map(job.items.map((item) => [slotOfItem(item), item]));
  }

  get hasCalled(): boolean {
    return this.tally.spend.calls > 0;
  }

  get mustHold(): boolean {
    return this.tally.halt !== null || this.tally.pauseSeconds !== null;
  }

  due(kind: StepKind): WorkItem[] {
    return [...this.untried.values()].filter((item) => nextStepOf(item).kind === kind);
  }

  endedWithoutCall(item: WorkItem, ending: Ending, attempts = 1): void {
    this.settle({ ...item, effort: { ...item.effort, attempts } }, { ending });
  }

  /** The run will end without this step, which stays in its plan. */
  leave(item: WorkItem): void {
    this.untried.delete(slotOfItem(item));
  }

  lost(item: WorkItem, seconds: number): void {
    this.tally.lostChunk = true;
    this.settle({ ...this.charge(item, 'resends', NO_USAGE, seconds), alone: true }, { waitSeconds: 0 });
  }

  replied(item: WorkItem, outcome: ModelOutcome, seconds: number): void {
    if (outcome.type === 'text' || outcome.type === 'failed') {
      // An error costs nothing, but a reply that comes with no token counts has a cost that cannot be known.
      const tried = this.charge(item, 'attempts', outcome.usage === undefined ? NO_USAGE : outcome.usage, seconds);
      const settlement = settleAttempt(tried, outcome, this.run);
      if (item.talk && outcome.type === 'text') tried.session = outcome.session;
      this.settle(
        'waitSeconds' in settlement && retriesFromStart(tried, this.run) ? restarted(tried) : tried,
        settlement,
      );
    } else if (outcome.type === 'rateLimited') {
      const hasLasted = item.limitedSince !== null && this.now() - item.limitedSince > LONGEST_BURST_MS;
      if (outcome.ifItLasts && hasLasted) this.replied(item, { type: 'fatal', message: outcome.ifItLasts }, seconds);
      else this.rateLimited(item, outcome.waitSeconds, seconds);
    } else {
      if (outcome.type === 'fatal') this.tally.halt = outcome.message;
      else this.tally.refused.push({ kind: nextStepOf(item).kind, extra: outcome.extra });
      this.settle(this.charge(item, 'resends', NO_USAGE, seconds), { waitSeconds: 0 });
    }
  }

  result(): WorkerResult {
    const untried = [...this.untried.values()].map((item) => ({ item, waitSeconds: 0 }));
    const returned = [...this.tally.returned, ...untried].map(({ item: { briefing, ...item }, waitSeconds }) => ({
      item,
      waitSeconds,
    }));
    return { ...this.tally, returned };
  }

  private rateLimited(item: WorkItem, hintSeconds: number | null, seconds: number): void {
    const limitedSince = item.limitedSince ?? this.now();
    const settlement = settleRateLimit((this.now() - limitedSince) / 1000, hintSeconds);
    if (hintSeconds !== null && hintSeconds > LONGEST_WAIT_SECONDS) {
      this.tally.halt = `The provider is taking no more calls for ${duration(hintSeconds)}. Continue after that.`;
    }
    const wait = 'waitSeconds' in settlement ? settlement.waitSeconds : (hintSeconds ?? 0);
    this.tally.pauseSeconds = Math.max(this.tally.pauseSeconds ?? 0, wait);
    const charged = this.charge(item, 'ending' in settlement ? 'attempts' : 'resends', NO_USAGE, seconds);
    this.settle({ ...charged, limitedSince }, settlement);
  }

  /** Counts one call against the case and the worker. Whatever the case had used before it becomes the cost of retrying. */
  private charge(item: WorkItem, counter: 'attempts' | 'resends', usage: Usage | null, seconds: number): WorkItem {
    const { input, output, cacheRead } = usage ?? NO_USAGE;
    const price = priceOf(modelOf(nextStepOf(item).kind, this.run), this.prices);
    const cost = usage === NO_USAGE ? 0 : usage && costOf(usage, price);
    this.tally.spend = addSpend(this.tally.spend, { calls: 1, tokensIn: input, tokensOut: output, cost });
    const before = item.effort;
    const effort = {
      ...before,
      [counter]: before[counter] + 1,
      tokensIn: before.tokensIn + input,
      tokensOut: before.tokensOut + output,
      cachedTokens: before.cachedTokens + cacheRead,
      cost: addCosts(before.cost, cost),
      seconds: before.seconds + seconds,
      retryCost: before.cost,
      retrySeconds: before.seconds,
    };
    return { ...item, effort };
  }

  private settle(item: WorkItem, settlement: Settlement): void {
    this.untried.delete(slotOfItem(item));
    if ('waitSeconds' in settlement) {
      const effort = { ...item.effort, seconds: item.effort.seconds + settlement.waitSeconds };
      this.tally.returned.push({ item: { ...item, effort }, waitSeconds: settlement.waitSeconds });
      return;
    }
    const { ending } = settlement;
    if (item.talk) {
      this.endTurn(item, item.talk, this.stepOf(item, ending));
      return;
    }
    this.tally.steps.push(this.stepOf(item, ending));
    if (item.next === 'answer' && item.judges && ending.status === 'done') {
      this.untried.set(slotOfItem(item), workItem(withReply(item, ending), 'judge', true));
    }
  }

  /** What comes next goes back to the driver, which keeps to the limits on money and on calls at once. */
  private endTurn(item: WorkItem, talk: Talk, step: Step): void {
    const isDone = step.status === 'done';
    const next = isDone && isAssistant(this.run) && nextTurn(item, talk, step);
    if (next) {
      this.tally.returned.push({ item: next, waitSeconds: 0 });
      return;
    }
    const unasked = { status: 'unasked', text: '', result: afterFailedTurn(item.turn?.number ?? 1) } as const;
    const later = (isDone ? [] : talk.turns.slice(talk.said.length + 1)).map((turn) => this.stepOf(turn, unasked));
    const steps = [...talk.said, step, ...later];
    this.tally.steps.push(...steps);
    this.tally.returned.push(
      ...withTalks(workAfter(talk.turns, steps)).map((left) => ({ item: left, waitSeconds: 0 })),
    );
  }

  private stepOf(item: WorkItem, ending: Ending): Step {
    const { run } = this;
    const { kind, setup, input } = nextStepOf(item);
    const toMilliseconds = (seconds: number): number => Math.round(seconds * 1000) / 1000;
    return {
      ...item.effort,
      ...ending,
      seconds: toMilliseconds(item.effort.seconds),
      retrySeconds: toMilliseconds(item.effort.retrySeconds),
      evalKey: run.evalKey,
      run: run.run,
      caseKey: item.key,
      setup: setup(run),
      repeat: item.repeat ?? 1,
      kind,
      part: item.part ?? '',
      input: input(item),
      model: ending.model ?? modelOf(kind, run),
      plan: null,
      when: timestamp(this.now()),
    };
  }
}
