import type { Assignment, Summarised } from '../../src/app/api.ts';
import { randomName } from '../../src/base/random.ts';
import { UserError } from '../../src/base/user-error.ts';
import type { KnownTabs } from '../../src/records/format.ts';
import { addSpend, NO_SPEND } from '../../src/records/runs.ts';
import { rowsIn } from '../../src/run/conversation-work.ts';
import type { RunRequest } from '../../src/run/planning/plan.ts';
import type { Trial } from '../../src/run/trials/trial.ts';
import type { Used } from './budget.ts';
import { withTwinsCompared } from './compare-twins.ts';
import { Deliveries } from './deliveries.ts';
import { isAllButDone, NOT_STARTED, type Progress } from './progress.ts';
import { type Clock, explain, persistently, type Server } from './server.ts';
import { withGapsSorted } from './sort-gaps.ts';
import { type WorkerOwner, Workers } from './workers.ts';

export interface RunEnd extends Summarised {
  /** Null when there was nothing to do. */
  run: number | null;
  /** Null when the run went to its end. */
  stopReason: string | null;
  /** From pressing Run to the finished summary. */
  seconds: number;
}

/** A long run can report the same kind of thing at every delivery. */
const MOST_NOTICES = 4;

/** Each delivery names only its own rows, and a user who agreed to replace labelled answers needs no warning of it. */
const isAboutMovedLabels = (notice: string): boolean => notice.startsWith('The answer has changed in ');

interface DriverOptions {
  onProgress?(progress: Progress): void;
  /** False when nobody is looking at the tab. Until the end, results then reach it only through `deliverNow`. */
  isWatched?: boolean;
}

/** Drives one run from start to summary. Apps Script cannot schedule its own work often enough, so the caller's side does. */
export class RunDriver implements WorkerOwner {
  progress = NOT_STARTED;
  used: Used = { cost: 0, milliseconds: 0 };
  stopReason: string | null = null;
  private readonly server: Server;
  private readonly clock: Clock;
  private readonly onProgress: (progress: Progress) => void;
  private token = randomName(12);
  private readonly createdAt: number;
  private readonly deliveries: Deliveries;
  private readonly notices: string[] = [];
  private workers: Workers | null = null;
  private replacesLabelled = false;

  constructor(server: Server, clock: Clock, { onProgress = () => {}, isWatched = true }: DriverOptions = {}) {
    this.server = server;
    this.clock = clock;
    this.onProgress = onProgress;
    this.createdAt = clock.now();
    this.deliveries = new Deliveries(clock, isWatched, (awaitsFirstSave) => this.deliver(awaitsFirstSave));
  }

  get isStopping(): boolean {
    return this.stopReason !== null;
  }

  async start(sheetId: number, request: RunRequest, tabs?: KnownTabs): Promise<RunEnd> {
    this.replacesLabelled = Boolean(request.replaceLabelled);
    const assignment = await persistently(this.clock, () =>
      this.server('startRun', { sheetId, request, tabs, token: this.token }),
    );
    this.used = { ...this.used, cost: assignment?.costBefore ?? 0 };
    const end = await (assignment ? this.drive(assignment) : this.nothingToDo(sheetId));
    return request.only === 'answer' ? end : this.withTwins(sheetId, end);
  }

  async startTrial(sheetId: number, trial: Trial): Promise<RunEnd> {
    return (await this.driveTrial(sheetId, trial)) ?? this.nothingToDo(sheetId);
  }

  /** One after another, until all are done or one is stopped. Ends as the last one that had anything to do. */
  async startTrials(sheetId: number, trials: readonly Trial[]): Promise<RunEnd> {
    let end: RunEnd | null = null;
    for (const [index, trial] of trials.entries()) {
      if (this.isStopping) break;
      this.token = randomName(12);
      this.report({ ...NOT_STARTED, turn: { place: index + 1, of: trials.length } });
      end = (await this.driveTrial(sheetId, trial)) ?? end;
      const cost = this.used.cost + (this.progress.spend.cost ?? 0);
      this.used = { cost, milliseconds: this.clock.now() - this.createdAt };
    }
    const summary = end?.summary ?? (await persistently(this.clock, () => this.server('readSummary', { sheetId })));
    return { summary, notices: [], run: end?.run ?? null, stopReason: this.stopReason, seconds: this.secondsTaken() };
  }

