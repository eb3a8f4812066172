import { signal } from '@preact/signals';
import type { Api } from '../src/app/contract.ts';
import { findLast } from '../src/base/collections.ts';
import type { Verdict } from '../src/cases/verdict-words.ts';
import { inputsOf } from '../src/records/setup.ts';
import type { AnswerRef, Card, CardLabel } from '../src/review/cards.ts';
import { refKey } from '../src/review/cards.ts';
import type { GivenLabel } from '../src/review/given-labels.ts';
import type { Queue } from '../src/review/queues.ts';
import { describeQueue, isShared } from '../src/review/queues.ts';
import type { Clock, Server } from './driver/server.ts';
import { explain, persistently } from './driver/server.ts';
import { Sitting } from './sitting.ts';

const CARDS_KEPT_AHEAD = 25;
const CARDS_ASKED_FOR = 60;
/** Every save of a note is a row in the Labels tab, so it waits until she pauses. */
const TYPING_PAUSE_MS = 1500;

/** A card, with her label on it as it is now. */
export interface OpenCard {
  card: Card & { isRubricChanged?: boolean };
  label: CardLabel;
}

/** One pass through a review queue. No key press waits for the server. */
export class ReviewSitting extends Sitting<GivenLabel> {
  readonly queue: Queue;
  private readonly clock: Clock;
  /** The rows she has been shown, then those to come. */
  private readonly refs = signal<AnswerRef[]>([]);
  private readonly cards = signal<ReadonlyMap<string, OpenCard>>(new Map());
  private readonly lastLabelled = signal<string | null>(null);
  /** Cards whose label has changed since it was last handed to the outbox. */
  private readonly edited = new Set<string>();
  /** The first verdict that she gave each row in this sitting, before she saw the judge's. */
  private readonly given = new Map<string, Verdict>();
  private readonly sentNotes = new Map<string, string[]>();
  private furthest = 0;
  private isFetching = false;
  private typing = new AbortController();
  readonly position = signal(0);
  readonly isEditingRubric = signal(false);
  readonly fetchFailure = signal<string | null>(null);

  constructor(server: Server, clock: Clock, sheetId: number, queue: Queue, opened: ReturnType<Api['openReview']>) {
    super(server, clock, sheetId);
    this.clock = clock;
    this.queue = queue;
    this.refs.value = opened.refs;
    this.receive(opened.cards);
    this.tell(opened.notices);
    void this.fetchAhead();
  }

  get total(): number {
    return this.refs.value.length;
  }

  get isDone(): boolean {
    return this.position.value >= this.total;
  }

  /** Undefined at the end, and for a card that is still on its way. */
  get current(): OpenCard | undefined {
    const ref = this.refs.value[this.position.value];
    return ref && this.cards.value.get(refKey(ref));
  }

  /** The row that she has just labelled, for which the judge's verdict can now be shown. */
  get previous(): OpenCard | undefined {
    return this.cards.value.get(this.lastLabelled.value ?? '');
  }

  get labelled(): OpenCard[] {
    return [...this.cards.value].filter(([key]) => this.given.has(key)).map(([, open]) => open);
  }

  give(verdict: Verdict): void {
    const { current } = this;
    if (!current) return;
    if (!this.given.has(refKey(current.card))) this.given.set(refKey(current.card), verdict);
    this.edit(current.card, { verdict, ...(verdict === 'Pass' && { failed: [] }) });
    this.move(1, refKey(current.card));
  }

  tick(index: number): void {
    const { card, label } = this.current ?? {};
    const criterion = card?.criteria[index];
    if (!card || !label || criterion === undefined) return;
    const isTicked = (other: string): boolean => label.failed.includes(other) !== (other === criterion);
    this.edit(card, { failed: card.criteria.filter(isTicked) });
  }

