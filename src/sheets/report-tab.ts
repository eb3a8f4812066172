import { groupBy, stretches } from '../base/collections.ts';
import { cellAddress } from '../base/grid.ts';
import { type Marker, markerText } from '../records/format.ts';
import type { Block } from '../report/blocks.ts';
import { growTo, type Size, sizeOf, trimColumns, tryFormatting, writeBlock } from './cells.ts';
import { isNewSheet, type Sheet } from './file.ts';
import { RULE } from './palette.ts';
import { layOutReport, PLAIN, type PlacedCell, type ReportRow } from './report-layout.ts';
import { noteOfDrawn, typedBlocks, typedCells } from './typed-cells.ts';

interface Report {
  marker: Marker;
  blocks: readonly Block[];
  widths: readonly number[];
  /** The tab whose rows its links lead to. */
  subject: Sheet;
}

/** The first row holds the marker and the note of what was drawn, and looks like a margin. */
const UNSEEN_INK = '#ffffff';

/** Draws one of Catchrate's report tabs, with whatever was typed on it at the end. 'plain' if Sheets refused some of its looks. */
export function drawReport(sheet: Sheet, { marker, blocks, widths, subject }: Report): 'drawn' | 'plain' | 'protected' {
  const sizeBefore = sizeOf(sheet);
  const wholeTab = sheet.getRange(1, 1, sizeBefore.rows, sizeBefore.columns);
  if (!wholeTab.canEdit()) return 'protected';
  const { typed, values: found } = typedCells(sheet, widths.length);
  const rows = layOutReport([...blocks, ...typedBlocks(typed)], widths);
  // A tab that someone has emptied still has its merges and heights.
  const isBlank = isNewSheet(sheet) && found.flat().every((cell) => cell === '');
  const hasColumns = sizeBefore.columns === widths.length && sheet.getColumnWidth(1) === widths[0];
  // Earlier releases had other widths, and drew a chart over the cells.
  const oldCharts = isBlank || hasColumns ? [] : sheet.getCharts();
  const size = growTo(sheet, { rows: rows.length + 1, columns: widths.length }, sizeBefore);
  const values = rows.map(({ cells }) =>
    widths.map((_, column) => cells.find((cell) => cell.column === column)?.value ?? ''),
  );
  const note = noteOfDrawn(values.slice(0, values.length - typed.length));
  values[0] = [markerText(marker), ...widths.slice(2).map(() => ''), note];
  if (!isBlank) {
    for (const chart of oldCharts) sheet.removeChart(chart);
    wholeTab.breakApart().clearFormat();
    sheet.autoResizeRows(1, size.rows);
  }
  // One write takes the place of all that was there, so an interrupted rebuild loses neither the marker nor what was typed.
  const [height, width] = [Math.max(values.length, found.length), Math.max(widths.length, found[0]?.length ?? 0)];
  writeBlock(
    sheet,
    0,
    0,
    Array.from({ length: height }, (_, row) =>
      Array.from({ length: width }, (_cell, column) => values[row]?.[column] ?? ''),
    ),
  );

  // Reading the tab would flush the writes, so it is done only after a try that threw, and may have left part of its work.
  let tries = 0;
  const steps = [
    // Rich text brings its own looks, so it goes in before they are set.
    () => addLinks(sheet, rows, subject),
    () => dress(sheet, rows, widths.length),
    () => mergeCells(sheet, rows),
    () => hasColumns || setColumns(sheet, widths, tries > 1 ? sizeOf(sheet) : size),
  ];
  const together = tryFormatting(sheet, () => {
    tries++;
    for (const step of steps) step();
  });
  return together || steps.map((step) => tryFormatting(sheet, step)).every(Boolean) ? 'drawn' : 'plain';
}

function cellsOf(rows: readonly ReportRow[]): (PlacedCell & { row: number })[] {
  return rows.flatMap(({ cells }, row) => cells.map((cell) => ({ ...cell, row })));
}

