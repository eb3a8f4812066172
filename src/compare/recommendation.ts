import { sumOf } from '../base/collections.ts';
import type { Comparison } from './comparison.ts';
import type { Contrast, Doubt } from './contrast.ts';
import { passedItself, pickedItself } from './own-judge.ts';
import type { SideFigures } from './side-figures.ts';

// Which side to choose. docs/decide.md has the rule in words.

const RULE = {
  /** Scores this close are level, so that price and speed may decide. */
  level: 0.05,
  /** A side is much worse when it truly passes this much less. */
  muchWorse: 0.15,
  /** How many times dearer, or slower, a side must be for that to count. */
  dearer: 1.25,
  slower: 1.5,
  /** A smaller gap, or one on fewer timed answers, may be the network's. */
  leastSeconds: 0.5,
  fewestTimed: 3,
};

/** Why nothing is recommended. */
export type NoChoice =
  Exclude<Doubt, 'noAnswers'> | 'judgeNotTrusted' | 'unfinished' | 'differentCases' | 'allRuledOut' | 'nonePassed';

type Candidate = Pick<
  SideFigures,
  | 'label'
  | 'good'
  | 'goalScore'
  | 'costPer1000'
  | 'responseTime'
  | 'missedMust'
  | 'doubt'
  | 'cases'
  | 'failedCalls'
  | 'answerModels'
  | 'judgeModels'
  | 'restsOnOwnWord'
>;

type Compared = Pick<Comparison, 'contrasts' | 'goal' | 'heldBack' | 'pairwise'> & { sides: Candidate[] };

/** Sides are given by their places. */
export interface Recommendation {
  /** Null with a reason of 'tie' or 'ownJudge', or one for recommending nothing. */
  choice: number | null;
  reason: 'score' | 'cheaper' | 'faster' | 'picks' | 'tie' | 'ownJudge' | NoChoice;
  /** With a reason of 'ownJudge', the side that would be chosen had it not judged itself. */
  leader?: number;
  /** False when more cases could well change the choice. */
  isSure: boolean;
  /** The side that its price or speed is told against. */
  rival: number | null;
  /** Those that the choice is not shown to beat, the best first. In a tie, those that are tied. */
  close: number[];
  /** Those that could catch up with the choice if their failed calls were made again. */
  hindered: number[];
  /** Those that failed a case that must never fail. */
  ruledOut: number[];
  isUnderGoal: boolean;
}

const DOUBTS = [
  'practice',
  'judgedDifferently',
  'sameAnswers',
  'judgeNotTrusted',
  'noVerdicts',
  'unfinished',
  'labelsOnOneSide',
  'differentCases',
] as const;

export function scoreOf({ good }: Pick<Candidate, 'good'>): number {
  return good.confirmedSuccess.value ?? 0;
}

export function isDearer({ costPer1000: a }: Candidate, { costPer1000: b }: Candidate): boolean {
  return a !== null && b !== null && a > b * RULE.dearer;
}

function mayCatchUp(side: Candidate, leader: Candidate): boolean {
  const failed = sumOf(side.failedCalls, ({ calls }) => calls);
  return failed > 0 && scoreOf(side) + failed / side.cases.planned > scoreOf(leader) - 1e-9;
}

function isSlower({ responseTime: a }: Candidate, { responseTime: b }: Candidate): boolean {
  if (!a || !b || Math.min(a.timed, b.timed) < RULE.fewestTimed) return false;
  return a.median > Math.max(b.median * RULE.slower, b.median + RULE.leastSeconds);
}

/** Null with fewer than two sides. */
export function recommend(compared: Compared): Recommendation | null {
  const { sides, pairwise } = compared;
  if (sides.length < 2) return null;
  const found = chooseByFigures(compared);
  const { choice, reason } = found;
  const chosen = sides[choice ?? -1];
  const picks = reason === 'picks' ? pairwise : null;
  return chosen && (passedItself(chosen, sides) || (picks && pickedItself(chosen, sides, picks)))
    ? {
        ...found,
        choice: null,
        reason: 'ownJudge',
        leader: sides.indexOf(chosen),
        isSure: false,
        rival: null,
        close: [],
        hindered: [],
      }
    : found;
}

