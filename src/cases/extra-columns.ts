import type { CellEdit } from '../base/grid.ts';
import { memoize, memoizeByObject } from '../base/memoize.ts';
import { columnNamed } from './columns.ts';
import type { Table } from './table.ts';

/** Columns that Catchrate adds only for a feature that needs them. They have no role, and can become breakdowns. */
export const EXTRA_HEADERS = {
  origin: 'Comes from',
  added: 'Date added',
  type: 'Type',
  risk: 'Risk pack',
  twins: 'Twin pair',
  document: 'From document',
  realAnswer: 'Answer in real use',
  formerRubric: 'Rubric before a model rewrote it',
  timesAsked: 'Times asked',
  standsFor: 'Stands for',
  draftedCriteria: 'Drafted criteria',
  sinceLastTime: 'Since last time',
  figureChanges: 'Changed in the handbook',
} as const;

export type ExtraColumn = keyof typeof EXTRA_HEADERS;

/** How "Comes from" starts for a question that a model drafted. */
export const MODEL_WRITTEN = 'Model-written';

/** What takes the place of drafted criteria once they are the row's rubric. */
export const ACCEPTED = 'Accepted';

/** Some columns are looked up for every row. */
const columnFinder = memoizeByObject((headers: Table['headers']) => memoize((name) => columnNamed(headers, name)));

export function extraColumn({ headers }: Pick<Table, 'headers'>, extra: ExtraColumn): number {
  return columnFinder(headers)(EXTRA_HEADERS[extra]);
}

/** Trimmed, and '' where the tab has no such column. */
export function extraCell(table: Pick<Table, 'headers' | 'grid'>, row: number, extra: ExtraColumn): string {
  const column = extraColumn(table, extra);
  return column < 0 ? '' : (table.grid[row]?.[column]?.trim() ?? '');
}

export function extraHeaderEdits(table: Table, extras: readonly ExtraColumn[]): CellEdit[] {
  return extras
    .filter((extra) => extraColumn(table, extra) < 0)
    .map((extra, offset) => ({
      row: table.headerRow,
      column: table.headers.length + offset,
      text: EXTRA_HEADERS[extra],
    }));
}
