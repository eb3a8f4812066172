import { clip, listOf, number } from '../base/words.ts';
import type { Breakdown } from '../metrics/breakdowns.ts';
import type { Calibration } from '../metrics/calibration.ts';
import type { GoalResult } from '../metrics/goals.ts';
import { nextStep } from '../metrics/next-step.ts';
import type { ReadingReason } from '../metrics/to-read.ts';
import { rate } from '../stats/rate.ts';
import {
  type Block,
  estimateCells,
  FIGURE_HEADER,
  FIGURE_SPANS,
  figureTable,
  type ReportCell,
  rateCells,
  type TableBlock,
  textBlocks,
} from './blocks.ts';
import { consistencyBlocks } from './consistency-report.ts';
import { CORRECTED, rateFigures } from './figures.ts';
import { challengeBlocks, judgeCheckBlocks, weightedRows } from './judge-report.ts';
import { trustSentences } from './judge-sentences.ts';
import { authorshipSentence, describeMadeDates, methodLines } from './method.ts';
import { describeNextStep } from './next-step.ts';
import { diagnosisSentences, partBlocks } from './parts-report.ts';
import { criterionRemark, errorKinds, GOAL_STATUSES, goalEvidence, goalName, resultSentences } from './sentences.ts';
import type { Summary } from './summary.ts';

export const READING_WORDS: Record<ReadingReason, string> = {
  missed: 'missed by the judge',
  falseAlarm: 'false alarm',
  error: 'no answer or no verdict',
  failed: 'failed',
  partial: 'partly right',
};

export const SUMMARY_WIDTHS = [210, 80, 110, 130, 340];

/** The whole summary, top down, as a report to forward. */
export function summaryReport(summary: Summary, madeAt: string): Block[] {
  return [
    { type: 'title', text: `${summary.tabName}: results` },
    {
      type: 'note',
      text: [summary.made && describeMadeDates(summary.made), `Summarised by Catchrate on ${madeAt}.`, summary.note]
        .filter(Boolean)
        .join(' '),
    },
    ...textBlocks('lead', [
      ...resultSentences(summary),
      diagnosisSentences(summary).join(' '),
      trustSentences(summary),
    ]),
    { type: 'action', text: `Next: ${describeNextStep(nextStep(summary), summary)}` },
    ...textBlocks('warning', summary.notices),
    { type: 'heading', text: 'How good are the answers?' },
    answersTable(summary),
    ...goalBlocks(summary.goals),
    ...textBlocks('note', [authorshipSentence(summary.modelWritten)]),
    ...partBlocks(summary),
    ...judgeCheckBlocks(summary),
    ...challengeBlocks(summary.challenge),
    ...reading(summary),
    ...criteriaBlocks(summary.criteria),
    { type: 'heading', text: 'What happened to every row' },
    outcomeTable(summary),
    ...summary.breakdowns.flatMap(breakdown),
    ...(summary.consistency
      ? [
          { type: 'heading', text: 'Do the rows of a group agree?' } as const,
          ...consistencyBlocks(summary.consistency, FIGURE_SPANS),
        ]
      : []),
    { type: 'heading', text: 'How these results were made' },
    { type: 'table', spans: [1, 4], header: null, rows: methodLines(summary) },
    ...details(summary.calibration),
  ];
}

function answersTable({ rates, calibration: { correctedPassRate } }: Summary): TableBlock {
  const figures = figureTable(rateFigures(rates));
  const corrected = correctedPassRate ? [[CORRECTED.name, ...estimateCells(correctedPassRate), CORRECTED.meaning]] : [];
  return { ...figures, rows: [...figures.rows, ...corrected] };
}

function goalBlocks(goals: readonly GoalResult[]): Block[] {
  if (goals.length === 0) return [];
  const rows = goals.map((goal) => [goalName(goal), GOAL_STATUSES[goal.status], goalEvidence(goal)]);
  return [{ type: 'table', spans: [1, 3, 1], header: ['Goal', '', ''], rows }];
}

function criteriaBlocks({ worst, total }: Summary['criteria']): Block[] {
  if (total === 0) return [];
  const rows = worst.map((figures) => [
    clip(figures.criterion, 200),
    ...rateCells(figures.fails),
    criterionRemark(figures),
  ]);
  return [
    { type: 'heading', text: 'Criteria that fail most often' },
    {
      type: 'table',
      spans: FIGURE_SPANS,
      header: ['Criterion', 'Fails', 'Count', 'Likely range', 'Does the expert agree?'],
      rows,
    },
    ...(total > worst.length
      ? [{ type: 'note', text: `These are ${worst.length} of the ${number(total)} criteria that failed.` } as const]
      : []),
  ];
}

