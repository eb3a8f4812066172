import type { Settings } from '../../records/setting-table.ts';
import type { Estimate } from '../../run/estimates/estimate.ts';
import { addEstimates, estimateWork } from '../../run/estimates/estimate.ts';
import type { TrialPlan } from '../../run/trials/trial.ts';

export function estimatePlans(plans: readonly TrialPlan[], { prices }: Settings): Estimate {
  return addEstimates(plans.map(({ work, setups }) => estimateWork(work, setups, prices)));
}
