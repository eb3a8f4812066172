// An edit to long documents changes what the judge is shown for only some rows. The others' verdicts need not be bought again.
import { usesDocuments } from '../../cases/basis.ts';
import type { Setups } from '../../records/setup.ts';
import type { Step } from '../../records/steps.ts';
import { isMadeFrom, madeWith } from '../../results/made-from.ts';
import type { RowResult } from '../../results/row-result.ts';
import { isUsable } from '../../results/row-result.ts';
import type { Briefer } from '../briefing.ts';
import { passagesFingerprint } from '../briefing.ts';
import { workItem } from '../work.ts';

/** Out-of-date verdicts whose judge would be shown the very same again, as steps made from the documents of today. */
export function verdictsStillRight(
  rowResults: readonly RowResult[],
  setups: Setups,
  readBriefer: () => Briefer,
): Step[] {
  const madeFrom = madeWith('judge', setups);
  const doubted = rowResults.flatMap(({ row, answer, judge: { state, step } }) => {
    if (state !== 'outOfDate' || !step?.passages || !isUsable(answer) || !usesDocuments(row)) return [];
    const made = madeFrom(row);
    const isForOtherText = isMadeFrom(step, { ...made, input: step.input }) && step.input !== made.input;
    return isForOtherText ? [{ step: { ...step, ...made, caseKey: row.key }, item: workItem(row, 'judge', true) }] : [];
  });
  if (doubted.length === 0) return [];
  const brief = readBriefer();
  return doubted.flatMap(({ step, item }) => (passagesFingerprint(brief(item)) === step.passages ? step : []));
}
