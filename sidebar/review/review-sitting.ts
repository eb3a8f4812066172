import { signal } from '@preact/signals';
import type { Clock, Server } from '../../client/driver/server.ts';
import { persistently } from '../../client/driver/server.ts';
import type { LineUp } from '../../src/app/api.ts';
import type { Verdict } from '../../src/cases/verdict-words.ts';
import { LABELS_BETWEEN_LOOKS } from '../../src/metrics/sample-plan.ts';
import { inputsOf } from '../../src/records/case-inputs.ts';
import type { Card, CardLabel } from '../../src/review/cards.ts';
import { refKey } from '../../src/review/cards.ts';
import type { GivenLabel } from '../../src/review/given-labels.ts';
import type { Queue } from '../../src/review/queues.ts';
import { describeQueue, isShared } from '../../src/review/queues.ts';
import { decisionMade, type Stopping } from '../../src/review/stopping.ts';
import type { DecisionStatus } from '../../src/stats/decision.ts';
import { drawBehind } from '../common/draw-behind.ts';
import { Sitting } from '../common/sitting.ts';
import { Deck } from './deck.ts';
import { type OpenCard, toggledCoverage, toggledTicks } from './open-card.ts';
import { placementNotices } from './placement-notices.ts';

/** Every save of a note is a row in the Labels tab, so it waits until the typing pauses. */
const TYPING_PAUSE_MS = 1500;

/** The expert's labels on the cards of one queue. They are saved behind her, and may end it with a decision. */
export class ReviewSitting extends Sitting<GivenLabel> {
  readonly queue: Queue;
  readonly deck: Deck;
  /** Set when the last label made the decision, which ends the review unless the expert reads on. */
  readonly decided = signal<DecisionStatus | null>(null);
  readonly isEditingRubric = signal(false);
  /** How many rows left the queue because someone else labelled them first. */
  readonly readByOthers = signal(0);
  /** How many unlabelled answers a sample leaves out. */
  leftOut: number;
  private readonly clock: Clock;
  private readonly lastLabelled = signal<string | null>(null);
  /** Cards whose label has changed since it was last handed to the outbox. */
  private readonly edited = new Set<string>();
  /** The first label that each row got in this sitting, before the judge's verdict was shown. */
  private readonly given = new Map<string, Verdict>();
  private readonly sent = new Map<string, CardLabel[]>();
  /** Labels wait for this, so that none is saved before its sitting and its sample are on record. */
  private opening: Promise<unknown> = Promise.resolve();
  private typing = new AbortController();
  private stopping: Stopping | null;

  constructor(server: Server, clock: Clock, sheetId: number, queue: Queue, opened: LineUp & { notices?: string[] }) {
    super(server, clock, sheetId);
    this.clock = clock;
    this.queue = queue;
    this.stopping = opened.stopping;
    this.leftOut = opened.leftOut;
    this.deck = new Deck(opened, (refs) => persistently(clock, () => server('readCards', { sheetId, queue, refs }), 2));
    this.tell(opened.notices ?? []);
  }

  get mayStopEarly(): boolean {
    return this.stopping !== null && this.deck.total > LABELS_BETWEEN_LOOKS;
  }

  get isDone(): boolean {
    return this.decided.value !== null || this.deck.position.value >= this.deck.total;
  }

  /** Undefined at the end, and for a card that is still on its way. */
  get current(): OpenCard | undefined {
    return this.isDone ? undefined : this.deck.top;
  }

  /** The row that has just been labelled, for which the judge's verdict can now be shown. */
  get previous(): OpenCard | undefined {
    return this.deck.cards.get(this.lastLabelled.value ?? '');
  }

  get labelled(): OpenCard[] {
    return [...this.deck.cards].filter(([key]) => this.given.has(key)).map(([, open]) => open);
  }

  /** For a sitting that was made from a preview, as the tab may have changed in between. */
  confirmWith(opening: Promise<LineUp & { notices: string[] }>): void {
    const confirm = (opened: Awaited<typeof opening>): void => {
      this.stopping = opened.stopping;
      this.leftOut = opened.leftOut;
      this.deck.redeal(opened, this.sent.size + this.edited.size > 0);
      this.tell(opened.notices);
    };
    this.opening = opening.then(confirm, () => {});
  }

  give(verdict: Verdict): void {
    const { current } = this;
    if (!current) return;
    const { card, label } = current;
    if (!this.given.has(refKey(card))) this.given.set(refKey(card), verdict);
    if (card.labelledBy !== null) {
      this.amend(card, { labelledBy: null });
      // Another expert's reasons do not become the reviewer's.
      this.edit(card, { failed: [], met: [], coverage: '', ...(label.note === card.label.note && { note: '' }) });
    }
    this.edit(card, { verdict });
    this.move(1, refKey(card));
  }

