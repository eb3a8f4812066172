import { sumOf } from '../base/collections.ts';
import { capitalised, clip, listOf, number, spaced } from '../base/words.ts';
import { describeModel } from '../models/providers.ts';
import { sideLetter } from '../records/sides.ts';
import type { Block } from '../report/blocks.ts';
import { blocksIf, rateCells, textBlocks } from '../report/blocks.ts';
import { consistencyBlocks } from '../report/consistency-report.ts';
import { describeRate } from '../report/sentences.ts';
import { rate } from '../stats/rate.ts';
import { CELL_MARKS, markOf } from './case-grid.ts';
import { caseCell } from './compared-set.ts';
import type { Comparison } from './comparison.ts';
import { FIGURES, pairwiseBlocks } from './pairwise-report.ts';
import { adviceOn, noticesBesideAdvice, priceWords, speedWords } from './recommendation-sentences.ts';
import { changesSentence, contrastSentences, findingSentences, heldBackSentences, remarksOn } from './sentences.ts';
import { isScored, type SideFigures } from './side-figures.ts';
import type { Category } from './slices.ts';

/** A name, then ten narrow columns for the sides to share. */
export const COMPARISON_WIDTHS = [240, ...Array<number>(10).fill(72)];
const WIDE = [1, 10];
/** In characters, shared between the answers in one line of the grid. */
const ROOM_FOR_ANSWERS = 900;

interface ReportOptions {
  /** When it was made. */
  note?: string;
  /** With more sides than this, the grid has no room for their answers. */
  mostQuoted?: number;
  afterScores?: Block[];
}

/** The whole comparison, top down. `subject` is what was compared. */
export function comparisonReport(
  comparison: Comparison,
  subject: string,
  { note = '', mostQuoted = 5, afterScores = [] }: ReportOptions,
): Block[] {
  const { sides, contrasts, pairwise } = comparison;
  const advice = adviceOn(comparison);
  const hasVerdicts = sides.some(isScored);
  return [
    { type: 'title', text: `${subject}: ${sides.length > 1 ? 'comparison' : 'repeats'}` },
    ...textBlocks('note', [note]),
    ...(advice
      ? [{ type: advice.tone ? 'subheading' : 'action', text: advice.headline, tone: advice.tone } as const]
      : []),
    ...textBlocks('lead', [spaced([advice?.caveats, advice?.remedy]), ...findingSentences(comparison)]),
    ...textBlocks('warning', noticesBesideAdvice(comparison)),
    ...(hasVerdicts
      ? [
          ...scoreBlocks(sides),
          ...afterScores,
          ...gridBlocks(comparison, sides.length <= mostQuoted),
          ...partBlocks(comparison),
        ]
      : []),
    ...(pairwise ? pairwiseBlocks(pairwise, contrasts[0]?.names ?? []) : []),
    { type: 'heading', text: 'Details' },
    {
      type: 'table',
      spans: WIDE,
      header: null,
      flows: true,
      rows: sides.map((side, place) => describeSide(side, place, contrasts[0]?.independent ? undefined : sides[0])),
    },
    ...textBlocks('text', hasVerdicts ? contrastSentences(comparison) : []),
    ...textBlocks('note', [
      `A likely range is where a figure would fall, 95 times in 100, on many more questions like these. A difference is called real when chance alone would give one as large less than 1 time in 20, among all the pairs here. A call that gave no answer counts as a fail.`,
    ]),
  ];
}

/** With no `first`, there are no pairs to tell by what it differs in. */
function describeSide(side: SideFigures, place: number, first: SideFigures | undefined): string[] {
  const { name, answerModels, judgeModels } = side;
  const made = [
    answerModels.length > 0 && `Answered by ${listOf(answerModels.map(describeModel))}.`,
    judgeModels.length > 0 && `Judged by ${listOf(judgeModels.map(describeModel))}.`,
    changesSentence(side, place > 0 ? first : undefined),
    remarksOn(side),
  ];
  return [`${sideLetter(place)}: ${name}`, spaced(made)];
}

