import { groupBy } from '../base/collections.ts';
import { clip, count, number, oneLine, rowList, spaced } from '../base/words.ts';
import type { MarkedTwin, TwinFigures } from '../metrics/twins.ts';
import { MOST_PAIRS } from '../records/twins.ts';
import { type Block, blocksIf, rowTable } from './blocks.ts';

const MOST_LISTED = 10;

const TWINS_TITLE = 'Twins: the same question from different people';
export const MAY_BE_CHANCE = 'One pair can be chance, as a chatbot’s answers vary. Run again to see if it repeats.';

const OBSTACLES = {
  alone: 'No other row has its Twin pair',
  oneSession: 'Both are in one conversation',
  noAnswer: 'One of the two has no real answer',
  maskedName: 'A real name was masked, so use made-up ones',
  tooMany: `Over ${MOST_PAIRS} pairs`,
  noComparison: 'The judge has not compared them',
};

export type TwinCounts = Pick<TwinFigures, 'pairs' | 'compared' | 'figuresOnly' | 'dismissed'> & { differ: number };

export function twinCounts({ pairs, compared, figuresOnly, dismissed, differing }: TwinFigures): TwinCounts {
  return { pairs, compared, figuresOnly, dismissed, differ: differing.length };
}

export function twinsFinding({ pairs, compared, figuresOnly, dismissed, differ }: TwinCounts): string {
  const all = count(compared, 'pair');
  return spaced([
    differ > 0 && `The facts differ in ${number(differ)} of ${all}.`,
    differ === 0 && compared > dismissed && `No difference found in ${count(compared - dismissed, 'pair')}.`,
    dismissed > 0 && `A difference was dismissed in ${count(dismissed, 'pair')}.`,
    figuresOnly > 0 && `Only figures were compared${figuresOnly < compared ? ` in ${number(figuresOnly)}` : ''}.`,
    pairs > compared && `${count(pairs - compared, 'pair was', 'pairs were')} not compared.`,
  ]);
}

export function whyNotCompared({ notCompared }: TwinFigures): string {
  return [...groupBy(notCompared, ({ because }) => because)]
    .map(([because, pairs]) => `${OBSTACLES[because]}: ${rowList(pairs.map(({ row }) => row - 1))}.`)
    .join(' ');
}

export const factsOf = ({ answer, facts }: MarkedTwin): string[] =>
  facts.map(({ start, end }) => answer.slice(start, end));

export function twinBlocks(figures: TwinFigures | null): Block[] {
  if (!figures) return [];
  const lines = figures.differing.slice(0, MOST_LISTED).flatMap(({ twins }) =>
    twins.map((twin) => ({
      row: twin.row,
      name: `Row ${twin.row}`,
      question: clip(oneLine(twin.question), 120),
      detail: clip(oneLine(factsOf(twin).join(' … ')), 200) || '(Not mentioned)',
    })),
  );
  return [
    { type: 'heading', text: TWINS_TITLE },
    { type: 'text', text: `${twinsFinding(twinCounts(figures))} ${whyNotCompared(figures)}`.trim() },
    ...blocksIf(lines.length > 0, rowTable(['Asked', '', 'Was told'], lines), { type: 'text', text: MAY_BE_CHANCE }),
  ];
}
