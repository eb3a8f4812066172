import { seededRandom } from '../base/random.ts';

/**
 * Draws from gamma distributions with a scale of 1, by the method of Marsaglia and Tsang. A summary takes some 300,000.
 * For the same seed they are the very numbers that jStat gives, in a fraction of its time.
 */
export function seededGamma(seed: number): (shape: number) => number {
  const random = seededRandom(seed);
  /** Leva's ratio of uniforms. */
  const normal = (): number => {
    for (;;) {
      const u = random();
      const v = 1.7156 * (random() - 0.5);
      const x = u - 0.449871;
      const y = Math.abs(v) + 0.386595;
      const distance = x * x + y * (0.196 * y - 0.25472 * x);
      if (distance <= 0.27597 || (distance <= 0.27846 && v * v <= -4 * Math.log(u) * u * u)) return v / u;
    }
  };
  return (shape) => {
    const centre = (shape < 1 ? shape + 1 : shape) - 1 / 3;
    const spread = 1 / Math.sqrt(9 * centre);
    for (;;) {
      const x = normal();
      const root = 1 + spread * x;
      if (root <= 0) continue;
      const cube = root * root * root;
      const u = random();
      if (u > 1 - 0.331 * x * x * x * x && Math.log(u) > 0.5 * x * x + centre * (1 - cube + Math.log(cube))) continue;
      return shape < 1 ? random() ** (1 / shape) * centre * cube : centre * cube;
    }
  };
}
