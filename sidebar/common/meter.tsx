import type { JSX } from 'preact';
import { percent } from '../../src/base/words.ts';
import type { Figure } from '../../src/report/figures.ts';
import { outOf, rangeOf } from '../../src/report/sentences.ts';
import type { Estimate } from '../../src/stats/rate.ts';

const along = (share: number): string => `${share * 100}%`;

/** A share, with its likely range drawn as a band around it, and the goal as a line. */
export function Track({ rate, goal = null }: { rate: Estimate; goal?: number | null }): JSX.Element {
  return (
    <div class="track" aria-hidden="true">
      <div class="band" style={{ left: along(rate.low), width: along(rate.high - rate.low) }} />
      <div class="mark" style={{ left: along(rate.value) }} />
      {goal !== null && <div class="goal-line" style={{ left: along(goal) }} />}
    </div>
  );
}

interface MeterProps extends Figure {
  weighted?: Estimate | null;
  hasBar?: boolean;
}

/** A rate with its counts and its range. `weighted` takes the place of the plain share. */
export function Meter({ name, rate, meaning, weighted, hasBar = true }: MeterProps): JSX.Element {
  const share = weighted ?? (rate.value === null ? null : rate);
  return (
    <div class="meter">
      <div class="figures">
        <strong>{name}</strong>
        <strong>{share ? `${weighted ? 'about ' : ''}${percent(share.value)}` : '–'}</strong>
      </div>
      {share && (
        <>
          {hasBar && <Track rate={share} />}
          <div class="figures">
            <span>
              {outOf(rate)}
              {weighted && ' read, weighted'}
            </span>
            <span>likely {rangeOf(share)}</span>
          </div>
        </>
      )}
      {meaning && <p class="hint">{meaning}</p>}
    </div>
  );
}
