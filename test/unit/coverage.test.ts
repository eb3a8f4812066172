import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/base/random.ts';
import { calibrate } from '../../src/metrics/calibration.ts';
import { sized } from '../support/sizes.ts';

const SETS = 1000;
const ROWS = 200;
/** Fewer than a summary makes, for speed. That only adds noise to the ends of a range. */
const DRAWS = 1500;
const WAYS = {
  'a random 50': { pick: (rows) => rows.slice(0, 50) },
  'every flagged row and 25 others': { pick: (_rows, fails, passes) => [...fails, ...passes.slice(0, 25)] },
  '15 passes and 15 fails': {
    pick: (_rows, fails, passes) => [...fails.slice(0, 15), ...passes.slice(0, 15)],
    isByVerdict: true,
  },
};

function simulate({ good, catches, letsThrough }, { pick, isByVerdict }) {
  const random = seededRandom(7);
  return Array.from({ length: SETS }, () => {
    const rows = Array.from({ length: ROWS }, () => {
      const isGood = random() < good;
      return {
        truth: isGood ? 'Pass' : 'Fail',
        judge: (isGood ? random() < letsThrough : random() >= catches) ? 'Pass' : 'Fail',
      };
    });
    const having = (verdict) => rows.filter(({ judge }) => judge === verdict);
    const labelled = new Set(pick(rows, having('Fail'), having('Pass')));
    const pairs = rows.map((row) => ({ judge: row.judge, expert: labelled.has(row) ? row.truth : null }));
    return calibrate(pairs, 0.8, { isByVerdict, drawCount: DRAWS });
  });
}

/** How often the ranges hold the truth, where there is a range. */
function coverage(ranges, truth) {
  const shown = ranges.filter((range) => range && range.value !== null);
  expect(shown.length).toBeGreaterThan(SETS * 0.95);
  return shown.filter(({ low, high }) => low <= truth && truth <= high).length / shown.length;
}

const WORLDS = [
  { good: 0.85, catches: 0.7, letsThrough: 0.93 },
  { good: 0.6, catches: 0.5, letsThrough: 0.8 },
];

describe.each(WORLDS.slice(0, sized(1, 2)))(
  '$good of answers good, a judge that catches $catches and lets $letsThrough through',
  (world) => {
    test.each(sized(['every flagged row and 25 others'], Object.keys(WAYS)))(
      'labelling %s, the ranges that trust goes by hold the truth 93 times in 100',
      (way) => {
        const checks = simulate(world, WAYS[way]);
        const held = [
          coverage(
            checks.map((check) => (check.leansTo ? check.weightedCatchRate : check.catchRate)),
            world.catches,
          ),
          coverage(
            checks.map((check) => (check.leansTo ? check.weightedPassThrough : check.passThrough)),
            world.letsThrough,
          ),
          coverage(
            checks.map((check) => check.correctedPassRate),
            world.good,
          ),
        ];
        expect(Math.min(...held)).toBeGreaterThanOrEqual(0.93);
        if (way === 'every flagged row and 25 others')
          expect(
            coverage(
              checks.map(({ catchRate }) => catchRate),
              world.catches,
            ),
          ).toBeLessThan(0.35);
      },
    );
  },
);