  /** Changes what is shown. It is saved by `commit`, or when she moves on. */
  edit(card: Card, changes: Partial<CardLabel>): void {
    this.update(card, (open) => ({ ...open, label: { ...open.label, ...changes } }));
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

  setEditingRubric(isEditing: boolean): void {
    this.isEditingRubric.value = isEditing;
  }

  /** For what she has changed about the row itself. */
  amend(card: Card, changes: Partial<OpenCard['card']>): void {
    this.update(card, (open) => ({ ...open, card: { ...open.card, ...changes } }));
  }

  commit(): void {
    this.typing.abort();
    this.isTyping.value = false;
    for (const [key, { card, label }] of this.cards.value) {
      const notes = this.sentNotes.get(key) ?? [card.label.note];
      const verdict = card.isBorrowed && !this.given.has(key) ? null : label.verdict;
      if (!this.edited.delete(key) || (!verdict && label.note === findLast(notes))) continue;
      this.sentNotes.set(key, [...notes, label.note]);
      const first = card.label.verdict ?? this.given.get(key);
      this.outbox.put(key, {
        ...inputsOf(card),
        ...label,
        verdict,
        failed: verdict === 'Fail' ? label.failed : [],
        id: card.id,
        chosenBy: describeQueue(this.queue),
        judge: card.ruling?.judge ?? '',
        seen: { verdict: card.isBorrowed ? null : card.label.verdict, notes },
        isSecondOpinion: this.queue.name === 'second',
        isCorrection: verdict !== first && verdict === card.ruling?.verdict,
      });
    }
  }

  move(step: 1 | -1, labelled: string | null = null): void {
    this.commit();
    this.lastLabelled.value = labelled;
    this.position.value = Math.max(0, Math.min(this.total, this.position.value + step));
    this.furthest = Math.max(this.furthest, this.position.value);
    void this.fetchAhead();
  }

  override async save(): Promise<void> {
    this.commit();
    await super.save();
  }

  override async close(): Promise<string[]> {
    const told = await super.close();
    const { notices } = await persistently(this.clock, () => this.server('closeReview', { sheetId: this.sheetId }), 1);
    return [...told, ...notices];
  }

  async fetchAhead(): Promise<void> {
    const ahead = this.refs.value.slice(this.position.value, this.position.value + CARDS_KEPT_AHEAD + CARDS_ASKED_FOR);
    const isMissing = (ref: AnswerRef): boolean => !this.cards.value.has(refKey(ref));
    if (this.isFetching || !ahead.slice(0, CARDS_KEPT_AHEAD).some(isMissing)) return;
    this.isFetching = true;
    this.fetchFailure.value = null;
    try {
      const ask = { sheetId: this.sheetId, queue: this.queue, refs: ahead.filter(isMissing) };
      const { cards, gone } = await persistently(this.clock, () => this.server('readCards', ask), 2);
      this.receive(cards);
      this.passOver(gone, 0);
    } catch (error) {
      this.fetchFailure.value = explain(error);
      return;
    } finally {
      this.isFetching = false;
    }
    await this.fetchAhead();
  }

  protected async send(labels: GivenLabel[]): Promise<string[]> {
    const { labelled, notices } = await this.server('saveLabels', { sheetId: this.sheetId, labels });
    if (isShared(this.queue)) this.passOver(labelled, this.furthest + 1);
    return notices;
  }

  /** Drops rows from the queue, from place `from` on. */
  private passOver(refs: readonly AnswerRef[], from: number): void {
    const keys = new Set(refs.map(refKey));
    const isKept = (ref: AnswerRef, place: number): boolean => place < from || !keys.has(refKey(ref));
    const before = this.refs.value;
    this.position.value = before.slice(0, this.position.value).filter(isKept).length;
    this.refs.value = before.filter(isKept);
  }

  private receive(cards: readonly Card[]): void {
    const opened = cards.map((card) => [refKey(card), { card, label: card.label }] as const);
    this.cards.value = new Map([...opened, ...this.cards.value]);
  }

  private update(card: Card, change: (open: OpenCard) => OpenCard): void {
    const open = this.cards.value.get(refKey(card));
    if (open) this.cards.value = new Map(this.cards.value).set(refKey(card), change(open));
  }
}
