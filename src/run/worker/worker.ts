import type { StepKind } from '../../cases/status-words.ts';
import { STEP_KINDS } from '../../cases/status-words.ts';
import type { Briefing } from '../../judge/documents.ts';
import { NO_BRIEFING } from '../../judge/documents.ts';
import type { AssistantAccess } from '../../models/assistant.ts';
import { takesBatches } from '../../models/batch-client.ts';
import type { Connection, Extra, ModelOutcome, Send } from '../../models/contract.ts';
import { generation } from '../../models/exchange.ts';
import { classifyThrow } from '../../models/lost-calls.ts';
import { type AskingWorld, askTogether } from '../../models/presets/ask-together.ts';
import { readAssistant } from '../../records/assistant.ts';
import { maskedCell } from '../../records/masking.ts';
import { chatName, PRACTICE, splitModel } from '../../records/model-names.ts';
import type { Run } from '../../records/runs.ts';
import { asksOneByOne } from '../../records/runs.ts';
import type { Settings } from '../../records/setting-table.ts';
import { isAssistant, modelOf } from '../../records/setup.ts';
import type { Step } from '../../records/steps.ts';
import type { Briefer } from '../briefing.ts';
import { awaitsBriefing, brieferOf } from '../briefing.ts';
import type { Mask } from '../masking.ts';
import { canMask, maskAsk, maskNextPrompt, unmask, withMasked } from '../masking.ts';
import { assistantAsk } from '../steps/answer.ts';
import { awaitsChat, callsJudge, nextStepOf } from '../steps/table.ts';
import type { WorkItem } from '../work.ts';
import { WorkerLedger, type WorkerResult } from './worker-ledger.ts';

export interface WorkerJob {
  run: Run;
  prices: Settings['prices'];
  items: readonly WorkItem[];
  mask: Mask;
  briefing?: Briefing;
  /** Parts of a request that each step's model has refused so far. */
  without: Record<StepKind, Extra[]>;
}

/** The outside world, as a worker sees it. */
export interface WorkerWorld extends AskingWorld {
  connectionFor(kind: StepKind): Connection;
  assistantAccess(): AssistantAccess;
  /** Seconds left for model calls, with time set aside to save them. */
  secondsLeft(): number;
  /** For the installation check: what a step is to meet in the place of its reply. */
  planted?(item: WorkItem): ModelOutcome | null;
}

/** One execution's share of a run: answer a few rows, then judge them. It never retries; the driver does. */
export function runWorker(job: WorkerJob, world: WorkerWorld): WorkerResult {
  const ledger = new WorkerLedger(job, world.now);
  // A missing judge key must come to light before any answer is bought.
  const isCalled = job.run.judgeModel !== PRACTICE && chatName(job.run.judgeModel) === null;
  const needsJudge = isCalled && job.items.some((item) => callsJudge(item, job.run));
  if (needsJudge) world.connectionFor('judge');
  const brief = brieferOf(job.briefing ?? NO_BRIEFING);
  const ready = (kind: StepKind): WorkItem[] =>
    ledger
      .due(kind)
      .map(brief)
      .filter((item) => !awaitsBriefing(item));
  for (const kind of STEP_KINDS) {
    for (const item of ledger.due(kind)) {
      const outcome = world.planted?.(item);
      if (outcome) ledger.replied(item, outcome, 0);
    }
    endWithoutCalls(kind, ready(kind), ledger, job.run);
    // A check that turns out to need the judge waits for a worker that has looked for the key.
    const due = kind === 'judge' && !needsJudge ? [] : ready(kind).filter((item) => canMask(job.mask, item));
    if (due.length > 0 && (!ledger.hasCalled || mayCallAgain(job.run, ledger, world)))
      (kind === 'answer' && isAssistant(job.run) ? askAssistant : callModel)(due, job, ledger, world, kind);
  }
  return ledger.result();
}

/** The steps of these items that checks and practice mode can finish. */
export function stepsWithoutCalls(
  items: readonly WorkItem[],
  run: Run,
  now: () => number,
  brief: Briefer = (item) => item,
): Step[] {
  const ledger = new WorkerLedger({ run, prices: {}, items }, now);
  for (const kind of STEP_KINDS) {
    // Only practice mode reads the documents without a call.
    const due = run.judgeModel === PRACTICE ? ledger.due(kind).map(brief) : ledger.due(kind);
    endWithoutCalls(kind, due, ledger, run);
  }
  return ledger.result().steps;
}

