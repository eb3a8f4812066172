// Whether a run can go as a batch, and what it then costs.
import { STEP_KINDS } from '../../cases/status-words.ts';
import { takesBatches } from '../../models/batch-client.ts';
import { priceOf } from '../../models/prices.ts';
import { describeModel } from '../../models/providers.ts';
import { PRACTICE } from '../../records/model-names.ts';
import type { Settings } from '../../records/setting-table.ts';
import { modelOf, type Setups } from '../../records/setup.ts';
import type { Estimate } from '../estimates/estimate.ts';

const SHARE_OF_LIVE_PRICE = 0.5;

/** Why not, or null if it can. */
export function batchObstacle(setups: Setups, { answers, judgments, calls, hasTurns }: Estimate): string | null {
  if (calls === 0) return 'This run calls no model, so there is nothing to send as a batch. Run it the usual way.';
  if (hasTurns)
    return 'A batch cannot ask conversations, since each turn waits for the answer before it. Get the answers first, or run it the usual way.';
  const isBatchable = (model: string): boolean => model === PRACTICE || takesBatches(model);
  const only = 'Only OpenAI and Anthropic take batches';
  if (answers > 0 && !isBatchable(setups.answerModel))
    return `${only}, and the answers come from ${describeModel(setups.answerModel)}. Get the answers first, or choose another model.`;
  if (judgments > 0 && !isBatchable(setups.judgeModel))
    return `${only}, and the judge is ${describeModel(setups.judgeModel)}. Choose another judge, or run it the usual way.`;
  return null;
}

export function batchEstimate(estimate: Estimate): Estimate {
  return { ...estimate, cost: estimate.cost === null ? null : estimate.cost * SHARE_OF_LIVE_PRICE };
}

export function batchPrices(setups: Setups, typed: Settings['prices']): Settings['prices'] {
  return Object.fromEntries(
    STEP_KINDS.flatMap((kind) => {
      const model = modelOf(kind, setups);
      const live = priceOf(model, typed);
      return live
        ? [[model, { input: live.input * SHARE_OF_LIVE_PRICE, output: live.output * SHARE_OF_LIVE_PRICE }]]
        : [];
    }),
  );
}
