import jStat from 'jstat';
import { expect, onTestFinished, test } from 'vitest';
import { seededRandom } from '../../src/base/random.ts';
import { seededGamma } from '../../src/stats/gamma.ts';

test('gamma draws are jStat’s own, to the last digit', () => {
  const shapes = Array.from({ length: 20_000 }, (_, draw) => [0.5, 0.9, 1, 1.5, 12.25, 5000.5][draw % 6]);
  jStat.setRandom(seededRandom(7));
  onTestFinished(() => jStat.setRandom(Math.random));
  expect(shapes.map(seededGamma(7))).toEqual(shapes.map((shape) => jStat.randg(shape)));
});
