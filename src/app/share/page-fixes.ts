import type { Table } from '../../cases/table.ts';
import { type Example, sharedExampleOf } from '../../metrics/examples.ts';
import { MOST_FIXES } from '../../metrics/themes.ts';
import type { Quotable } from './quotable.ts';
import type { SharedTheme, sharedThemes } from './shared-themes.ts';

/** The best example first. The page shows one, and passes over any that may hold a name. */
export type Fix = SharedTheme & { examples: Example[] };

const MOST_EXAMPLES = 4;

/** The first themes that have a row which may be quoted. */
export function pageFixes(themes: ReturnType<typeof sharedThemes>['themes'], table: Table, visible: Quotable): Fix[] {
  const fixes: Fix[] = [];
  for (const { theme, rows: failed } of themes) {
    const first = fixes.length < MOST_FIXES && visible.firstShown(failed);
    if (!first) continue;
    const start = failed.indexOf(first);
    const shown = failed.slice(start, start + MOST_EXAMPLES).filter((row) => visible.firstShown([row]));
    const examples = shown.map(visible.withoutHiddenCells).map((row) => ({
      ...sharedExampleOf(row, table, theme),
      earlier: visible
        .lastExchange(row.row)
        .filter(({ role }) => role === 'user')
        .slice(-1),
    }));
    fixes.push({ ...theme, examples });
  }
  return fixes;
}
