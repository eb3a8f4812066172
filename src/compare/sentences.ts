import { count, dollars, listOf, number } from '../base/words.ts';
import type { StepKind } from '../cases/status-words.ts';
import type { PeriodChange } from '../metrics/period-change.ts';
import { assistantName } from '../records/assistant.ts';
import { MOST_SIDES, sideLetter } from '../records/sides.ts';
import {
  changeBasisSentence,
  describeGap,
  fromTo,
  mixSentence,
  periodDoubtSentence,
} from '../report/change-sentences.ts';
import { consistencySentence } from '../report/consistency-report.ts';
import { responseTimeSentence } from '../report/method.ts';
import type { Tone } from '../report/sentences.ts';
import { outOf } from '../report/sentences.ts';
import type { Comparison, SideFigures } from './comparison.ts';
import type { Contrast, Doubt } from './contrast.ts';
import { pairwiseSentence } from './pairwise-sentences.ts';

export const PASTED_ANSWERS = 'Answers that were pasted or imported.';
const SMALL_GAP = 0.075;

export function resultWords({ between, result }: Pick<Contrast, 'between' | 'result'>): { text: string; tone: Tone } {
  const [a, b] = between.map(sideLetter);
  if (result === 'undecided') return { text: 'No finding', tone: 'caution' };
  if (result === 'tooClose') return { text: 'Too close to call', tone: 'caution' };
  return { text: `${b} is ${result} than ${a}`, tone: result === 'better' ? 'good' : 'bad' };
}

function doubtSentence(doubt: Doubt, contrast: Contrast): string {
  const [a, b] = contrast.between.map(sideLetter);
  const sentences: Record<Doubt, string> = {
    noVerdicts: `No case has a verdict for both ${a} and ${b} yet.`,
    noAnswers: `No finding: ${a} gave no answer to hold ${b} against.`,
    practice: `No finding, because practice mode answered or judged${contrast.paired > 0 ? `: ${passCounts(contrast)}` : ''}.`,
    judgedDifferently: `No finding: ${a} and ${b} were not judged alike. Have one judge hold both to the same rubrics.`,
    sameAnswers: `No finding: in ${count(contrast.sameAnswer, 'pair')} ${a} and ${b} gave the same answer and got different verdicts, so it is the judging that differs.`,
    labelsOnOneSide: `No finding yet: ${passCounts(contrast)}, but that lead rests on cases where the expert overruled the judge on one answer and has not labelled the other.`,
  };
  return sentences[doubt];
}

function passCounts({ paired, independentCases, bothPass, onlyA, onlyB, between }: Contrast): string {
  const [a, b] = between.map(sideLetter);
  const total =
    independentCases === paired
      ? count(paired, 'case')
      : `${count(paired, 'try', 'tries')} at ${count(independentCases, 'case')}`;
  return `${b} passed ${number(bothPass + onlyB)} of ${total} and ${a} passed ${number(bothPass + onlyA)}`;
}

function independentSentence({ between, result }: Contrast, change: PeriodChange): string {
  const [a, b] = [sideLetter(between[0]), sideLetter(between[1])];
  if (change.result === 'undecided')
    return `No finding: ${periodDoubtSentence(change.because, change.periods, [a, b])}`;
  const opening = result === 'tooClose' ? 'Too close to call' : `${b} is ${result}, and the difference is real`;
  return [
    `${opening}: ${fromTo(change)} (${describeGap(change.difference)}).`,
    mixSentence(change),
    `${a} and ${b} hold different questions, so they are compared as two samples.`,
    changeBasisSentence(change),
  ]
    .filter(Boolean)
    .join(' ');
}

