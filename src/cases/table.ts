import type { Grid } from '../base/grid.ts';
import { isBlank } from '../base/words.ts';
import { type ColumnChoices, findLayout, type Layout } from './columns.ts';
import { ROLES, type Role } from './roles.ts';

/** A row that has a question or an answer. A cell is '' when it is blank or its column is missing. */
export interface Case extends Record<Role, string> {
  row: number;
  /** The ID, made unique among rows that share it. */
  key: string;
}

export interface Table extends Layout {
  grid: Grid;
  cases: Case[];
  /** Roles for which she has said that none of her columns will do. */
  declined: Role[];
}

const COPY_SUFFIX = / \[copy \d+\]$/;

export function keyOf(id: string, copy: number): string {
  return copy === 1 ? id : `${id} [copy ${copy}]`;
}

export function idOfKey(key: string): string {
  return key.replace(COPY_SUFFIX, '');
}

export function readTable(grid: Grid, choices: ColumnChoices): Table {
  const layout = findLayout(grid, choices);
  const timesSeen = new Map<string, number>();
  const cases: Case[] = [];
  for (let row = layout.headerRow + 1; row < grid.length; row++) {
    const cells = {} as Record<Role, string>;
    for (const role of ROLES) {
      const text = grid[row]?.[layout.columns[role] ?? -1] ?? '';
      cells[role] = isBlank(text) ? '' : text;
    }
    if (!cells.question && !cells.answer) continue;
    const id = idOfKey(cells.id.trim());
    const copy = (timesSeen.get(id) ?? 0) + 1;
    timesSeen.set(id, copy);
    cases.push({ ...cells, id, row, key: keyOf(id, copy) });
  }
  return { ...layout, grid, cases, declined: ROLES.filter((role) => choices[role] === '') };
}