function reading({ toRead: { rows, total } }: Summary): Block[] {
  if (total === 0) return [];
  const lines = rows.map(({ row, reason, question, detail }) => [
    { text: `Row ${row}: ${READING_WORDS[reason]}`, linkToRow: row },
    question,
    detail,
  ]);
  return [
    { type: 'heading', text: 'What to read first' },
    { type: 'table', spans: [1, 3, 1], header: ['', 'Question', 'Why'], rows: lines },
    ...(total > rows.length
      ? [{ type: 'note', text: `These are ${rows.length} of the ${number(total)} rows worth a look.` } as const]
      : []),
  ];
}

function outcomeTable(summary: Summary): TableBlock {
  const { cases } = summary;
  const notRunParts = [
    ...(cases.noRubric ? [`${number(cases.noRubric)} with no rubric`] : []),
    ...(cases.outOfDate ? [`${number(cases.outOfDate)} out of date`] : []),
  ];
  const outcomes: [string, number, string][] = [
    ['Passed', cases.passed, 'Met every criterion.'],
    ...(cases.partial > 0
      ? [['Partial', cases.partial, 'Partly right. It counts as failed in every rate.'] as [string, number, string]]
      : []),
    [
      'Failed',
      cases.failed - cases.partial,
      cases.partial > 0 ? 'Met no criterion, or missed a must.' : 'Missed at least one criterion.',
    ],
    [
      'Answer errors',
      cases.answerErrors,
      cases.answerErrors ? `No usable answer: ${errorKinds(summary, 'answer')}.` : 'No call for an answer failed.',
    ],
    [
      'Judge errors',
      cases.judgeErrors,
      cases.judgeErrors ? `Answered, but no verdict: ${errorKinds(summary, 'judge')}.` : 'No call to the judge failed.',
    ],
    [
      'Not run',
      cases.notRun,
      notRunParts.length > 0 ? `Includes ${listOf(notRunParts)}.` : 'Rows that are waiting for an answer or a verdict.',
    ],
  ];
  return {
    type: 'table',
    spans: FIGURE_SPANS,
    header: FIGURE_HEADER,
    rows: outcomes.map(([name, amount, meaning]) => [
      name,
      ...rateCells(rate(amount, cases.planned, summary.independentCases)),
      meaning,
    ]),
    ...(summary.breakdowns.length === 0 && cases.planned > 0 && { chart: 'What happened to every row' }),
  };
}

function breakdown({ column, groups }: Breakdown, index: number): Block[] {
  const rows = groups.map(({ name, cases, rates }) => {
    const others = [
      [cases.failed, 'failed'],
      [cases.answerErrors + cases.judgeErrors, 'with errors'],
      [cases.notRun, 'not run'],
    ] as const;
    return [
      name,
      ...rateCells(rates.confirmedSuccess),
      listOf(others.filter(([amount]) => amount > 0).map(([amount, words]) => `${number(amount)} ${words}`)),
    ];
  });
  return [
    { type: 'heading', text: `By ${column}, weakest first` },
    {
      type: 'table',
      spans: FIGURE_SPANS,
      header: [column, 'Passed', 'Count', 'Likely range', 'The rest'],
      rows,
      ...(index === 0 && { chart: `Rows that passed, by ${column}` }),
    },
  ];
}

function details(calibration: Calibration): Block[] {
  const { kappa, trust, leansTo } = calibration;
  const noKappa =
    trust === 'unchecked'
      ? 'No row has both verdicts.'
      : 'Undefined: the judge and the expert gave one and the same verdict to every row.';
  const rows: ReportCell[][] = [
    [
      'Kappa',
      kappa === null ? '–' : kappa.toFixed(2),
      '',
      '',
      kappa === null ? noKappa : 'Agreement beyond chance: 1 is perfect, 0 is no better than guessing.',
    ],
    ...(leansTo ? [] : weightedRows(calibration)),
  ];
  return [
    { type: 'heading', text: 'Details' },
    { type: 'table', spans: FIGURE_SPANS, header: null, rows },
    {
      type: 'note',
      text: 'A likely range is where the figure would fall, 95 times in 100, on many more questions like these. More rows make it narrower.',
    },
  ];
}
