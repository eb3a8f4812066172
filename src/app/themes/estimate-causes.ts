import { countOf } from '../../base/collections.ts';
import type { Settings } from '../../records/setting-table.ts';
import type { RowResult } from '../../results/row-result.ts';
import type { Estimate } from '../../run/estimates/estimate.ts';
import { areWorthCauses, estimateThemes } from '../../run/estimates/theme-estimate.ts';

/** Adds the most that finding causes takes after a run: every row that it judges may fail, beside those that have. */
export function withCauseCalls(
  estimate: Estimate,
  rowResults: readonly RowResult[],
  judgeModel: string,
  settings: Settings,
): Estimate {
  const failed = countOf(rowResults, ({ verdict, row }) => verdict === 'Fail' || row.expertVerdict !== '');
  const most = Math.min(rowResults.length, failed + estimate.judgments + estimate.checked);
  const themes = estimate.calls > 0 && areWorthCauses(most, settings) && estimateThemes(most, judgeModel, settings);
  return themes ? { ...estimate, themes } : estimate;
}
