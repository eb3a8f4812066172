import type { ComparingTrial } from '../../compare/tries.ts';
import type { Estimate } from '../../run/estimates/estimate.ts';
import { dailyCallsNotices } from '../../run/limits.ts';
import { planComparing } from '../../run/trials/comparing-work.ts';
import type { InTab } from '../envelope.ts';
import { lookAtEval } from '../eval/open-eval.ts';
import { readResults } from '../eval/read-eval.ts';
import { checkedTrial, checkTrial } from '../run/checked-trials.ts';
import { estimatePlans } from './estimates.ts';

/** What the trials would take, together. Changes nothing. */
export function estimateTrials({ sheetId, trials }: InTab & { trials: ComparingTrial[] }): {
  estimate: Estimate;
  notices: string[];
} {
  const opened = lookAtEval(sheetId);
  const results = readResults(opened);
  const plans = trials.map((trial) => planComparing(results, checkedTrial(trial)));
  // So that nothing is bought for the first set-up when the last could not run.
  for (const plan of plans) checkTrial(opened, plan);
  const estimate = estimatePlans(plans, opened.settings);
  return { estimate, notices: dailyCallsNotices(estimate.calls) };
}
