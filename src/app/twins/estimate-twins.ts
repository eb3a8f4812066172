import { countOf } from '../../base/collections.ts';
import { costOfCalls, priceOf } from '../../models/prices.ts';
import { splitModel } from '../../records/model-names.ts';
import type { RowResult } from '../../results/row-result.ts';
import { awaitsJudge, twinPairs } from '../../results/twin-pairs.ts';
import type { Estimate } from '../../run/estimates/estimate.ts';
import type { OpenEval } from '../eval/open-eval.ts';

/** A guess for one pair, which allows for some reasoning. */
const TOKENS = { input: 1000, output: 400 };

/** The calls that follow a run: one for each pair that waits for the judge, or is about to get a new answer. */
export function estimateTwins(
  { tab, settings }: OpenEval,
  rowResults: readonly RowResult[],
  /** The rows that are about to be asked, counted from 0. */
  asked: readonly number[],
  judgeModel: string,
): Pick<Estimate, 'twins'> {
  const due = new Set(asked);
  const calls = countOf(
    twinPairs(tab.table, rowResults, settings),
    (pair) => awaitsJudge(pair) || pair.twins.some(({ row }) => due.has(row - 1)),
  );
  if (calls === 0 || !splitModel(judgeModel)) return {};
  return {
    twins: {
      calls,
      cost: costOfCalls(calls, TOKENS.input * calls, TOKENS.output * calls, priceOf(judgeModel, settings.prices)),
    },
  };
}