function chooseByFigures({ sides, contrasts, goal, heldBack, pairwise }: Compared): Recommendation {
  const places = (some: readonly Candidate[]): number[] => some.map((side) => sides.indexOf(side));
  const ranked = [...sides].sort((a, b) => scoreOf(b) - scoreOf(a) || (a.label < b.label ? -1 : 1));
  const ruledOut = places(ranked.filter(({ missedMust }) => missedMust));
  const eligible = ranked.filter(({ missedMust }) => !missedMust);
  const nothing = { choice: null, isSure: false, rival: null, close: [], hindered: [], ruledOut, isUnderGoal: false };

  const preferred = pairwise?.result === 'better' ? sides[1] : pairwise?.result === 'worse' ? sides[0] : undefined;
  const doubts = [...sides.map(({ doubt }) => doubt), ...contrasts.map((contrast) => doubtIn(contrast, sides))];
  const doubt = DOUBTS.find((known) => doubts.includes(known));
  if (doubt === 'noVerdicts' && preferred && !preferred.missedMust)
    return { ...nothing, choice: sides.indexOf(preferred), reason: 'picks', isSure: true };
  if (doubt) return { ...nothing, reason: doubt, ruledOut: [] };
  const [best] = eligible;
  if (!best) return { ...nothing, reason: 'allRuledOut' };
  if (scoreOf(best) === 0) return { ...nothing, reason: 'nonePassed' };

  /** Whether `side` really beats `other`, and the most that it may be behind. */
  const standing = (side: Candidate, other: Candidate): { beats: boolean; mayTrailBy: number } => {
    const [own, others] = [sides.indexOf(side), sides.indexOf(other)];
    const contrast = contrasts.find(({ between }) => between.includes(own) && between.includes(others));
    const { low, high } = contrast?.difference ?? {};
    return {
      beats: contrast?.leader === own,
      mayTrailBy: (own > others ? -(low ?? -1) : high) ?? 1,
    };
  };
  const isUnderGoal = ({ goalScore }: Candidate): boolean => goal !== null && goalScore < goal;
  const isLevel = (side: Candidate): boolean => {
    if (scoreOf(side) === scoreOf(best)) return true;
    return (
      !standing(best, side).beats &&
      scoreOf(best) - scoreOf(side) < RULE.level + 1e-9 &&
      standing(side, best).mayTrailBy < RULE.muchWorse &&
      isUnderGoal(side) === isUnderGoal(best)
    );
  };
  const unbeatenBy = (isWorse: typeof isDearer, some: readonly Candidate[]): Candidate[] =>
    some.filter((side) => !some.some((other) => isWorse(side, other)));
  const level = eligible.filter(isLevel);
  const cheapest = unbeatenBy(isDearer, level);
  const fastest = unbeatenBy(isSlower, cheapest);
  const isPicked = preferred !== undefined && level.length > 1;
  const choice = isPicked ? preferred : (fastest[0] ?? best);
  const tied = fastest.filter((side) => scoreOf(side) === scoreOf(choice));
  if (!isPicked && tied.length > 1)
    return { ...nothing, reason: 'tie', close: places(tied), isUnderGoal: isUnderGoal(choice) };

  const others = eligible.filter((side) => side !== choice);
  const atLeastAsGood = others.filter((side) => scoreOf(side) >= scoreOf(choice));
  const [dearer, slower] = [isDearer, isSlower].map((isWorse) => atLeastAsGood.find((side) => isWorse(side, choice)));
  const rival = dearer ?? slower ?? others[0];
  const close = others.filter((other) => !standing(choice, other).beats);
  const isSafeAgainst = (other: Candidate): boolean =>
    standing(choice, other).mayTrailBy < RULE.muchWorse &&
    (isPicked || isDearer(other, choice) || (isSlower(other, choice) && !isDearer(choice, other)));
  // An outage falls on whichever side is being asked at the time.
  const hindered = others.filter((other) => mayCatchUp(other, choice));
  const onHeldBack = (side: Candidate): number => heldBack?.[1].confirmedSuccess[sides.indexOf(side)]?.value ?? 0;
  const mayBeFitted = others.some((other) => !close.includes(other) && onHeldBack(choice) <= onHeldBack(other));
  return {
    choice: sides.indexOf(choice),
    reason: isPicked ? 'picks' : dearer ? 'cheaper' : slower ? 'faster' : 'score',
    isSure:
      hindered.length === 0 &&
      close.every(isSafeAgainst) &&
      !(heldBack && mayBeFitted) &&
      (preferred ?? choice) === choice,
    rival: rival ? sides.indexOf(rival) : null,
    close: places(close),
    hindered: places(hindered),
    ruledOut,
    isUnderGoal: isUnderGoal(choice),
  };
}

/** The same whichever of the two is first. A side that gave no answer is no doubt: it has lost. */
function doubtIn(contrast: Contrast, sides: readonly Candidate[]): NoChoice | null {
  const { undecidedBecause, leader, between, independent, restsOnOneSidedLabels } = contrast;
  if (undecidedBecause && undecidedBecause !== 'noAnswers') return undecidedBecause;
  if (restsOnOneSidedLabels) return 'labelsOnOneSide';
  const [a = 0, b = 0] = between.map((place) => (sides[place] ? scoreOf(sides[place]) : 0));
  const isAgainstScores = leader !== null && (leader === between[0] ? a <= b : b <= a);
  const isByMix = independent && independent.result !== 'undecided' && independent.sameMix?.effect;
  return isAgainstScores || isByMix ? 'differentCases' : null;
}
