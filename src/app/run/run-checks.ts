// What must be true before a run spends anything.

import { countOf } from '../../base/collections.ts';
import { UserError } from '../../base/user-error.ts';
import { count, dollars } from '../../base/words.ts';
import { labelledRows } from '../../cases/experts.ts';
import { lacksPrice } from '../../models/presets/responses.ts';
import { readAssistant } from '../../records/assistant.ts';
import { fieldsOf } from '../../records/fields.ts';
import type { History } from '../../records/history.ts';
import type { Settings } from '../../records/setting-table.ts';
import type { Setups } from '../../records/setup.ts';
import { isAssistant } from '../../records/setup.ts';
import { STEPS } from '../../records/steps.ts';
import { batchEstimate, batchObstacle } from '../../run/batch/offer.ts';
import type { Estimate } from '../../run/estimates/estimate.ts';
import { describeCost } from '../../run/estimates/sentences.ts';
import { checkFree } from '../../run/lease.ts';
import { checkCellLimit, checkCriteriaLimit, checkTurnLimit } from '../../run/limits.ts';
import type { PlannedCase, RunRequest } from '../../run/planning/plan.ts';
import { resultProbes } from '../../run/tab/tab-edits.ts';
import { cellsInFile } from '../../sheets/file.ts';
import { savedConnections } from '../../sheets/keys.ts';
import { requireAccess } from '../connect/assistant-access.ts';
import { requireConnection, stepsWithoutKeys } from '../connect/connections.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { claimantOf } from '../eval/open-eval.ts';
import { usableTable } from '../eval/usable-table.ts';

export function checkMayRun(opened: OpenEval, history: History): void {
  usableTable(opened);
  checkFree(history.runs, claimantOf(opened));
  const { runs, log, labels } = opened.store;
  for (const records of [runs, log, labels]) records.checkEditable();
}

export function checkAffordable(estimate: Estimate, setups: Setups, settings: Settings): void {
  const saved = savedConnections();
  for (const kind of stepsWithoutKeys(setups, estimate, saved)) requireConnection(kind, setups, saved);
  if (estimate.answers > 0 && isAssistant(setups)) {
    requireAccess(setups.assistant);
    if (lacksPrice(readAssistant(setups.assistant), settings.prices)) checkPriceKnown(null, settings);
  }
  checkPriceKnown(estimate.cost, settings);
}

export function checkBatchable(
  { store, settings: { spendingCap } }: OpenEval,
  estimate: Estimate,
  setups: Setups,
): void {
  const obstacle = batchObstacle(setups, estimate);
  if (obstacle) throw new UserError('input', obstacle);
  store.batches.checkEditable();
  const { cost } = batchEstimate(estimate);
  if (spendingCap !== null && cost !== null && cost > spendingCap) {
    throw new UserError(
      'limit',
      `This batch would cost ${describeCost(cost)}, and the spending cap is ${dollars(spendingCap)}. A batch cannot be stopped at a price once it is sent, so raise the cap or run fewer rows.`,
    );
  }
}

export function checkPriceKnown(cost: number | null, { spendingCap }: Settings): void {
  if (spendingCap !== null && cost === null) {
    throw new UserError(
      'input',
      "There is a spending cap, but Catchrate does not know this model's price and could not keep to it. Type the price in Settings, under Limits and prices, or remove the cap.",
    );
  }
}

export function checkPlan({ tab }: OpenEval, planned: readonly PlannedCase[], request: RunRequest): void {
  checkCriteriaLimit(planned.filter(({ judges }) => judges).map(({ rowResult }) => rowResult));
  checkTurnLimit(planned.filter(({ answers, judges }) => answers || judges).map(({ rowResult }) => rowResult.row));
  const logRows =
    planned.length + countOf(planned, ({ answers }) => answers) + countOf(planned, ({ judges }) => judges);
  checkCellLimit(cellsInFile(), logRows * fieldsOf(STEPS).length);
  tab.checkWritable(resultProbes(tab.table, planned));

  const rowsWithLabels = labelledRows(tab.table);
  const labelled = countOf(planned, ({ answers, rowResult: { row } }) => answers && rowsWithLabels.has(row.row));
  if (labelled > 0 && tab.table.cases.every(({ answer, status }) => !answer && !status)) {
    throw new UserError(
      'columns',
      `"${tab.table.headers[tab.table.columns.expertVerdict ?? -1] ?? 'Expert verdict'}" holds verdicts, and Catchrate sees no answers that they are about. New answers would take them off their rows. Say which column holds the answers, or that there is no Expert verdict column.`,
    );
  }
  const own = countOf(planned, ({ displacesOwn }) => Boolean(displacesOwn));
  const losses = [
    labelled > 0 &&
      `This run replaces ${count(labelled, 'answer')} that an expert has labelled. The old answers and their labels stay in the hidden Labels tab, and the new answers start with no label.`,
    own > 0 &&
      `A conversation is asked in one session, so this run replaces what you entered in ${count(own, 'row')}. It stays in the hidden Log tab.`,
  ].filter(Boolean);
  if (losses.length > 0 && !request.replaceLabelled) throw new UserError('confirm', losses.join(' '));
}
