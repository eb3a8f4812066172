import { expect, test } from 'vitest';
import { sampleToRead } from '../../sidebar/review/next-sample.ts';

const [STOPS, MAY] = ['Stops once the result is clear.', 'May end too close to call.'];
const NEAR = 'The judge’s figure is near your goal, so it may end too close to call.';
const few = (rows) => `With only ${rows} rows, it may end too close to call.`;

test.each([
  ['at the goal', 40, 32, 0.8, {}, MAY, NEAR],
  ['at the goal, in a large set', 400, 360, 0.9, {}, MAY, NEAR],
  ['well above it', 100, 95, 0.8, {}, STOPS, undefined],
  ['well below it', 40, 20, 0.8, {}, STOPS, undefined],
  ['all passed, but too few', 12, 12, 0.95, {}, MAY, few(12)],
  ['so few that Home has no hint to replace', 5, 5, 0.9, {}, undefined, few(5)],
  ['few, but plainly bad', 12, 4, 0.95, {}, STOPS, undefined],
  ['too few, with no judge', 12, 0, 0.95, { basis: 'nothing' }, MAY, few(12)],
  ['enough, with no judge', 40, 0, 0.8, { basis: 'nothing' }, STOPS, undefined],
  ['decided by a must', 40, 32, 0.8, { status: 'misses' }, STOPS, undefined],
  ['none may fail', 12, 12, 1, {}, STOPS, undefined],
])('before a review: %s', (_, rows, passed, goal, others, hint, warning) => {
  const decision = { goal, rows, read: 0, status: 'unconfirmed', basis: 'judge', passRate: { value: passed / rows } };
  const sample = sampleToRead({ sample: null, nextSampleSize: Math.min(rows, 60) }, { ...decision, ...others });
  expect([sample.hint, sample.warning]).toEqual([hint, warning]);
});
