import { usesDocuments } from '../../cases/basis.ts';
import { costOfCalls, priceOf } from '../../models/prices.ts';
import { splitModel } from '../../records/model-names.ts';
import { addCosts } from '../../records/runs.ts';
import type { Estimate } from '../../run/estimates/estimate.ts';
import type { WorkItem } from '../../run/work.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { willProposeTopics } from './propose-topics.ts';

/** About what either call takes with as many lines as it is shown. */
const TOKENS = { input: 3000, output: 500 };

/** Adds the call that proposes topics before `work`, and the one that groups gaps if the judge finds any. */
export function withTopicCalls(
  estimate: Estimate,
  opened: OpenEval,
  work: readonly WorkItem[],
  judgeModel: string,
): Estimate {
  const mayFindGaps = work.some((item) => item.judges && usesDocuments(item));
  const calls = Number(willProposeTopics(opened, work)) + Number(mayFindGaps);
  if (calls === 0 || !splitModel(judgeModel)) return estimate;
  const cost = costOfCalls(
    calls,
    TOKENS.input * calls,
    TOKENS.output * calls,
    priceOf(judgeModel, opened.settings.prices),
  );
  return { ...estimate, topicCalls: calls, cost: addCosts(estimate.cost, cost) };
}
