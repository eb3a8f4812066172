import {
  BooleanNumber,
  BorderStyleTypes,
  CellValueType,
  HorizontalAlign,
  type ICellData,
  type IDocumentData,
  type IRange,
  type IStyleData,
  type IWorksheetData,
  VerticalAlign,
  WrapStrategy,
} from '@univerjs/presets';
import { type Area, mapArea } from '../../workbook/areas.ts';
import { formatIn, serialValue, styleAt, valueAt } from '../../workbook/cell-values.ts';
import type { Stored, Style } from '../../workbook/sheet-data.ts';
import type { SheetModel } from '../../workbook/sheet-model.ts';

const FONT = { ff: 'Arial', fs: 10 };
const WRAPS = { WRAP: WrapStrategy.WRAP, CLIP: WrapStrategy.CLIP, OVERFLOW: WrapStrategy.OVERFLOW };
const DOWN: Record<string, VerticalAlign> = {
  top: VerticalAlign.TOP,
  middle: VerticalAlign.MIDDLE,
  bottom: VerticalAlign.BOTTOM,
};
const ACROSS: Record<string, HorizontalAlign> = {
  left: HorizontalAlign.LEFT,
  center: HorizontalAlign.CENTER,
  right: HorizontalAlign.RIGHT,
};

/** Rows below the last filled one that are given their formats too, ready to be typed in. */
const SPARE_ROWS = 200;

export function toRange({ row, column, rows, columns }: Area): IRange {
  return { startRow: row, startColumn: column, endRow: row + rows - 1, endColumn: column + columns - 1 };
}

export function toArea({ startRow, startColumn, endRow, endColumn }: IRange): Area {
  return { row: startRow, column: startColumn, rows: endRow - startRow + 1, columns: endColumn - startColumn + 1 };
}

function toDocument(text: string): IDocumentData {
  const dataStream = `${text.replace(/\r?\n/g, '\r')}\r\n`;
  const paragraphs = [...dataStream.matchAll(/\r/g)].map(({ index }) => ({
    startIndex: index,
    paragraphId: `p${index}`,
  }));
  return {
    id: 'd',
    documentStyle: {},
    body: {
      dataStream,
      paragraphs,
      textRuns: [{ st: 0, ed: dataStream.length - 2, ts: FONT }],
      sectionBreaks: [{ startIndex: dataStream.length - 1, sectionId: 's' }],
    },
  };
}

export function toCell(cell: Stored): ICellData {
  const blank = { v: null, f: null, p: null, si: null };
  if (typeof cell === 'object' && cell.formula) return { ...blank, v: serialValue(cell), f: cell.formula };
  // With its format, a number is still one to the formulas that use it, and when it is moved.
  if (typeof cell === 'object') return toCell(cell.format ? serialValue(cell) : cell.shown);
  if (typeof cell === 'boolean') return { ...blank, v: Number(cell), t: CellValueType.BOOLEAN };
  // Univer's editor drops the line breaks of a plain value, and keeps those of a document.
  if (typeof cell === 'string' && cell.includes('\n'))
    return { ...blank, v: cell, t: CellValueType.STRING, p: toDocument(cell) };
  return cell === ''
    ? blank
    : { ...blank, v: cell, t: typeof cell === 'number' ? CellValueType.NUMBER : CellValueType.STRING };
}

function toStyle({ bold, size, ink, fill, wrap, across, down, underline, numberFormat, link }: Style): IStyleData {
  return {
    bl: bold ? BooleanNumber.TRUE : undefined,
    ul: link && { s: BooleanNumber.TRUE },
    ff: FONT.ff,
    fs: size ?? FONT.fs,
    // Univer leaves the left padding out when it works out how far a text overflows, and clips that much.
    pd: { t: 4, b: 4, l: wrap === 'OVERFLOW' ? 2 : 3, r: 4 },
    cl: ink ? { rgb: ink } : undefined,
    bg: fill ? { rgb: fill } : undefined,
    tb: wrap && WRAPS[wrap],
    ht: ACROSS[across ?? ''],
    vt: DOWN[down ?? ''],
    bd: underline ? { b: { s: BorderStyleTypes.THIN, cl: { rgb: underline } } } : undefined,
    n: numberFormat ? { pattern: numberFormat } : undefined,
  };
}

/** Styles are shared by a whole workbook, under these ids. */
export type StyleIds = Map<string, { id: string; style: IStyleData }>;

/** A tab for Univer, under the id `univerId`. Its styles are added to `styles`. */
export function toWorksheet(sheet: SheetModel, univerId: string, styles: StyleIds): Partial<IWorksheetData> {
  const { data } = sheet;
  const used = sheet.usedArea();
  const columns = data.merges.reduce((most, { area }) => Math.max(most, area.column + area.columns), used.columns);
  const [hiddenRows, hiddenColumns] = [sheet.hiddenLines('row'), sheet.hiddenLines('column')];
  const styleId = (row: number, column: number): string => {
    // Univer would fit a row to the text of a hidden column, and its height would tell what is in it.
    const looks: Style = hiddenColumns.has(column) ? { wrap: 'CLIP' } : styleAt(data.styles, row, column);
    const style = { ...looks, numberFormat: formatIn(sheet.get(row, column)) ?? looks.numberFormat };
    const key = JSON.stringify(style);
    const entry = styles.get(key) ?? { id: `s${styles.size}`, style: toStyle(style) };
    styles.set(key, entry);
    return entry.id;
  };
  const area = { ...used, columns, rows: Math.min(data.maxRows, used.rows + SPARE_ROWS) };
  const cells = mapArea(area, (row, column) => ({ ...toCell(sheet.get(row, column)), s: styleId(row, column) }));
  const rowData = cells.flatMap((_, row) => {
    const h = valueAt(data.heights, row, 0);
    const hd = Number(hiddenRows.has(row));
    return h || hd ? [[row, { hd, ...(h && { h, ia: BooleanNumber.FALSE }) }]] : [];
  });
  return {
    id: univerId,
    name: data.name,
    hidden: Number(data.hidden),
    rowCount: data.maxRows,
    columnCount: data.maxColumns,
    defaultColumnWidth: 100,
    showGridlines: Number(!data.hidesGridlines),
    freeze: { xSplit: 0, ySplit: data.frozenRows, startRow: data.frozenRows || -1, startColumn: -1 },
    mergeData: data.merges.map((merge) => toRange(merge.area)),
    cellData: Object.fromEntries(cells.map((line, row) => [row, { ...line }])),
    rowData: Object.fromEntries(rowData),
    columnData: Object.fromEntries(
      Array.from({ length: data.maxColumns }, (_, column) => [
        column,
        { w: valueAt(data.widths, 0, column) ?? 100, hd: Number(hiddenColumns.has(column)) },
      ]),
    ),
  };
}
