import { batch, computed, effect, type Signal, signal } from '@preact/signals';
import type { Progress } from '../client/driver/progress.ts';
import { type Clock, explain, repeatingActions, type Server } from '../client/driver/server.ts';
import type { Language } from '../client/language/languages.ts';
import type { NamedLog } from '../client/log/read-log.ts';
import type { Overview } from '../src/app/api.ts';
import { type ProblemCode, UserError } from '../src/base/user-error.ts';
import type { TypedSettings } from '../src/records/setting-table.ts';
import type { RunRequest } from '../src/run/planning/plan.ts';
import { routeToRunAgain } from './again/route.ts';
import { drawBehind } from './common/draw-behind.ts';
import { Comparing } from './compare/comparing.ts';
import { sayIn } from './language/say.ts';
import type { ReadLog } from './log/open-log.ts';
import type { PastedTrials } from './paste-judge/use-pasting.ts';
import { Batching } from './run/batching.ts';
import { Running } from './run/running.ts';
import { Screens } from './screens.ts';
import { Sittings } from './sittings.ts';
import type { ToolChoice, View } from './view-names.ts';

export interface Problem {
  message: string;
  code?: ProblemCode;
  /** Goes ahead after all, for a problem that only needs the user's agreement. */
  confirm?(): void;
}

/** What the sidebar knows and is doing. Views read its signals and call its methods. */
export class Session {
  readonly server: Server;
  /** Of the status card, the review card and the pages to share. It is the user's, whatever the workbook. */
  readonly language = signal<Language>('en');
  readonly say = computed(() => sayIn(this.language.value));
  readonly view = signal<View>('home');
  readonly tool = signal<ToolChoice>('usual');
  /** The name of the theme whose cards are open. */
  readonly theme = signal<string | null>(null);
  readonly screens: Screens;
  readonly overview: Signal<Overview | null>;
  readonly request = signal<RunRequest>({});
  readonly progress = signal<Progress | null>(null);
  /** Says why nothing can be run, while a stopped run waits off screen for its last replies. */
  readonly lateReplies = signal<string | null>(null);
  /** What the user is waiting for, in words. */
  readonly waiting = signal<string | null>(null);
  readonly problem = signal<Problem | null>(null);
  /** What the last run or summary had to tell the user. */
  readonly news = signal<string[]>([]);
  /** The one piece of news that says that something worked. */
  goodNews = '';
  readonly sittings: Sittings;
  readonly running: Running;
  readonly batching: Batching;
  readonly comparing: Comparing;
  readonly pastedTrials = signal<PastedTrials | null>(null);
  /** A file that waits for the user to say which sender is the chatbot. */
  readonly chosenLog = signal<NamedLog | null>(null);
  /** Waits for the user to choose a sample of it, or all. */
  readonly largeLog = signal<ReadLog | null>(null);
  /** Forms that the user has begun to fill in. */
  readonly kept = signal<Record<string, unknown>>({});
  /** The result whose things to fix have been on screen, as `currentResult` names it. */
  fixesSeenFor = '';

  private readonly clock: Clock;
  private queue: Promise<unknown> = Promise.resolve();
  private glance: Promise<void> = Promise.resolve();
  private readonly turnsToCome = signal(0);

  /** With `closeDialog`, this is the wide dialog, which does nothing but review. */
  constructor(server: Server, clock: Clock, closeDialog?: () => void) {
    this.sittings = new Sittings(this, clock, closeDialog);
    this.running = new Running(this, clock);
    this.batching = new Batching(this, clock);
    this.comparing = new Comparing(this, clock);
    this.screens = new Screens(this, clock);
    this.overview = this.screens.overview;
    this.server = this.screens.alongWith(repeatingActions(server, clock));
    this.clock = clock;
    // However a view is come to, it asks for what it lacks once nothing else is going on.
    effect(() => {
      const isFree =
        !this.turnsToCome.value && !this.progress.value && !this.problem.value && !this.sittings.current.value;
      if (isFree && this.screens.lacksAPart) void this.act('Reading the tab…', async () => {});
    });
  }

  get sheetId(): number {
    return this.overview.value?.sheetId ?? this.sittings.wideSheetId ?? 0;
  }

  get isIdle(): boolean {
    return !this.progress.value && !this.waiting.value && !this.sittings.current.value && !this.sittings.isWide;
  }

  /** Moves to a view, with the notices left standing. */
  show(view: View, tool: ToolChoice = 'usual'): void {
    batch(() => {
      this.view.value = view;
      this.tool.value = tool;
    });
  }

