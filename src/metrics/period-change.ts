import { groupBy, sumOf } from '../base/collections.ts';
import { nameKey } from '../records/named-groups.ts';
import type { Period } from '../records/periods.ts';
import { NO_TOPIC } from '../results/topics.ts';
import {
  atOneMix,
  differenceOf,
  type Finding,
  findingOf,
  type Sample,
  type TopicCluster,
} from '../stats/independent.ts';
import { type Estimate, type Rate, rate } from '../stats/rate.ts';

// Whether the answers got better between two samples of different questions. docs/decide.md has the rule in words.

export type PeriodDoubt = 'practice' | 'judgedDifferently' | 'noVerdicts' | 'noAnswers' | 'labelsOnOneSide';

interface Shift {
  before: Sample;
  after: Sample;
  difference: Estimate;
  result: Finding;
}

interface TopicChange {
  name: string;
  before: Rate;
  after: Rate;
}

export interface FoundChange extends Shift {
  /** Whose word both figures are: the judge's alone, or as labels correct it. */
  basis: 'judge' | 'expert';
  /** The most asked first. */
  topics: TopicChange[];
  /** The same, had both periods one mix of topics. The mix `explains` a change that then goes, and `hides` one that then shows. */
  sameMix: (Shift & { effect: 'explains' | 'hides' | null }) | null;
}

export type PeriodChange = { periods: [PeriodSize, PeriodSize]; hasNewHandbook?: true } & (
  | FoundChange
  | { result: 'undecided'; because: PeriodDoubt }
);

/** The period before a tab's own: the name of its tab, when it was judged, and its figures. */
export interface LastPeriod {
  name: string;
  when: string;
  figures: Period;
}

export type ChangeSince = PeriodChange & Omit<LastPeriod, 'figures'>;

/** `missing` rows have no result. */
type PeriodSize = Pick<Period, 'rows' | 'units' | 'unanswered' | 'read'> & { missing: number };

const Z_OF_LITTLE_DOUBT = 3;

type Two = readonly [Period, Period];
type View = 'byJudge' | 'byRow' | 'corrected';

function shiftOf(before: Sample, after: Sample): Shift {
  const difference = differenceOf(before, after);
  const plain = ({ value, worth }: Sample): Sample => ({ value, worth });
  return { before: plain(before), after: plain(after), difference, result: findingOf(difference) };
}

/** Null when over a tenth of either has no result, or when the finding hangs on counting those rows as not good. */
function shiftIn([a, b]: Two, view: View): Shift | null {
  if ([a, b].some((period) => period.rows === 0 || 10 * period[view].missing > period.rows)) return null;
  const ofJudged = ({ rows, [view]: { value, worth, missing } }: Period): Sample => ({
    value: Math.min(1, (value * rows) / (rows - missing)),
    worth,
  });
  const shift = shiftOf(a[view], b[view]);
  return shiftOf(ofJudged(a), ofJudged(b)).result === shift.result ? shift : null;
}

export function changeSince({ name, when, figures }: LastPeriod, now: Period): ChangeSince {
  return { name, when, ...comparePeriods(figures, now) };
}

export function comparePeriods(a: Period, b: Period): PeriodChange {
  const sizeOf = ({ rows, units, unanswered, read, corrected, byRow }: Period): PeriodSize => ({
    rows,
    units,
    unanswered,
    read,
    missing: Math.min(corrected.missing, byRow.missing),
  });
  const periods: PeriodChange['periods'] = [sizeOf(a), sizeOf(b)];
  const found = likeWithLike([a, b]);
  if (typeof found === 'string') return { periods, result: 'undecided', because: found };
  const topics = matchedTopics([a, b], found.basis === 'judge' ? 'passed' : 'good');
  const handbook = a.documents && b.documents && a.documents !== b.documents ? { hasNewHandbook: true as const } : {};
  return { periods, ...handbook, ...found, topics: topicChanges(found, topics), sameMix: sameMixOf(found, topics) };
}