function endWithoutCalls(kind: StepKind, due: readonly WorkItem[], ledger: WorkerLedger, run: Run): void {
  const isPractice = modelOf(kind, run) === PRACTICE;
  const setups = canQuote(run) ? run : { ...run, judgeModel: '' };
  for (const item of due) {
    const { inCode, practise } = nextStepOf(item);
    const ending = inCode?.ending(item, setups) ?? (isPractice && practise(item, run));
    if (ending) ledger.endedWithoutCall(item, ending);
    else if (awaitsChat(item, run)) ledger.leave(item);
  }
}

/** A batch run whose rows have only checks can have a judge that takes no batches. */
function canQuote({ transport, judgeModel }: Run): boolean {
  return transport !== 'batch' || takesBatches(judgeModel);
}

function mayCallAgain(run: Run, ledger: WorkerLedger, world: WorkerWorld): boolean {
  // Under a cap, the driver sets aside what each call can cost before it is made.
  if (run.spendingCap !== null) return false;
  return !ledger.mustHold && world.secondsLeft() >= run.timeoutSeconds && !world.isStopRequested();
}

function secondsAllowed(run: Run, world: WorkerWorld): number {
  return Math.max(1, Math.min(Math.ceil(run.timeoutSeconds), Math.floor(world.secondsLeft())));
}

/** A chunk ends when its slowest request does, so only a request that goes alone has a time of its own. */
function withTime(outcome: ModelOutcome, seconds: number, isAlone: boolean, run: Run): ModelOutcome {
  if (outcome.type !== 'text' || !isAlone) return outcome;
  // A preset that polls has taken its own time, without the wait for more.
  const time = asksOneByOne(run) ? { seconds } : { sampledSeconds: seconds };
  return { ...outcome, details: { ...time, ...outcome.details } };
}

function askAssistant(due: readonly WorkItem[], job: WorkerJob, ledger: WorkerLedger, world: WorkerWorld): void {
  const { run, mask, prices } = job;
  const asks = due.map((item) => ({ item, ...maskAsk(assistantAsk(item), mask, item) }));
  const access = world.assistantAccess();
  const startedAt = world.now();
  const outcomes = askTogether(
    readAssistant(run.assistant),
    access,
    asks.map(({ item, sent }) => ({ ...sent, session: item.session, prices })),
    world,
    secondsAllowed(run, world),
  );
  const seconds = (world.now() - startedAt) / 1000;
  for (const [index, { item, standIns }] of asks.entries()) {
    const outcome = outcomes[index];
    if (!outcome) continue;
    const timed = withTime(unmask(outcome, standIns), seconds, due.length === 1, run);
    ledger.replied(withMasked(item, maskedCell(standIns)), timed, seconds);
  }
}

function callModel(
  due: readonly WorkItem[],
  { run, without, mask }: WorkerJob,
  ledger: WorkerLedger,
  world: WorkerWorld,
  kind: StepKind,
): void {
  const connection = world.connectionFor(kind);
  const model = splitModel(modelOf(kind, run))?.model ?? '';
  const calls = due.map((item) => {
    const { sent: prompt, standIns } = maskNextPrompt(item, run, mask);
    const exchange = generation({ connection, model, prompt, without: without[kind] });
    return { item: withMasked(item, maskedCell(standIns)), standIns, ...exchange };
  });
  const timeoutSeconds = secondsAllowed(run, world);
  const startedAt = world.now();
  const elapsed = (): number => (world.now() - startedAt) / 1000;

  let replies: ReturnType<Send>;
  try {
    replies = world.send(
      calls.map(({ request }) => request),
      timeoutSeconds,
    );
  } catch (thrown) {
    const seconds = elapsed();
    const outcome = classifyThrow(thrown, connection, seconds, timeoutSeconds);
    // Google does not say which request of a chunk failed, so only one that fails alone is to blame.
    const isBlameless =
      outcome.type === 'failed' && (calls.length > 1 || (outcome.failure !== 'timedOut' && world.isStopRequested()));
    for (const { item } of calls) {
      if (isBlameless) ledger.lost(item, seconds);
      else ledger.replied({ ...item, alone: item.alone || outcome.type === 'failed' }, outcome, seconds);
    }
    return;
  }
  const seconds = elapsed();
  const isAlone = kind === 'answer' && calls.length === 1;
  for (const [index, { item, standIns, read }] of calls.entries()) {
    const reply = replies[index];
    if (reply) ledger.replied(item, withTime(unmask(read(reply), standIns), seconds, isAlone, run), seconds);
  }
}