export function contrastSentence(contrast: Contrast): string {
  if (contrast.independent) return independentSentence(contrast, contrast.independent);
  const { onlyA, onlyB, difference, result, undecidedBecause, casesToSettle, between, unanswered, overruled } =
    contrast;
  if (undecidedBecause || difference.value === null) return doubtSentence(undecidedBecause ?? 'noVerdicts', contrast);

  const opening =
    result === 'tooClose' ? 'Too close to call' : `${sideLetter(between[1])} is ${result}, and the difference is real`;
  const silent = between.flatMap((place, index) =>
    unanswered[index] ? [`${number(unanswered[index] ?? 0)} of ${sideLetter(place)}’s`] : [],
  );
  const seemsSettled = result === 'tooClose' && (difference.low > 0 || difference.high < 0);
  return [
    `${opening}: ${passCounts(contrast)} (${describeGap(difference)}).`,
    silent.length > 0 && `Calls that gave no answer count as fails: ${listOf(silent)}.`,
    overruled > 0 && `The expert’s label stands in for the judge’s verdict on ${count(overruled, 'answer')}.`,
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
    pairwise && (pairwise.notRun === 0 || pairwise.orderChangedPick.n > 0) ? [pairwiseSentence(pairwise)] : [];
  if (picks.length > 0 && only.undecidedBecause === 'noVerdicts') return picks;
  return [contrasts.length === 1 ? contrastSentence(only) : leaderSentence(sides, contrasts), ...picks];
}

/** It goes by the cases that each two have in common, so that a side which was stopped half-way is not taken for a bad one. */
function leaderSentence(sides: readonly SideFigures[], contrasts: readonly Contrast[]): string {
  const measured = contrasts.filter(({ result }) => result !== 'undecided');
  const doubted = contrasts.filter(({ undecidedBecause }) => undecidedBecause && undecidedBecause !== 'noVerdicts');
  if (measured.length === 0)
    return doubted[0] ? contrastSentence(doubted[0]) : 'No case has a verdict for two of these yet.';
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
  const ownDoubts = doubted.filter(({ between }) => between.includes(top));
  const isMet = (place: number): boolean =>
    rivals.some(({ rival }) => rival === place) || ownDoubts.some(({ between }) => between.includes(place));
  const unmet = letters([...sides.keys()].filter((place) => !isMet(place) && place !== top));
  return [
    `${ownDoubts.length > 0 ? 'Of those that can be held against it, none' : 'None'} did better than ${sideLetter(top)}, ${sides[top]?.name}${ahead && `, apart from ${ahead}`}.`,
    beaten && `It is better than ${beaten}, and the difference is real.`,
    close && `Against ${close} it is too close to call.`,
    unmet && `There are no verdicts yet to hold it against ${unmet}.`,
    ...ownDoubts.slice(0, 1).map(contrastSentence),
  ]
    .filter(Boolean)
    .join(' ');
}

/** '' when every case is in the paired figures. */
export function leftOutSentence(contrast: Contrast): string {
  if (contrast.independent) return '';
  const { excluded, judgeErrors, judgedDifferently, sameAnswer, unmatched } = contrast;
  const notRun = excluded - judgeErrors - judgedDifferently - sameAnswer;
  const parts = [
    judgeErrors > 0 && `${count(judgeErrors, 'pair')} where the judge failed`,
    notRun > 0 && `${count(notRun, 'pair')} with no answer or no verdict yet`,
    judgedDifferently > 0 && `${count(judgedDifferently, 'pair')} not judged alike`,
    sameAnswer > 0 && `${count(sameAnswer, 'pair')} where the same answer got different verdicts`,
    unmatched > 0 && `${count(unmatched, 'result')} for a question that only one of them has`,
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
export function remarksOn({ cases, good, responseTime }: SideFigures): string {
  const { partial, planned, overruled, answerErrors } = cases;
  const notRun = Math.min(cases.notRun, planned - good.quality.n - answerErrors);
  return [
    notRun > 0 &&
      notRun < planned &&
      `${outOf({ k: notRun, n: planned })} results are still to come, and count against its rates until they do.`,
    overruled > 0 && `The expert overruled the judge on ${count(overruled, 'answer')}, and that is counted.`,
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
