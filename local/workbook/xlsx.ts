import type { Blob } from 'node:buffer';
import type { Stream } from 'node:stream';
import writeExcelFile, { type Cell, type Feature, type Sheet } from 'write-excel-file/node';
import {
  getOrderOfSiblings,
  insertElementMarkupAccordingToOrderOfSiblings,
  sanitizeTextContent,
} from 'write-excel-file/utility';
import { cellAddress } from '../../src/base/grid.ts';
import { listOf, number } from '../../src/base/words.ts';
import { excelTabName } from '../../src/records/setting-rows.ts';
import { type Area, holds, mapArea } from './areas.ts';
import { plainValue, styleAt, valueAt } from './cell-values.ts';
import type { Plain, SheetData, Stored } from './sheet-data.ts';
import type { SheetModel } from './sheet-model.ts';
import type { Workbook } from './workbook.ts';

const EXCEL_CELL_CHARACTERS = 32_767;
const PIXELS_PER_CHARACTER = 7;
const POINTS_PER_PIXEL = 0.75;

/** Every tab, with its looks and dropdowns. Charts are left out; text is never shortened. */
export function toXlsx(workbook: Workbook): Promise<Buffer> {
  const names = uniqueNames(workbook.sheets.map(({ data }) => data.name));
  const sheets = workbook.sheets.map((sheet, index) => ({ ...excelSheet(sheet), sheet: names[index] }));
  const features = [hiddenTabsAndDropdowns(workbook.sheets.map(({ data }) => data))];
  return writeExcelFile(sheets, { fontFamily: 'Arial', fontSize: 10, features }).toBuffer();
}

/** A warning if Excel itself would not take some cell whole. */
export function excelLimitWarning(workbook: Workbook): string | null {
  const cells = workbook.sheets.flatMap(({ data }) =>
    data.cells.flatMap((line, row) =>
      (line ?? []).flatMap((cell, column) =>
        typeof cell === 'string' && cell.length > EXCEL_CELL_CHARACTERS
          ? [`${data.name}!${cellAddress(row, column)}`]
          : [],
      ),
    ),
  );
  if (cells.length === 0) return null;
  return `Excel holds ${number(EXCEL_CELL_CHARACTERS)} characters a cell, and may offer to repair this file and shorten ${listOf(cells, 5)}. The text is saved whole, and Catchrate reads it whole.`;
}

function uniqueNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let candidate = excelTabName(name);
    for (let copy = 2; taken.has(candidate.toLowerCase()); copy++)
      candidate = `${excelTabName(name).slice(0, 27)} ${copy}`;
    taken.add(candidate.toLowerCase());
    return candidate;
  });
}

function excelSheet(sheet: SheetModel): Sheet<never> {
  const { widths, frozenRows, hidesGridlines } = sheet.data;
  const area = sheet.usedArea();
  const merges = sheet.data.merges.map((merge) => merge.area);
  area.columns = merges.reduce((most, merge) => Math.max(most, merge.column + merge.columns), area.columns);
  return {
    data: mapArea(area, (row, column) =>
      excelCell(
        sheet,
        row,
        column,
        merges.find((merge) => holds(merge, row, column)),
      ),
    ),
    columns: Array.from({ length: area.columns }, (_, column) => ({
      width: (valueAt(widths, 0, column) ?? 100) / PIXELS_PER_CHARACTER,
    })),
    stickyRowsCount: frozenRows,
    showGridLines: !hidesGridlines,
  };
}

/** In an .xlsx file, _x0041_ is a way of writing "A". Text that happens to look like that must have its underscore escaped. */
function escaped(value: Plain): Plain {
  return typeof value === 'string' ? value.replace(/_(?=x[0-9a-f]{4}_)/gi, '_x005F_') : value;
}

/** A cell such as $45.00 is saved as the text it shows: that is what was judged, and what must be read back. */
function asShown(cell: Stored): Plain {
  return typeof cell === 'object' && cell.shown !== String(cell.value) ? cell.shown : plainValue(cell);
}

function excelCell(sheet: SheetModel, row: number, column: number, merge: Area | undefined): Cell {
  if (merge && (merge.row !== row || merge.column !== column)) return null;
  const cell = sheet.get(row, column);
  // A date in any other style would be read back in this one, and no longer be the text that was judged.
  const isDate = typeof cell === 'object' && cell.isDate && /^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?$/.test(cell.shown);
  const value = isDate ? new Date(cell.value as number) : escaped(asShown(cell));
  // Hidden tabs are long, and nobody looks at them.
  if (sheet.data.hidden && !isDate) return value === '' ? null : value;
  const style = styleAt(sheet.data.styles, row, column);
  const highlight = sheet.data.highlights.find(
    (rule) => rule.value.equals === value && holds(rule.area, row, column),
  )?.value;
  const height = column === 0 ? valueAt(sheet.data.heights, row, 0) : undefined;
  const excel = {
    value: value === '' ? undefined : value,
    format: isDate
      ? cell.shown.includes(':')
        ? 'yyyy-mm-dd hh:mm:ss'
        : 'yyyy-mm-dd'
      : typeof value === 'number'
        ? style.numberFormat
        : undefined,
    fontWeight: style.bold ? 'bold' : undefined,
    fontSize: style.size,
    textColor: highlight?.ink ?? style.ink,
    backgroundColor: highlight?.fill ?? (style.fill || undefined),
    wrap: style.wrap === 'WRAP' || undefined,
    align: style.across,
    alignVertical: style.down === 'middle' ? 'center' : style.down,
    bottomBorderColor: style.underline,
    bottomBorderStyle: style.underline && 'thin',
    height: height && height * POINTS_PER_PIXEL,
    columnSpan: merge?.columns,
    rowSpan: merge && merge.rows > 1 ? merge.rows : undefined,
  };
  return excel as Cell;
}

function dropdownMarkup({ dropdowns }: SheetData): string {
  const rules = dropdowns.flatMap(({ area, value }) => {
    if (!value) return [];
    const cells = `${cellAddress(area.row, area.column)}:${cellAddress(area.row + area.rows - 1, area.column + area.columns - 1)}`;
    return [
      `<dataValidation type="list" allowBlank="1" sqref="${cells}"><formula1>"${sanitizeTextContent(value.values.join(','))}"</formula1></dataValidation>`,
    ];
  });
  return rules.length > 0 ? `<dataValidations count="${rules.length}">${rules.join('')}</dataValidations>` : '';
}

function hiddenTabsAndDropdowns(sheets: readonly SheetData[]): Feature<Stream | Buffer | Blob> {
  const worksheet = 'xl/worksheets/sheet{id}.xml';
  return {
    files: {
      transform: {
        [worksheet]: {
          transform(xml, _options, { sheetIndex }) {
            const markup = sheets[sheetIndex] ? dropdownMarkup(sheets[sheetIndex]) : '';
            return markup
              ? insertElementMarkupAccordingToOrderOfSiblings(
                  xml,
                  markup,
                  getOrderOfSiblings(worksheet, 'worksheet') ?? [],
                  'worksheet',
                )
              : xml;
          },
        },
        'xl/workbook.xml': {
          transformElementAttributes: (tag, attributes, index) =>
            tag === 'sheet' && sheets[index ?? -1]?.hidden ? { ...attributes, state: 'hidden' } : attributes,
        },
      },
    },
  };
}
