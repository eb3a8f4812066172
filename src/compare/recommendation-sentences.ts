import { listOf, number, percent, spaced } from '../base/words.ts';
import { goalTarget } from '../records/goals.ts';
import { MOST_SIDES } from '../records/sides.ts';
import { secondsWords } from '../report/method.ts';
import type { Tone } from '../report/sentences.ts';
import { outOf } from '../report/sentences.ts';
import type { Comparison } from './comparison.ts';
import { OWN_JUDGE } from './notices.ts';
import type { NoChoice, Recommendation } from './recommendation.ts';
import { isDearer, recommend, scoreOf } from './recommendation.ts';
import { type SideFigures, unpricedModels } from './side-figures.ts';

export interface Advice {
  headline: string;
  /** What is still wrong with the choice, or not known of it. */
  caveats: string;
  /** What would settle it, for a report, which has no button to press. */
  remedy?: string;
  /** A choice that is only for now has none. */
  tone: Tone | undefined;
}

const NO_CHOICE: Record<NoChoice, string> = {
  practice: 'practice mode answered or judged',
  judgedDifferently: 'they were not judged alike',
  sameAnswers: 'the same answers got different verdicts',
  judgeNotTrusted: 'you have overruled the judge too often',
  noVerdicts: 'not all of them have verdicts yet',
  unfinished: 'too many answers have no verdict yet',
  labelsOnOneSide: 'the lead rests on labels that only one of them has',
  differentCases: 'the lead depends on which questions each was asked',
  allRuledOut: 'each one misses a goal of 100%',
  nonePassed: 'none that may be chosen passed a row',
};

const FRACTIONS = ['half', 'a third of', 'a quarter of', 'a fifth of'];

/** Two prices that differ stay apart, however small. */
export function priceWords({ costPer1000: cost }: Pick<SideFigures, 'costPer1000'>): string {
  if (cost === null) return '–';
  return `$${cost >= 100 ? number(cost) : cost > 0 && cost < 0.1 ? cost.toPrecision(2) : cost.toFixed(2)}`;
}

export function speedWords({ responseTime }: Pick<SideFigures, 'responseTime'>): string {
  return responseTime ? secondsWords(responseTime.median) : '–';
}

/** '' unless both prices are known, and differ by enough to count. */
function priceAgainst(side: SideFigures, rival: SideFigures, whose: string): string {
  const share = (side.costPer1000 ?? 0) / (rival.costPer1000 ?? 0);
  const price = `${whose} price`;
  if (isDearer(side, rival))
    return rival.costPer1000 ? `, but at ${Number(share.toFixed(1))} times ${price}` : `, but ${rival.label} is free`;
  if (!isDearer(rival, side)) return '';
  const fraction = FRACTIONS.find((_, place) => Math.abs(share * (place + 2) - 1) < 0.05);
  return `, at ${fraction ?? `${percent(share)} of`} ${price}`;
}

function reasonFor({ reason, ruledOut }: Recommendation, side: SideFigures, rival: SideFigures | undefined): string {
  if (reason === 'picks') return 'the judge prefers its answers side by side';
  if (!rival) return 'the only one that misses no goal of 100%';
  const score =
    reason === 'score'
      ? `the best score${ruledOut.length > 0 ? ' of those not ruled out' : ''}`
      : `${scoreOf(side) < scoreOf(rival) ? 'nearly ' : ''}the same score as ${rival.label}`;
  return reason === 'faster'
    ? `${score}, in ${speedWords(side)} an answer against ${speedWords(rival)}`
    : score + priceAgainst(side, rival, reason === 'cheaper' ? 'its' : `${rival.label}’s`);
}

/** The notices, less one that the advice has made already. */
export function noticesBesideAdvice(comparison: Comparison): string[] {
  const isSaid = recommend(comparison)?.reason === 'ownJudge';
  return comparison.notices.filter((notice) => !(isSaid && notice.startsWith(OWN_JUDGE)));
}

/** Null with fewer than two sides. */
export function adviceOn(comparison: Comparison): Advice | null {
  const recommended = recommend(comparison);
  if (!recommended) return null;
  const { sides, goal } = comparison;
  const { choice, reason, leader, isSure, rival, close, hindered, ruledOut, isUnderGoal } = recommended;
  const at = (places: readonly (number | null)[]): SideFigures[] => places.flatMap((place) => sides[place ?? -1] ?? []);
  const named = (some: readonly SideFigures[]): string =>
    listOf(
      some.map(({ label }) => label),
      MOST_SIDES,
    );
  if (leader !== undefined)
    return {
      headline: `No recommendation yet: ${named(at([leader]))} comes out best, but it judged its own answers.`,
      caveats: 'Models tend to favour their own work.',
      remedy: 'To settle it, have them judged by a model that is not among them.',
      tone: 'caution',
    };
  const [side] = at([choice]);
  // No goal counts the hard cases, so a side with a lower score can be the one that reaches it.
  const reaching = sides.filter(({ goalScore }) => goalScore >= (goal ?? 0));
  const allowed = reaching.filter(({ missedMust }) => !missedMust);
  const none = reaching.length > 0 ? 'None that may be chosen' : 'None';
  const who = allowed.length > 0 ? `Only ${named(allowed)}` : none;
  const opening = isUnderGoal
    ? `${who} ${allowed.length > 1 ? 'reach' : 'reaches'} your goal of ${goalTarget({ target: goal ?? 0 })}. `
    : '';
  const isAllFailed = sides.every(
    ({ cases }) => cases.planned > 0 && cases.answerErrors + cases.judgeErrors === cases.planned,
  );
  const verb = isUnderGoal ? 'If you must, choose' : 'Choose';
  const headline = side
    ? `${verb} ${side.label}${isSure || isUnderGoal ? '' : ' for now'}: ${reasonFor(recommended, side, at([rival])[0])}.`
    : reason === 'tie'
      ? `Nothing here tells ${named(at(close))} apart: they have the same score.`
      : `No recommendation: ${isAllFailed ? 'every call failed' : NO_CHOICE[reason as NoChoice]}.`;

  const contenders = at([choice, ...close]);
  const unpriced = sides.filter(({ costPer1000 }) => costPer1000 === null);
  const behind = side ? at(close).filter((other) => scoreOf(other) < scoreOf(side)) : [];
  const spot = side?.weakSpot;
  const caveats = [
    spot && `It still fails ${outOf(spot)}${spot.name && ` on “${spot.name}”`}.`,
    side && side.cases.answerErrors > 0 && `${number(side.cases.answerErrors)} of its calls gave no answer.`,
    behind.length > 0 && `Its lead over ${named(behind)} could be luck.`,
    !isSure && contenders.length - behind.length > 1 && 'More rows could show a difference.',
    hindered.length > 0 && `Retry the failed calls first: without them, ${named(at(hindered))} could do as well.`,
    ...at(ruledOut).map(({ label, missedMust }) => `Ruled out: ${label}, which misses 100% on “${missedMust}”.`),
    contenders.length > 1 &&
      unpriced.some((one) => contenders.includes(one) && one.spend.answer.calls > 0) &&
      `No price is known for ${named(unpriced)}${unpricedModels(sides).judge.length > 0 ? ', or for the judge' : ''}.`,
  ];
  return {
    headline: opening + headline,
    caveats: spaced(caveats),
    tone: isUnderGoal || reason === 'allRuledOut' ? 'bad' : isSure ? 'good' : side ? undefined : 'caution',
  };
}
