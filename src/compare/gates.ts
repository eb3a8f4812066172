import { count, number } from '../base/words.ts';
import type { PeriodChange } from '../metrics/period-change.ts';
import type { Comparison } from './comparison.ts';
import type { Contrast } from './contrast.ts';
import { isTooMany } from './contrast.ts';
import { passedItself, pickedItself } from './own-judge.ts';
import type { PairwiseFigures } from './pairwise.ts';
import { pairwiseSentence } from './pairwise-sentences.ts';
import { leftOutSentence } from './sentences.ts';
import { findingOf } from './terminal-report.ts';

const FEWEST_UNITS = 30;

/** Why it has not been shown that no side is worse than the first. With `byPicks`, the judge's picks are the evidence. */
export function reasonsToFearWorse(comparison: Comparison, byPicks: boolean): string[] {
  return [...faultsOfEvidence(comparison, byPicks), ...faultsOfOwnWord(comparison, byPicks)];
}

/** The sides whose standing against the first is their own word. One that lost even so has failed already. */
export function faultsOfOwnWord({ sides, contrasts, pairwise }: Comparison, byPicks: boolean): string[] {
  const first = sides.slice(0, 1);
  const picks = byPicks ? pairwise : null;
  return contrasts.flatMap(({ between, names, result }) => {
    const side = sides[between[1]];
    if (between[0] !== 0 || !side || result === 'worse' || picks?.result === 'worse') return [];
    return (picks ? pickedItself(side, first, picks) : passedItself(side, first))
      ? [`${names[1]} judged its own answers, so it may still be worse than ${names[0]}.`]
      : [];
  });
}

function faultsOfEvidence({ contrasts, pairwise }: Comparison, byPicks: boolean): string[] {
  const againstFirst = contrasts.filter(({ between }) => between[0] === 0);
  if (!byPicks || !pairwise) return againstFirst.flatMap(faultsOfVerdicts);
  return [
    ...againstFirst.filter(({ result }) => result === 'worse').map(findingOf),
    ...faultsOfPicks(pairwise, contrasts[0]?.names ?? []),
  ];
}

function faultsOfVerdicts(contrast: Contrast): string[] {
  const { result, names, casesOfA, notCompared } = contrast;
  if (result === 'worse' || result === 'undecided') return [findingOf(contrast)];
  if (contrast.independent) return faultsOfSamples(contrast, contrast.independent);
  if (!isTooMany(notCompared, casesOfA)) return [];
  return [
    `${number(notCompared)} of ${names[0]}’s ${count(casesOfA, 'row')} cannot be compared with ${names[1]}, which is over a tenth. ${leftOutSentence(contrast)}`.trim(),
  ];
}

function faultsOfSamples(contrast: Contrast, change: PeriodChange): string[] {
  if (change.result !== 'undecided' && change.sameMix?.effect && change.sameMix.result === 'worse')
    return [findingOf(contrast)];
  const fewest = Math.min(...change.periods.map(({ units }) => units));
  return contrast.result === 'tooClose' && fewest < FEWEST_UNITS
    ? [
        `One side has only ${count(fewest, 'conversation or row', 'conversations or rows')}. With different questions, it takes ${FEWEST_UNITS} to show even a large fall.`,
      ]
    : [];
}

function faultsOfPicks(figures: PairwiseFigures, names: readonly string[]): string[] {
  const { result, pairs, errors, notRun, unpaired } = figures;
  if (result === 'worse' || result === 'undecided') return [pairwiseSentence(figures, names)];
  const [missing, cases] = [errors + notRun + unpaired.ofA, pairs + unpaired.ofA];
  return isTooMany(missing, cases)
    ? [`${number(missing)} of ${names[0]}’s ${count(cases, 'row')} have no pick, which is over a tenth.`]
    : [];
}
