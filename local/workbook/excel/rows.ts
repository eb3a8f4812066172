import { cellAddress } from '../../../src/base/grid.ts';
import { linesOf } from '../../../src/base/text-fit.ts';
import { type Area, holds } from '../areas.ts';
import { formatIn, styleAt, valueAt } from '../cell-values.ts';
import { EXCEL_GRID } from '../formulas.ts';
import { formerLines } from '../line-changes.ts';
import { type Layer, type Stored, type Style, savedLayers } from '../sheet-data.ts';
import type { SheetModel } from '../sheet-model.ts';
import { positionOf } from './addresses.ts';
import { type CellContext, cellMarkup, isSameCell, isSameLine } from './cells.ts';
import { RECORDS_MARKER } from './record-blocks.ts';
import type { Styles } from './styles.ts';
import type { Tab } from './tab.ts';
import { type Attributes, isTrue, type Tag, tag, tagsIn } from './xml.ts';

const POINTS_PER_PIXEL = 0.75;
const CELL_PADDING = 8;

/** Hidden tabs of records are long, and nobody looks at them, so they are saved without their looks. */
export const isPlainTab = (sheet: SheetModel): boolean =>
  sheet.data.hidden && RECORDS_MARKER.test(String(sheet.get(0, 0)));

/** Writes a tab's rows. One in which nothing has changed is copied from the file. */
export class RowWriter {
  private readonly tab: Tab;
  private readonly styles: Styles;
  private readonly columns: readonly (Attributes | null)[];
  private readonly context: CellContext;
  private readonly used: Area;
  private readonly paint: Layer<Style | null>[];
  private readonly heights: Layer<number>[];
  private readonly hidden: Set<number>;
  private readonly haveColumnsMoved: boolean;
  private readonly lastPainted: { base: number; layers: readonly Layer<Style | null>[]; style: number }[] = [];
  /** The furthest that any column has gone to the right. */
  private readonly furthestShift: number;

  /** `columns` are the attributes of each column, whose style a new cell takes. */
  constructor(tab: Tab, styles: Styles, columns: readonly (Attributes | null)[], dayShift: number) {
    const { sheet, part, changes } = tab;
    const { data } = sheet;
    const used = sheet.usedArea();
    const isPlain = isPlainTab(sheet);
    this.tab = tab;
    this.styles = styles;
    this.columns = columns;
    this.context = { prefix: part.prefix, dayShift, changes };
    this.used = {
      ...used,
      columns: data.merges.reduce((most, { area }) => Math.max(most, area.column + area.columns), used.columns),
    };
    this.paint = isPlain ? [] : savedLayers(data.styles);
    this.heights = isPlain ? [] : data.heights;
    this.hidden = sheet.hiddenLines('row');
    this.haveColumnsMoved = changes.some(({ axis }) => axis === 'column');
    this.furthestShift = tab.formerColumns.reduce<number>(
      (most, former, column) => Math.max(most, column - (former ?? column)),
      0,
    );
  }

  /** `source` is the tab's part in the file, from which blocks are copied. */
  rows(source: Buffer): { rows: (string | Buffer)[]; hasChanged: boolean } {
    const { part, changes } = this.tab;
    const formerRows = formerLines('row', Math.max(part.rows.length, part.extent.rows), changes);
    const count = Math.min(EXCEL_GRID.rows, Math.max(formerRows.length, this.used.rows));
    const blocks = new Map(part.blocks.map((block) => [block.row, block]));
    const places: { row: number; former: number }[] = [];
    // One formatted cell can lie a million rows below the table.
    for (let row = 0; row < count; row += blocks.get(row)?.rows ?? 1) {
      const former = formerRows[row] ?? -1;
      if (row < this.used.rows || part.rows[former] || blocks.has(row)) places.push({ row, former });
    }
    const changed = new Set(places.filter(({ row, former }) => !blocks.has(row) && this.hasChanged(row, former)));
    const hasChanged = changed.size > 0 || changes.length > 0;
    const rows = places.map((place) => {
      const [block, inFile] = [blocks.get(place.row), part.rows[place.former]];
      if (block) return source.subarray(block.start, block.end);
      // A formula that is shared, or fills a range, depends on other rows.
      const isCopied = !hasChanged || (!changed.has(place) && !/<(\w+:)?f\s/.test(inFile?.inside ?? ''));
      return isCopied ? (inFile?.whole ?? '') : this.row(place.row, place.former);
    });
    return { rows, hasChanged };
  }

