// A model that is named and never called must not be taken for the maker of results that were already in the tab.

import type { StepKind } from '../../cases/status-words.ts';
import { STEP_KINDS } from '../../cases/status-words.ts';
import { describeModel } from '../../models/providers.ts';
import { modelOf, namesRealModel, type Setups } from '../../records/setup.ts';
import { isUsable, type RowResult } from '../../results/row-result.ts';
import { planCases, type RunRequest } from './plan.ts';

/** The first step whose model has made none of the results in the tab, and would make none if the whole tab were run. */
export function unaskedStep(rowResults: readonly RowResult[], setups: Setups, request: RunRequest): StepKind | null {
  const suspects = STEP_KINDS.filter(
    (kind) =>
      namesRealModel(kind, setups) &&
      (request.only ?? kind) === kind &&
      rowResults.every((rowResult) => !rowResult[kind].step) &&
      rowResults.some(
        (rowResult) =>
          rowResult[kind].state === 'own' &&
          (kind === 'answer' || (rowResult.criteria.length > 0 && isUsable(rowResult.answer))),
      ),
  );
  const planned = suspects.length > 0 ? planCases(rowResults, setups, { ...request, failedRows: false }) : [];
  return (
    suspects.find((kind) => planned.every(({ answers, judges }) => !(kind === 'answer' ? answers : judges))) ?? null
  );
}

export function describeUnasked(kind: StepKind, setups: Setups): string {
  const model = describeModel(modelOf(kind, setups));
  return kind === 'answer'
    ? `Every row already has an answer, and none is on record as coming from ${model}.`
    : `The rows already have verdicts, and none is on record as coming from ${model}.`;
}
