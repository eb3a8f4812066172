import type { Summary } from '../../report/summary.ts';
import { summarise } from '../../report/summary.ts';
import { lookAtEval, readEval, usableTable } from '../eval/open-eval.ts';
import { readLastPeriod } from '../periods/last-period.ts';

/** The figures alone. Changes nothing. */
export function readSummary({ sheetId }: { sheetId: number }): Summary {
  const opened = lookAtEval(sheetId);
  usableTable(opened);
  return summarise(readEval(opened), undefined, readLastPeriod(opened));
}
