import { sumOf } from '../base/collections.ts';
import { capitalised, count, listOf, number } from '../base/words.ts';
import { describeModel } from '../models/providers.ts';
import { sideLetter } from '../records/sides.ts';
import type { Block, ReportCell } from '../report/blocks.ts';
import { blocksIf, FIGURE_HEADER, rateCells, textBlocks } from '../report/blocks.ts';
import { topicChangeBlocks } from '../report/change-report.ts';
import { describeGap, mixSentence } from '../report/change-sentences.ts';
import { consistencyBlocks } from '../report/consistency-report.ts';
import { describeSpend } from '../report/method.ts';
import { describeRate } from '../report/sentences.ts';
import type { Rate } from '../stats/rate.ts';
import { rate } from '../stats/rate.ts';
import type { ComparedCase } from './compared-set.ts';
import { caseName } from './compared-set.ts';
import type { ChangedCases, Comparison, SideFigures, Slice } from './comparison.ts';
import { isScored } from './comparison.ts';
import type { Contrast } from './contrast.ts';
import type { PairwiseFigures } from './pairwise.ts';
import { expertChoiceSentence } from './pairwise-sentences.ts';
import {
  changesSentence,
  comparisonSentences,
  contrastSentence,
  costWords,
  leftOutSentence,
  PASTED_ANSWERS,
  remarksOn,
  resultWords,
} from './sentences.ts';

/** A name, then ten narrow columns for the sides to share. */
export const COMPARISON_WIDTHS = [240, ...Array<number>(10).fill(72)];

const FIGURES = [1, 1, 2, 2, 5];
const TWO_ANSWERS = [1, 5, 5];
const WIDE = [1, 10];

/** The whole comparison, top down. `subject` is what was compared, and `note` says when. */
export function comparisonReport(comparison: Comparison, subject: string, note = ''): Block[] {
  const { sides, contrasts, notices, pairwise } = comparison;
  const [first] = contrasts;
  const hasVerdicts = sides.some(isScored);
  const leftOut = first && contrasts.length === 1 && hasVerdicts ? leftOutSentence(first) : '';
  return [
    { type: 'title', text: `${subject}: ${sides.length > 1 ? 'comparison' : 'repeats'}` },
    ...textBlocks('note', [note]),
    {
      type: 'table',
      spans: WIDE,
      header: null,
      rows: sides.map((side, place) => describeSide(side, place, first?.independent ? null : sides[0])),
    },
    ...textBlocks('lead', [...comparisonSentences(comparison), leftOut]),
    ...textBlocks('warning', notices),
    ...(hasVerdicts ? verdictBlocks(comparison) : []),
    ...(pairwise ? pairwiseBlocks(pairwise) : []),
    ...sides.flatMap((side, place) => [...changes('Broke', side.broke, place), ...changes('Fixed', side.fixed, place)]),
    ...hardCases(comparison),
    ...textBlocks('note', [
      'A likely range is where a figure would fall, 95 times in 100, on many more questions like these. A difference is called real when chance alone would give one as large less than 1 time in 20. A call that gave no answer counts as a fail.',
    ]),
  ];
}

const label = ({ name }: SideFigures, place: number): string => `${sideLetter(place)}: ${name}`;

/** With no `first`, there are no pairs to tell by what it differs in. */
function describeSide(side: SideFigures, place: number, first: SideFigures | null | undefined): string[] {
  const { answerModels, judgeModels } = side;
  const made = [
    answerModels.length > 0 && `Answered by ${listOf(answerModels.map(describeModel))}.`,
    judgeModels.length > 0 && `Judged by ${listOf(judgeModels.map(describeModel))}.`,
    place > 0 && first ? changesSentence(side, first) : answerModels.length === 0 && PASTED_ANSWERS,
  ];
  return [label(side, place), made.filter(Boolean).join(' ')];
}

function barRow(side: SideFigures, place: number): ReportCell[][] {
  const { value } = side.good.confirmedSuccess;
  return isScored(side) && value !== null ? [[label(side, place), { bar: value, goal: null }]] : [];
}