  private hasChanged(row: number, formerRow: number): boolean {
    const { sheet, part, formerCells } = this.tab;
    const inFile = part.rows[formerRow];
    if (inFile && (row !== formerRow || this.haveColumnsMoved)) return true;
    if (row < this.used.rows && (this.paintOn(row).length > 0 || valueAt(this.heights, row, 0))) return true;
    if (this.isHidden(row, inFile) !== isTrue(inFile?.attributes.hidden)) return true;
    return !isSameLine(sheet.data.cells[row], formerCells[formerRow]);
  }

  private isHidden(row: number, inFile: Tag | undefined): boolean {
    return row < this.used.rows ? this.hidden.has(row) : isTrue(inFile?.attributes.hidden);
  }

  private paintOn(row: number): Layer<Style | null>[] {
    return this.paint.filter(({ area }) => row >= area.row && row < area.row + area.rows);
  }

  private row(row: number, formerRow: number): string {
    const { sheet, part, formerCells, formerColumns } = this.tab;
    const inFile = part.rows[formerRow];
    const cellsInFile: (Tag | undefined)[] = [];
    for (const cell of tagsIn(inFile?.inside ?? '', 'c')) cellsInFile[positionOf(cell.attributes.r).column] = cell;
    const rowStyle = isTrue(inFile?.attributes.customFormat) ? inFile?.attributes.s : undefined;
    const paint = this.paintOn(row);
    const reach = Math.min(EXCEL_GRID.columns, cellsInFile.length + this.furthestShift);
    const formerLine = formerCells[formerRow];
    const cells: string[] = [];
    for (let column = 0; column < Math.max(this.used.columns, reach); column++) {
      const formerColumn = formerColumns[column] ?? -1;
      const cell = sheet.get(row, column);
      const former = formerLine?.[formerColumn] ?? '';
      const cellInFile = inFile && cellsInFile[formerColumn];
      const layers = paint.length > 0 ? paint.filter(({ area }) => holds(area, row, column)) : paint;
      if (cell === '' && !cellInFile && (layers.length === 0 || !holds(this.used, row, column))) continue;
      let style = Number((cellInFile ? cellInFile.attributes.s : (rowStyle ?? this.columns[column]?.style)) ?? 0);
      if (!isSameCell(cell, former)) style = this.styleForNewValue(style, cell, former);
      if (layers.length > 0) style = this.painted(style, layers, row, column);
      cells.push(
        cellMarkup({ r: cellAddress(row, column), s: style || undefined }, cell, former, cellInFile, this.context),
      );
    }
    const height = row < this.used.rows ? valueAt(this.heights, row, 0) || this.fittedHeight(row, paint) : undefined;
    const attributes = {
      ...inFile?.attributes,
      r: row + 1,
      spans: undefined,
      hidden: this.isHidden(row, inFile) ? 1 : undefined,
      ...(height && { ht: height * POINTS_PER_PIXEL, customHeight: 1 }),
    };
    return tag(`${part.prefix}row`, attributes, cells.join(''));
  }

  /** For a row of a report that has just been drawn. LibreOffice does not fit it to wrapped text as Sheets does. */
  private fittedHeight(row: number, paint: Layer<Style | null>[]): number | undefined {
    const { sheet } = this.tab;
    if (paint.length === 0 || !sheet.isCatchrates || !sheet.data.hidesGridlines) return undefined;
    const heights = Array.from({ length: this.used.columns }, (_, column) => {
      const { size = 10, bold = false, wrap } = styleAt(paint, row, column);
      const room = (valueAt(sheet.data.widths, 0, column) ?? 100) - CELL_PADDING;
      const cell = sheet.get(row, column);
      const lines = wrap === 'WRAP' && typeof cell === 'string' ? linesOf(cell, { size, bold }, room).length : 1;
      return Math.round(lines * size * 1.6) + CELL_PADDING;
    });
    return Math.max(...heights);
  }

  /** Thousands of cells lie under the same few layers. */
  private painted(base: number, layers: readonly Layer<Style | null>[], row: number, column: number): number {
    const above = this.lastPainted[column];
    const isSame = above?.base === base && above.layers.length === layers.length;
    if (isSame && layers.every((layer, place) => layer === above.layers[place])) return above.style;
    const style = this.styles.with(layers.some(({ value }) => !value) ? 0 : base, styleAt(layers, row, column));
    this.lastPainted[column] = { base, layers, style };
    return style;
  }

  private styleForNewValue(style: number, cell: Stored, former: Stored): number {
    const base = this.styles.withoutVerdictColours(style, former);
    const format = formatIn(cell);
    return format && format !== formatIn(former) ? this.styles.with(base, { numberFormat: format }) : base;
  }
}
