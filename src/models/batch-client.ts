import * as v from 'valibot';
import { findLast } from '../base/collections.ts';
import { parseJson } from '../base/json.ts';
import type { ProviderId } from '../records/model-names.ts';
import { splitModel } from '../records/model-names.ts';
import { anthropicBatches } from './batch-anthropic.ts';
import type { BatchAdapter, BatchRequest, BatchResult, BatchResults, RemoteBatch } from './batch-contract.ts';
import { openAiBatches } from './batch-openai.ts';
import type { Connection, HttpReply, HttpRequest, ModelOutcome, Send } from './contract.ts';
import { headersFor, withoutKey } from './exchange.ts';
import { classifyError } from './http-errors.ts';
import { classifyThrow } from './lost-calls.ts';
import { providerSubject } from './providers.ts';

const ADAPTERS: Partial<Record<ProviderId, BatchAdapter>> = { openai: openAiBatches, anthropic: anthropicBatches };

/** Two transfers of this length, and a wait for the lock, fit in what is left when a pass takes up its last part. */
const TIMEOUT_SECONDS = 70;
const ASKED_AT_ONCE = 20;
const GOOGLE_IS_BUSY = 'Google is limiting your calls just now. Try again in a few minutes, or tomorrow if it lasts.';

const idSchema = v.object({ id: v.string() });
const pageSchema = v.object({ data: v.array(v.unknown()), has_more: v.nullish(v.boolean()) });

export function takesBatches(model: string): boolean {
  return (splitModel(model)?.provider ?? '') in ADAPTERS;
}

/** A call to a batch API that did not work. */
export class BatchProblem extends Error {
  /** Whether trying again later, with nothing changed, may work. */
  readonly mayPass: boolean;
  /** Whether the provider may have done what was asked all the same. */
  readonly isInDoubt: boolean;

  constructor(message: string, mayPass: boolean, isInDoubt = false) {
    super(message);
    this.mayPass = mayPass;
    this.isInDoubt = isInDoubt;
  }
}

type Call = Pick<HttpRequest, 'method' | 'body' | 'form' | 'isDownload'> & { path: string };

/** One account's batches at one provider. Every method throws a BatchProblem when it does not get its answer. */
export class BatchClient {
  readonly connection: Connection;
  readonly model: string;
  private readonly adapter: BatchAdapter;
  private readonly send: Send;

  constructor(connection: Connection, model: string, send: Send) {
    const adapter = ADAPTERS[connection.provider];
    if (!adapter) throw new BatchProblem(`${providerSubject(connection.provider)} takes no batches.`, false);
    [this.connection, this.model, this.adapter, this.send] = [connection, model, adapter, send];
  }

  /** Returns the provider's id for the batch. */
  submit(requests: readonly BatchRequest[], name: string): string {
    const body = this.adapter.createBody(requests, name, this.upload(requests));
    return this.idIn(this.call({ method: 'post', path: this.adapter.path, body }));
  }

  /** Null for a batch that this account does not know. */
  look(ids: readonly string[]): (RemoteBatch | null)[] {
    const batches: (RemoteBatch | null)[] = [];
    for (let from = 0; from < ids.length; from += ASKED_AT_ONCE) {
      const calls = ids.slice(from, from + ASKED_AT_ONCE).map((id): Call => ({ method: 'get', path: this.pathOf(id) }));
      for (const reply of this.callAll(calls))
        batches.push(reply.status === 404 ? null : (this.adapter.readBatch(this.bodyOf(reply)) ?? this.strangeReply()));
    }
    return batches;
  }

  /** The account's batches that were made at `time` or later. */
  madeSince(time: number): RemoteBatch[] {
    const batches: RemoteBatch[] = [];
    for (let after = ''; ; ) {
      const path = `${this.adapter.path}?${this.adapter.listQuery(encodeURIComponent(after))}`;
      const page = v.safeParse(pageSchema, this.bodyOf(this.call({ method: 'get', path })));
      if (!page.success) return this.strangeReply();
      batches.push(...page.output.data.map((batch) => this.adapter.readBatch(batch) ?? this.strangeReply()));
      const oldest = findLast(batches);
      if (!page.output.has_more || !oldest || oldest.id === after || oldest.createdAt < time)
        return batches.filter(({ createdAt }) => createdAt >= time);
      after = oldest.id;
    }
  }

