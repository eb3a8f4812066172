import { countOf, groupBy, sumOf } from '../base/collections.ts';
import { designEffect, signFlipPValue } from '../stats/clusters.ts';
import type { PairedCounts } from '../stats/paired.ts';
import { casesToSettle, holmAdjusted, pairedDifference, scaledDown } from '../stats/paired.ts';
import type { Estimate } from '../stats/rate.ts';
import type { ComparedCase } from './compared-set.ts';
import { clusterOf } from './compared-set.ts';

/** One case's results on two sides. */
export type Pair = readonly [ComparedCase, ComparedCase];

/** Two sides held against each other. With repeats, the counts are of results and not of cases. */
export interface Contrast extends PairedCounts {
  /** Places among the sides. The first is "A" in the other fields, and the second "B". */
  between: [number, number];
  paired: number;
  /** How many cases those pairs are, with repeats and the rows of a Group as one. */
  independentCases: number;
  /** Pairs with a judge error, or a row that was not run, on either side. */
  excluded: number;
  /** The part of `excluded` with a judge error. */
  judgeErrors: number;
  /** Results that only one of the two has. */
  unmatched: number;
  pValue: number;
  /** By Holm's method, over every two sides. `result` goes by this one. */
  adjustedPValue: number;
  /** B minus A. */
  difference: Estimate | { value: null; low: null; high: null };
  result: 'better' | 'worse' | 'tooClose';
  casesToSettle: number | null;
}

export const SIGNIFICANCE = 0.05;

/** The first result of a case on one side goes with the first on the other, and so on. */
export function pairUp(a: readonly ComparedCase[], b: readonly ComparedCase[]): Pair[] {
  const others = groupBy(b, ({ key }) => key);
  return [...groupBy(a, ({ key }) => key)].flatMap(([key, own]) =>
    own.flatMap((first, place): Pair[] => {
      const second = others.get(key)?.[place];
      return second ? [[first, second]] : [];
    }),
  );
}

/** An answer error is a result: it is a fail, so that a model cannot win by timing out. */
export function hasResults(pair: Pair): boolean {
  return pair.every(({ outcome }) => outcome !== 'judgeError' && outcome !== 'notRun');
}

export function gainOf([a, b]: Pair): number {
  return Number(b.outcome === 'passed') - Number(a.outcome === 'passed');
}

function countPairs(pairs: readonly Pair[]): PairedCounts {
  const both = (passed: boolean): number =>
    countOf(pairs, (pair) => gainOf(pair) === 0 && (pair[0].outcome === 'passed') === passed);
  return {
    bothPass: both(true),
    bothFail: both(false),
    onlyA: countOf(pairs, (pair) => gainOf(pair) < 0),
    onlyB: countOf(pairs, (pair) => gainOf(pair) > 0),
  };
}

/** Every two sides, the first against each of the others first. */
export function contrastAll(sides: readonly (readonly ComparedCase[])[]): Contrast[] {
  const twos = sides.flatMap((a, first) =>
    sides.flatMap((b, second) => (second > first ? [{ a, b, between: [first, second] as [number, number] }] : [])),
  );
  const contrasts = twos.map(({ a, b, between }) => ({ between, ...contrastOf(a, b, twos.length) }));
  const adjusted = holmAdjusted(contrasts.map(({ pValue }) => pValue));
  return contrasts.map((contrast, index) => {
    const adjustedPValue = adjusted[index] ?? 1;
    const result = adjustedPValue >= SIGNIFICANCE ? 'tooClose' : contrast.onlyB > contrast.onlyA ? 'better' : 'worse';
    return {
      ...contrast,
      adjustedPValue,
      result,
      casesToSettle: result === 'tooClose' ? contrast.casesToSettle : null,
    };
  });
}

function contrastOf(
  a: readonly ComparedCase[],
  b: readonly ComparedCase[],
  comparisons: number,
): Omit<Contrast, 'between' | 'adjustedPValue' | 'result'> {
  const matched = pairUp(a, b);
  const pairs = matched.filter(hasResults);
  const counts = countPairs(pairs);
  const clusters = [...groupBy(pairs, ([first, second]) => clusterOf(first.group ? first : second)).values()].map(
    (own) => ({ size: own.length, gain: sumOf(own, gainOf) }),
  );
  const worth = scaledDown(counts, designEffect(clusters, counts));
  return {
    paired: pairs.length,
    independentCases: clusters.length,
    excluded: matched.length - pairs.length,
    judgeErrors: countOf(matched, (pair) => pair.some(({ outcome }) => outcome === 'judgeError')),
    unmatched: a.length + b.length - 2 * matched.length,
    ...counts,
    pValue: signFlipPValue(clusters),
    difference: pairedDifference(worth) ?? { value: null, low: null, high: null },
    casesToSettle: casesToSettle(worth, clusters.length, SIGNIFICANCE / comparisons),
  };
}
