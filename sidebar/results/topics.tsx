import type { JSX } from 'preact';
import { percent } from '../../src/base/words.ts';
import type { Breakdown } from '../../src/metrics/breakdowns.ts';
import { outOf, rangeOf } from '../../src/report/sentences.ts';

const MOST_TOPICS = 4;

/** The weakest groups of the first category column. The Summary tab has them all. */
export function Topics({ breakdowns: [first] }: { breakdowns: readonly Breakdown[] }): JSX.Element | null {
  const topics = first?.groups.filter(({ good }) => good.n > 0).slice(0, MOST_TOPICS) ?? [];
  if (!first || topics.length === 0) return null;
  return (
    <>
      <h2>By {first.column}, weakest first</h2>
      <ul class="topics">
        {topics.map(
          ({ name, good }) =>
            good.value !== null && (
              <li key={name}>
                <div class="figures">
                  <span dir="auto">{name || '(blank)'}</span>
                  <strong>{percent(good.value)}</strong>
                </div>
                <p class="hint">
                  {outOf(good)} good, likely {rangeOf(good)}
                </p>
              </li>
            ),
        )}
      </ul>
    </>
  );
}