function verdictBlocks(comparison: Comparison): Block[] {
  const { sides, contrasts } = comparison;
  const samples = contrasts[0]?.independent;
  const topics = new Set(samples && samples.result !== 'undecided' ? samples.topics.map(({ name }) => name) : []);
  const categories = comparison.categories.filter(({ groups }) => !groups.some(({ name }) => topics.has(name)));
  const rows = sides.map((side, place) => {
    if (!isScored(side)) return [label(side, place), '–', '–', 'No verdicts yet', '–', '–', costWords(side)];
    const { confirmedSuccess, quality, availability } = side.good;
    return [
      label(side, place),
      ...rateCells(confirmedSuccess),
      describeRate(quality),
      describeRate(availability),
      costWords(side),
    ];
  });
  return [
    { type: 'heading', text: 'How each did' },
    {
      type: 'table',
      spans: [1, 1, 1, 2, 2, 2, 2],
      header: [
        'Confirmed success',
        'Share',
        'Count',
        'Likely range',
        'Quality: passed, of those judged',
        'Availability: got an answer',
        'Cost',
      ],
      rows,
    },
    ...blocksIf(sides.length > 1, { type: 'table', spans: WIDE, header: null, rows: sides.flatMap(barRow) }),
    ...textBlocks(
      'note',
      sides.map((side, place) => (remarksOn(side) ? `${sideLetter(place)}: ${remarksOn(side)}` : '')),
    ),
    ...(contrasts.length > 1 ? everyTwo(contrasts) : []),
    ...contrasts.flatMap(({ independent, between: [a, b] }) =>
      independent && independent.result !== 'undecided' && b === a + 1
        ? topicChangeBlocks(independent, [sideLetter(a), sideLetter(b)], [1, 3, 7])
        : [],
    ),
    ...heldBackBlocks(comparison),
    ...dimensionBlocks(sides),
    ...categories.flatMap(({ column, groups }): Block[] => [
      { type: 'heading', text: `By ${column}${sides.length > 1 ? ', widest gap first' : ''}` },
      bySide(column, groups, sides.length),
    ]),
    ...sides.flatMap((side, place): Block[] =>
      side.consistency
        ? [
            { type: 'heading', text: `How steady is ${label(side, place)}?` },
            ...consistencyBlocks(side.consistency, FIGURES).slice(sides.length > 1 ? 0 : 1),
          ]
        : [],
    ),
  ];
}

function bySide(name: string, groups: readonly Pick<Slice, 'name' | 'confirmedSuccess'>[], sides: number): Block {
  const places = Array.from({ length: sides }, (_, place) => place);
  const edge = (place: number): number => Math.round((place * (COMPARISON_WIDTHS.length - 1)) / sides);
  return {
    type: 'table',
    spans: [1, ...places.map((place) => edge(place + 1) - edge(place))],
    header: [name, ...places.map((place) => `${sideLetter(place)} passed`)],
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
      sides.length,
    ),
  );
}

function everyTwo(contrasts: readonly Contrast[]): Block[] {
  const rows = contrasts.map((contrast) => {
    const { between, difference, casesToSettle, undecidedBecause, independent } = contrast;
    const remarks = [
      undecidedBecause !== null && undecidedBecause !== 'noVerdicts' && contrastSentence(contrast),
      casesToSettle !== null && `About ${number(casesToSettle)} cases would settle it.`,
      independent && independent.result !== 'undecided' && mixSentence(independent),
      leftOutSentence(contrast),
    ];
    return [
      `${sideLetter(between[1])} against ${sideLetter(between[0])}`,
      undecidedBecause === 'noVerdicts' ? 'No verdicts yet' : resultWords(contrast),
      undecidedBecause || difference.value === null ? '–' : describeGap(difference),
      remarks.filter(Boolean).join(' '),
    ];
  });
  return [
    { type: 'heading', text: 'Each against each' },
    { type: 'table', spans: [1, 2, 4, 4], header: ['', 'Result', 'Difference', ''], rows },
    {
      type: 'note',
      text: `Among ${contrasts.length} comparisons, luck has more chances to look like a difference, so each result had to clear a higher bar (Holm’s method). The ranges are for one comparison at a time.`,
    },
  ];
}

function heldBackBlocks({ heldBack, sides }: Comparison): Block[] {
  if (!heldBack) return [];
  return [
    { type: 'heading', text: 'Cases held back from tuning' },
    bySide('', heldBack, sides.length),
    ...textBlocks(
      'lead',
      heldBack[1].contrasts.map((contrast) => `On those held back. ${contrastSentence(contrast)}`),
    ),
    {
      type: 'note',
      text: 'They are in every figure, and in none of the lists of cases, so that they stay a fair test.',
    },
  ];
}

function caseCell({ id, row, question }: Pick<ComparedCase, 'id' | 'row' | 'question'>): string {
  return caseName({ id: row === null ? id : `Row ${row}`, question });
}

function listHeading(title: string, { total, listed }: { total: number; listed: readonly unknown[] }): Block {
  return {
    type: 'heading',
    text: `${title}: ${count(total, 'case')}${total > listed.length ? `, ${listed.length} shown` : ''}`,
  };
}

