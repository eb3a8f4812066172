import Papa from 'papaparse';
import type { Grid } from '../../src/base/grid.ts';
import { UserError } from '../../src/base/user-error.ts';
import { capitalised, count, isBlank, rowList } from '../../src/base/words.ts';
import { holdsCases } from '../../src/cases/columns.ts';
import { findLayout, ROWS_SEARCHED_FOR_HEADERS } from '../../src/cases/find-layout.ts';
import { couldHeadLog } from '../../src/cases/log-headers.ts';

/** The likeliest to be part of a header's own text comes last, and loses a tie. */
const DELIMITERS = ['\t', ';', '|', ','];
/** The delimiter for a file of one column, where a comma is part of the text. */
const NO_DELIMITER = '\u001f';
const CHARACTERS_SEARCHED_FOR_HEADERS = 100_000;

/** Text that a spreadsheet would run as a formula, or that has been guarded against that already. -5 is neither. */
const FORMULA_LIKE = /^(?!-\d+(?:\.\d+)?$)'*[=+\-@\t\r]/;

function unguard(text: string): string {
  return text.startsWith("'") && FORMULA_LIKE.test(text) ? text.slice(1) : text;
}

/** Starts with a byte-order mark, without which Excel misreads anything but ASCII. */
export function writeCsv(grid: readonly (readonly (string | number | boolean)[])[], delimiter = ','): string {
  return `\ufeff${Papa.unparse([...grid], { delimiter, newline: '\r\n', escapeFormulae: FORMULA_LIKE })}\r\n`;
}

/** Keeps blank lines, so that row numbers are those that the user sees in a spreadsheet. */
export function readCsv(raw: string): string[][] {
  const text = raw.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const [declaration = '', declared] = /^"?sep=(.)"?\n/i.exec(text) ?? [];
  const body = text.slice(declaration.length).replace(/\n$/, '');
  const headerRow = headerRowIn(body);
  const delimiter = declared ?? delimiterOf(headerRow ?? body);
  const { rows, brokenRow } = parseRows(isSpaced(headerRow, delimiter) ? unspaced(body, delimiter) : body, delimiter);
  const isBroken = brokenRow !== undefined;
  // Programs write tab-separated text with no quoting at all. That shows in every line having the same number of tabs.
  const unquoted = isBroken && delimiter === '\t' ? body.split('\n').map((line) => line.split('\t')) : [];
  if (new Set(unquoted.map(({ length }) => length)).size === 1) return unquoted.map((row) => row.map(unguard));
  if (isBroken) {
    throw new UserError(
      'input',
      `Row ${brokenRow + 1} has a quotation mark that is not closed, so the rows after it cannot be told apart. Fix it, or save the file again from a spreadsheet.`,
    );
  }
  refuseSpilledRows(rows, delimiter);
  return rows;
}

/** Row by row, because V8 holds a cell in a piece for each of its quotation marks until something reads it. */
function parseRows(text: string, delimiter: string): { rows: string[][]; brokenRow: number | undefined } {
  const rows: string[][] = [];
  let brokenRow: number | undefined;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors }) {
      if (errors.some(({ type }) => type === 'Quotes')) brokenRow ??= rows.length;
      rows.push(data.map(unguard));
    },
  });
  return { rows, brokenRow };
}

function delimiterOf(text: string): string {
  const { meta, errors } = Papa.parse(text, { delimitersToGuess: DELIMITERS, skipEmptyLines: true, preview: 1 });
  return errors.some(({ type }) => type === 'Delimiter') ? NO_DELIMITER : meta.delimiter;
}

/** The row that names the columns. A title above it, or prose below, says nothing of the delimiter. */
function headerRowIn(text: string): string | undefined {
  const rows = text.slice(0, CHARACTERS_SEARCHED_FOR_HEADERS).match(/(?:"[^"]*"|[^\n])+/g) ?? [];
  const names = rows.slice(0, ROWS_SEARCHED_FOR_HEADERS).map((row) => row.replace(/"/g, '').split(/[\t;|,]/));
  const { columns, headerRow } = findLayout(names, {});
  return holdsCases(columns) ? rows[headerRow] : rows[names.findIndex(couldHeadLog)];
}

/** People who type a table put a space after each comma, which is no part of the next cell. */
function isSpaced(headerRow: string | undefined, delimiter: string): boolean {
  const later = headerRow?.split(delimiter).slice(1) ?? [];
  return /[,;]/.test(delimiter) && later.length > 0 && later.every((header) => header.startsWith(' '));
}

function unspaced(text: string, delimiter: string): string {
  const quotedOrSpace = new RegExp(`((?<=^|${delimiter} ?)(?:"[^"]*")+)|(?<=${delimiter}) `, 'gm');
  return text.replace(quotedOrSpace, (_, quoted = '') => quoted);
}

/** A delimiter inside a text that has no quotation marks cuts it in two, and moves every later cell to the right. */
function refuseSpilledRows(grid: Grid, delimiter: string): void {
  const { headerRow } = findLayout(grid.slice(0, ROWS_SEARCHED_FOR_HEADERS), {});
  const width = grid[headerRow]?.length ?? 0;
  const rows = [...grid.entries()].slice(headerRow + 1).filter(([, cells]) => !cells.every(isBlank));
  // Some programs end every row with a delimiter.
  const isPadded = rows.every(([, { length }]) => length === rows[0]?.[1].length);
  const spilled = rows.filter(([, cells]) => cells.length > width && !(isPadded && cells.slice(width).every(isBlank)));
  const [first, ...others] = spilled;
  if (!first) return;
  const mark = { ',': 'comma', ';': 'semicolon', '\t': 'tab' }[delimiter] ?? delimiter;
  const more =
    others.length > 0
      ? ` ${capitalised(rowList(others.map(([row]) => row)))} also ${others.length > 1 ? 'have' : 'has'} too many.`
      : '';
  throw new UserError(
    'input',
    `Row ${first[0] + 1} has ${first[1].length} cells under ${count(width, 'header')}, so a text may have been cut in two at a ${mark}.${more} Put quotation marks around any text that has a ${mark} in it, or give every column a header.`,
  );
}
