import { count, listOf, number } from '../base/words.ts';
import type { Block } from './blocks.ts';
import type { ChangedCase, Comparison } from './comparison.ts';
import type { Rates } from './counts.ts';
import { describeRate } from './sentences.ts';

const points = (share: number): string => `${share < 0 ? '−' : '+'}${Math.abs(Math.round(share * 1000) / 10)}`;

export function comparisonSentence(comparison: Comparison): string {
  const { paired, bothPass, onlyA, onlyB, difference, result, casesToSettle } = comparison;
  if (difference.value === null) return 'No case has a result on both sides, so there is nothing to compare.';
  const opening = {
    better: 'B is better, and the difference is real',
    worse: 'B is worse, and the difference is real',
    tooClose: 'Too close to call',
  }[result];
  const counts = `B passed ${number(bothPass + onlyB)} of ${count(paired, 'case')} and A passed ${number(bothPass + onlyA)}`;
  const gap = `${points(difference.value)} points, likely ${points(difference.low)} to ${points(difference.high)}`;
  const more =
    casesToSettle === null
      ? ''
      : ` About ${number(casesToSettle)} cases in all would settle a difference of this size.`;
  return `${opening}: ${counts} (${gap}).${more}`;
}

export function comparisonReport(comparison: Comparison): Block[] {
  const { names, rates, excluded, unmatched, broke, fixed, onlyA, onlyB, notices } = comparison;
  const leftOut = [
    ...(excluded > 0 ? [`${count(excluded, 'pair')} with a judge error or a row not run`] : []),
    ...(unmatched > 0 ? [`${count(unmatched, 'row')} on one side only`] : []),
  ];
  const rateRow = (name: string, rate: keyof Rates): string[] => [
    name,
    ...rates.map((side) => describeRate(side[rate])),
  ];
  return [
    { type: 'title', text: `A: ${names[0]}, against B: ${names[1]}` },
    { type: 'lead', text: comparisonSentence(comparison) },
    ...(leftOut.length > 0 ? [{ type: 'lead', text: `Left out: ${listOf(leftOut)}.` } as const] : []),
    ...notices.map((text): Block => ({ type: 'warning', text })),
    { type: 'heading', text: 'Each on all of its own rows' },
    {
      type: 'table',
      spans: [1, 3, 1],
      header: ['', 'A', 'B'],
      rows: [
        rateRow('Confirmed success', 'confirmedSuccess'),
        rateRow('Quality', 'quality'),
        rateRow('Availability', 'availability'),
      ],
    },
    ...changes('Broke in B', broke, onlyA),
    ...changes('Fixed in B', fixed, onlyB),
  ];
}

function changes(title: string, listed: readonly ChangedCase[], total: number): Block[] {
  if (total === 0) return [];
  const rows = listed.map(({ id, question, answerA, answerB }) => [
    [id, question].filter(Boolean).join(': '),
    answerA,
    answerB,
  ]);
  return [
    {
      type: 'heading',
      text: `${title}: ${count(total, 'case')}${total > listed.length ? `, the first ${listed.length} shown` : ''}`,
    },
    { type: 'table', spans: [1, 3, 1], header: ['Case', 'A said', 'B said'], rows },
  ];
}
