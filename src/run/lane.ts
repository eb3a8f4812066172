import type { StepKind } from '../cases/status-words.ts';
import { criteriaFor } from '../judge/rubric.ts';
import type { Connection, Extra, ModelOutcome, Send } from '../models/contract.ts';
import { generation } from '../models/exchange.ts';
import { classifyThrow } from '../models/lost-calls.ts';
import type { Run } from '../records/runs.ts';
import type { Settings } from '../records/settings.ts';
import { modelOf, PRACTICE, splitModel } from '../records/setup.ts';
import { LaneLedger, type LaneResult } from './lane-ledger.ts';
import { practiceAnswer } from './practice/answerer.ts';
import { practiceJudgments, practicePick } from './practice/judge.ts';
import { asSent, examplesOfItem, promptFor } from './prompts.ts';
import type { Ending } from './settle.ts';
import { answered, judged, picked } from './settle.ts';
import type { WorkItem } from './work.ts';

export interface LaneJob {
  run: Run;
  prices: Settings['prices'];
  items: readonly WorkItem[];
  /** Parts of a request that each step's model has refused so far. */
  without: Record<StepKind, Extra[]>;
}

/** The outside world, as a lane sees it. */
export interface LaneWorld {
  send: Send;
  connectionFor(kind: StepKind): Connection;
  now(): number;
  /** Seconds left for model calls, with time set aside to save them. */
  secondsLeft(): number;
  isStopRequested(): boolean;
}

/** One execution's share of a run: answer a few rows, then judge them. It never waits and never retries; the driver does. */
export function runLane(job: LaneJob, world: LaneWorld): LaneResult {
  const ledger = new LaneLedger(job, world.now);
  // A missing judge key must come to light before any answer is bought.
  if (job.run.judgeModel !== PRACTICE && job.items.some(({ judges }) => judges)) world.connectionFor('judge');
  for (const kind of ['answer', 'judge'] as const) {
    const due = ledger.due(kind);
    if (due.length === 0) continue;
    if (modelOf(kind, job.run) === PRACTICE)
      for (const item of due) ledger.practised(item, practiceEnding(item, job.run));
    else if (!ledger.hasCalled || mayCallAgain(job.run, ledger, world)) call(kind, due, job, ledger, world);
  }
  return ledger.result();
}

function mayCallAgain(run: Run, ledger: LaneLedger, world: LaneWorld): boolean {
  return !ledger.mustHold && world.secondsLeft() >= run.timeoutSeconds && !world.isStopRequested();
}

function practiceEnding(item: WorkItem, run: Run): Ending {
  if (item.next === 'answer') return answered(practiceAnswer(item));
  const criteria = criteriaFor(item, run.sharedRubric);
  if (item.rival !== undefined) return picked(practicePick(item, item.rival, criteria));
  return judged(criteria, practiceJudgments(item, criteria, examplesOfItem(item, run)));
}

function call(
  kind: StepKind,
  items: readonly WorkItem[],
  { run, without }: LaneJob,
  ledger: LaneLedger,
  world: LaneWorld,
): void {
  const connection = world.connectionFor(kind);
  const model = splitModel(modelOf(kind, run))?.model ?? '';
  const exchanges = items.map((item) =>
    generation({ connection, model, prompt: asSent(promptFor(kind, item, run), run), without: without[kind] }),
  );
  const timeoutSeconds = Math.max(1, Math.min(Math.ceil(run.timeoutSeconds), Math.floor(world.secondsLeft())));
  const startedAt = world.now();
  const elapsed = (): number => (world.now() - startedAt) / 1000;

  let replies: ReturnType<Send>;
  try {
    replies = world.send(
      exchanges.map(({ request }) => request),
      timeoutSeconds,
    );
  } catch (thrown) {
    const seconds = elapsed();
    const outcome = classifyThrow(thrown, connection, seconds, timeoutSeconds);
    // Google does not say which request of a batch failed, so only one that fails alone is to blame.
    const isBlameless =
      outcome.type === 'failed' && (items.length > 1 || (outcome.failure !== 'timedOut' && world.isStopRequested()));
    for (const item of items) {
      if (isBlameless) ledger.lost(item, seconds);
      else ledger.replied({ ...item, alone: item.alone || outcome.type === 'failed' }, outcome, seconds);
    }
    return;
  }
  const seconds = elapsed();
  const outcomes: ModelOutcome[] = exchanges.flatMap(({ read }, index) =>
    replies[index] ? [read(replies[index])] : [],
  );
  for (const [index, outcome] of outcomes.entries()) ledger.replied(items[index] as WorkItem, outcome, seconds);
}
