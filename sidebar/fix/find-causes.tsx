import type { JSX } from 'preact';
import { count } from '../../src/base/words.ts';
import { describeCost } from '../../src/run/estimates/sentences.ts';
import { areWorthCauses, estimateThemes } from '../../src/run/estimates/theme-estimate.ts';
import { Button, type FiguresProps } from '../common/controls.tsx';

/** For bad answers that no run has had a model look at, such as those that the expert failed since. */
export function FindCauses({ session, overview: { summary, settings, setups } }: FiguresProps): JSX.Element | null {
  const rows = summary.rowsWithNoCause;
  const estimate = areWorthCauses(rows, settings) && estimateThemes(rows, setups.judgeModel, settings);
  if (!estimate) return null;
  return (
    <p class="find-causes">
      <Button kind="link" disabled={!session.isIdle} onClick={() => void session.running.findCauses()}>
        Find the {rows === 1 ? 'cause' : 'causes'} of {count(rows, 'bad answer')}
        {estimate.cost === 0 ? '' : ` (${describeCost(estimate.cost)})`}
      </Button>
    </p>
  );
}