  /** By request id. They are not whole if a file of them is not found or breaks off, or if the batch counts more. */
  results({ resultPaths, resultsDue }: RemoteBatch): BatchResults {
    const byRequest = new Map<string, BatchResult>();
    let areWhole = true;
    let lines = 0;
    for (const reply of this.callAll(resultPaths.map((path) => ({ method: 'get', path, isDownload: true })))) {
      if (reply.status === 404 || reply.status === 410) {
        areWhole = false;
        continue;
      }
      this.check(reply);
      for (const line of reply.body.split('\n').filter((text) => text.trim())) {
        lines++;
        const parsed = parseJson(line);
        areWhole &&= typeof parsed === 'object' && parsed !== null;
        const result = this.adapter.readResult(parsed);
        if (result && !byRequest.has(result[0])) byRequest.set(...result);
      }
    }
    return { byRequest, areWhole: areWhole && lines >= resultsDue };
  }

  /** What is already gone is no problem. */
  deleteFiles(id: string): void {
    const paths = this.look([id])[0]?.storedPaths ?? [];
    for (const reply of this.callAll(paths.map((path) => ({ method: 'delete', path }))))
      if (reply.status !== 404) this.check(reply);
  }

  /** A refusal is no problem: it means that the batch has ended meanwhile. */
  cancel(id: string): void {
    const reply = this.call({ method: 'post', path: `${this.pathOf(id)}/cancel`, body: '{}' });
    if (reply.status !== 400 && reply.status !== 409) this.check(reply);
  }

  get who(): string {
    return providerSubject(this.connection.provider);
  }

  private pathOf(id: string): string {
    return `${this.adapter.path}/${encodeURIComponent(id)}`;
  }

  private upload(requests: readonly BatchRequest[]): string {
    const upload = this.adapter.upload?.(requests);
    try {
      return upload ? this.idIn(this.call({ method: 'post', ...upload })) : '';
    } catch (error) {
      // A file that arrived unconfirmed starts nothing and costs nothing.
      throw error instanceof BatchProblem ? new BatchProblem(error.message, error.mayPass) : error;
    }
  }

  private call(call: Call): HttpReply {
    return this.callAll([call])[0] ?? this.strangeReply();
  }

  private callAll(calls: readonly Call[]): HttpReply[] {
    if (calls.length === 0) return [];
    const { connection } = this;
    const requests = calls.map(({ path, ...call }) => ({
      ...call,
      url: connection.address + path,
      headers: headersFor(connection),
    }));
    const startedAt = Date.now();
    try {
      return this.send(requests, TIMEOUT_SECONDS);
    } catch (thrown) {
      const outcome = classifyThrow(thrown, connection, (Date.now() - startedAt) / 1000, TIMEOUT_SECONDS);
      // Google's bandwidth limit can strike after a request has left.
      if (outcome.type === 'rateLimited') throw new BatchProblem(GOOGLE_IS_BUSY, true, true);
      throw this.problemOf(outcome, outcome.type === 'failed');
    }
  }

  private idIn(reply: HttpReply): string {
    const body = this.bodyOf(reply);
    return v.is(idSchema, body) ? body.id : this.strangeReply();
  }

  private bodyOf(reply: HttpReply): unknown {
    this.check(reply);
    return parseJson(reply.body);
  }

  private check(reply: HttpReply): void {
    if (reply.status < 300) return;
    const { provider, key } = this.connection;
    const context = { provider, model: this.model, extras: [], redact: (text: string) => withoutKey(text, key) };
    const isInDoubt = reply.status >= 500 || reply.status === 408;
    const outcome = classifyError(reply, parseJson(reply.body), context);
    if ((reply.status === 404 || reply.status === 405) && !('needsWorkspace' in outcome))
      throw new BatchProblem(`${this.who} takes no batches at this address. Check the address.`, false);
    throw this.problemOf(outcome, isInDoubt);
  }

  private problemOf(outcome: ModelOutcome, isInDoubt: boolean): BatchProblem {
    if (outcome.type === 'fatal') return new BatchProblem(outcome.message, false);
    if (outcome.type === 'failed') return new BatchProblem(outcome.message, outcome.retry || isInDoubt, isInDoubt);
    return new BatchProblem(`${this.who} is taking no more just now. Try again in a few minutes.`, true);
  }

  private strangeReply(): never {
    throw new BatchProblem(`${this.who} sent a reply that Catchrate cannot read. Try again later.`, true, true);
  }
}
