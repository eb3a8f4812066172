// Settles a batch's results by the rules of a live run.

import type { Failure } from '../../cases/status-words.ts';
import type { BatchResult } from '../../models/batch-contract.ts';
import type { ModelOutcome } from '../../models/contract.ts';
import { priceOf } from '../../models/prices.ts';
import { providerSubject } from '../../models/providers.ts';
import type { BatchPart } from '../../records/batches.ts';
import type { CaseSteps } from '../../records/history.ts';
import { maskedCell, standInsAt } from '../../records/masking.ts';
import { addSpend, NO_SPEND, type Run, type Spend } from '../../records/runs.ts';
import type { Settings } from '../../records/setting-table.ts';
import { modelOf } from '../../records/setup.ts';
import type { Step } from '../../records/steps.ts';
import { spendOn } from '../ask-model.ts';
import { unmask, withMasked } from '../masking.ts';
import { nextStepOf } from '../steps/table.ts';
import { type WorkItem, workItem } from '../work.ts';
import { WorkerLedger } from '../worker/worker-ledger.ts';
import { type Addressee, exchangeFor, requestId, requestIdOf } from './requests.ts';

const A_FEW_ROWS = 2;

/** A request that the run is waiting for. `input` is set when its row has been changed or deleted since. */
export interface Awaited {
  item: WorkItem;
  input?: string;
}

export interface SettledPart {
  steps: Step[];
  spend: Spend;
  /** Options that the model refused. Those requests have no step, and so are sent again. */
  refused: string[];
  halt: string | null;
  /** Results for rows that have changed since. */
  outdated: number;
}

function blankItem(key: string): WorkItem {
  return workItem({ key, question: '', sources: '', rubric: '', reference: '', answer: '' }, 'answer', false);
}

/** By request id. An answer is awaited even if its row has changed, so that the Log keeps it; a verdict cannot be read without its row. */
export function awaitedRequests(
  run: Run,
  cases: ReadonlyMap<string, CaseSteps>,
  work: readonly WorkItem[],
): Map<string, Awaited> {
  const awaited = new Map<string, Awaited>();
  for (const [key, { plan, answer }] of cases) {
    if (plan && !answer)
      awaited.set(requestId(run, 'answer', key, plan.input), { item: blankItem(key), input: plan.input });
  }
  for (const item of work) awaited.set(requestIdOf(item, run), { item });
  return awaited;
}

/** Whether most of a part's requests, and more than a few, stand for text that the tab no longer has. */
export function hasLostItsRows(
  { kind, requests }: BatchPart,
  awaited: ReadonlyMap<string, Awaited>,
  run: Run,
  cases: ReadonlyMap<string, CaseSteps>,
): boolean {
  const isTooMany = ({ length }: readonly string[]): boolean => length > Math.max(A_FEW_ROWS, requests.length / 2);
  const unmatched = requests.filter((id) => !awaited.has(id) || awaited.get(id)?.input !== undefined);
  if (!isTooMany(unmatched)) return false;
  // A save that was cut short leaves them in the Log already.
  const saved = new Set([...cases].map(([key, steps]) => requestId(run, kind, key, steps[kind]?.input ?? '')));
  return isTooMany(unmatched.filter((id) => !saved.has(id)));
}

function outcomeOf(result: BatchResult | null, item: WorkItem, run: Run, addressee: Addressee): ModelOutcome {
  const who = providerSubject(addressee.connection.provider);
  const failed = (failure: Failure, message: string): ModelOutcome => ({
    type: 'failed',
    failure,
    message,
    retry: false,
  });
  if (result === null) return failed('providerError', `${who} ended the batch with no result for this row.`);
  if (result === 'expired') return failed('timedOut', `${who} did not get to this row in the batch’s 24 hours.`);
  if (result === 'cancelled') return { type: 'fatal', message: `The batch was cancelled at ${who}.` };
  const outcome = exchangeFor(nextStepOf(item).prompt(item, run), addressee).read(result);
  return outcome.type === 'rateLimited'
    ? failed('rateLimited', `${who} was taking no more calls. Retry it later.`)
    : outcome;
}

export function settlePart(
  part: BatchPart,
  resultFor: (id: string) => BatchResult | null,
  awaited: ReadonlyMap<string, Awaited>,
  { run, prices, addressee, now }: { run: Run; prices: Settings['prices']; addressee: Addressee; now(): number },
): SettledPart {
  const ledger = new WorkerLedger({ run, prices, items: [] }, now);
  const formerInputs = new Map<string, string>();
  let [unmatched, halt] = [NO_SPEND, null as string | null];
  for (const [index, id] of part.requests.entries()) {
    const standIns = standInsAt(part.standIns, index);
    const result = resultFor(id);
    const { item, input } = awaited.get(id) ?? {};
    const outcome = unmask(outcomeOf(result, item ?? blankItem(id), run, addressee), standIns);
    // Cancelled requests were never made, and stay "not run".
    if (result === 'cancelled' && outcome.type === 'fatal') halt = outcome.message;
    else if (item) ledger.replied(part.standIns ? withMasked(item, maskedCell(standIns)) : item, outcome, 0);
    else unmatched = addSpend(unmatched, spendOn(outcome, priceOf(modelOf(part.kind, run), prices)));
    if (item && input) formerInputs.set(item.key, input);
  }
  const settled = ledger.result();
  return {
    steps: settled.steps.map((step) => ({ ...step, input: formerInputs.get(step.caseKey) ?? step.input })),
    spend: addSpend(settled.spend, unmatched),
    refused: [...new Set(settled.refused.map(({ extra }) => extra))],
    halt: settled.halt ?? halt,
    outdated: formerInputs.size + unmatched.calls,
  };
}
