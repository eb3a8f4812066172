// A report tab is drawn afresh each time. It notes what it drew, so that anything else on it is known to be the user's.

import { fingerprint } from '../base/fingerprint.ts';
import { type Cell, MAX_CELL_TEXT } from '../base/grid.ts';
import { isBlank } from '../base/words.ts';
import type { Block } from '../report/blocks.ts';
import type { Sheet } from './file.ts';

const DRAWN = 'Drawn by Catchrate:';

/** A file keeps fewer digits of a share than a script writes. */
const digestOf = (cell: Cell): string =>
  fingerprint(typeof cell === 'number' ? cell.toFixed(6) : String(cell)).slice(-5);

/** For the last cell of the first row. '' when there is too much to note. */
export function noteOfDrawn(values: readonly (readonly Cell[])[]): string {
  const note = [DRAWN, ...new Set(values.flat().map(digestOf))].join(' ');
  return note.length <= MAX_CELL_TEXT ? note : '';
}

/** The text of each cell that Catchrate did not draw. With no note, only those beyond its `width` are known to be such. */
export function typedCells(sheet: Sheet, width: number): { typed: string[]; values: Cell[][] } {
  const range = sheet.getDataRange();
  const values: Cell[][] = range.getValues();
  const note = values[0]?.find((cell) => String(cell).startsWith(DRAWN));
  const drawn = new Set(String(note ?? '').split(' '));
  const places = values.flatMap((cells, row) =>
    cells.flatMap((cell, column) => {
      const isOurs = cell === note || row + column === 0 || (note ? drawn.has(digestOf(cell)) : column < width);
      return isOurs || isBlank(String(cell)) ? [] : { row, column };
    }),
  );
  if (places.length === 0) return { typed: [], values };
  const [shown, formulas] = [range.getDisplayValues(), range.getFormulas()];
  // A formula would point at other cells once the report has moved, so it is kept as text.
  const texts = places.map(({ row, column }) => formulas[row]?.[column] || (shown[row]?.[column] ?? ''));
  // A person can type one character more than a script can write back as text.
  return { typed: texts.map((text) => text.slice(0, MAX_CELL_TEXT)), values };
}

export function typedBlocks(typed: readonly string[]): Block[] {
  if (typed.length === 0) return [];
  return [{ type: 'heading', text: 'Typed on this tab' }, ...typed.map((text): Block => ({ type: 'typed', text }))];
}
