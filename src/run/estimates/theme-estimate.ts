import { MOST_ROWS_SORTED } from '../../metrics/theme-work.ts';
import { costOfCalls, priceOf } from '../../models/prices.ts';
import { splitModel } from '../../records/model-names.ts';
import type { Settings } from '../../records/setting-table.ts';

export const ROWS_IN_A_CALL = 40;
/** Fewer failed rows than this are read sooner than a model groups them. */
const FEWEST_WORTH_CAUSES = 5;
const ROWS_CONDENSED = 100;
const TOKENS = { row: { input: 200, output: 15 }, call: { input: 700, output: 500 } };

export interface ThemeEstimate {
  calls: number;
  cost: number | null;
}

/** The most that finding the causes of so many failed rows takes. Null when no model would be asked. */
export function estimateThemes(
  failed: number,
  judgeModel: string,
  { themes, prices }: Pick<Settings, 'themes' | 'prices'>,
): ThemeEstimate | null {
  if (failed === 0 || !splitModel(judgeModel)) return null;
  const rows = Math.min(failed, MOST_ROWS_SORTED);
  // A row that fits none of the earlier causes is placed a second time.
  const passes = themes.causes.length > 0 ? 2 : 1;
  const calls = 1 + passes * Math.ceil(rows / ROWS_IN_A_CALL);
  const tokens = (way: 'input' | 'output'): number =>
    TOKENS.call[way] * calls + TOKENS.row[way] * (passes * rows + Math.min(rows, ROWS_CONDENSED));
  return { calls, cost: costOfCalls(calls, tokens('input'), tokens('output'), priceOf(judgeModel, prices)) };
}

/** Whether the sidebar has a model look at so many failed rows. */
export function areWorthCauses(failed: number, { themes }: Pick<Settings, 'themes'>): boolean {
  return failed >= (themes.causes.length > 0 ? 1 : FEWEST_WORTH_CAUSES);
}
