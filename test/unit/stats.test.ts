import { describe, expect, test } from 'vitest';
import { calibrate } from '../../src/metrics/calibration.ts';
import { rate } from '../../src/stats/rate.ts';
import { leanPValue } from '../../src/stats/stratified.ts';
import reference from '../cases/stats.json';

const near = ({ value, low, high, ...counts }) => {
  const close = (figure) => (figure === null ? null : expect.closeTo(figure, 5));
  return { ...counts, value: close(value), low: close(low), high: close(high) };
};
const pairs = (count, judge, expert) => Array.from({ length: count }, () => ({ judge, expert }));
const fromCounts = ({ bothPass, bothFail, missed, falseAlarms }) => [
  ...pairs(bothPass, 'Pass', 'Pass'),
  ...pairs(bothFail, 'Fail', 'Fail'),
  ...pairs(missed, 'Pass', 'Fail'),
  ...pairs(falseAlarms, 'Fail', 'Pass'),
];
const fromStratum = (judge, { rows, labelled, expertPass }) => [
  ...pairs(expertPass, judge, 'Pass'),
  ...pairs(labelled - expertPass, judge, 'Fail'),
  ...pairs(rows - labelled, judge, null),
];

test.each(reference.wilson)('the Wilson range of $k of $n', (expected) => {
  expect(rate(expected.k, expected.n)).toEqual(near(expected));
});

test.each(reference.calibration)(
  'calibration: $note',
  ({ note: _, agreement, catchRate, passThrough, kappa, ...rest }) => {
    expect(calibrate(fromCounts(rest), 0.8)).toMatchObject({
      ...rest,
      agreement: near(agreement),
      catchRate: near(catchRate),
      passThrough: near(passThrough),
      kappa: kappa === null ? null : expect.closeTo(kappa, 5),
      correctedPassRate: null,
    });
  },
);

describe.each(reference.stratified)('stratified: $note', (expected) => {
  const result = calibrate(
    [...fromStratum('Pass', expected.judgePass), ...fromStratum('Fail', expected.judgeFail)],
    0.8,
  );

  test.each(['correctedPassRate', 'weightedCatchRate', 'weightedPassThrough'])('%s', (figure) => {
    expect(result[figure].value).toBeCloseTo(expected[figure].value, 5);
    for (const end of ['low', 'high']) expect(Math.abs(result[figure][end] - expected[figure][end])).toBeLessThan(0.01);
  });

  test('the raw catch rate, and the test for a lean', () => {
    expect(result.catchRate.value).toBeCloseTo(expected.rawCatchRate, 5);
    expect(leanPValue(expected) / expected.leanP).toBeCloseTo(1, 3);
    expect(result.leansTo).toBe(expected.leanP < 0.05 ? 'Fail' : null);
  });
});

describe('trust', () => {
  test('rests on the weighted rates when flagged rows were reviewed first', () => {
    const result = calibrate(
      [
        ...fromStratum('Pass', { rows: 900, labelled: 40, expertPass: 36 }),
        ...fromStratum('Fail', { rows: 100, labelled: 100, expertPass: 0 }),
      ],
      0.8,
    );
    expect(result.catchRate.low).toBeGreaterThan(0.8);
    expect(result.trust).toBe('unreliable');
  });

  test('is inconclusive when only flagged rows were reviewed', () => {
    const result = calibrate(
      [...pairs(170, 'Pass', null), ...fromStratum('Fail', { rows: 30, labelled: 30, expertPass: 5 })],
      0.8,
    );
    expect(result).toMatchObject({ trust: 'inconclusive', leansTo: 'Fail', weightedCatchRate: null });
  });

  test('is unchecked when no row has both verdicts', () => {
    expect(calibrate([...pairs(5, 'Pass', null), ...pairs(5, null, 'Fail')], 0.8)).toMatchObject({
      trust: 'unchecked',
      kappa: null,
    });
  });

  test('a17: blank pairs are not agreement, and kappa with one label is undefined', () => {
    expect(calibrate([...pairs(5, 'Pass', 'Pass'), ...pairs(3, null, null)], 0.8)).toMatchObject({
      agreement: { k: 5, n: 5 },
      kappa: null,
    });
  });
});