/** Each look is set for the whole report at once. */
function dress(sheet: Sheet, rows: readonly ReportRow[], width: number): void {
  const { CLIP, OVERFLOW, WRAP } = SpreadsheetApp.WrapStrategy;
  const looks = <T>(pick: (cell: PlacedCell) => T, blank: T, inFirstRow = blank): T[][] =>
    rows.map(({ cells }, row) =>
      Array.from({ length: width }, (_, place) => {
        const cell = cells.find(({ column, span }) => place >= column && place < column + span);
        return cell ? pick(cell) : row === 0 ? inFirstRow : blank;
      }),
    );
  sheet
    .getRange(1, 1, rows.length, width)
    .setVerticalAlignment('middle')
    .setHorizontalAlignment('left')
    .setWrapStrategies(looks(({ fit }) => (fit === 'overflow' ? OVERFLOW : WRAP), OVERFLOW, CLIP))
    .setFontSizes(looks(({ size }) => size, PLAIN.size))
    .setFontColors(looks(({ ink }) => ink, PLAIN.ink, UNSEEN_INK))
    .setFontWeights(looks<'bold' | 'normal'>(({ bold }) => (bold ? 'bold' : 'normal'), 'normal'))
    .setBackgrounds(looks(({ fill }) => fill, null));
  const shares = cellsOf(rows).flatMap(({ value, row, column }) =>
    typeof value === 'number' ? cellAddress(row, column) : [],
  );
  if (shares.length > 0) sheet.getRangeList(shares).setNumberFormat('0%');
  const ruled = rows.flatMap(({ ruled }, row) =>
    ruled ? `${cellAddress(row, 0)}:${cellAddress(row, width - 1)}` : [],
  );
  if (ruled.length > 0)
    sheet.getRangeList(ruled).setBorder(null, null, true, null, null, null, RULE, SpreadsheetApp.BorderStyle.SOLID);
}

/** The first column comes last, so that its width shows that the rest has landed. */
function setColumns(sheet: Sheet, widths: readonly number[], size: Size): void {
  trimColumns(sheet, widths.length, size);
  sheet.setHiddenGridlines(true);
  for (const [width, columns] of [...groupBy(widths.keys(), (column) => widths[column] ?? 0)].reverse())
    for (const { start, items } of stretches(columns, (column) => column))
      sheet.setColumnWidths(start + 1, items.length, width);
}

/** With the heights of their rows. */
function mergeCells(sheet: Sheet, rows: readonly ReportRow[]): void {
  for (const [height, alike] of groupBy(rows.keys(), (row) => rows[row]?.height))
    for (const { start, items } of stretches(alike, (row) => row))
      if (height) sheet.setRowHeights(start + 1, items.length, height);
  const merged = cellsOf(rows).filter(({ fit }) => fit === 'merge');
  for (const alike of groupBy(merged, ({ column, span }) => `${column} ${span}`).values()) {
    const [{ column, span } = { column: 0, span: 1 }] = alike;
    for (const { start, items } of stretches(alike, ({ row }) => row))
      sheet.getRange(start + 1, column + 1, items.length, span).mergeAcross();
  }
}

function addLinks(sheet: Sheet, rows: readonly ReportRow[], subject: Sheet): void {
  const links = cellsOf(rows).filter(({ linkToRow }) => linkToRow);
  if (links.length === 0) return;
  const [builder, tab] = [SpreadsheetApp.newRichTextValue(), `#gid=${subject.getSheetId()}`];
  for (const [column, inColumn] of groupBy(links, (link) => link.column)) {
    for (const { start, items } of stretches(inColumn, ({ row }) => row)) {
      const texts = items.map(({ value, linkToRow }) => [
        builder.setText(String(value)).setLinkUrl(`${tab}&range=${linkToRow}:${linkToRow}`).build(),
      ]);
      sheet.getRange(start + 1, column + 1, items.length).setRichTextValues(texts);
    }
  }
}