/** A figure that labels have corrected is held only against another, and a judge's only against the same judge's. */
function likeWithLike(two: Two): (Shift & Pick<FoundChange, 'basis'>) | PeriodDoubt {
  const [a, b] = two;
  if (a.isPractice || b.isPractice) return 'practice';
  if (a.rows > 0 && a.unanswered === a.rows) return 'noAnswers';
  const hasOneJudge = a.judge !== null && b.judge !== null && (a.judge === b.judge || !a.judge || !b.judge);
  const isRead = ({ read, rows, unanswered }: Period): boolean => read > 0 || unanswered === rows;
  const isCorrectedAlike = two.every(isRead) && a.open.join() === b.open.join() && (a.open.length === 0 || hasOneJudge);
  const byLabels = isCorrectedAlike ? shiftIn(two, 'corrected') : null;
  const byJudge = hasOneJudge ? shiftIn(two, 'byJudge') : null;

  if (byLabels) {
    const isMostlyRead = two.every(({ rows, read, unanswered }) => 2 * (read + unanswered) >= rows);
    return byJudge && !isMostlyRead && leavesItToJudge(byLabels, byJudge)
      ? { ...byJudge, basis: 'judge' }
      : { ...byLabels, basis: 'expert' };
  }
  if (byJudge) {
    const withLabels = shiftOf(a.byRow, b.byRow);
    const isOverruled =
      (withLabels.result === 'worse' && byJudge.result !== 'worse') ||
      (byJudge.result !== 'tooClose' && isMostlyGone(byJudge, withLabels));
    return isOverruled ? 'labelsOnOneSide' : { ...byJudge, basis: 'judge' };
  }
  if (!shiftIn(two, 'corrected')) return 'noVerdicts';
  if (!hasOneJudge) return 'judgedDifferently';
  return two.some(({ read }) => read > 0) && !isCorrectedAlike ? 'labelsOnOneSide' : 'noVerdicts';
}

/**
 * A few dozen labels seldom show a change, where hundreds of one judge's verdicts can. Taking a finding from either would
 * nearly double the false alarms, so labels overrule the judge only where they contradict it or leave little doubt.
 */
function leavesItToJudge({ before, after, difference, result }: Shift, judges: Shift): boolean {
  if (result === judges.result) return false;
  if (judges.result === 'tooClose') return findingOf(differenceOf(before, after, Z_OF_LITTLE_DOUBT)) === 'tooClose';
  const { value } = judges.difference;
  return difference.value * value > 0 && difference.low <= value && value <= difference.high;
}

/** Whether `other` keeps less than half of a shift, or turns it round. */
function isMostlyGone({ difference }: Shift, other: Shift): boolean {
  return other.difference.value / difference.value < 0.5;
}

type TwoTopics = [TopicCluster[], TopicCluster[]];

/** Each topic under one name in both, as the later period spells it. */
function matchedTopics([a, b]: Two, counted: 'passed' | 'good'): TwoTopics {
  const names = new Map([...a.topics, ...b.topics].map(({ name }) => [nameKey(name), name]));
  const merged = ({ topics }: Period): TopicCluster[] =>
    [...groupBy(topics, ({ name }) => names.get(nameKey(name)) ?? name)].map(([name, same]) => ({
      name,
      size: sumOf(same, ({ rows }) => rows),
      good: sumOf(same, (topic) => topic[counted]),
    }));
  return [merged(a), merged(b)];
}

function topicChanges({ before, after }: Shift, topics: TwoTopics): TopicChange[] {
  const rateOf = (name: string, own: readonly TopicCluster[], { worth }: Sample): Rate => {
    const { size = 0, good = 0 } = own.find((topic) => topic.name === name) ?? {};
    return rate(good, size, (size * worth) / sumOf(own, (topic) => topic.size));
  };
  const names = new Set(topics.flat().map(({ name }) => name));
  // Questions that got no answer often have no topic, and must not drop out of the table.
  return (names.size > Number(names.has('')) ? [...names] : [])
    .map((name) => ({
      name: name || NO_TOPIC,
      before: rateOf(name, topics[0], before),
      after: rateOf(name, topics[1], after),
    }))
    .sort((x, y) => y.before.n + y.after.n - x.before.n - x.after.n || (x.name < y.name ? -1 : 1));
}

function sameMixOf(overall: Shift, topics: TwoTopics): FoundChange['sameMix'] {
  const samples = atOneMix([overall.before, overall.after], topics);
  if (!samples) return null;
  const even = shiftOf(...samples);
  const losesFinding = (found: Shift, other: Shift): boolean =>
    found.result !== 'tooClose' && other.result !== found.result && isMostlyGone(found, other);
  return { ...even, effect: losesFinding(overall, even) ? 'explains' : losesFinding(even, overall) ? 'hides' : null };
}
