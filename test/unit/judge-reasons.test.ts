import { expect, test } from 'vitest';
import { judgeReasons } from '../../sidebar/review/comparison.tsx';
import { whyText } from '../../src/judge/why.ts';

test('in brief, a reason that the judge gave for two criteria is said once', () => {
  const judgments = ['It is 30 days.', 'It is 30 days.', 'It is rude.'].map((explanation) => ({
    met: false,
    explanation,
  }));
  expect(judgeReasons(whyText(['Is true', 'Is complete', 'Is polite'], judgments, []), true)).toBe(
    'It is 30 days. It is rude.',
  );
});