  go(view: View, tool?: ToolChoice): void {
    this.show(view, tool);
    this.theme.value = null;
    this.pastedTrials.value = null;
    this.chosenLog.value = null;
    this.largeLog.value = null;
    this.problem.value = null;
    this.news.value = [];
  }

  /** Drops what was chosen or asked on one tab, which would otherwise apply to the next. */
  leaveTab(): void {
    this.request.value = {};
    this.theme.value = null;
    this.largeLog.value = null;
    this.problem.value = null;
    this.news.value = [];
    this.sittings.awaitingName.value = null;
  }

  openTheme(name: string): void {
    this.go('fix');
    this.theme.value = name;
  }

  async refresh(): Promise<void> {
    if (this.overview.value) return void (await this.act('Reading the tab…', async () => {}, 'active'));
    const owed = this.server('readOwedDrawing', null).catch(() => null);
    const isOpen = await this.act('Reading the tab…', () => this.screens.open(), null);
    const drawing = isOpen && (await owed);
    if (drawing)
      await this.act('Finishing what was left…', async () =>
        this.tell((await drawBehind(this.server, this.clock, drawing)).notices),
      );
  }

  refreshIfStale(): void {
    // The user asked for nothing, so is not told of a failure.
    if (this.isIdle && this.screens.mayBeStale) this.glance = this.screens.glance().catch(() => {});
  }

  tell(notices: readonly string[]): void {
    this.news.value = [...new Set([...this.news.value, ...notices])];
  }

  /** Says that something worked, in green, in place of any earlier news. */
  tellDone(text: string, notices: readonly string[] = []): void {
    this.goodNews = text;
    this.news.value = [text, ...notices];
  }

  /**
   * Does something on the server, then reads the tab again. Actions take turns, so a run starts only after the
   * setting that was just typed is saved. Resolves to whether it worked.
   */
  act(
    label: string,
    action: () => Promise<unknown>,
    then: 'same' | 'active' | null = 'same',
    confirm?: () => void,
  ): Promise<boolean> {
    this.screens.overtake();
    this.turnsToCome.value = this.turnsToCome.peek() + 1;
    const turn = this.queue.then(async () => {
      this.waiting.value = label;
      this.problem.value = null;
      try {
        Object.assign(this.screens, { isWanted: then === 'same', isBrought: false });
        await action();
        if (then === 'active') await this.screens.lookAfresh();
        else if (then && !this.screens.isBrought) await this.screens.look();
        return true;
      } catch (error) {
        this.fail(error, confirm);
        return false;
      } finally {
        this.screens.isWanted = true;
        this.waiting.value = null;
        this.turnsToCome.value--;
      }
    });
    this.queue = turn;
    return turn;
  }

  save(typed: TypedSettings): Promise<boolean> {
    const { sheetId } = this;
    return this.act('Saving…', () => this.server('saveSettings', { sheetId, typed }));
  }

  chooseLanguage(language: Language): void {
    this.language.value = language;
    // The language may have been changed in order to read the problem.
    const problem = this.problem.value;
    const save = (): Promise<unknown> => {
      this.problem.value = problem;
      return this.server('saveLanguage', language);
    };
    void this.act(this.say.value('saving'), save, null);
  }

  choose(request: RunRequest): void {
    this.request.value = request;
    void this.act('Counting the rows…', async () => {});
  }

  /** Leads to where new answers come from. Nothing is bought or cleared until the user agrees there. */
  runAgain(): void {
    if (this.overview.value) this.go(...routeToRunAgain(this.overview.value));
  }

  redrawSummary(): void {
    const { sheetId } = this;
    void this.act('Writing the summary…', async () => this.tell((await this.server('summarise', { sheetId })).notices));
  }

  /** Selects a row of the tab, by the sheet's own number. */
  showRow(row: number): void {
    const { sheetId } = this;
    void this.act('Going to the row…', () => this.server('showRow', { sheetId, row }), null);
  }

  openSummaryTab(): void {
    const { sheetId } = this;
    void this.act('Writing the summary…', async () => {
      this.news.value = (await this.server('summarise', { sheetId, show: true })).notices;
    });
  }

  /** Resolves once the actions asked for so far, and any look at the tab, have ended. */
  async whenFree(): Promise<void> {
    await Promise.all([this.queue, this.glance]);
  }

  fail(error: unknown, confirm?: () => void): null {
    const code = error instanceof UserError ? error.code : undefined;
    this.problem.value = {
      message: explain(error, this.overview.value === null),
      code,
      ...(code === 'confirm' && { confirm }),
    };
    return null;
  }
}