  /** Gives the judge's verdict, and takes back the answers to criteria that went against it. */
  concede(): void {
    const { card } = this.current ?? {};
    if (!card?.ruling) return;
    this.edit(card, card.ruling.verdict === 'Pass' ? { failed: [] } : { met: [] });
    this.give(card.ruling.verdict);
  }

  /** Says No to a criterion, or Yes. */
  tick(index: number, list: 'failed' | 'met' = 'failed'): void {
    const { current } = this;
    const criterion = current?.card.criteria[index];
    if (criterion === undefined || current?.card.labelledBy !== null) return;
    this.edit(current.card, toggledTicks(current, criterion, list));
    this.commit();
  }

  /** Says that the handbook does not answer the question, or takes that back. It stands beside a Pass or a Fail. */
  toggleGap(): void {
    const { current } = this;
    if (!current?.card.hasDocuments || current.card.labelledBy !== null) return;
    this.edit(current.card, { coverage: toggledCoverage(current) });
    this.commit();
  }

  /** The reviewer says that the labels which were typed in the sheet are their own. */
  claimTypedLabels(): void {
    this.deck.claimTypedLabels((key) => this.sent.has(key));
  }

  /** Changes what is shown. It is saved by `commit`, or when the expert moves on. */
  edit(card: Card, changes: Partial<CardLabel>): void {
    this.deck.update(card, (open) => ({ ...open, label: { ...open.label, ...changes } }));
    this.edited.add(refKey(card));
  }

  typeNote(card: Card, note: string): void {
    this.edit(card, { note });
    this.typing.abort();
    this.typing = new AbortController();
    const { signal: isOvertaken } = this.typing;
    this.isTyping.value = true;
    void this.clock.sleep(TYPING_PAUSE_MS, isOvertaken).then(() => isOvertaken.aborted || this.commit());
  }

  /** For what the expert has changed about the row itself. */
  amend(card: Card, changes: Partial<OpenCard['card']>): void {
    this.deck.update(card, (open) => ({ ...open, card: { ...open.card, ...changes } }));
  }

  commit(): void {
    this.typing.abort();
    this.isTyping.value = false;
    for (const [key, open] of this.deck.cards) {
      if (!this.edited.delete(key)) continue;
      const sent = this.sent.get(key) ?? [];
      this.sent.set(key, [...sent, open.label]);
      this.outbox.put(key, this.toSave(open, sent));
    }
  }

  move(step: 1 | -1, labelled: string | null = null): void {
    if (step === 1 && this.isDone) return;
    this.commit();
    this.lastLabelled.value = labelled;
    // Going back from the stop and on again comes to the same stop.
    const isBackAtFurthest = step === 1 && this.deck.position.value + 1 === this.deck.furthest;
    this.deck.move(step);
    this.decided.value = labelled || isBackAtFurthest ? this.lookAtDecision() : null;
  }

  /** Goes on past the decision, to the end of the queue. */
  readOn(): void {
    this.stopping = null;
    this.decided.value = null;
  }

  override async save(): Promise<void> {
    this.commit();
    await super.save();
  }

  override async close(): Promise<string[]> {
    const told = await super.close();
    const { notices } = await drawBehind(this.server, this.clock, { sheetId: this.sheetId });
    return [...told, ...notices];
  }

  protected async send(labels: GivenLabel[]): Promise<string[]> {
    await this.opening;
    const { labelled, notices, misplaced } = await this.server('saveLabels', { sheetId: this.sheetId, labels });
    if (isShared(this.queue)) this.readByOthers.value += this.deck.dropUnseen(labelled);
    return [...notices, ...placementNotices(misplaced)];
  }

  private lookAtDecision(): DecisionStatus | null {
    const labels = this.labelled.flatMap((open) =>
      open.label.verdict ? [[refKey(open.card), open.label.verdict] as const] : [],
    );
    return this.stopping && decisionMade(this.stopping, labels);
  }

  /** `sent` are the card's earlier labels in this sitting. */
  private toSave({ card, label }: OpenCard, sent: readonly CardLabel[]): GivenLabel {
    const verdict = card.labelledBy === null ? label.verdict : null;
    const first = card.label.verdict ?? this.given.get(refKey(card));
    return {
      ...inputsOf(card),
      ...label,
      verdict,
      ...(card.labelledBy !== null && { failed: [], met: [], coverage: '' }),
      id: card.id,
      chosenBy: describeQueue(this.queue),
      judge: card.ruling?.judge ?? '',
      seen: {
        verdict: card.label.verdict,
        notes: [card.label, ...sent].map(({ note }) => note),
        sent: sent.flatMap((earlier) => earlier.verdict ?? []),
      },
      isSecondOpinion: card.isSecondOpinion,
      isCorrection: verdict !== first && verdict === card.ruling?.verdict,
    };
  }
}