function scoreBlocks(sides: readonly SideFigures[]): Block[] {
  return [
    { type: 'heading', text: 'How each did' },
    {
      type: 'table',
      spans: [1, 1, 2, 2, 3, 2],
      header: ['', 'Passed', 'Count', 'Likely range', 'Cost of 1,000 answers', 'Time for an answer'],
      rows: sides.map((side) => [
        side.label,
        ...(isScored(side) ? rateCells(side.good.confirmedSuccess) : ['–', 'No verdicts yet', '–']),
        priceWords(side),
        speedWords(side),
      ]),
    },
  ];
}

function gridBlocks({ grid, sides }: Comparison, isQuoted: boolean): Block[] {
  const { rows } = grid;
  const shown = rows.length < grid.total ? `, ${number(rows.length)} shown` : '';
  return blocksIf(
    rows.length > 0,
    { type: 'heading', text: `Row by row: ${number(grid.differing)} of ${number(grid.total)} differ${shown}` },
    {
      type: 'table',
      spans: spansFor(sides),
      header: ['Row', ...sides.map(({ label }) => label)],
      rows: rows.map((line) => [
        caseCell(line),
        ...line.cells.map((cell) => {
          if (!cell) return '–';
          const { words, tone } = CELL_MARKS[cell.outcome];
          const isTold = isQuoted && line.differs && tone !== 'caution';
          const text = isTold ? clip(cell.answer, ROOM_FOR_ANSWERS / sides.length) : cell.tries > 1 ? 'passed' : words;
          return { text: `${markOf(cell)} ${text}`, tone, isProse: true };
        }),
      ]),
      quotes: rows.map(({ row }) => row),
    },
  );
}

/** The scores on parts of the cases. */
function partBlocks(comparison: Comparison): Block[] {
  const { sides, categories } = comparison;
  return [
    ...heldBackBlocks(comparison),
    ...dimensionBlocks(sides),
    ...categories.flatMap(({ column, groups }): Block[] => [
      { type: 'heading', text: `By ${column}${sides.length > 1 ? ', widest gap first' : ''}` },
      bySide(column, groups, sides),
    ]),
    ...sides.flatMap(({ label, consistency }): Block[] =>
      consistency
        ? [
            { type: 'heading', text: `How steady is ${label}?` },
            ...consistencyBlocks(consistency, FIGURES).slice(sides.length > 1 ? 0 : 1),
          ]
        : [],
    ),
  ];
}

function spansFor(sides: readonly SideFigures[]): number[] {
  const edge = (place: number): number => Math.round((place * (COMPARISON_WIDTHS.length - 1)) / sides.length);
  return [1, ...sides.map((_, place) => edge(place + 1) - edge(place))];
}

function bySide(name: string, groups: Category['groups'], sides: readonly SideFigures[]): Block {
  return {
    type: 'table',
    spans: spansFor(sides),
    header: [name, ...sides.map(({ label }) => label)],
    rows: groups.map((group) => [group.name, ...group.confirmedSuccess.map(describeRate)]),
  };
}

function dimensionBlocks(sides: readonly SideFigures[]): Block[] {
  const names = new Set(sides.flatMap(({ dimensions }) => dimensions.map(({ name }) => name)));
  const groups = [...names].map((name) => ({
    name: capitalised(name),
    confirmedSuccess: sides.map(({ dimensions }) => dimensions.find((own) => own.name === name)?.met ?? rate(0, 0)),
  }));
  const total = ({ confirmedSuccess }: (typeof groups)[number]): number =>
    sumOf(confirmedSuccess, ({ value }) => value ?? 0);
  return blocksIf(
    groups.length > 0,
    { type: 'heading', text: 'By dimension, weakest first' },
    bySide(
      'Dimension',
      groups.sort((a, b) => total(a) - total(b)),
      sides,
    ),
  );
}

function heldBackBlocks(comparison: Comparison): Block[] {
  const { heldBack, sides } = comparison;
  if (!heldBack) return [];
  return [
    { type: 'heading', text: 'Rows held back from tuning' },
    bySide('', heldBack, sides),
    ...textBlocks('lead', heldBackSentences(comparison)),
    {
      type: 'note',
      text: 'They are in every figure, and not in the grid of rows, so that they stay a fair test.',
    },
  ];
}
