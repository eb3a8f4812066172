import type { StepKind } from '../../cases/status-words.ts';
import { BatchClient, BatchProblem } from '../../models/batch-client.ts';
import { type BatchPart, openBatchRun, partsOfRun } from '../../records/batches.ts';
import { type CaseSteps, casesOfRun, historyOf } from '../../records/history.ts';
import { splitModel } from '../../records/model-names.ts';
import type { Run } from '../../records/runs.ts';
import { modelOf } from '../../records/setup.ts';
import { type Awaited, awaitedRequests, hasLostItsRows } from '../../run/batch/results.ts';
import type { Briefer } from '../../run/briefing.ts';
import { brieferOf } from '../../run/briefing.ts';
import { type Mask, maskFor } from '../../run/masking.ts';
import { outstandingWork } from '../../run/planning/work-left.ts';
import { undeliveredRuns, withResults } from '../../run/tab/delivery.ts';
import type { WorkItem } from '../../run/work.ts';
import { withLock } from '../../sheets/file.ts';
import { send } from '../../sheets/http.ts';
import { savedConnections } from '../../sheets/keys.ts';
import { openStore, type Store } from '../../sheets/store.ts';
import { requireConnection } from '../connect/connections.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { readBriefing } from '../run/read-briefing.ts';

/** No further batch is taken up after this, which leaves time to finish one within Google's six minutes. */
const MS_FOR_TAKING_UP = 120_000;
const LOCK_SECONDS = 40;
const ROWS_HAVE_CHANGED =
  'Most of the rows that were sent have changed since, so their results would not fit them. If a header was renamed or a column deleted, put it back and collect again. Otherwise, cancel this run and start another.';

/** The records as they are under the lock. */
export interface Current {
  store: Store;
  run: Run;
  parts: BatchPart[];
}

const stampOf = ({ stopReason }: Run, parts: readonly BatchPart[]): string =>
  [stopReason, ...parts.map(({ name, state }) => name + state)].join();

/** An open batch run, as one execution sees it. Several may be at work on it, so each change checks that none has got there first. */
export class BatchRun {
  readonly opened: OpenEval;
  run: Run;
  parts: BatchPart[];
  /** Set once another execution has moved the run on. What this one has read can then no longer be relied on. */
  isOvertaken = false;
  private readonly deadline: number;
  private readonly clients = new Map<StepKind, BatchClient>();
  private left: { cases: Map<string, CaseSteps>; work: WorkItem[] } | null = null;
  private briefer: Briefer | null = null;
  private madeMask: Mask | null = null;
  private awaitedById: Map<string, Awaited> | null = null;

  constructor(opened: OpenEval, run: Run, startedAt: number) {
    this.opened = opened;
    this.run = run;
    this.parts = partsOfRun(opened.store.batches.all(), run);
    this.deadline = startedAt + MS_FOR_TAKING_UP;
  }

  get hasTime(): boolean {
    return !this.isOvertaken && Date.now() < this.deadline;
  }

  /** The slow read. It follows the read of the parts, so a part that is collected meanwhile shows as overtaking. */
  get outstanding(): { cases: Map<string, CaseSteps>; work: WorkItem[] } {
    if (this.left) return this.left;
    const { store, tab } = this.opened;
    const steps = store.log.recent();
    // Read after the Log, so that results which have only just been saved are known to be missing from the tab.
    const history = historyOf(this.run.evalKey, openStore(store.tabs).runs.all(), steps);
    const pending = undeliveredRuns(history);
    const rows = withResults(tab.table.cases, history, pending);
    const cases = casesOfRun(history.steps, this.run.run);
    this.left = { cases, work: outstandingWork(cases, rows, history) };
    return this.left;
  }

  get awaited(): ReadonlyMap<string, Awaited> {
    this.awaitedById ??= awaitedRequests(this.run, this.outstanding.cases, this.outstanding.work.map(this.brief));
    return this.awaitedById;
  }

  get brief(): Briefer {
    this.briefer ??= brieferOf(readBriefing(this.opened, this.outstanding.work));
    return this.briefer;
  }

  get mask(): Mask {
    this.madeMask ??= maskFor(this.opened.tab.table, this.opened.settings);
    return this.madeMask;
  }

  /** One renamed header changes every row. Going on would throw away what is paid for, and could buy it again. */
  requireRowsOf(parts: readonly BatchPart[]): void {
    if (this.run.stopReason) return;
    const { cases } = this.outstanding;
    if (parts.some((part) => hasLostItsRows(part, this.awaited, this.run, cases)))
      throw new BatchProblem(ROWS_HAVE_CHANGED, false);
  }

  client(kind: StepKind): BatchClient {
    const model = splitModel(modelOf(kind, this.run))?.model ?? '';
    const client =
      this.clients.get(kind) ?? new BatchClient(requireConnection(kind, this.run, savedConnections()), model, send);
    this.clients.set(kind, client);
    return client;
  }

  /** Makes a change unless the run has been overtaken, and says whether it did. */
  change(write: (current: Current) => void): boolean {
    this.underLock((current) => this.isOvertaken || write(current));
    return !this.isOvertaken;
  }

  /** Records what became of a part, overtaken or not, unless that is already on record. */
  settle({ name, state }: BatchPart, changes: Partial<BatchPart>): void {
    this.underLock(({ store, parts }) => {
      const stored = parts.find((part) => part.name === name && part.state === state);
      if (stored) store.batches.update(stored, changes);
    });
  }

  /** Nothing more is sent. What is out is still collected. */
  halt(stopReason: string): void {
    this.change(({ store, run }) => run.stopReason || store.runs.update(run, { stopReason }));
  }

  private underLock(write: (current: Current) => unknown): void {
    withLock(() => {
      const store = openStore(this.opened.store.tabs);
      const run = openBatchRun(store.runs.all(), this.run.evalKey);
      const parts = partsOfRun(store.batches.all(), this.run);
      this.isOvertaken ||= run?.run !== this.run.run || stampOf(run, parts) !== stampOf(this.run, this.parts);
      write({ store, run: run ?? this.run, parts });
      if (run && !this.isOvertaken) [this.run, this.parts] = [run, partsOfRun(store.batches.all(), run)];
    }, LOCK_SECONDS);
  }
}
