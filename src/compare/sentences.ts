import { count, dollars, listOf, number } from '../base/words.ts';
import type { StepKind } from '../cases/status-words.ts';
import { PRACTICE } from '../records/setup.ts';
import { MOST_SIDES, sideLetter } from '../records/sides.ts';
import { consistencySentence } from '../report/consistency-report.ts';
import type { Tone } from '../report/sentences.ts';
import { describeRate, describeRateOf } from '../report/sentences.ts';
import { signTest } from '../stats/paired.ts';
import type { Estimate } from '../stats/rate.ts';
import type { Comparison, SideFigures } from './comparison.ts';
import type { Contrast } from './contrast.ts';
import { SIGNIFICANCE } from './contrast.ts';
import type { PairwiseFigures } from './pairwise.ts';

/** "+12 points, likely +3 to +21". */
export function describeGap({ value, low, high }: Estimate): string {
  const points = (share: number): string => {
    const size = Math.abs(Math.round(share * 100));
    return size === 0 ? '0' : `${share < 0 ? '−' : '+'}${size}`;
  };
  return `${points(value)} points, likely ${points(low)} to ${points(high)}`;
}

export function resultWords({ between, result }: Pick<Contrast, 'between' | 'result'>): { text: string; tone: Tone } {
  const [a, b] = between.map(sideLetter);
  if (result === 'tooClose') return { text: 'Too close to call', tone: 'caution' };
  return { text: `${b} is ${result} than ${a}`, tone: result === 'better' ? 'good' : 'bad' };
}

