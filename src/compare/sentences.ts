import { count, dollars, listOf, number } from '../base/words.ts';
import type { StepKind } from '../cases/status-words.ts';
import { assistantName } from '../records/assistant.ts';
import { PRACTICE } from '../records/setup.ts';
import { MOST_SIDES, sideLetter } from '../records/sides.ts';
import { consistencySentence } from '../report/consistency-report.ts';
import { responseTimeSentence } from '../report/response-time.ts';
import type { Tone } from '../report/sentences.ts';
import { describeRate, describeRateOf, outOf } from '../report/sentences.ts';
import { signTest } from '../stats/paired.ts';
import type { Estimate } from '../stats/rate.ts';
import type { Comparison, SideFigures } from './comparison.ts';
import type { Contrast } from './contrast.ts';
import { SIGNIFICANCE } from './contrast.ts';
import type { PairwiseFigures } from './pairwise.ts';

export const PASTED_ANSWERS = 'Answers that were pasted or imported.';
const SMALL_GAP = 0.075;
const LENGTH_MARGIN = 0.1;
const FEWEST_CHOICES = 20;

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
    onlyA === onlyB &&
      (difference.high <= SMALL_GAP
        ? 'Any difference is small.'
        : 'About four times as many cases would halve that range.'),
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

/** It goes by the cases that each two have in common, so that a side which was stopped half-way is not taken for a bad one. */
function leaderSentence(sides: readonly SideFigures[], contrasts: readonly Contrast[]): string {
  const measured = contrasts.filter(({ paired }) => paired > 0);
  if (measured.length === 0) return 'No case has a verdict for two of these yet.';
  const rivalsOf = (place: number): { rival: number; lead: number; isReal: boolean }[] =>
    measured.flatMap(({ between: [a, b], difference, result }) =>
      a === place || b === place
        ? [
            {
              rival: a === place ? b : a,
              lead: (difference.value ?? 0) * (b === place ? 1 : -1),
              isReal: result !== 'tooClose',
            },
          ]
        : [],
    );
  const narrowestLeads = sides.map((_, place) =>
    rivalsOf(place).length > 0 ? Math.min(...rivalsOf(place).map(({ lead }) => lead)) : -2,
  );
  const top = narrowestLeads.indexOf(Math.max(...narrowestLeads));
  const rivals = rivalsOf(top);
  const letters = (places: readonly number[]): string => listOf(places.map(sideLetter), MOST_SIDES);
  const lettersWhere = (test: (rival: (typeof rivals)[number]) => boolean): string =>
    letters(rivals.filter(test).map(({ rival }) => rival));
  const [beaten, ahead, close] = [
    lettersWhere(({ isReal, lead }) => isReal && lead > 0),
    lettersWhere(({ isReal, lead }) => isReal && lead < 0),
    lettersWhere(({ isReal }) => !isReal),
  ];
  const unmet = letters(
    [...sides.keys()].filter((place) => place !== top && !rivals.some(({ rival }) => rival === place)),
  );
  return [
    `None did better than ${sideLetter(top)}, ${sides[top]?.name}${ahead && `, apart from ${ahead}`}.`,
    beaten && `It is better than ${beaten}, and the difference is real.`,
    close && `Against ${close} it is too close to call.`,
    unmet && `There are no verdicts yet to hold it against ${unmet}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** '' when every case is in the paired figures. */
export function leftOutSentence({ excluded, judgeErrors, unmatched }: Contrast): string {
  const parts = [
    judgeErrors > 0 && `${count(judgeErrors, 'pair')} where the judge failed`,
    excluded > judgeErrors && `${count(excluded - judgeErrors, 'pair')} with no answer or no verdict yet`,
    unmatched > 0 && `${count(unmatched, 'result')} that only one of them has`,
  ].flatMap((part) => part || []);
  return parts.length > 0 ? `Counted apart: ${listOf(parts)}.` : '';
}

export function changesSentence({ changes, answerModels }: SideFigures, first: SideFigures | undefined): string {
  if (changes.length > 0) return `Differs from A in ${listOf(changes)}.`;
  if (answerModels.length > 0 && first?.answerModels.length === 0)
    return 'Catchrate does not know how A’s answers were made.';
  return answerModels.length > 0
    ? 'Made the same way as A, so any difference is chance or a change at the provider.'
    : PASTED_ANSWERS;
}

/** What its rates do not show. '' when there is nothing. */
export function remarksOn({ cases: { partial, notRun, planned }, responseTime }: SideFigures): string {
  return [
    notRun > 0 &&
      notRun < planned &&
      `${outOf({ k: notRun, n: planned })} results are still to come, and count against its rates until they do.`,
    partial > 0 && `${number(partial)} partly right, which is no pass.`,
    responseTime && responseTimeSentence(responseTime),
  ]
    .filter(Boolean)
    .join(' ');
}

export function costWords({ spend, answerModels }: SideFigures): string {
  const costOf = (kind: StepKind): string => {
    const { cost } = spend[kind];
    if (kind === 'answer' && cost === 0 && answerModels.some(assistantName)) return 'cost not reported';
    return cost === null ? 'price unknown' : dollars(cost);
  };
  const parts = [
    spend.answer.calls > 0 && `Answers: ${costOf('answer')}.`,
    spend.judge.calls > 0 && `Judging: ${costOf('judge')}.`,
  ];
  return parts.filter(Boolean).join(' ') || 'No paid calls.';
}

export function pairwiseSentence({
  result,
  winsA,
  winsB,
  ties,
  errors,
  notRun,
  pairs,
  independentCases,
}: PairwiseFigures): string {
  const opening =
    result === 'tooClose'
      ? 'Side by side, it is too close to call'
      : `Side by side, the judge prefers ${result === 'better' ? 'B' : 'A'}, and by more than chance`;
  const rest = [
    count(ties, 'tie'),
    ...(errors > 0 ? [count(errors, 'judge error')] : []),
    ...(notRun > 0 ? [`${number(notRun)} not judged yet`] : []),
  ];
  return `${opening}: of ${count(pairs, 'pair')}${independentCases < pairs ? ` in ${count(independentCases, 'group')}` : ''}, A won ${number(winsA)} and B won ${number(winsB)}, with ${listOf(rest)}.`;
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