function changes(what: string, cases: ChangedCases, place: number): Block[] {
  const letter = sideLetter(place);
  const [resultA, resultB] = what === 'Broke' ? ['passed', 'did not pass'] : ['did not pass', 'passed'];
  return [
    ...blocksIf(cases.total > 0, listHeading(`${what} in ${letter}`, cases)),
    ...blocksIf(cases.listed.length > 0, {
      type: 'table',
      spans: TWO_ANSWERS,
      header: ['Case', `A ${resultA}`, `${letter} ${resultB}`],
      rows: cases.listed.map((item) => [caseCell(item), item.answerA, item.answerB]),
      quotes: cases.listed.map(({ row }) => row),
    }),
  ];
}

function hardCases({ failedByAll, sides }: Comparison): Block[] {
  const rows = failedByAll.listed.map(({ id, row, question }) => [
    row === null ? id : { text: `Row ${row}`, linkToRow: row },
    question,
  ]);
  return [
    ...blocksIf(
      failedByAll.total > 0,
      listHeading(sides.length > 1 ? 'Failed by all' : 'Failed every time', failedByAll),
      { type: 'note', text: 'Either these are hard, or their rubric is wrong.' },
    ),
    ...blocksIf(rows.length > 0, {
      type: 'table',
      spans: WIDE,
      header: null,
      rows,
      quotes: failedByAll.listed.map(({ row }) => row),
    }),
  ];
}

function pairwiseBlocks(figures: PairwiseFigures): Block[] {
  const { pairs, expert, disagreements, wonUnopposed, identical, orderChangedPick, spend } = figures;
  const line = (name: string, measured: Rate, meaning: string): ReportCell[] => [name, ...rateCells(measured), meaning];
  const ofPairs = (name: string, amount: number, meaning: string): ReportCell[] =>
    line(name, rate(amount, pairs), meaning);
  const unopposed = wonUnopposed > 0 ? ` In ${count(wonUnopposed, 'pair')} one side gave no answer, and lost.` : '';
  const rows = [
    ofPairs('A won', figures.winsA, `Picked in both orders.${unopposed}`),
    ofPairs('B won', figures.winsB, 'Picked in both orders.'),
    ofPairs(
      'Ties',
      figures.ties,
      `The judge called a tie, or changed its pick with the order.${identical > 0 ? ` In ${count(identical, 'pair')} the answers were the same.` : ''}`,
    ),
    ofPairs('Judge errors', figures.errors, 'One order or both got no readable reply. These are no tie.'),
    ...(figures.notRun > 0 ? [ofPairs('Not judged yet', figures.notRun, '')] : []),
    line('Same pick in both orders', figures.sameInBothOrders, 'Of the pairs that were put to the judge.'),
    line(
      'Order changed the pick',
      orderChangedPick,
      `It took the first answer both times in ${number(figures.pickedFirstBothTimes)}, and the second in ${number(figures.pickedSecondBothTimes)}.`,
    ),
    line(
      'The longer answer won',
      figures.longerWon,
      expert?.longerChosen.n
        ? `The expert chose the longer one in ${describeRate(expert.longerChosen)}.`
        : 'Of the judge’s wins. About half, if length plays no part.',
    ),
    ...(expert
      ? [
          line(
            'Agrees with the expert',
            expert.agreement,
            'Errors, and picks that changed with the order, count against it.',
          ),
          line('Where both named a winner', expert.agreementWhenDecided, 'Tossing a coin would get half.'),
        ]
      : []),
  ];
  return [
    { type: 'heading', text: 'Side by side: which answer is better?' },
    ...textBlocks('lead', [expertChoiceSentence(figures)]),
    ...blocksIf(
      orderChangedPick.n > 0,
      { type: 'table', spans: FIGURES, header: FIGURE_HEADER, rows },
      {
        type: 'note',
        text: `Each pair was judged twice, with the order swapped, by ${describeModel(figures.judgeModel)}${spend.calls > 0 ? `: ${describeSpend(spend)}` : ''}.`,
      },
    ),
    ...blocksIf(disagreements.length > 0, {
      type: 'table',
      spans: [1, 2, 8],
      header: ['Where the judge and the expert differ', 'Picks', 'The judge’s reason, with A shown first'],
      rows: disagreements.map((item) => [caseCell(item), `Judge ${item.judge}, expert ${item.expert}`, item.why]),
      quotes: disagreements.map(({ row }) => row),
    }),
  ];
}