export function contrastSentence(contrast: Contrast): string {
  const { paired, independentCases, bothPass, onlyA, onlyB, difference, result, casesToSettle, between } = contrast;
  const [a, b] = between.map(sideLetter);
  if (difference.value === null) return `No case has a verdict for both ${a} and ${b} yet.`;

  const opening = result === 'tooClose' ? 'Too close to call' : `${b} is ${result}, and the difference is real`;
  const total =
    independentCases === paired
      ? count(paired, 'case')
      : `${count(paired, 'try', 'tries')} at ${count(independentCases, 'case')}`;
  const counts = `${b} passed ${number(bothPass + onlyB)} of ${total} and ${a} passed ${number(bothPass + onlyA)}`;
  const seemsSettled = result === 'tooClose' && (difference.low > 0 || difference.high < 0);
  return [
    `${opening}: ${counts} (${describeGap(difference)}).`,
    seemsSettled && 'With so few cases that differ, chance could still do that.',
    casesToSettle !== null && `About ${number(casesToSettle)} cases in all would settle a difference of this size.`,
    onlyA === onlyB && `More cases would narrow the range: about four times as many would halve it.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Better, worse or noise, in a sentence or two. */
export function comparisonSentences({ sides, contrasts, pairwise }: Comparison): string[] {
  const [only] = contrasts;
  if (!only) return sides.flatMap(({ consistency }) => (consistency ? [consistencySentence(consistency)] : []));
  const picks =
    pairwise && pairwise.pairs > pairwise.notRun + pairwise.identical + pairwise.wonUnopposed
      ? [pairwiseSentence(pairwise)]
      : [];
  if (picks.length > 0 && only.paired === 0) return picks;
  return [contrasts.length === 1 ? contrastSentence(only) : leaderSentence(sides, contrasts), ...picks];
}

function leaderSentence(sides: readonly SideFigures[], contrasts: readonly Contrast[]): string {
  if (contrasts.every(({ paired }) => paired === 0)) return 'No case has a verdict for two of these yet.';
  const shareOf = ({ rates }: SideFigures): number => rates.confirmedSuccess.value ?? 0;
  const top = sides.map(shareOf).indexOf(Math.max(...sides.map(shareOf)));
  const rivals = contrasts.filter(({ between }) => between.includes(top));
  const lettersWhere = (test: (contrast: Contrast) => boolean): string =>
    listOf(
      rivals.filter(test).map(({ between: [a, b] }) => sideLetter(a === top ? b : a)),
      MOST_SIDES,
    );
  const wins = ({ result, between }: Contrast): boolean => result === (between[1] === top ? 'better' : 'worse');
  const [beaten, close] = [lettersWhere(wins), lettersWhere((contrast) => !wins(contrast))];
  const leader = sides[top];
  return [
    leader &&
      `None passed more than ${sideLetter(top)}, ${leader.name}: ${describeRate(leader.rates.confirmedSuccess)}.`,
    beaten && `It is better than ${beaten}, and the difference is real.`,
    close && `Against ${close} it is too close to call.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** '' when every case is in the paired figures. */
export function leftOutSentence({ excluded, judgeErrors, unmatched }: Contrast): string {
  const parts = [
    judgeErrors > 0 && `${count(judgeErrors, 'pair')} where the judge failed`,
    excluded > judgeErrors && `${count(excluded - judgeErrors, 'pair')} with no answer or no verdict yet`,
    unmatched > 0 && `${count(unmatched, 'result')} on one side only`,
  ].flatMap((part) => part || []);
  return parts.length > 0 ? `Counted apart: ${listOf(parts)}.` : '';
}

export function changesSentence({ changes, answerModels }: SideFigures): string {
  if (changes.length > 0) return `Differs from A in ${listOf(changes)}.`;
  return answerModels.length > 0
    ? 'Made the same way as A, so any difference is chance or a change at the provider.'
    : 'Catchrate does not know how these answers were made.';
}

export function costWords({ spend }: SideFigures): string {
  const costOf = (kind: StepKind): string => {
    const { cost } = spend[kind];
    return cost === null ? 'price unknown' : dollars(cost);
  };
  const parts = [
    spend.answer.calls > 0 && `Answers: ${costOf('answer')}.`,
    spend.judge.calls > 0 && `Judging: ${costOf('judge')}.`,
  ];
  return parts.filter(Boolean).join(' ') || 'No paid calls.';
}

export function pairwiseSentence({ result, winsA, winsB, ties, errors, notRun, pairs }: PairwiseFigures): string {
  const opening =
    result === 'tooClose'
      ? 'Side by side, it is too close to call'
      : `Side by side, the judge prefers ${result === 'better' ? 'B' : 'A'}, and by more than chance`;
  const rest = [
    count(ties, 'tie'),
    ...(errors > 0 ? [count(errors, 'judge error')] : []),
    ...(notRun > 0 ? [`${number(notRun)} not judged yet`] : []),
  ];
  return `${opening}: of ${count(pairs, 'pair')}, A won ${number(winsA)} and B won ${number(winsB)}, with ${listOf(rest)}.`;
}

/** '' until an expert has chosen. */
export function expertChoiceSentence({ expert }: PairwiseFigures): string {
  if (!expert) return '';
  const { chose, agreement } = expert;
  const own = `The expert chose A in ${count(chose.A, 'pair')}, B in ${number(chose.B)} and neither in ${number(chose.Tie)}.`;
  return agreement.n > 0 ? `${own} The judge picked as the expert did in ${describeRate(agreement)}.` : own;
}

export function pairwiseWarnings(figures: PairwiseFigures): string[] {
  const { favoursPosition, orderChangedPick, pickedFirstBothTimes, pickedSecondBothTimes, longerWon, expert } = figures;
  const leans = signTest(pickedFirstBothTimes, pickedSecondBothTimes) < SIGNIFICANCE;
  const place = pickedFirstBothTimes > pickedSecondBothTimes ? 'first' : 'second';
  const decided = expert?.agreementWhenDecided;
  const expected = Math.max(0.5, expert?.longerChosen.value ?? 0);
  return [
    figures.judgeModel === PRACTICE &&
      orderChangedPick.n > 0 &&
      'Practice mode made the side-by-side picks. It is not an AI model.',
    favoursPosition &&
      `This judge is swayed by position: order alone changed its pick in ${describeRateOf(orderChangedPick, 'pairs')}${leans ? `, mostly for the answer shown ${place}` : ''}. Those count as ties. Try another judge before you rely on its picks.`,
    (longerWon.low ?? 0) > expected + LENGTH_MARGIN &&
      `The longer answer won ${describeRateOf(longerWon, 'times')}. Read some, to see whether the judge is rewarding length.`,
    decided &&
      decided.value !== null &&
      decided.n >= FEWEST_CHOICES &&
      decided.low <= 0.5 &&
      `Where both named a winner, the judge agreed with the expert in ${describeRate(decided)}. Tossing a coin could do as well.`,
  ].flatMap((warning) => warning || []);
}

const LENGTH_MARGIN = 0.1;
const FEWEST_CHOICES = 20;
