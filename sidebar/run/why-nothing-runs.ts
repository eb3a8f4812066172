import type { Tally } from '../../src/metrics/tab-figures.ts';
import type { RunRequest } from '../../src/run/planning/plan.ts';
import type { View } from '../view-names.ts';

/** The reason, and the one button that leads on. With no `view`, the way on is in the sheet, and the button reads it again. */
export function whyNothingRuns(
  { selectedRows }: RunRequest,
  { notRun, noRubric }: Pick<Tally['cases'], 'notRun' | 'noRubric'>,
): { reason: string; button: string; view?: View } {
  if (selectedRows) return { reason: 'No selected row is waiting. Select others.', button: 'Use the new selection' };
  if (noRubric > 0)
    return {
      reason: 'No row is ready. Each needs something to judge it by.',
      button: 'Say what is right',
      view: 'rubric',
    };
  if (notRun > 0)
    return {
      reason: 'No row is ready. Each needs an answer, and something to judge it by.',
      button: 'Read the tab again',
    };
  return { reason: 'No row is waiting.', button: 'See the result', view: 'home' };
}
