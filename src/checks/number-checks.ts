import { sumOf } from '../base/collections.ts';
import { listOf, number } from '../base/words.ts';
import type { CheckOutcome, Judgment } from './checks.ts';
import type { DecimalMark, WrittenFigure } from './figures.ts';
import { describeAmbiguity, figuresIn, isAmbiguous, markShownBy } from './figures.ts';

/** A figure that an answer must give, or that its parts must add up to. */
export interface Target {
  figure: WrittenFigure;
  tolerance: WrittenFigure | undefined;
}

const TOLERANCE = /±|\+\/?[-−]|\b(?:within|plus or minus)\b/i;
const MOST_NAMED = 12;
const TOTAL_WORD = '(?:totals?|totall?ing|sum|altogether|in all|celkem|spolu|итого|всего|gesamt|insgesamt|summe)';
const TOTAL_BEFORE = new RegExp(
  `(?:(?<!\\p{L})${TOTAL_WORD}(?!\\p{L})[^\\d.;,]{0,24}|(?:adds?|comes?) (?:up )?to\\W*)$`,
  'iu',
);
const TOTAL_AFTER = /^[^\d.;,:]{0,8}(?:in total|in all|altogether|total\s*(?:[.;,)]|$))/i;
const COUNT_AFTER =
  /^[- ]?(?:weeks?|days?|months?|years?|hours?|channels?|spots?|GRPs?|times|people|st\b|nd\b|rd\b|th\b)/i;

/** "180", "12.5 ± 0.1", "€100k" or "60% ± 1". A unit may follow, and plays no part. */
export function readTarget(text: string): Target | null {
  const [figures = [], tolerances, ...more] = text.split(TOLERANCE).map(figuresIn);
  const [figure] = figures;
  const isOneEach = figures.length === 1 && (tolerances?.length ?? 1) === 1 && more.length === 0;
  // "Above 100" or "not 5" asks for something else.
  const isPlain = figure?.before.trim() === '' && !/\b(?:or|and|not|at (?:most|least))\b|\+/i.test(figure.after);
  return figure && isOneEach && isPlain ? { figure, tolerance: tolerances?.[0] } : null;
}

type Reader = (figure: WrittenFigure) => number;

function isNear({ figure, tolerance }: Target, value: number, read: Reader): boolean {
  const wanted = read(figure);
  const isShare = tolerance?.isPercent && !figure.isPercent;
  const allowed = tolerance ? Math.abs(read(tolerance) * (isShare ? wanted / 100 : 1)) : 0;
  return Math.abs(value - wanted) <= allowed + 1e-9 * Math.max(1, Math.abs(wanted));
}

/** Decides under each decimal mark that is still possible. If they disagree, nothing is guessed. */
function underEitherMark(
  target: Target,
  answer: string,
  setting: DecimalMark | '',
  decide: (figures: WrittenFigure[], read: Reader) => Judgment,
): CheckOutcome {
  const [own, figures] = [[target.figure, ...(target.tolerance ? [target.tolerance] : [])], figuresIn(answer)];
  const [ownMark, answerMark] = [markShownBy(own), markShownBy(figures)];
  const [asPoint, asComma] = (['point', 'comma'] as const).map((assumed) =>
    decide(
      figures,
      (figure) =>
        figure.value[
          own.includes(figure) ? (ownMark ?? (setting || answerMark || assumed)) : (answerMark ?? (setting || assumed))
        ],
    ),
  ) as [Judgment, Judgment];
  const doubtful = [...own, ...figures].find(isAmbiguous);
  return asPoint.met === asComma.met || !doubtful ? asPoint : { problem: describeAmbiguity(doubtful) };
}

const named = (figures: readonly WrittenFigure[]): string =>
  listOf(
    figures.map(({ text }) => text),
    MOST_NAMED,
  );

export function checkNumber(target: Target, answer: string, mark: DecimalMark | ''): CheckOutcome {
  return underEitherMark(target, answer, mark, (figures, read) => {
    const meanings = (figure: WrittenFigure): number[] => {
      if (figure.isPercent === target.figure.isPercent) return [read(figure)];
      return figure.isPercent ? [read(figure), read(figure) / 100] : [read(figure) * 100];
    };
    const found = figures.find((figure) => meanings(figure).some((value) => isNear(target, value, read)));
    if (found) return { met: true, explanation: `It gives ${found.text}.` };
    return { met: false, explanation: figures.length > 0 ? `It gives ${named(figures)}.` : 'It gives no number.' };
  });
}

export function checkSum(target: Target, answer: string, mark: DecimalMark | ''): CheckOutcome {
  return underEitherMark(target, answer, mark, (figures, read) => {
    const parts = partsAmong(figures, target, read);
    if (parts.length === 0) return { met: false, explanation: 'It gives no amounts to add up.' };
    const sum = Number(sumOf(parts, read).toPrecision(12));
    const total = `${Number.isInteger(sum) && sum >= 0 ? number(sum) : sum}${target.figure.isPercent ? '%' : ''}`;
    return {
      met: isNear(target, sum, read),
      explanation: parts.length > 1 ? `${named(parts)} add up to ${total}.` : `Its only amount is ${named(parts)}.`,
    };
  });
}

/** The amounts of an allocation: not its total or its budget, and not the years, counts and list numbers around it. */
function partsAmong(figures: readonly WrittenFigure[], { figure: total }: Target, read: Reader): WrittenFigure[] {
  const isAmount = ({ text, before, after, isMoney, isPercent }: WrittenFigure): boolean =>
    isMoney ||
    isPercent ||
    !(/^20[2-4]\d$/.test(text) || COUNT_AFTER.test(after) || (before.trim() === '' && /^[.)]\s/.test(after)));
  const amounts = figures.filter(
    (figure) =>
      figure.isPercent === total.isPercent &&
      isAmount(figure) &&
      !TOTAL_BEFORE.test(figure.before) &&
      !TOTAL_AFTER.test(figure.after),
  );
  const smaller = amounts.filter((figure) => read(figure) !== read(total));
  const parts = smaller.some(({ isMoney }) => isMoney) ? smaller.filter(({ isMoney }) => isMoney) : smaller;
  // After "=", a figure that is the sum of those before it is their total.
  const distinct = parts.filter(
    (figure, place) =>
      !(place > 1 && /=\W*$/.test(figure.before) && read(figure) === sumOf(parts.slice(0, place), read)),
  );
  return distinct.length > 0
    ? distinct
    : amounts.filter(({ before, after }) => !/budget/i.test(before + after)).slice(0, 1);
}
