import type { Cell } from '../base/grid.ts';
import { fieldsOf, rowCodec } from '../records/fields.ts';
import { RUNS, type Run } from '../records/runs.ts';
import { STEPS, type Step } from '../records/steps.ts';
import { growTo, isEditable, writeBlock } from './cells.ts';
import type { Sheet } from './file.ts';
import type { OwnTabs } from './own-tabs.ts';
import { FIRST_RECORD_ROW, HEADER_ROW } from './record-format.ts';
import { RecordTab } from './record-tab.ts';
import { sortRows } from './sort-rows.ts';

const POINTER = /^Recent Log rows follow row (\d+)$/;
const SORT_HEADER = 'Sort key';
const HEADERS = fieldsOf(STEPS).map(([, { header }]) => header);

const isDivider = (cells: readonly Cell[]): boolean => HEADERS.every((header) => cells.includes(header));
const nameOf = ({ evalKey, run, caseKey, kind }: Step): string => [evalKey, run, caseKey, kind].join();

/** So many rows from the divider down. The one column beside the steps' own is the sort key's, which is blank and is left out. */
function readSteps(sheet: Sheet, divider: number, rows: number): Cell[][] {
  const read = (from: number, to: number): Cell[][] =>
    sheet.getRange(divider + 1, from + 1, rows, to - from).getValues();
  const columns = sheet.getMaxColumns();
  if (columns !== HEADERS.length + 1) return read(0, columns);
  const lines = read(0, HEADERS.length);
  if (isDivider(lines[0] ?? [])) return lines;
  // The columns have been moved about.
  const last = read(HEADERS.length, columns);
  return lines.map((cells, row) => [...cells, ...(last[row] ?? [])]);
}

/** The rows under the divider. Rows are counted from 0. */
interface Recent {
  divider: number;
  rowOf: Map<Step, number>;
  end: number;
}

interface Division {
  /** Undefined for a step that is to stay on its side. */
  isOld(step: Step): boolean | undefined;
  /** Unless a step is to be brought back, nothing is done for fewer old steps than this. */
  fewest: number;
  /** A slow last check, made only when there is something to do. */
  isSafe(): boolean;
}

/**
 * The Log. Old steps lie above a divider, a second row of headers, so that most actions read only what is under it.
 * The Runs tab says where the divider is. If it is not there, every step counts as recent, which is slower and still right.
 */
export class LogTab extends RecordTab<Step> {
  private readonly runs: RecordTab<Run>;
  private underDivider: Recent | null | undefined;

  constructor(tabs: OwnTabs, runs: RecordTab<Run>) {
    super(STEPS, tabs);
    this.runs = runs;
  }

  /** Where the Runs tab says that the divider is, or 0. */
  get pointer(): number {
    const [row] = this.runs.besideMarker().flatMap((cell) => POINTER.exec(String(cell))?.[1] ?? []);
    return row ? Number(row) - 1 : 0;
  }

  /** Whether `recent` has left steps out. */
  get hasOldSteps(): boolean {
    return Boolean(this.underDivider);
  }

  /** The steps that have not been set aside. A `pointer` from an earlier call spares a read of the Runs tab. */
  recent(pointer?: number): Step[] {
    if (this.underDivider === undefined) {
      const found = pointer ? this.readUnder(pointer) : null;
      this.underDivider = found ?? (pointer === 0 ? null : this.readUnder(this.pointer));
    }
    return this.underDivider ? [...this.underDivider.rowOf.keys()] : this.all();
  }

  override append(steps: readonly Step[]): void {
    super.append(steps);
    const recent = this.underDivider;
    if (recent) for (const step of steps) recent.rowOf.set(step, recent.end++);
  }

  /** Removal may be cut short, and what is left of it above the divider must still be seen. */
  override remove(steps: readonly Step[], mayGoOn: () => boolean): number {
    if (this.pointer > 0) {
      this.runs.checkEditable();
      this.point(0);
      SpreadsheetApp.flush();
    }
    this.underDivider = null;
    return super.remove(steps, mayGoOn);
  }

  /**
   * Puts each step that has been read on its side of the divider. Rows are only ever sorted, and the pointer is written
   * last, so a call that is cut short loses nothing. Needs the lock.
   */
  setAside({ isOld, fewest, isSafe }: Division): void {
    this.recent();
    const { divider = 0, rowOf: recentRows = new Map<Step, number>(), end: recentEnd = 0 } = this.underDivider ?? {};
    const steps = [...(this.rowOf ?? recentRows)];
    const staying = steps.filter(([step, row]) => !(isOld(step) ?? row < divider));
    const recentCount = steps.filter(([, row]) => row > divider).length;
    const bringsBack = staying.some(([, row]) => row < divider);
    if (!bringsBack && recentCount - staying.length < fewest) return;
    if (!isSafe()) return;
    if (![this.sheet, this.runs.sheet].every((sheet) => sheet && isEditable(sheet) && !sheet.getFilter())) return;

    const { sheet, size } = this.ensure();
    const headers = sheet.getRange(HEADER_ROW + 1, 1, 1, size.columns).getValues()[0] ?? [];
    const keyColumn = headers.includes(SORT_HEADER) ? headers.indexOf(SORT_HEADER) : size.columns;
    const lastRead = this.rowOf ? (this.endRow ?? FIRST_RECORD_ROW) : recentEnd;
    const [dividerRow = lastRead] = divider
      ? [divider]
      : this.unreadable.flatMap(([row, cells]) => (isDivider(cells) ? row : []));
    const end = Math.max(lastRead, dividerRow + 1);
    const start = Math.min(dividerRow, staying[0]?.[1] ?? end);
    const last = [dividerRow, ...staying.map(([, row]) => row)];

    this.forgetRows();
    this.underDivider = undefined;
    this.point(0);
    const { columns } = growTo(sheet, { rows: end + 1, columns: keyColumn + 1 }, size);
    writeBlock(sheet, HEADER_ROW, keyColumn, [[SORT_HEADER]]);
    writeBlock(sheet, dividerRow, 0, [headers]);
    sortRows(sheet, { start, end, columns, keyColumn }, last);

    const sorted = this.readUnder(end - last.length);
    const names = [...(sorted?.rowOf.keys() ?? [])].map(nameOf);
    if (sorted && names.join() === staying.map(([step]) => nameOf(step)).join()) this.point(sorted.divider);
  }

  private point(divider: number): void {
    const place = this.runs.besideMarker().findIndex((cell) => POINTER.test(String(cell)));
    if (place < 0 && divider === 0) return;
    // Far to the right, so that it does not cut off the marker.
    const column = place < 0 ? fieldsOf(RUNS).length / 2 : place + 1;
    this.runs.putBesideMarker(Math.floor(column), divider > 0 ? `Recent Log rows follow row ${divider + 1}` : '');
  }

  private readUnder(divider: number): Recent | null {
    const { sheet } = this;
    const rows = sheet && divider >= FIRST_RECORD_ROW ? sheet.getMaxRows() - divider : 0;
    if (!sheet || rows <= 0) return null;
    const [headers = [], ...lines] = readSteps(sheet, divider, rows);
    if (!isDivider(headers)) return null;
    const codec = rowCodec(STEPS, headers);
    const recent: Recent = { divider, rowOf: new Map(), end: divider + 1 };
    for (const [offset, cells] of lines.entries()) {
      if (cells.every((cell) => cell === '')) continue;
      const step = codec.read(cells);
      if (step) recent.rowOf.set(step, divider + 1 + offset);
      recent.end = divider + 2 + offset;
    }
    this.endRow ??= recent.end;
    return recent;
  }
}
