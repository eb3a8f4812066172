import Papa from 'papaparse';
import { UserError } from '../../src/base/user-error.ts';
import { findLayout, holdsCases } from '../../src/cases/columns.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const LINES_TO_SAMPLE = 25;

// Text that a spreadsheet would run as a formula, or that has been guarded against that already.
const FORMULA_LIKE = /^'*[=+\-@\t\r]/;
const PLAIN_NUMBER = /^-\d+(\.\d+)?$/;

function guard(text: string): string {
  return FORMULA_LIKE.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;
}

function unguard(text: string): string {
  return text.startsWith("'") && FORMULA_LIKE.test(text) ? text.slice(1) : text;
}

/** Starts with a byte-order mark, without which Excel misreads anything but ASCII. */
export function writeCsv(grid: readonly (readonly (string | number | boolean)[])[], delimiter = ','): string {
  const rows = grid.map((row) => row.map((cell) => (typeof cell === 'string' ? guard(cell) : cell)));
  return `\ufeff${Papa.unparse(rows, { delimiter, newline: '\r\n' })}\r\n`;
}

/** Keeps blank lines, so that row numbers are those she sees in a spreadsheet. */
export function readCsv(raw: string): string[][] {
  const text = raw.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const [declaration = '', declared] = /^"?sep=(.)"?\n/i.exec(text) ?? [];
  const body = text.slice(declaration.length).replace(/\n$/, '');
  const delimiter = declared ?? chooseDelimiter(body);
  const { data, errors } = Papa.parse<string[]>(body, { delimiter, newline: '\n' });
  const broken = errors.find(({ type }) => type === 'Quotes');
  // Programs write tab-separated text with no quoting at all. That shows in every line having the same number of tabs.
  const unquoted = broken && delimiter === '\t' ? body.split('\n').map((line) => line.split('\t')) : [];
  if (new Set(unquoted.map(({ length }) => length)).size === 1) return unquoted.map((row) => row.map(unguard));
  if (broken) {
    throw new UserError(
      'input',
      `Row ${(broken.row ?? 0) + 1} has a quotation mark that is not closed, so the rows after it cannot be told apart. Fix it, or save the file again from a spreadsheet.`,
    );
  }
  return data.map((row) => row.map(unguard));
}

/** The delimiter that gives the most known headers; failing that, the most columns in the first line. */
function chooseDelimiter(text: string): string {
  const scored = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: LINES_TO_SAMPLE });
    const { columns, headers } = findLayout(data, {});
    return { delimiter, known: holdsCases(columns) ? Object.keys(columns).length : 0, width: headers.length };
  });
  const [best] = scored.sort((a, b) => b.known - a.known || b.width - a.width);
  // In a file of one column, a comma is part of the text. This delimiter occurs in none.
  return best && best.width > 1 ? best.delimiter : '\u001f';
}
