import { findCauses } from '../../client/driver/find-causes.ts';
import { NOT_STARTED } from '../../client/driver/progress.ts';
import { RunDriver, type RunEnd } from '../../client/driver/run-driver.ts';
import type { Clock } from '../../client/driver/server.ts';
import { chatName } from '../../src/records/model-names.ts';
import { areWorthCauses } from '../../src/run/estimates/theme-estimate.ts';
import type { Trial } from '../../src/run/trials/trial.ts';
import type { Session } from '../session.ts';
import type { View } from '../view-names.ts';
import { failedAgain, type Retry, retryOf } from './retrying.ts';

/** How long a run that is stopping keeps the screen. A provider that hangs can hold a call for minutes. */
const STOPPING_MS = 3000;
const LATE_REPLIES = 'Replies still on their way will be saved. You can run again once they are in.';

/** Starts and stops the sidebar's runs, one at a time, and leads on from each. */
export class Running {
  /** Null unless the run that was started last was a retry. */
  lastRetry: Retry | null = null;
  private readonly session: Session;
  private readonly clock: Clock;
  private driver: RunDriver | null = null;

  constructor(session: Session, clock: Clock) {
    this.session = session;
    this.clock = clock;
  }

  start(request = this.session.request.value, then: View = 'home'): void {
    const { session } = this;
    const { sheetId } = session;
    if (!this.driver) this.lastRetry = session.overview.value && retryOf(session.overview.value, request);
    void this.drive(
      (driver) => driver.start(sheetId, request, session.screens.hints),
      then,
      () => this.start({ ...request, replaceLabelled: true }, then),
    );
  }

  startTrial(trial: Trial): void {
    const { session } = this;
    const { sheetId } = session;
    const judge = trial.task === 'labelled' ? trial.judge : session.overview.value?.setups;
    if (chatName(judge?.judgeModel ?? '') !== null) this.pasteTrials([trial], () => session.redrawSummary());
    else void this.drive((driver) => driver.startTrial(sheetId, trial), session.view.value);
  }

  /** Starts trials whose judge is a chat assistant, and then asks the user for its verdicts. */
  pasteTrials(trials: Trial[], then: () => void): void {
    const { session } = this;
    const { sheetId } = session;
    const onEnd = (): void => {
      session.pastedTrials.value = null;
      then();
    };
    void this.drive(async (driver) => {
      const end = await driver.startTrials(sheetId, trials);
      if (!session.lateReplies.value) session.pastedTrials.value = { sheetId, trials, onEnd };
      return end;
    }, session.view.value);
  }

  continue(run: number): void {
    const { sheetId } = this.session;
    void this.drive((driver) => driver.continue(sheetId, run), 'home');
  }

  stop(): void {
    this.driver?.stop('You stopped the run.');
  }

  /** A run that goes to its end leads to the view `then`. */
  async drive(begin: (driver: RunDriver) => Promise<RunEnd>, then: View, confirm?: () => void): Promise<void> {
    const { session } = this;
    if (this.driver) return session.tell(session.lateReplies.value ? [session.lateReplies.value] : []);
    const driver = new RunDriver(session.server, this.clock, {
      onProgress: (progress) => {
        if (session.lateReplies.value) return;
        if (progress.phase === 'stopping' && session.progress.value?.phase !== 'stopping') void this.stepAside(driver);
        session.progress.value = progress;
      },
    });
    this.driver = driver;
    if (then === 'home') session.show('home');
    session.progress.value = NOT_STARTED;
    session.news.value = [];
    // A setting that was refused just now must not be run past.
    const wasSaving = session.waiting.value !== null;
    const { sheetId } = session;
    const { estimate, firstRun, again } = session.overview.value ?? {};
    const areCausesPriced = then === 'home' && Boolean((again?.estimate ?? firstRun?.estimate ?? estimate)?.themes);
    await session.whenFree();
    let end: RunEnd | null = null;
    if (session.sheetId !== sheetId) {
      session.news.value = [
        'You have moved to another tab, so nothing was run. Check what is below, and press Run again.',
      ];
    } else if (!(wasSaving && session.problem.value)) {
      session.problem.value = null;
      end = await begin(driver).catch((error: unknown) => session.fail(error, confirm));
    }
    if (session.lateReplies.value) return this.endLate(sheetId, end);
    if (end) session.request.value = {};
    if (!end || !session.screens.isBrought)
      await session.screens.look().catch((error: unknown) => session.problem.value ?? session.fail(error));
    this.driver = null;
    session.progress.value = null;
    if (!end) return;
    const after = session.overview.value;
    session.news.value = [
      end.stopReason ?? (then === 'home' && after ? failedAgain(this.lastRetry, after) : ''),
      end.run === null && then !== 'comparison' && !estimate?.twins ? 'There was nothing to run.' : '',
      ...end.notices,
    ].filter(Boolean);
    if (end.stopReason || end.run === null) return;
    if (then !== session.view.value) session.show(then);
    const { settings } = after ?? {};
    if (areCausesPriced && settings && areWorthCauses(end.summary.rowsWithNoCause, settings))
      await this.findCauses(end.run);
  }

  /** Gives the sidebar back if the calls under way are slow to end. The driver goes on waiting for them. */
  private async stepAside(driver: RunDriver): Promise<void> {
    const { session } = this;
    await this.clock.sleep(STOPPING_MS);
    if (this.driver !== driver || driver.progress.phase !== 'stopping') return;
    session.lateReplies.value = `${driver.stopReason} ${LATE_REPLIES}`;
    session.request.value = {};
    void session.act('Reading the tab…', async () => {});
    session.progress.value = null;
  }

  /** The user may be anywhere by now, and is left there. */
  private async endLate(sheetId: number, end: RunEnd | null): Promise<void> {
    const { session } = this;
    const problem = session.problem.value;
    await session.act('Reading the tab…', async () => {});
    session.problem.value ??= problem;
    session.news.value = session.news.value.filter((text) => text !== session.lateReplies.value);
    this.driver = null;
    session.lateReplies.value = null;
    if (end && session.sheetId === sheetId) session.tell([end.stopReason ?? '', ...end.notices].filter(Boolean));
  }

  /** With `since`, it shares the spending cap of that run. */
  findCauses(since?: number): Promise<boolean> {
    const { session } = this;
    const { sheetId } = session;
    return session.act('Finding what to fix…', async () => {
      // What a run has just said stays. What an earlier try said does not.
      if (since === undefined) session.news.value = [];
      session.tell(await findCauses(session.server, { sheetId, since }));
      await session.server('summarise', { sheetId });
    });
  }
}
