import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/base/random.ts';
import { staggered } from '../../src/review/queues.ts';
import { changedRubric } from '../../src/review/rubric-changes.ts';
import { longerPassesPValue } from '../../src/stats/length-bias.ts';

describe('changing a rubric', () => {
  test.each([
    ['keeps her bullets', '- Says 25\n- Is polite', 'Says 25', 'Says $& 26', '- Says $& 26\n- Is polite'],
    ['leaves a criterion that only contains the words', 'Says 25 days\nSays 25', 'Says 25', '', 'Says 25 days'],
    [
      'takes a criterion of two lines whole',
      '1. Says 25\n   days\n2. Is polite',
      'Says 25 days',
      'Says 26',
      'Says 26\nIs polite',
    ],
    ['adds at the end', 'Is polite\n', '', 'Is short', 'Is polite\nIs short'],
    ['replaces the whole', 'One\nTwo', 'One\nTwo', 'Three\nFour', 'Three\nFour'],
  ])('%s, and a repeat does nothing more', (_name, rubric, from, to, expected) => {
    const change = { row: null, from, to };
    expect([changedRubric(rubric, change), changedRubric(expected, change)]).toEqual([expected, expected]);
  });

  test('refuses when someone else has changed it', () => {
    expect(() => changedRubric('Theirs', { row: null, from: 'Old', to: 'Hers' })).toThrow(
      'changed this rubric meanwhile',
    );
  });
});

test('reviewers start at the top, half way, a quarter and three quarters', () => {
  expect([0, 1, 2, 3].map((before) => staggered([0, 1, 2, 3, 4, 5, 6, 7], before)[0])).toEqual([0, 4, 2, 6]);
});

describe('the test for a liking for long answers', () => {
  test('matches a rank sum worked by hand', () => {
    // Ranks 4 + 5 + 6 against an expected 10.5, with a variance of 3·3·7/12: z = 1.964.
    expect(longerPassesPValue([{ passed: [4, 5, 6], failed: [1, 2, 3] }])).toBeCloseTo(0.02477, 4);
    expect(
      longerPassesPValue([
        { passed: [5, 5], failed: [5] },
        { passed: [9], failed: [] },
      ]),
    ).toBeNull();
  });

  test('flags about one fair judge in forty', () => {
    const random = seededRandom(3);
    const lengths = (amount) => Array.from({ length: amount }, () => Math.ceil(random() * 40));
    const pValues = Array.from({ length: 4000 }, () =>
      longerPassesPValue([
        { passed: lengths(5), failed: lengths(12) },
        { passed: lengths(25), failed: lengths(4) },
      ]),
    );
    expect(pValues.filter((p) => p < 0.025).length / 4000).toBeCloseTo(0.025, 2);
  });
});
