import { findLast } from '../base/collections.ts';
import type { Case } from '../cases/table.ts';
import type { History } from '../records/history.ts';
import type { Setups } from '../records/setup.ts';
import { type Step, stepKey } from '../records/steps.ts';
import { chainsOf } from '../report/effort.ts';
import { standingsOf } from '../report/standing.ts';

/** Tells the Log rows of one eval that can go: all but those of its latest or undelivered runs, and those its tab rests on. */
export function spentStepTest(
  evalKey: string,
  rows: readonly Case[],
  history: History,
  setups: Setups,
): (step: Step) => boolean {
  const liveRuns = new Set([
    findLast(history.steps)?.run,
    ...history.runs.filter(({ delivered }) => !delivered).map(({ run }) => run),
    ...history.trials.runs.filter(({ state }) => state === 'running').map(({ run }) => run),
  ]);
  const inUse = standingsOf(rows, history, setups).flatMap((standing) => [
    standing.answer.step,
    standing.judge.step,
    ...chainsOf(standing, history).flatMap(({ failures }) => failures),
  ]);
  // The figures on spoiled copies, and on the judges she has tried, rest on these.
  const tried = new Set(history.trials.runs.flatMap(({ run, task }) => (task === 'setup' ? [run] : [])));
  const trialVerdicts = history.trials.steps.filter(({ kind, run }) => kind === 'judge' && !tried.has(run));
  const kept = new Set([...inUse, ...trialVerdicts].flatMap((step) => (step ? [stepKey(step)] : [])));
  return (step) => step.evalKey === evalKey && !liveRuns.has(step.run) && !kept.has(stepKey(step));
}
