import { fingerprint } from '../../base/fingerprint.ts';
import { holdsCases } from '../../cases/columns.ts';
import type { EvalData } from '../../results/reviewed-rows.ts';
import { reviewedRows } from '../../results/reviewed-rows.ts';
import type { RowResult } from '../../results/row-result.ts';
import type { DeletedRows, Deletions } from '../../run/storage/deleted-rows.ts';
import { findDeletions } from '../../run/storage/deleted-rows.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { readChoices, readWholeEval } from '../eval/read-eval.ts';

export const stampOf = ({ names }: Deletions): string => fingerprint(...names);

export function deletionsIn(
  opened: OpenEval,
  data: EvalData,
  rowResults: readonly RowResult[] = reviewedRows(data),
): Deletions {
  return findDeletions(data, rowResults, readChoices(opened));
}

/** Null when there are none, and for a tab whose columns cannot be read, where every row would seem to be gone. */
export function deletedRowsOverview(
  opened: OpenEval,
  data: EvalData,
  rowResults: readonly RowResult[],
): DeletedRowsOverview | null {
  if (!opened.isKnown || !holdsCases(data.table.columns)) return null;
  const recent = deletionsIn(opened, data, rowResults);
  // A renumbered row can look deleted without its old steps, so the user is asked only what the whole Log bears out.
  const isInDoubt = recent.unasked.length > 0 && opened.store.log.hasOldSteps;
  const deletions = isInDoubt ? deletionsIn(opened, readWholeEval(opened)) : recent;
  const { names, unasked, examples } = deletions;
  return names.length > 0 ? { names, unasked, examples, stamp: stampOf(deletions) } : null;
}

export interface DeletedRowsOverview extends DeletedRows {
  stamp: string;
}
