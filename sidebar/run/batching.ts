import { signal } from '@preact/signals';
import { type BatchVisit, visitBatch } from '../../client/driver/batch-driver.ts';
import { type Clock, persistently } from '../../client/driver/server.ts';
import type { RunRequest } from '../../src/run/planning/plan.ts';
import type { Session } from '../session.ts';

const LOOK_AGAIN_MS = 60_000;

/** Sending a batch run and collecting it. After either, its progress is polled while the sidebar is open. */
export class Batching {
  /** How the last look at this tab's batch run went. */
  readonly visit = signal<(BatchVisit & { sheetId: number }) | null>(null);
  private readonly session: Session;
  private readonly clock: Clock;
  private nextLook = new AbortController();

  constructor(session: Session, clock: Clock) {
    this.session = session;
    this.clock = clock;
  }

  send(request: RunRequest): void {
    const { session, clock } = this;
    const { sheetId } = session;
    this.act(
      'Sending the batch…',
      async () => {
        const started = await persistently(clock, () => session.server('startBatch', { sheetId, request }));
        session.request.value = {};
        session.news.value = started?.notices ?? ['There was nothing to run.'];
      },
      () => this.send({ ...request, replaceLabelled: true }),
    );
  }

  collect(): void {
    this.act('Asking the provider…', async () => {});
  }

  cancel(givesUp: boolean): void {
    const { session } = this;
    const { sheetId } = session;
    this.act('Cancelling…', () => session.server('cancelBatch', { sheetId, givesUp }));
  }

  private act(label: string, first: () => Promise<unknown>, confirm?: () => void): void {
    const { session } = this;
    const { sheetId } = session;
    session.news.value = [];
    const action = async (): Promise<void> => {
      await first();
      await this.look(sheetId, false);
    };
    void session.act(label, action, 'same', confirm);
  }

  private async look(sheetId: number, onlyIfEnded: boolean): Promise<void> {
    const { session, clock } = this;
    this.nextLook.abort();
    const visit = await visitBatch(session.server, clock, sheetId, {
      onlyIfEnded,
      onPass({ hasMore, hasNews }) {
        if (hasNews) session.waiting.value = 'Saving the results…';
        else if (hasMore) session.waiting.value = 'Sending more…';
        return true;
      },
    });
    this.visit.value = { ...visit, sheetId };
    session.news.value = [...session.news.value, ...visit.notices];
    if (!visit.progress && visit.hasNews && session.view.value === 'answers') session.show('home');
    if (visit.progress && visit.problem?.mayPass !== false) void this.lookLater(sheetId, visit.problem === null);
  }

  /** Polls only while the batch is on screen: each poll ends with the tab being read again, which would disturb other work. */
  private async lookLater(sheetId: number, onlyIfEnded: boolean): Promise<void> {
    const { session } = this;
    this.nextLook = new AbortController();
    const { signal: calledOff } = this.nextLook;
    const isWatching = (): boolean => session.isIdle && session.view.value === 'answers' && session.sheetId === sheetId;
    do await this.clock.sleep(LOOK_AGAIN_MS, calledOff);
    while (!calledOff.aborted && !isWatching());
    if (calledOff.aborted) return;
    const action = async (): Promise<void> => {
      await this.look(sheetId, onlyIfEnded);
      // On a large tab, reading it again is slow.
      if (this.visit.value?.hasNews || !this.visit.value?.progress) await session.screens.look();
    };
    void session.act('Asking the provider…', action, null);
  }
}
