// Turns a run's work into batches that UrlFetchApp can carry, there and back.
import { fingerprint } from '../../base/fingerprint.ts';
import type { StepKind } from '../../cases/status-words.ts';
import type { BatchRequest } from '../../models/batch-contract.ts';
import type { Connection, Extra } from '../../models/contract.ts';
import { generation } from '../../models/exchange.ts';
import { type BatchPart, isOut } from '../../records/batches.ts';
import type { Run } from '../../records/runs.ts';
import { inputFingerprint } from '../../records/setup.ts';
import { asSent, promptFor } from '../prompts.ts';
import type { WorkItem } from '../work.ts';

/** A fetch carries 50 MB each way. Less goes out, since it is held in memory several times over. */
const MOST_BYTES_OUT = 15_000_000;
const MOST_BYTES_BACK = 45_000_000;
const BYTES_PER_TOKEN = 5;
const BYTES_AROUND_A_REPLY = 2000;

/** Who is asked, and which options they have refused. */
export interface Addressee {
  connection: Connection;
  model: string;
  without: readonly string[];
}

/** Stands for a step and all that it sees, so a result can only ever be matched to the text that it was made from. */
export function requestId({ evalKey, run, started }: Run, kind: StepKind, caseKey: string, input: string): string {
  return fingerprint(evalKey, String(run), started, kind, caseKey, input);
}

export function requestIdOf(item: WorkItem, run: Run): string {
  return requestId(run, item.next, item.key, inputFingerprint(item.next, item));
}

export function notYetSent(work: readonly WorkItem[], parts: readonly BatchPart[], run: Run): WorkItem[] {
  const out = new Set(parts.filter(isOut).flatMap(({ requests }) => requests));
  return work.filter((item) => !out.has(requestIdOf(item, run)));
}

export function exchangeFor(
  item: WorkItem,
  run: Run,
  { connection, model, without }: Addressee,
): ReturnType<typeof generation> & { maxTokens: number } {
  const prompt = asSent(promptFor(item.next, item, run), run);
  return { ...generation({ connection, model, prompt, without: without as Extra[] }), maxTokens: prompt.maxTokens };
}

/** The requests for as many of the first `items` as fit one batch, even if every reply is as long as it may be. */
export function fillPart(items: readonly WorkItem[], run: Run, addressee: Addressee, most: number): BatchRequest[] {
  const requests: BatchRequest[] = [];
  let [bytesOut, bytesBack] = [0, 0];
  for (const item of items.slice(0, most)) {
    const { request, maxTokens } = exchangeFor(item, run, addressee);
    const body = request.body ?? '';
    // No character takes more than three bytes for each of its code units.
    bytesOut += body.length + 2 * body.replace(/[ -~]+/g, '').length;
    bytesBack += maxTokens * BYTES_PER_TOKEN + BYTES_AROUND_A_REPLY;
    if (requests.length > 0 && (bytesOut > MOST_BYTES_OUT || bytesBack > MOST_BYTES_BACK)) break;
    requests.push({ id: requestIdOf(item, run), body });
  }
  return requests;
}
