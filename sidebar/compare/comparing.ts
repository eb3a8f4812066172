import { signal } from '@preact/signals';
import type { Clock } from '../../client/driver/server.ts';
import type { Compared } from '../../src/app/api.ts';
import type { Tries } from '../../src/compare/tries.ts';
import { chatName } from '../../src/records/model-names.ts';
import type { Side } from '../../src/records/sides.ts';
import { drawBehind } from '../common/draw-behind.ts';
import type { Session } from '../session.ts';
import type { View } from '../view-names.ts';
import { withPreview } from '../with-preview.ts';

const DRAWING = 'Writing the Compare tab…';

/** A comparison, with what it is of. */
export interface Shown extends Compared {
  sheetId: number;
  sides: Side[];
}

interface Adoption {
  side: Side;
  label: string;
  /** Where it leads, if not Home. */
  next?: View;
}

/** The comparison that a session has in hand, and what the user can do with it. */
export class Comparing {
  readonly shown = signal<Shown | null>(null);
  private readonly session: Session;
  private readonly clock: Clock;

  constructor(session: Session, clock: Clock) {
    this.clock = clock;
    this.session = session;
  }

  compare(sides: Side[]): void {
    const { session } = this;
    void session.act('Comparing…', async () => {
      session.news.value = [];
      session.tell(await this.load(sides));
    });
  }

  /** For a sidebar that has been opened again since. */
  compareLastTried(): void {
    const { session } = this;
    const { sheetId } = session;
    void session.act('Comparing…', async () => {
      const { comparing } = await session.server('overview', { sheetId, detail: 'comparing' });
      session.news.value = [];
      session.tell(await this.load(comparing?.usual ?? []));
    });
  }

  /** Stopped half-way, it still compares what there is, with the rest one press away. */
  async runThenCompare({ sides, trials }: Tries): Promise<void> {
    const { session } = this;
    const { sheetId } = session;
    if (chatName(session.overview.value?.setups.judgeModel ?? '') !== null)
      return session.running.pasteTrials(trials, () => this.compare(sides));
    let loading: Promise<string[]> | undefined;
    await session.running.drive(async (driver) => {
      const end = await driver.startTrials(sheetId, trials);
      // After a slow Stop the user has moved on, perhaps to another tab.
      if (session.lateReplies.value) return end;
      await new Promise<void>((onShown, onFailure) => {
        loading = this.load(sides, false, onShown);
        loading.catch(onFailure);
      });
      return end;
    }, 'comparison');
    if (loading) await session.act(DRAWING, async () => session.tell((await loading) ?? []), null);
  }

  openTab(sides: Side[]): void {
    const { session } = this;
    const { sheetId } = session;
    void session.act(DRAWING, async () => {
      const compared = await session.server('compareSides', { sheetId, sides, draws: true, show: true });
      this.shown.value = { ...compared, sheetId, sides };
      session.news.value = compared.notices;
    });
  }

  async adopt(adoption: Adoption, isConfirmed = false): Promise<void> {
    const { session } = this;
    const { sheetId } = session;
    const { side, label, next = 'home' } = adoption;
    const way = next === 'review' ? this.afterAdopting() : null;
    const adopt = async (): Promise<void> => {
      const { notices } = await session.server('adoptSide', { sheetId, side, isConfirmed });
      session.tellDone(`Your tab now has the answers of ${label}.`, notices);
      this.shown.value = way;
    };
    if (await session.act('Putting it in your tab…', adopt)) session.show(next);
    const problem = session.problem.value;
    if (problem?.code === 'confirm')
      session.problem.value = { ...problem, confirm: () => void this.adopt(adoption, true) };
  }

  /** The comparison to come back to from a review. The tab's present answers will then be found only in their run. */
  private afterAdopting(): Shown | null {
    const [shown, run] = [this.shown.value, this.session.overview.value?.tally.lastRun?.run];
    if (!shown?.sides.some(({ kind }) => kind === 'tab')) return shown;
    const earlier: Side = { kind: 'run', name: String(run), isRejudged: true };
    return run ? { ...shown, sides: shown.sides.map((side) => (side.kind === 'tab' ? earlier : side)) } : null;
  }

  /** Goes to the comparison as soon as there is one. Resolves, once its tab is drawn, to what the user should be told. */
  async load(sides: Side[], endsPicking = false, onShown = (): void => {}): Promise<string[]> {
    const { session } = this;
    const { server, sheetId, screens } = session;
    let isShown = false;
    const show = (compared: Compared): void => {
      this.shown.value = { ...compared, sheetId, sides };
      if (isShown) return;
      isShown = true;
      session.show('comparison');
      if (session.waiting.value) session.waiting.value = DRAWING;
      onShown();
    };
    const { compared, notices } = await withPreview(
      drawBehind(server, this.clock, { sheetId, sides, endsPicking }),
      server('previewComparison', { sheetId, sides, hints: screens.hints }),
      show,
    );
    if (compared) show(compared);
    return notices;
  }
}
