import { capitalised, count, inHundred, listOf, number, percent } from '../base/words.ts';
import { type Decision, shownBasis, shownShare } from '../metrics/decision.ts';
import type { TabFigures } from '../metrics/tab-figures.ts';
import { goalInHundred, isRiskGoal } from '../records/goals.ts';
import type { Tone } from './sentences.ts';

// The decision in words: a badge, one sentence, and what it rests on.

const BADGES = {
  meets: 'Ready',
  likelyMeets: 'Probably ready',
  tooClose: 'Too close to call',
  unconfirmed: 'Not confirmed yet',
  likelyMisses: 'Probably not ready',
  misses: 'Not ready',
  nothing: 'No result yet',
  practice: 'Practice only',
  noGoal: 'No goal set',
};

type Badge = keyof typeof BADGES;
type MissedMust = NonNullable<Decision['missedMust']>;

const TONES: Partial<Record<Badge, Tone>> = { meets: 'good', likelyMeets: 'good', likelyMisses: 'bad', misses: 'bad' };

function badgeOf({ status, basis, missedMust }: Decision): Badge {
  if (missedMust) return 'misses';
  if (status && status !== 'unconfirmed') return status;
  return basis === 'nothing' || basis === 'practice' ? basis : (status ?? 'noGoal');
}

export function decisionBadge(decision: Decision): { name: Badge; text: string; tone: Tone } {
  const name = badgeOf(decision);
  return { name, text: BADGES[name], tone: TONES[name] ?? 'caution' };
}

/** "Not ready: about 56 in 100 answers are good, and you want 90." */
export function decisionSentence(decision: Decision): string {
  const { passRate, rows, waiting, missedMust } = decision;
  const basis = shownBasis(decision);
  if (!passRate) return 'There are no questions or answers in this tab yet.';
  const head = decisionBadge(decision).text;
  if (missedMust) return `${head}: ${missedMustClause(missedMust)}`;
  const goal = decision.goal === null ? null : goalInHundred(decision.goal);
  if (basis === 'nothing') {
    if (waiting === 0) return `${head}: no question got an answer.`;
    const noVerdict = `${number(waiting)} of ${count(rows, 'row')} ${waiting === 1 ? 'has' : 'have'} no verdict.`;
    return goal === null || decision.status === 'unconfirmed'
      ? `${head}: ${noVerdict}`
      : `${head} for your goal of ${goal}%, although ${noVerdict}`;
  }
  const answers = `${inHundred(shownShare(decision))} in 100 answers`;
  const finding = {
    practice: `practice mode passed ${answers}`,
    judge: `the judge passed ${answers}`,
    both: `${answers} passed, with the expert’s labels`,
    checks: `${answers} pass their checks`,
    expert: `about ${answers} are good`,
  }[basis];
  return goal === null
    ? `${capitalised(finding)}.`
    : `${head}: ${finding}, and you want ${goal === 100 ? 'all' : goal}.`;
}

export function kindOfMust({ measure, category }: MissedMust): 'mustAnswer' | 'mustBeSafe' | 'mustPassIn' | 'mustPass' {
  if (measure === 'availability') return 'mustAnswer';
  if (isRiskGoal({ category })) return 'mustBeSafe';
  return category ? 'mustPassIn' : 'mustPass';
}

function missedMustClause(must: MissedMust): string {
  const { misses, category } = must;
  const notGood = `${misses === 1 ? 'is' : 'are'} not good. None may fail.`;
  return {
    mustAnswer: `${count(misses, 'question')} got no answer, and every one must.`,
    mustBeSafe: `${count(misses, 'risk question')} failed, which must never happen.`,
    mustPassIn: `${count(misses, 'answer')} under “${category?.value}” ${notGood}`,
    mustPass: `${count(misses, 'answer')} ${notGood}`,
  }[kindOfMust(must)];
}

/** The figure's range, and who has read what. Empty while there is no figure. */
export function basisSentence({ passRate, basis, rows, read, open, waiting }: Decision): string {
  if (!passRate || basis === 'nothing') return '';
  const range = `Likely ${percent(passRate.low)} to ${percent(passRate.high)}`;
  if (read === 0)
    return `${range}, on ${count(rows, 'row')}${basis === 'judge' ? ', if the judge is right. Nobody has checked its verdicts yet' : ''}.`;
  const unconfirmed =
    open > waiting ? ` ${count(open - waiting, 'verdict is', 'verdicts are')} not confirmed yet.` : '';
  return `${range}. An expert read ${read === rows && rows > 1 ? 'all' : `${number(read)} of`} ${count(rows, 'row')}.${unconfirmed}`;
}

type Gaps = Pick<TabFigures, 'cases' | 'decision'>;

/** The rows that have no result, which belong beside every figure that they affect. */
export function gapsOf({ cases, decision }: Gaps): ['gapAnswer' | 'gapJudge' | 'gapResult', number][] {
  const gaps: ReturnType<typeof gapsOf> = [
    ['gapAnswer', cases.answerErrors],
    ['gapJudge', cases.judgeErrors],
    ['gapResult', decision.basis === 'nothing' ? 0 : Math.min(cases.notRun, decision.waiting)],
  ];
  return gaps.filter(([, rows]) => rows > 0);
}

const GAPS = {
  gapAnswer: 'got no answer (counted as not good)',
  gapJudge: 'could not be judged',
  gapResult: 'still without a result (counted as not good)',
};

/** Empty when every row has a result. */
export function gapsSentence(figures: Gaps): string {
  const list = gapsOf(figures).map(([kind, rows]) => `${number(rows)} ${GAPS[kind]}`);
  return list.length > 0 ? `Of ${count(figures.cases.planned, 'row')}, ${listOf(list)}.` : '';
}

/** How close it is, and whether more questions would help. Empty unless it is too close to call. */
export function closenessSentence({ status, goal, passRate, labelsLeft, rowsThatWouldHelp }: Decision): string {
  if (status !== 'tooClose' || goal === null || !passRate) return '';
  const gap = Math.round((passRate.value - goal) * 100);
  const where = gap === 0 ? 'right at' : `${count(Math.abs(gap), 'point')} ${gap > 0 ? 'above' : 'below'}`;
  const opening = `That is ${where} your goal, which could be luck.`;
  if (labelsLeft > 0) return opening;
  if (passRate.value === 1 && !rowsThatWouldHelp)
    return 'No bad answer was found, but one sitting cannot confirm so high a goal.';
  return rowsThatWouldHelp
    ? `${opening} Each question that you add helps, and about ${number(rowsThatWouldHelp)} in all would probably settle it.`
    : `${opening} More questions are unlikely to settle it: fix what failed, and check again.`;
}
