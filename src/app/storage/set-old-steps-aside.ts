import { countOf } from '../../base/collections.ts';
import { historyOf, lastMainRun } from '../../records/history.ts';
import { stepKey } from '../../records/steps.ts';
import { type Summary, summarise } from '../../report/summary.ts';
import { type EvalData, reviewedRows } from '../../results/reviewed-rows.ts';
import { stepsInUse } from '../../run/storage/steps-in-use.ts';
import { flushWrites } from '../../sheets/file.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { pastPeriods } from '../periods/last-period.ts';

/** Sorting the Log takes a second or two, which fewer rows than this would not repay. */
const FEWEST_STEPS = 100;

/**
 * Moves the steps that nothing in the tab rests on above the Log's divider, with those of periods long past.
 * `summary` is that of `data`. Needs the lock.
 */
export function setOldStepsAside(opened: OpenEval, data: EvalData, summary: Summary): void {
  const {
    store,
    binding: { evalKey },
  } = opened;
  const past = pastPeriods(opened);
  const { runs, steps, trials } = data.history;
  const all = [...new Set([...trials.steps, ...steps])];
  const last = lastMainRun(data.history)?.run ?? 0;
  if (!store.log.hasOldSteps && past.size === 0 && countOf(all, ({ run }) => run < last) < FEWEST_STEPS) return;
  const inUse = stepsInUse(data, reviewedRows(data));
  const isOld = new Map(all.map((step) => [stepKey(step), !inUse.has(step)]));
  const history = (): EvalData['history'] =>
    historyOf(
      evalKey,
      [...new Set([...runs, ...trials.runs])],
      all.filter((step) => inUse.has(step)),
    );
  // Flushed first, so that an error from an earlier write is not swallowed here.
  flushWrites();
  try {
    store.log.setAside({
      isOld: (step) => past.has(step.evalKey) || isOld.get(stepKey(step)),
      fewest: FEWEST_STEPS,
      isSafe: () =>
        JSON.stringify({ ...summarise({ ...data, history: history() }), change: summary.change }) ===
        JSON.stringify(summary),
    });
    flushWrites();
  } catch {
    // The Log is then read whole, which is only slower, and the next summary tries again.
  }
}
