// Tells the amounts of an allocation from the other figures around them. It goes by patterns, so a Why cell names what was added.
import { findLast, groupBy, sumOf } from '../base/collections.ts';
import type { WrittenFigure } from './figures.ts';

export type Reader = (figure: WrittenFigure) => number;

const TOTAL_WORD = '(?:totals?|totall?ing|sum|altogether|in all|celkem|spolu|итого|всего|gesamt|insgesamt|summe)';
const TOTAL_BEFORE = new RegExp(
  `(?:(?<!\\p{L})${TOTAL_WORD}(?!\\p{L})[^\\d.;,]{0,24}|(?:adds?|comes?) (?:up )?to\\W*)$`,
  'iu',
);
const TOTAL_LINE = new RegExp(`^\\P{L}*(?:grand )?${TOTAL_WORD}\\P{L}*$`, 'iu');
const TOTAL_ROW = new RegExp(`^\\P{L}*${TOTAL_WORD}[^|\\p{L}]*\\|.*\\d.*\\|.*\\d`, 'iu');
const TOTAL_AFTER = /^[^\d.;,:]{0,8}(?:in total|in all|altogether|total\s*(?:[.;,)]|$))/i;
const COUNT_AFTER =
  /^[- ]?(?:weeks?|days?|months?|years?|hours?|channels?|spots?|GRPs?|times|people|st\b|nd\b|rd\b|th\b)/i;
const BUDGET = /budget|buget|rozpočet|бюджет|presupuesto|orçamento|available|amount/i;
const LEFT_WORD = '(?:remaining|remainder|remains|left(?: over)?|unallocated|unassigned|unspent|unused)';
const LEFT_BEFORE = new RegExp(`\\b${LEFT_WORD}(?: budget)?\\W*[:|=]\\W*$`, 'i');
const LEFT_AFTER = new RegExp(`^\\W*(?:is |are |stays |remains )?${LEFT_WORD}\\s*(?:[.;,)]|$)`, 'i');

const unitOf = ({ after }: WrittenFigure): string =>
  /^[- ]?(\p{L}+?)s?(?!\p{L})/u.exec(after)?.[1]?.toLowerCase() ?? '';
const indentOf = (line: string): number => line.length - line.trimStart().length;

/** `statedTotal` is the figure on a line that says only "Total". */
export function readAllocation(
  answer: string,
  figures: readonly WrittenFigure[],
  total: WrittenFigure,
  read: Reader,
): { parts: WrittenFigure[]; statedTotal: WrittenFigure | undefined } {
  const lines = answer.split('\n');
  const amounts = ofTheSameKind(figures, total).filter(
    ({ before, after, line }) =>
      !LEFT_BEFORE.test(before) && !LEFT_AFTER.test(after) && !TOTAL_ROW.test(lines[line] ?? ''),
  );
  const listed = amounts.filter((figure) => !isTotal(figure, amounts, read));
  // The budget is often repeated in passing. On a line of its own, beside another name, it is one more amount.
  const isBudget = (figure: WrittenFigure): boolean =>
    read(figure) === read(total) && (!/[:|]\W*$/.test(figure.before) || BUDGET.test(figure.before));
  const candidates = listed.filter((figure) => !isBudget(figure));
  const money = candidates.filter(({ isMoney }) => isMoney);
  const outer = withoutDetails(money.length > 0 ? money : candidates, lines);
  const parts = inOneColumn(outer, lines, read(total), read).filter(
    // After "=", a figure that is the sum of those before it is their total.
    (figure, place, all) =>
      !(place > 1 && /=\W*$/.test(figure.before) && read(figure) === sumOf(all.slice(0, place), read)),
  );
  const stated = amounts.filter(({ before }) => TOTAL_LINE.test(before) && !/\d/.test(before));
  return {
    parts: parts.length > 0 ? parts : listed.filter(({ before, after }) => !BUDGET.test(before + after)).slice(0, 1),
    statedTotal: stated.length === 1 ? stated[0] : undefined,
  };
}

/** Those in the total's own unit if it names one; otherwise no years or counts, and percentages only among themselves. */
function ofTheSameKind(figures: readonly WrittenFigure[], total: WrittenFigure): WrittenFigure[] {
  const unit = total.isMoney || total.isPercent ? '' : unitOf(total);
  const inUnit = figures.filter((figure) => unit !== '' && unitOf(figure) === unit);
  if (inUnit.length > 0) return inUnit;
  const alike = figures.filter(
    ({ text, after, isMoney, isPercent }) =>
      isPercent === total.isPercent && (isMoney || isPercent || !(/^20[2-4]\d$/.test(text) || COUNT_AFTER.test(after))),
  );
  return alike.length === 0 && total.text === '100' ? figures.filter(({ isPercent }) => isPercent) : alike;
}

/** "Total Rewards: 40,000" is no total when it is less than another amount, and is not the sum of its neighbours. */
function isTotal(figure: WrittenFigure, amounts: readonly WrittenFigure[], read: Reader): boolean {
  const isCalledSo = ({ before, after }: WrittenFigure): boolean =>
    TOTAL_BEFORE.test(before) || TOTAL_AFTER.test(after);
  if (!isCalledSo(figure)) return false;
  const place = amounts.indexOf(figure);
  const isSumOfFirst = (neighbours: readonly WrittenFigure[]): boolean => {
    let sum = 0;
    return neighbours.some((neighbour, count) => {
      sum += read(neighbour);
      return count > 0 && sum === read(figure);
    });
  };
  return (
    TOTAL_LINE.test(figure.before) ||
    amounts.every((other) => isCalledSo(other) || other.isMoney !== figure.isMoney || read(other) <= read(figure)) ||
    isSumOfFirst(amounts.slice(0, place).reverse()) ||
    isSumOfFirst(amounts.slice(place + 1))
  );
}

/** Leaves out what only breaks another amount down: in brackets beside it, or indented under it. */
function withoutDetails(amounts: readonly WrittenFigure[], lines: readonly string[]): WrittenFigure[] {
  const byLine = groupBy(amounts, ({ line }) => line);
  const isBracketed = ({ line, column }: WrittenFigure): boolean =>
    /\([^)]*$/.test(lines[line]?.slice(0, column) ?? '');
  const isUnderAnAmount = (line: number): boolean => {
    const indent = indentOf(lines[line] ?? '');
    const above = indent === 0 ? [] : [...lines.slice(0, line).entries()];
    const [parent = -1] = findLast(above, ([, text]) => text.trim() !== '' && indentOf(text) < indent) ?? [];
    return byLine.has(parent);
  };
  return amounts.filter(
    (figure) => !isUnderAnAmount(figure.line) && (!isBracketed(figure) || byLine.get(figure.line)?.every(isBracketed)),
  );
}

/** A table with several columns of figures gives the one that comes nearest. */
function inOneColumn(
  amounts: WrittenFigure[],
  lines: readonly string[],
  wanted: number,
  read: Reader,
): WrittenFigure[] {
  const cellOf = ({ line, column }: WrittenFigure): number =>
    (lines[line] ?? '').slice(0, column).split('|').length - 1;
  const columns = [...groupBy(amounts.filter(cellOf), cellOf).values()].filter(({ length }) => length > 1);
  const distance = (column: WrittenFigure[]): number => Math.abs(sumOf(column, read) - wanted);
  return columns.length > 1 ? (columns.sort((a, b) => distance(a) - distance(b))[0] ?? []) : amounts;
}
