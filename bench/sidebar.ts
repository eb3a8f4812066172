// What the user waits for in the sidebar, with Google's costs modelled.
import { effect } from '@preact/signals';
import { ReviewSitting } from '../sidebar/review/review-sitting.ts';
import { Session } from '../sidebar/session.ts';
import { Rig } from '../test/support/rig.ts';
import type { Figure } from './figures.ts';
import { COSTS } from './modelled-google.ts';
import { rowNumber, typicalAnswer, typicalTable } from './workload.ts';

const ROWS = 200;
const WEEK_MS = 7 * 24 * 3_600_000;
const SIDES = ['1', '2'].map((name) => ({ kind: 'run' as const, name }));

/** A sidebar on a tab whose made-up judge fails one answer in five. */
class Desk {
  readonly rig: Rig;
  session: Session;
  /** How long the last press took to the end of its last call. */
  secondsInAll = 0;

  constructor() {
    this.rig = new Rig(typicalTable(ROWS), { costs: COSTS });
    this.rig.model.behave = (asked) =>
      asked.kind === 'judge' && rowNumber(asked) % 5 === 0 ? { verdict: 'no' } : typicalAnswer(asked);
    this.session = new Session(this.rig.server, this.rig.clock);
  }

  /** Seconds from `press` until `isOnScreen`. Whatever goes on behind is then waited for. */
  async secondsUntil(isOnScreen: () => boolean, press: () => void): Promise<number> {
    const { clock } = this.rig;
    const startedAt = clock.now();
    const secondsTo = async (isMet: () => boolean): Promise<number> => {
      let stopWatching = (): void => {};
      await new Promise<void>((resolve, reject) => {
        stopWatching = effect(() => {
          const problem = this.session.problem.value;
          if (problem) reject(new Error(problem.message));
          else if (isMet()) resolve();
        });
      });
      stopWatching();
      return (clock.now() - startedAt) / 1000;
    };
    press();
    await clock.sleep(0);
    const seconds = await secondsTo(isOnScreen);
    this.secondsInAll = await secondsTo(() => this.session.waiting.value === null);
    await this.settle();
    return seconds;
  }

  async settle(): Promise<void> {
    await this.rig.clock.sleep(60_000);
    await this.rig.idle();
  }

  /** By then the cache has forgotten everything. */
  async openAWeekLater(): Promise<number> {
    await this.rig.clock.sleep(WEEK_MS);
    this.session = new Session(this.rig.server, this.rig.clock);
    return this.secondsUntil(
      () => this.session.overview.value !== null,
      () => void this.session.refresh(),
    );
  }

  /** From pressing Home's button to the first card. */
  openReview(sample: number): Promise<number> {
    const { sittings } = this.session;
    return this.secondsUntil(
      () => sittings.current.value !== null,
      () => sittings.review({ name: 'sample', sample }),
    );
  }

  async finishReview(): Promise<number> {
    const { sittings } = this.session;
    const sitting = sittings.current.value;
    while (sitting instanceof ReviewSitting && !sitting.isDone) {
      sitting.give(sitting.current?.card.ruling?.verdict ?? 'Pass');
      await this.rig.clock.sleep(5000);
    }
    await this.settle();
    return this.secondsUntil(
      () => sittings.current.value === null,
      () => sittings.finish(),
    );
  }

  async compare(): Promise<number> {
    const { session } = this;
    session.go('compare');
    await this.settle();
    return this.secondsUntil(
      () => session.view.value === 'comparison',
      () => session.comparing.compare(SIDES),
    );
  }

  /** How many service calls `work` leads to, and how many cells of the Log they read. */
  async usageOf(work: () => unknown): Promise<{ calls: number; logReads: number }> {
    const log = this.rig.tab('Log');
    const { get } = log;
    const usage = { calls: 0, logReads: 0 };
    this.rig.emulator.onServiceCall = () => usage.calls++;
    log.get = (row, column) => {
      usage.logReads++;
      return get.call(log, row, column);
    };
    await work();
    await this.settle();
    log.get = get;
    this.rig.emulator.onServiceCall = undefined;
    return usage;
  }
}

const seconds = (name: string, measured: number, goal: number): Figure => ({
  name: `Modelled: ${name}, against ${goal} s`,
  measured,
  baseline: goal,
  unit: 's',
  atMost: 1,
});

export async function* sidebar(): AsyncGenerator<Figure> {
  const desk = new Desk();
  const { rig } = desk;
  const inAll = (name: string, goal: number): Figure => ({
    name: `The same until ${name}`,
    measured: desk.secondsInAll,
    baseline: goal,
    unit: 's',
  });
  await rig.useModels();
  await rig.run();
  await desk.openAWeekLater();
  yield seconds('open the first review', await desk.openReview(1), 3.5);
  await desk.finishReview();

  yield seconds('open the sidebar', await desk.openAWeekLater(), 2.5);
  yield inAll('its figures and notices have come', 2.5);
  const [back, refreshed] = [
    await desk.usageOf(() => desk.session.refreshIfStale()),
    await desk.usageOf(() => desk.session.refresh()),
  ];
  yield {
    name: 'Cells of the Log read when the pointer comes back, against Refresh',
    measured: back.logReads,
    baseline: refreshed.logReads,
    unit: 'cells',
    atMost: 0,
  };
  yield seconds('open Review', await desk.openReview(2), 3.5);
  yield inAll('the verdicts are hidden', 3.5);
  yield seconds('finish a review', await desk.finishReview(), 4);
  yield inAll('the Summary tab is drawn', 4);

  const updateSummary = async (name: string): Promise<Figure> => {
    const { calls } = await desk.usageOf(() => rig.emulator.run('updateSummary'));
    return {
      name: `Service calls to update the summary, ${name}, against 100`,
      measured: calls,
      baseline: 100,
      unit: 'calls',
      atMost: 1,
    };
  };
  yield await updateSummary('its layout unchanged');
  rig.type(ROWS + 1, 'Question', 'A question that has not been run');
  yield await updateSummary('laid out anew for an added question');
  rig.workbook.activate(rig.sheet);
  rig.workbook.removeSheet(rig.tab('Summary'));
  yield await updateSummary('the first time');

  await rig.set({ instructions: 'Answer briefly.' });
  await rig.run({ replaceLabelled: true });
  await desk.openAWeekLater();
  yield seconds('compare two runs', await desk.compare(), 4);
  yield inAll('the Compare tab is drawn', 4);
  await rig.emulator.close();
}
