import { signal } from '@preact/signals';
import type { Clock } from '../client/driver/server.ts';
import { persistently } from '../client/driver/server.ts';
import type { WideStart } from '../src/app/api.ts';
import { UserError } from '../src/base/user-error.ts';
import type { Side } from '../src/records/sides.ts';
import { refOf } from '../src/review/cards.ts';
import type { Queue } from '../src/review/queues.ts';
import { ChoiceSitting } from './compare/choice-sitting.ts';
import { IN_ENGLISH } from './language/say.ts';
import { ReviewSitting } from './review/review-sitting.ts';
import { RoundSitting } from './round/round-sitting.ts';
import type { Session } from './session.ts';
import { withPreview } from './with-preview.ts';

export type AnySitting = ReviewSitting | RoundSitting | ChoiceSitting;

/** Starts and ends the sittings of a session. While there is one, it takes the place of the view. */
export class Sittings {
  readonly current = signal<AnySitting | null>(null);
  readonly isLeaving = signal(false);
  /** The queue that will be opened once a new reviewer has given a name. */
  readonly awaitingName = signal<Queue | null>(null);
  /** The tab that the wide dialog was opened on. */
  wideSheetId: number | undefined;
  private isNamed = false;
  private isOpening = false;
  private readonly session: Session;
  private readonly clock: Clock;
  private readonly closeDialog: (() => void) | undefined;

  constructor(session: Session, clock: Clock, closeDialog: (() => void) | undefined) {
    this.session = session;
    this.clock = clock;
    this.closeDialog = closeDialog;
  }

  get isWide(): boolean {
    return this.closeDialog !== undefined;
  }

  /** Starts a review, after asking the name of a reviewer who has never been asked. */
  begin(queue: Queue): void {
    if (this.session.overview.value?.review?.reviewer === '' && !this.isNamed) this.awaitingName.value = queue;
    else this.review(queue);
  }

  beginAs(name: string): void {
    const queue = this.awaitingName.value;
    if (!queue) return;
    const open = async (): Promise<void> => {
      await this.session.server('nameReviewer', name);
      this.isNamed = true;
      await this.openReview(queue).finally(() => {
        this.awaitingName.value = null;
      });
    };
    void this.enter(this.session.say.value('gettingRows'), open);
  }

  review(queue: Queue): void {
    void this.enter(this.session.say.value('gettingRows'), () => this.openReview(queue), this.isWide ? 'same' : null);
  }

  reviewWide({ sheetId, queue }: WideStart): void {
    this.wideSheetId = sheetId;
    this.review(queue);
  }

  /** Hands the review over to the wide dialog, at the row that the reviewer is on. */
  widen(sitting: ReviewSitting): void {
    const say = this.session.say.value;
    const queue = { ...sitting.queue, startAt: sitting.current && refOf(sitting.current.card) };
    void this.leave(say('widening'), async () => {
      await sitting.save();
      await this.session.server('openWideReview', { sheetId: this.session.sheetId, queue, title: say('review') });
    });
  }

  /** Steps through the rows that have no answer, after `prepare` if it is given. */
  paste(prepare?: () => Promise<unknown>): void {
    const { clock } = this;
    const { server, sheetId } = this.session;
    void this.enter('Getting the questions…', async () => {
      if (prepare) await persistently(clock, prepare, 1);
      const opened = await persistently(clock, () => server('openRound', { sheetId }), 1);
      this.current.value = new RoundSitting(server, clock, sheetId, opened);
      this.session.show('home');
    });
  }

  choose(sides: [Side, Side]): void {
    const { session, clock } = this;
    const { server, sheetId } = session;
    const open = async (): Promise<void> => {
      const opened = await persistently(clock, () => server('openChoices', { sheetId, sides }), 1);
      this.current.value = new ChoiceSitting(session, clock, sides, opened);
    };
    void this.enter('Getting the pairs…', open);
  }

  finish(): void {
    const say = this.current.value instanceof ReviewSitting ? this.session.say.value : IN_ENGLISH;
    void this.leave(say('finishing'), async (sitting) => {
      await sitting.save();
      this.session.news.value = [];
      try {
        this.session.tell(await this.close(sitting));
      } catch (error) {
        // Back on screen, so that Finish can be pressed again.
        this.current.value = sitting;
        throw error;
      }
      this.closeDialog?.();
    });
  }

  /** For when saving fails for good, as it does once the tab has been deleted. */
  abandon(): void {
    this.current.value?.giveUpSaving();
    this.current.value = null;
    this.closeDialog?.();
    void this.session.refresh();
  }

  /** The first card is shown while the sitting is put on record and the verdicts are hidden. */
  private async openReview(queue: Queue): Promise<void> {
    const { clock } = this;
    const { server, sheetId, screens } = this.session;
    const ask = { sheetId, queue, seed: Math.floor(Math.random() * 2 ** 31) };
    const opening = persistently(clock, () => server('openReview', ask), 1);
    let early: ReviewSitting | undefined;
    try {
      const opened = await withPreview(opening, server('previewReview', { ...ask, hints: screens.hints }), (lineUp) => {
        early = new ReviewSitting(server, clock, sheetId, queue, lineUp);
        early.confirmWith(opening);
        this.current.value = early;
        this.awaitingName.value = null;
      });
      if (!early) this.current.value = new ReviewSitting(server, clock, sheetId, queue, opened);
    } catch (error) {
      // The verdicts are not hidden, so the review ends, but only once what was entered has been saved.
      await early?.save();
      this.current.value = null;
      // The rows may have been read or deleted meanwhile, and the button that offered them must go.
      if (error instanceof UserError && error.code === 'input' && !this.isWide) await screens.look();
      throw error;
    }
  }

  /** Shows again what a sitting hid, and draws its report. The result takes the sitting's place before that is done. */
  private async close(sitting: AnySitting): Promise<string[]> {
    const { session } = this;
    const stepAside = (): void => {
      this.current.value = null;
    };
    if (sitting instanceof ChoiceSitting)
      return [...(await sitting.close()), ...(await session.comparing.load(sitting.sides, true, stepAside))];
    if (sitting instanceof RoundSitting || this.isWide) return sitting.close();
    return withPreview(sitting.close(), session.screens.previewClosed(), (early) => {
      session.overview.value = early;
      stepAside();
    });
  }

  /** A second press while the server is slow would open a sitting over the first, and over what she has entered in it. */
  private async enter(label: string, open: () => Promise<void>, then: 'same' | null = null): Promise<void> {
    if (this.isOpening) return;
    this.isOpening = true;
    await this.session.act(label, open, then);
    this.isOpening = false;
  }

  private async leave(label: string, action: (sitting: AnySitting) => Promise<void>): Promise<void> {
    const sitting = this.current.value;
    if (!sitting || this.isLeaving.value) return;
    this.isLeaving.value = true;
    let hasLeft = false;
    await this.session.act(label, async () => {
      await action(sitting);
      hasLeft = true;
    });
    if (hasLeft) this.current.value = null;
    this.isLeaving.value = false;
  }
}
