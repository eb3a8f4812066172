import { RunDriver, type RunEnd } from '../../client/driver/run-driver.ts';
import { type Clock, type Server, systemClock } from '../../client/driver/server.ts';
import { Emulator, type EmulatorOptions } from '../../local/emulator/emulator.ts';
import { PERSONAL_LIMITS } from '../../local/emulator/limits.ts';
import type { Stored } from '../../local/workbook/sheet-data.ts';
import type { SheetModel } from '../../local/workbook/sheet-model.ts';
import { Workbook } from '../../local/workbook/workbook.ts';
import type { TypedSettings } from '../../src/records/setting-table.ts';
import type { RunRequest } from '../../src/run/planning/plan.ts';
import { FakeModel } from './fake-model.ts';
import { SkippingClock } from './skipping-clock.ts';

export const KEY = 'fake-key-123';
export const ADDRESS = 'https://models.example/v1';

export const MODELS: TypedSettings = {
  answerSource: 'model',
  answerModel: 'compatible:small',
  answerAddress: ADDRESS,
  judgeModel: 'compatible:large',
  judgeAddress: ADDRESS,
};

/** A table of `rows` questions, "Question 1" and so on, each with a rubric. */
export function questions(rows: number): string[][] {
  return [
    ['Question', 'Rubric'],
    ...Array.from({ length: rows }, (_, index) => [`Question ${index + 1}`, 'Is correct']),
  ];
}

/** Has the made-up model judge the answers that are in a tab. */
export async function judgeWithModel(server: Server, sheetId: number, clock: Clock = systemClock): Promise<RunEnd> {
  await server('saveKey', { provider: 'compatible', address: ADDRESS, key: KEY });
  const typed = { ...MODELS, answerSource: 'pasted', answerModel: '', prices: 'large = 1 / 2' };
  await server('saveSettings', { sheetId, typed });
  return new RunDriver(server, clock).start(sheetId, {});
}

/** The built add-on on a workbook, with a made-up model and a clock that skips every wait. Nothing touches the network. */
export class Rig {
  readonly clock = new SkippingClock();
  readonly model = new FakeModel(undefined, this.clock);
  readonly workbook: Workbook;
  readonly emulator: Emulator;
  server: Server;
  sheet: SheetModel;

  constructor(grid: readonly (readonly Stored[])[], options: Partial<EmulatorOptions> = {}) {
    this.workbook = options.workbook ?? Workbook.from('Test', [['Eval', grid]]);
    this.emulator = new Emulator({
      workbook: this.workbook,
      clock: this.clock,
      transport: this.model.transport,
      limits: PERSONAL_LIMITS,
      savesMemory: false,
      ...options,
    });
    this.server = this.emulator.server();
    this.sheet = this.workbook.active;
  }

  get sheetId(): number {
    return this.sheet.data.id;
  }

  /** Points both steps at the made-up model. */
  async useModels(typed: TypedSettings = {}): Promise<this> {
    await this.server('saveKey', { provider: 'compatible', address: ADDRESS, key: KEY });
    await this.set({ ...MODELS, ...typed });
    return this;
  }

  async set(typed: TypedSettings): Promise<void> {
    await this.server('saveSettings', { sheetId: this.sheetId, typed });
  }

  driver(server = this.server): RunDriver {
    return new RunDriver(server, this.clock);
  }

  run(request: RunRequest = {}): Promise<RunEnd> {
    return this.driver().start(this.sheetId, request);
  }

  /** Starts a run in a sidebar that closes when `isClosed` first holds: calls under way go on, and nothing new starts. */
  runUntilClosed(
    isClosed: () => boolean,
    begin = (driver: RunDriver) => driver.start(this.sheetId, {}),
    server = this.server,
  ): Promise<void> {
    return new Promise((resolve, reject) => {
      const closing = new AbortController();
      const never = new Promise<never>(() => {});
      const unlessClosed = <T>(next: () => T | Promise<T>): Promise<T> =>
        closing.signal.aborted ? never : Promise.resolve(next());
      const clock: Clock = {
        now: this.clock.now,
        sleep: (ms, signal) => this.clock.sleep(ms, signal).then(() => unlessClosed(() => {})),
      };
      const close = (): void => resolve(closing.abort());
      const watch = async (): Promise<void> => {
        while (!closing.signal.aborted) {
          await this.clock.sleep(500);
          if (this.workbook.byName('Log') && isClosed()) close();
        }
      };
      void watch();
      begin(new RunDriver((name, ask) => unlessClosed(() => server(name, ask)), clock)).then(close, (error) => {
        reject(error);
        close();
      });
    });
  }

  /** Waits for every execution to end. */
  async idle(): Promise<void> {
    while (this.emulator.running.size > 0) await this.clock.sleep(1000);
  }

  tab(name: string): SheetModel {
    const sheet = this.workbook.byName(name);
    if (!sheet) throw new Error(`There is no ${name} tab.`);
    return sheet;
  }

  /** The rows of the eval tab, or of one of Catchrate's record tabs, by header. */
  rows(name?: string): Record<string, string>[] {
    return name ? Rig.rowsOf(this.tab(name), 1) : Rig.rowsOf(this.sheet);
  }

  static rowsOf(sheet: SheetModel, headerRow = 0): Record<string, string>[] {
    const [headers = [], ...rows] = sheet.shown().slice(headerRow);
    return rows.map((row) => Object.fromEntries(headers.map((header, column) => [header, row[column] ?? ''])));
  }

  columnOf(header: string): number {
    const column = this.sheet.shown({ ...this.sheet.usedArea(), rows: 1 })[0]?.indexOf(header) ?? -1;
    if (column < 0) throw new Error(`There is no ${header} column.`);
    return column;
  }

  /** Those of the eval tab's hidden columns, in the order of the alphabet. */
  hiddenHeaders(): string[] {
    const [headers = []] = this.sheet.shown();
    return this.sheet.data.hiddenColumns
      .flatMap(({ area }) => headers.slice(area.column, area.column + area.columns))
      .sort();
  }

  /** Duplicates the eval tab, and stays on the original. */
  copyOfTab(): SheetModel {
    const cells = structuredClone(this.sheet.data.cells);
    const copy = this.workbook.addSheet(`Copy of ${this.sheet.data.name}`);
    copy.changeLayout((data) => Object.assign(data, { cells }));
    return copy;
  }

  /** Types in the eval tab, where row 1 is the first under the headers. */
  type(row: number, header: string, text: string): void {
    this.sheet.set(row, this.columnOf(header), text);
  }

  /** Reorders the rows under the headers, as a sort does. */
  sort(reorder: <T>(rows: T[]) => T[]): void {
    const end = this.sheet.lastRow();
    this.sheet.changeLayout((data) => {
      data.cells = [
        data.cells[0] ?? null,
        ...reorder(Array.from({ length: end - 1 }, (_, row) => data.cells[row + 1] ?? null)),
      ];
    });
  }
}
