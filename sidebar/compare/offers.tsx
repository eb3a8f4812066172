import type { JSX } from 'preact';
import type { Tries } from '../../src/compare/tries.ts';
import type { Estimate } from '../../src/run/estimates/estimate.ts';
import { describeEstimate } from '../../src/run/estimates/sentences.ts';
import { Button, type ViewProps } from '../common/controls.tsx';
import type { Shown } from './comparing.ts';
import { isAdoptable, type NextStep } from './next-step.ts';

// The buttons that the parts of a comparison share.

export interface ShownProps extends ViewProps {
  shown: Shown;
  next: NextStep;
}

export const kindOf = (step: NextStep, next: NextStep): 'primary' | 'plain' => (step === next ? 'primary' : 'plain');

interface OfferProps extends ShownProps {
  step: NextStep;
  name: string;
  tries: Tries;
  estimate: Estimate | null;
}

/** A button that buys something, with its price. Nothing is shown when there is nothing to buy. */
export function Offer({ session, overview, next, step, name, tries, estimate }: OfferProps): JSX.Element | null {
  if (!estimate?.rows) return null;
  return (
    <div class="offer">
      <Button
        kind={kindOf(step, next)}
        disabled={next === 'addKey' || overview.busy !== null || session.waiting.value !== null}
        onClick={() => session.comparing.runThenCompare(tries)}
      >
        {name}
      </Button>
      <p class="hint">{overview.busy ?? describeEstimate(estimate, step === 'pick' ? 'pick' : 'verdict')}</p>
    </div>
  );
}

export function Adopt(props: ShownProps & { place: number; kind: 'primary' | 'plain' | 'link' }): JSX.Element | null {
  const { session, overview, shown, place, kind } = props;
  const [side, label = ''] = [shown.sides[place], shown.comparison.sides[place]?.label];
  if (!side || !isAdoptable(overview, shown, place)) return null;
  return (
    <Button
      kind={kind}
      disabled={session.waiting.value !== null}
      onClick={() => void session.comparing.adopt({ side, label })}
    >
      Use {label} in my tab
    </Button>
  );
}
