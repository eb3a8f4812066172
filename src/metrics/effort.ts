import { countOf, sumOf } from '../base/collections.ts';
import { importedRetries } from '../cases/pipeline-status.ts';
import type { History } from '../records/history.ts';
import { chatName, PRACTICE } from '../records/model-names.ts';
import { addCosts, addSpend, isTopicCall, NO_SPEND, type Spend } from '../records/runs.ts';
import { CHECKS } from '../records/setup.ts';
import type { Step } from '../records/steps.ts';
import { isMadeFrom } from '../results/made-from.ts';
import { type RowResult, standingStep } from '../results/row-result.ts';
import { type Rate, rate } from '../stats/rate.ts';

/** What the results in the tab took to get, in every run that they come from. */
export interface EffortReport extends Spend {
  /** Rows that passed with no failed attempt at either step, of all planned rows. */
  firstTrySuccess: Rate;
  runs: number[];
  retries: number;
  resends: number;
  /** Added up over rows, so it can exceed the time on the clock. */
  extraSeconds: number;
  extraCost: number | null;
}

/** The step behind a cell, and the earlier runs' failures at the same task. */
interface Chain {
  final: Step;
  failures: Step[];
}

export function chainsOf({ row, answer, judge }: RowResult, history: History): Chain[] {
  return [answer, judge].map(standingStep).flatMap((final) => {
    if (!final) return [];
    const earlier = history.stepsOf(row).filter((step) => step.run < final.run && isMadeFrom(step, final));
    // Failures before an earlier success belong to that result, not to this one.
    return [{ final, failures: earlier.slice(earlier.map(({ status }) => status).lastIndexOf('done') + 1) }];
  });
}

export function spendOf({ model, attempts, resends, tokensIn, tokensOut, cost }: Step): Spend {
  const makesNoCall = model === PRACTICE || model === CHECKS || chatName(model) !== null;
  return { calls: makesNoCall ? 0 : attempts + resends, tokensIn, tokensOut, cost };
}

export function measureEffort(rowResults: readonly RowResult[], history: History): EffortReport {
  const rows = rowResults.map((rowResult) => ({
    passed: rowResult.outcome === 'passed',
    importedRetries: importedRetries(rowResult.row),
    chains: chainsOf(rowResult, history),
  }));
  const chains = rows.flatMap((row) => row.chains);
  // A copied row rests on the same step as its original, which was paid for once.
  const finals = [...new Set(chains.map(({ final }) => final))];
  const failures = chains.flatMap((chain) => chain.failures);
  const steps = [...finals, ...failures];
  const asides = steps.length > 0 ? history.trials.runs.filter(isTopicCall) : [];
  const isFirstTry = (chain: Chain): boolean => chain.final.attempts <= 1 && chain.failures.length === 0;
  return {
    ...[...steps.map(spendOf), ...asides].reduce<Spend>(addSpend, NO_SPEND),
    firstTrySuccess: rate(
      countOf(rows, (row) => row.passed && row.importedRetries === 0 && row.chains.every(isFirstTry)),
      rows.length,
    ),
    runs: [...new Set(steps.map(({ run }) => run))].sort((a, b) => a - b),
    retries:
      sumOf(steps, ({ attempts }) => attempts) -
      countOf(finals, ({ attempts }) => attempts > 0) +
      sumOf(rows, (row) => row.importedRetries),
    resends: sumOf(steps, ({ resends }) => resends),
    extraSeconds: sumOf(finals, ({ retrySeconds }) => retrySeconds) + sumOf(failures, ({ seconds }) => seconds),
    extraCost: [...finals.map(({ retryCost }) => retryCost), ...failures.map(({ cost }) => cost)].reduce(addCosts, 0),
  };
}
