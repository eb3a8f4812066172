import { countOf } from '../base/collections.ts';
import type { StepKind } from '../cases/status-words.ts';
import { type Consistency, measureConsistency, type Try } from '../metrics/consistency.ts';
import { type DimensionFigures, measureDimensions } from '../metrics/dimensions.ts';
import { type Evidence, measureEvidence } from '../metrics/evidence.ts';
import type { ResponseTime } from '../metrics/response-time.ts';
import { goalSubject } from '../records/goals.ts';
import { splitModel } from '../records/model-names.ts';
import type { CaseCounts, Spend } from '../records/runs.ts';
import { countCases, type Rates } from '../results/counts.ts';
import type { ComparedCase, ComparedSet } from './compared-set.ts';
import { caseName, clusterOf, ratesOfCases, shortCaseName } from './compared-set.ts';
import { isTooMany } from './contrast.ts';
import { type FailedCalls, tallyFailures } from './failed-calls.ts';
import { restsOnOwnWord } from './own-judge.ts';
import { hasFailed, isOverruled, resultOf, verdictOf } from './pairing.ts';
import { type WeakSpot, weakSpotOf } from './weak-spot.ts';

export interface SideFigures {
  name: string;
  /** What sentences call it. No two sides share one. */
  label: string;
  /** Over all of its own results, paired or not, as the judge had them. */
  cases: CaseCounts & { partial: number; practice: number; overruled: number };
  failedCalls: FailedCalls[];
  rates: Rates;
  /** The same, with a label in the place of the verdict on its answer. These are the ones to show. */
  good: Rates;
  /** The share that passed, with or without the hard cases that no goal counts, whichever is higher. */
  goalScore: number;
  /** The subject of a goal of 100% that it misses, or ''. */
  missedMust: string;
  /** Why its score is nothing to choose by. */
  doubt: 'practice' | 'judgeNotTrusted' | 'unfinished' | null;
  /** Whether its model passed its own answers, and no expert has borne that out. */
  restsOnOwnWord: boolean;
  weakSpot: WeakSpot | null;
  costPer1000: number | null;
  /** What a gate goes by. */
  evidence: Evidence;
  dimensions: DimensionFigures[];
  responseTime: ResponseTime | null;
  spend: Record<StepKind, Spend>;
  /** The models behind its answers and its verdicts, where the Log has them. */
  answerModels: string[];
  judgeModels: string[];
  /** What it differs in from the first side. */
  changes: string[];
  consistency: Consistency | null;
}

/** What holds for every side if it holds for any. */
interface Shared {
  /** By key, the cases that count towards a goal of 100%. */
  musts: ReadonlyMap<string, ComparedCase[]>;
  held: ReadonlySet<string>;
  isJudgeDistrusted: boolean;
}

export function measureSide(
  { name, cases: all, spend, responseTime, costPer1000 }: ComparedSet,
  { musts, held, isJudgeDistrusted }: Shared,
): Omit<SideFigures, 'label' | 'changes'> {
  const cases = all.filter(({ isRisk }) => !isRisk);
  const modelsOf = (field: 'model' | 'judgeModel'): string[] =>
    [...new Set(cases.map(({ making }) => making[field]))].filter(Boolean);
  const good = goodRates(cases);
  const real = goodRates(cases.filter(({ isHardCase }) => !isHardCase));
  const missed = all.flatMap((item) =>
    (hasFailed(item) ? (musts.get(item.key) ?? []) : [])
      .flatMap((same) => same.musts)
      .filter(({ measure }) => measure === 'success' || item.outcome === 'answerError'),
  );
  const isOpen = (item: ComparedCase): boolean => resultOf(item) !== 'passed' && !hasFailed(item);
  const doubts = [
    cases.some(({ isPractice }) => isPractice) && 'practice',
    isJudgeDistrusted && 'judgeNotTrusted',
    (isTooMany(countOf(cases, isOpen), cases.length) || all.some((item) => isOpen(item) && musts.has(item.key))) &&
      'unfinished',
  ] as const;
  return {
    name,
    goalScore: Math.max(good.confirmedSuccess.value ?? 0, real.confirmedSuccess.value ?? 0),
    missedMust: missed[0] ? goalSubject(missed[0]) : '',
    doubt: doubts.find(Boolean) || null,
    restsOnOwnWord: restsOnOwnWord(cases),
    weakSpot: weakSpotOf(cases),
    costPer1000,
    cases: {
      ...countCases(cases),
      partial: countOf(cases, ({ isPartial }) => isPartial),
      practice: countOf(cases, ({ isPractice }) => isPractice),
      overruled: countOf(cases, isOverruled),
    },
    failedCalls: failedCallsOf(cases),
    dimensions: measureDimensions(cases.map((item) => ({ dimensions: item.dimensions, unit: clusterOf(item) }))),
    responseTime,
    rates: ratesOfCases(cases),
    good,
    evidence: measureEvidence(
      cases
        .filter(({ isHardCase }) => !isHardCase)
        .map(({ outcome, isPractice, label }) => ({ outcome, isPractice, expert: verdictOf(label) })),
    ),
    spend,
    answerModels: modelsOf('model'),
    judgeModels: modelsOf('judgeModel'),
    consistency: consistencyOf(cases, held),
  };
}

export function goodRates(cases: readonly ComparedCase[]): Rates {
  return ratesOfCases(cases.map((item) => ({ ...item, outcome: resultOf(item) })));
}

/** The models whose tokens were counted and could not be priced. */
export function unpricedModels(sides: readonly SideFigures[]): Record<StepKind, string[]> {
  const of = (kind: StepKind): string[] =>
    sides
      .filter(({ spend }) => spend[kind].cost === null && spend[kind].tokensIn > 0)
      .flatMap((side) => side[`${kind}Models`].filter(splitModel));
  return { answer: of('answer'), judge: of('judge') };
}

/** A few answer errors among answers that nobody has judged are no score. */
export function isScored({ cases, good }: SideFigures): boolean {
  return good.quality.n + cases.judgeErrors > 0 || (cases.planned > 0 && cases.notRun === 0);
}

function failedCallsOf(cases: readonly ComparedCase[]): FailedCalls[] {
  return tallyFailures(
    cases.flatMap((item) => {
      const kind = item.outcome === 'answerError' ? 'answer' : item.outcome === 'judgeError' ? 'judge' : null;
      // With no step behind it, no call was made here.
      return kind && item.failure ? [{ kind, reason: item.failure, name: shortCaseName(item) }] : [];
    }),
  );
}

function consistencyOf(cases: readonly ComparedCase[], held: ReadonlySet<string>): Consistency | null {
  const tries = (keyOf: (item: ComparedCase) => string, nameOf: (item: ComparedCase) => string): Try[] =>
    cases.map((item) => ({ key: keyOf(item), name: held.has(item.key) ? '' : nameOf(item), outcome: item.outcome }));
  return (
    measureConsistency(
      'repeats',
      tries(({ key }) => key, caseName),
    ) ??
    measureConsistency(
      'groups',
      tries(clusterOf, ({ group }) => group),
    )
  );
}
