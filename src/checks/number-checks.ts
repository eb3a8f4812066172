import { sumOf } from '../base/collections.ts';
import { listOf, number } from '../base/words.ts';
import type { Reader } from './allocation.ts';
import { readAllocation } from './allocation.ts';
import type { CheckOutcome, Judgment } from './checks.ts';
import { withoutDatesInWords } from './dates.ts';
import type { DecimalMark, WrittenFigure } from './figures.ts';
import { describeAmbiguity, figuresIn, isAmbiguous, markShownBy, quantitiesOnly } from './figures.ts';

/** A figure that an answer must give, or that its parts must add up to. */
export interface Target {
  figure: WrittenFigure;
  tolerance: WrittenFigure | undefined;
}

const TOLERANCE = /±|\+\/?[-−]|\b(?:within|plus or minus)\b/i;
const MOST_NAMED = 12;

/** "180", "12.5 ± 0.1", "€100k" or "60% ± 1". A unit may follow, and plays no part. */
export function readTarget(text: string): Target | null {
  const [figures = [], tolerances, ...more] = text.split(TOLERANCE).map(figuresIn);
  const [figure] = figures;
  const isOneEach = figures.length === 1 && (tolerances?.length ?? 1) === 1 && more.length === 0;
  // "Above 100" or "not 5" asks for something else.
  const isPlain = figure?.before.trim() === '' && !/\b(?:or|and|not|at (?:most|least))\b|\+/i.test(figure.after);
  return figure && isOneEach && isPlain ? { figure, tolerance: tolerances?.[0] } : null;
}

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

function hasSeveralCurrencies(figures: readonly WrittenFigure[]): boolean {
  return new Set(figures.map(({ currency }) => currency.toLowerCase()).filter(Boolean)).size > 1;
}

export function checkNumber(target: Target, answer: string, mark: DecimalMark | ''): CheckOutcome {
  return underEitherMark(target, withoutDatesInWords(quantitiesOnly(answer)), mark, (figures, read) => {
    const meanings = (figure: WrittenFigure): number[] => {
      if (hasSeveralCurrencies([figure, target.figure])) return [];
      if (figure.isPercent === target.figure.isPercent) return [read(figure)];
      return figure.isPercent ? [read(figure), read(figure) / 100] : [read(figure) * 100];
    };
    const found = figures.find((figure) => meanings(figure).some((value) => isNear(target, value, read)));
    if (found) return { met: true, explanation: `It gives ${found.text}.` };
    return { met: false, explanation: figures.length > 0 ? `It gives ${named(figures)}.` : 'It gives no number.' };
  });
}

export function checkSum(target: Target, answer: string, mark: DecimalMark | ''): CheckOutcome {
  const text = quantitiesOnly(answer);
  return underEitherMark(target, text, mark, (figures, read) => {
    const { parts, statedTotal } = readAllocation(text, figures, target.figure, read);
    if (hasSeveralCurrencies([...parts, target.figure]))
      return { met: false, explanation: `The currencies differ: ${named(parts)}.` };
    if (parts.length === 0) return { met: false, explanation: 'It gives no amounts to add up.' };
    const sum = Number(sumOf(parts, read).toPrecision(12));
    const total = `${Number.isInteger(sum) && sum >= 0 ? number(sum) : sum}${target.figure.isPercent ? '%' : ''}`;
    if (statedTotal && isNear(target, sum, read) && !isNear(target, read(statedTotal), read))
      return {
        met: false,
        explanation: `${named(parts)} add up to ${total}, but it gives the total as ${statedTotal.text}.`,
      };
    return {
      met: isNear(target, sum, read),
      explanation: parts.length > 1 ? `${named(parts)} add up to ${total}.` : `Its only amount is ${named(parts)}.`,
    };
  });
}
