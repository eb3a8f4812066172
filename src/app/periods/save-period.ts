import { madeDates } from '../../metrics/made-dates.ts';
import { hasResults, periodOf } from '../../metrics/period.ts';
import { timestamp } from '../../records/format.ts';
import { typedSettings } from '../../records/setting-table.ts';
import type { EvalData, ReviewedRow } from '../../results/reviewed-rows.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { storeSettings } from '../eval/store-settings.ts';

/** Keeps a log's figures for the period after it, unless its results are still to come or out of date. Needs the lock. */
export function savePeriod(opened: OpenEval, data: EvalData, rows: readonly ReviewedRow[]): void {
  const { period } = opened.settings;
  if (!period) return;
  const figures = periodOf(data, rows);
  if (!hasResults(figures)) return;
  const when = madeDates(rows)?.to ?? period.saved?.when ?? timestamp(data.now);
  storeSettings(opened, typedSettings({ period: { ...period, saved: { when, figures } } }));
}
