import { loadJStat } from './jstat.ts';
import { type Estimate, wilson } from './rate.ts';
/** Two set-ups on the same cases. */
export interface PairedCounts {
  bothPass: number;
  bothFail: number;
  /** A passed and B failed. */
  onlyA: number;
  onlyB: number;
}

/** The z-values of a two-sided 5% test, and of 80% power. */
const Z_TEST = 1.96;
const Z_POWER = 0.8416;

function pairedTotal({ bothPass, bothFail, onlyA, onlyB }: PairedCounts): number {
  return bothPass + bothFail + onlyA + onlyB;
}

/** The exact two-sided McNemar test. */
export function mcNemarPValue({ onlyA, onlyB }: PairedCounts): number {
  const differing = onlyA + onlyB;
  const jStat = loadJStat();
  let tail = 0;
  for (let k = 0; k <= Math.min(onlyA, onlyB); k++)
    tail += Math.exp(jStat.combinationln(differing, k) - differing * Math.LN2);
  return Math.min(1, 2 * tail);
}

/** B's pass rate less A's, with Newcombe's score interval for paired data (1998, method 10). Null with no cases. */
export function pairedDifference(counts: PairedCounts): Estimate | null {
  const { bothPass, bothFail, onlyA, onlyB } = counts;
  const n = pairedTotal(counts);
  if (n === 0) return null;
  const [a, b] = [wilson((bothPass + onlyA) / n, n), wilson((bothPass + onlyB) / n, n)];
  const margins = (bothPass + onlyA) * (bothFail + onlyB) * (bothPass + onlyB) * (bothFail + onlyA);
  const cross = bothPass * bothFail - onlyA * onlyB;
  const correlation = margins === 0 ? 0 : (cross > 0 ? Math.max(0, cross - n / 2) : cross) / Math.sqrt(margins);
  const reach = (first: number, second: number): number =>
    Math.sqrt(Math.max(0, first ** 2 - 2 * correlation * first * second + second ** 2));
  const value = (onlyB - onlyA) / n;
  return {
    value,
    low: value - reach(b.value - b.low, a.high - a.value),
    high: value + reach(b.high - b.value, a.value - a.low),
  };
}

/** About how many cases in all would show a difference of this size 4 times in 5. Null when there is none to show. */
export function casesToSettle(counts: PairedCounts): number | null {
  const { onlyA, onlyB } = counts;
  if (onlyA === onlyB) return null;
  const n = pairedTotal(counts);
  const [differing, gap] = [(onlyA + onlyB) / n, Math.abs(onlyB - onlyA) / n];
  // The last term allows for the exact test being stricter than the normal one.
  const needed = (Z_TEST * Math.sqrt(differing) + Z_POWER * Math.sqrt(differing - gap ** 2)) ** 2 / gap ** 2 + 1 / gap;
  const step = 10 ** Math.max(1, Math.floor(Math.log10(needed)) - 1);
  return Math.ceil(Math.max(needed, n + 1) / step) * step;
}
