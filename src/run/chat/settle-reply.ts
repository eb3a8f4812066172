import { findLast } from '../../base/collections.ts';
import { withRealValues } from '../../base/stand-ins.ts';
import type { ChatEntry } from '../../judge/chat-reply.ts';
import type { Unreadable } from '../../judge/sole-verdict.ts';
import { unreadable } from '../../judge/sole-verdict.ts';
import { maskedCell } from '../../records/masking.ts';
import type { Run } from '../../records/runs.ts';
import type { Step } from '../../records/steps.ts';
import { withMasked } from '../masking.ts';
import type { Ending } from '../steps/row-step.ts';
import { nextStepOf } from '../steps/table.ts';
import { WorkerLedger } from '../worker/worker-ledger.ts';
import type { ChatQueue, ChatRow } from './queue.ts';

export interface Pasted {
  entries: ReadonlyMap<string, readonly ChatEntry[]>;
  /** The codes of the rows that were copied, in order. */
  asked: readonly string[];
  /** How many replies have failed on each row so far. */
  misses: Readonly<Record<string, number>>;
  /** The user has given up on the rows that were copied. */
  skips: boolean;
}

export interface EndedRow {
  row: ChatRow;
  ending: Ending;
  attempts: number;
}

interface Settled {
  ended: EndedRow[];
  missing: ChatRow[];
  misses: Record<string, number>;
  /** Entries that are about no waiting row. */
  strays: number;
}

function readRow({ item, setups, seal, standIns }: ChatRow, entries: readonly ChatEntry[] = []): Ending | Unreadable {
  if (entries.length === 0) return unreadable('The reply left this row out.');
  const wholes = entries.flatMap(({ whole }) => whole ?? []);
  if (wholes.length < entries.length) return unreadable('The reply was cut off or garbled part-way through.');
  if (wholes.some((whole) => whole.seal !== seal))
    return unreadable('The reply does not show that the chat assistant saw the whole row.');
  const text = withRealValues(wholes.map((whole) => whole.text).join('\n'), standIns ?? []);
  return nextStepOf(item).read({ text }, item, setups);
}

/** What one pasted reply comes to. A row that more than `retries` replies have failed on ends as a judge error. */
export function settleReply(queue: ChatQueue, { entries, asked, misses, skips }: Pasted, retries: number): Settled {
  const rows = queue.find([...entries.keys(), ...asked]);
  const codes = new Set(rows.map(({ code }) => code));
  // The rows after the point where a reply stops are not to blame for it.
  const reached = asked.slice(0, asked.indexOf(findLast(asked, (code) => entries.has(code)) ?? '') + 1);
  const settled: Settled = { ended: [], missing: [], misses: {}, strays: 0 };
  for (const row of rows) {
    const reading = readRow(row, entries.get(row.code));
    const attempts = (misses[row.code] ?? 0) + Number(skips || entries.has(row.code) || reached.includes(row.code));
    if (!('cause' in reading)) settled.ended.push({ row, attempts, ending: reading });
    else if (skips || attempts > retries) {
      const result = skips ? 'The chat assistant gave no verdict, and the row was skipped.' : reading.cause;
      settled.ended.push({ row, attempts, ending: { status: 'unreadable', text: '', result } });
    } else {
      settled.missing.push(row);
      settled.misses[row.code] = attempts;
    }
  }
  return { ...settled, strays: [...entries.keys()].filter((code) => !codes.has(code)).length };
}

export function stepsOfReply(ended: readonly EndedRow[], run: Run, now: () => number): Step[] {
  const ledger = new WorkerLedger({ run, prices: {}, items: [] }, now);
  for (const { row, ending, attempts } of ended)
    ledger.endedWithoutCall(withMasked(row.item, maskedCell(row.standIns)), ending, attempts);
  return ledger.result().steps;
}