  private async driveTrial(sheetId: number, trial: Trial): Promise<RunEnd | null> {
    const ask = (): Promise<Assignment | null> =>
      persistently(this.clock, () => this.server('startTrial', { sheetId, trial, token: this.token }));
    const assignment = await ask();
    return assignment && this.drive(assignment, ask);
  }

  private async nothingToDo(sheetId: number): Promise<RunEnd> {
    return {
      ...(await persistently(this.clock, () => this.server('summarise', { sheetId }))),
      run: null,
      stopReason: null,
      seconds: this.secondsTaken(),
    };
  }

  async continue(sheetId: number, run: number): Promise<RunEnd> {
    return this.withTwins(sheetId, await this.drive(await this.outstanding(sheetId, run)));
  }

  private async withTwins(sheetId: number, end: RunEnd): Promise<RunEnd> {
    if (end.stopReason || this.workers?.context.run.purpose === 'trial') return end;
    const compared = await withTwinsCompared(this.server, sheetId, end, end.run ?? undefined);
    return { ...end, ...compared, seconds: this.secondsTaken() };
  }

  /** Starts nothing more. Calls under way are waited for and saved. The first reason given is the one that is kept. */
  stop(reason: string): void {
    if (this.isStopping || isAllButDone(this.progress)) return;
    this.stopReason = reason;
    this.report({ phase: 'stopping' });
    // If this is lost, workers merely finish their rows.
    this.server('signalStop', this.token).catch(() => {});
    this.workers?.wake();
  }

  deliverNow(): Promise<void> {
    return this.deliveries.request();
  }

  report(changes: Partial<Progress>): void {
    this.progress = { ...this.progress, ...changes };
    this.onProgress(this.progress);
  }

  resultsSaved(): void {
    if (this.workers?.context.run.purpose === 'main') this.deliveries.notify();
  }

  private outstanding(sheetId: number, run: number): Promise<Assignment> {
    return persistently(this.clock, () => this.server('continueRun', { sheetId, run, token: this.token }));
  }

  private async drive(
    first: Assignment,
    nextPage = (): Promise<Assignment | null> => this.outstanding(first.context.sheetId, first.context.run.run),
  ): Promise<RunEnd> {
    const { run } = first.context;
    const workers = new Workers(this.server, this.clock, this, first);
    this.workers = workers;
    // It is only about looks, so a failure is no reason to stop.
    const tidying = this.server('tidyUp', { context: first.context, added: first.added }).catch(() => {});
    if (run.purpose === 'main' && first.work.length > 0) void tidying.then(() => this.deliveries.setOutEarly());
    this.report({
      phase: this.isStopping ? 'stopping' : 'running',
      run,
      total: first.estimate.rows,
      spend: addSpend(run, NO_SPEND),
    });
    try {
      for (let page: Assignment | null = first; page; page = await nextPage()) {
        await workers.workThrough(page);
        if (this.isStopping || page.work.flatMap(rowsIn).length === page.estimate.rows) break;
      }
    } catch (error) {
      this.stop(explain(error));
    }
    this.report({ phase: 'finishing', isWaitingForProvider: false });
    await Promise.all([tidying, this.deliveries.close()]);
    const { stopReason } = this;
    const ended = await persistently(this.clock, () =>
      this.server('finishRun', { context: workers.context, stopReason }),
    );
    const spent = this.used.cost + (this.progress.spend.cost ?? 0);
    const isWhole = run.purpose === 'main' && !stopReason;
    const summarised = isWhole ? await withGapsSorted(this.server, first.context.sheetId, ended, spent) : ended;
    const notices = [...summarised.notices, ...first.notices, ...this.notices];
    return {
      ...summarised,
      notices: notices.filter((text) => !(this.replacesLabelled && isAboutMovedLabels(text))).slice(0, MOST_NOTICES),
      run: run.run,
      stopReason,
      seconds: this.secondsTaken(),
    };
  }

  private secondsTaken(): number {
    return (this.clock.now() - this.createdAt) / 1000;
  }

  private async deliver(awaitsFirstSave: boolean): Promise<void> {
    if (!this.workers) return;
    try {
      const { blocked, notices, tabs } = await this.server('deliver', { ...this.workers.context, awaitsFirstSave });
      this.workers.learnOf(tabs);
      this.notices.push(...notices);
      this.report({ notice: blocked });
    } catch (error) {
      // Any other failure is made good by the next delivery, or by the end of the run.
      if (error instanceof UserError && error.code !== 'busy') this.stop(error.message);
    }
  }
}
