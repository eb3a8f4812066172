import { findLast } from '../base/collections.ts';
import { withoutDatesInDigits } from './dates.ts';

// Numbers as people write them.

export type DecimalMark = 'point' | 'comma';

export interface WrittenFigure {
  text: string;
  /** The two differ only for a number such as 1,234, which could be either. */
  value: Record<DecimalMark, number>;
  /** The decimal mark that its own spelling shows its writer to use. */
  shows: DecimalMark | null;
  isPercent: boolean;
  isMoney: boolean;
  /** As its sign, where it has one. '' for a figure that names none. */
  currency: string;
  /** Where it starts, counting from 0. */
  line: number;
  column: number;
  /** The text on each side, within its line. */
  before: string;
  after: string;
}

const CURRENCY = '[€$£¥₽₹]|\\b(?:EUR|USD|GBP|CZK|RON|CHF|PLN)';
const DIGITS = "\\d{1,3}(?:[ \\u00a0\\u202f'’]\\d{3}(?!\\d))+(?:[.,]\\d+)?|\\d+(?:[.,]\\d+)*|\\.\\d+";
const SCALES: readonly [RegExp, number][] = [
  [/^(?:[kK]| ?(?:thousand|tis\.?|тыс\.?))(?!\p{L})/u, 1e3],
  [/^(?:M| ?(?:[mM]illions?|mil\.|[mM]io\.?|mn|млн))(?!\p{L})/u, 1e6],
  [/^ ?(?:bn|[bB]illions?)(?!\p{L})/u, 1e9],
];
const MONEY_AFTER =
  /^ ?(?:[€$£¥₽₹]|(?:EUR|USD|GBP|CZK|RON|CHF|PLN|Kč|lei|zł|euros?|dollars?|pounds?)(?!\p{L}))(?! ?\d)/iu;
const PERCENT_AFTER = /^ ?(?:%|per ?cent)/i;
const CONTEXT = 40;
const SIGNS: readonly [RegExp, string][] = [
  [/^eur/i, '€'],
  [/^(?:usd|dollar)/i, '$'],
  [/^(?:gbp|pound)/i, '£'],
  [/^czk/i, 'Kč'],
  [/^ron/i, 'lei'],
  [/^pln/i, 'zł'],
];
const FRACTIONS: Record<string, string> = { '½': '5', '¼': '25', '¾': '75' };
const LIST_NUMBER = /^([ \t#*]*)\d\d?[.)](?=\**\s+\S)/gm;

/** An answer without the digits that are no quantity: dates, times and the numbers of a list. */
export function quantitiesOnly(answer: string): string {
  const isList = (answer.match(LIST_NUMBER) ?? []).length > 1;
  return withoutDatesInDigits(isList ? answer.replace(LIST_NUMBER, '$1-') : answer).replace(
    /(?:(\d) ?)?([½¼¾])/g,
    (_, whole = '0', fraction: string) => `${whole}.${FRACTIONS[fraction]}`,
  );
}

export function figuresIn(text: string): WrittenFigure[] {
  const pattern = new RegExp(
    `((?<![\\p{L}\\d%)])[-−])?(?:(${CURRENCY}) ?|(?<![\\p{L}\\d]|\\p{L}\\.)|(?<=[\\d\\s]x))(${DIGITS})`,
    'gu',
  );
  const figures: WrittenFigure[] = [];
  let [line, lineStart, lineEnd] = [0, 0, text.indexOf('\n')];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [whole, minus, currency, digits = ''] = match;
    const rest = text.slice(pattern.lastIndex, pattern.lastIndex + CONTEXT).split('\n')[0] ?? '';
    // A small m is as often metres or minutes, but not after a currency.
    const [suffix, scale] = (currency && /^m(?!\p{L})/u.test(rest)
      ? [/^m/, 1e6]
      : SCALES.find(([word]) => word.test(rest))) ?? [/^/, 1];
    const scaleWord = suffix.exec(rest)?.[0] ?? '';
    const after = rest.slice(scaleWord.length);
    const money = currency ?? MONEY_AFTER.exec(after)?.[0].trim() ?? '';
    const isMoney = money !== '';
    while (lineEnd >= 0 && lineEnd < match.index)
      [line, lineStart, lineEnd] = [line + 1, lineEnd + 1, text.indexOf('\n', lineEnd + 1)];
    const isPercent = PERCENT_AFTER.test(after);
    const before = findLast(text.slice(Math.max(0, match.index - CONTEXT), match.index).split('\n')) ?? '';

    const readings = readDigits(digits, isMoney && scale === 1);
    for (const { point, comma, shows } of readings) {
      const scaled = (value: number): number => Number(((minus ? -value : value) * scale).toPrecision(15));
      figures.push({
        text: readings.length > 1 ? String(point) : whole + scaleWord + (isPercent ? '%' : ''),
        value: { point: scaled(point), comma: scaled(comma) },
        shows,
        isPercent,
        isMoney,
        currency: SIGNS.find(([name]) => name.test(money))?.[1] ?? money,
        line,
        column: match.index - lineStart,
        before,
        after,
      });
    }
  }
  return figures;
}

type DigitReading = Record<DecimalMark, number> & Pick<WrittenFigure, 'shows'>;

/** More than one for a list such as 10,20,30 or a date. */
function readDigits(digits: string, isSumOfMoney: boolean): DigitReading[] {
  const isSpaced = /[^\d.,]/.test(digits);
  const bare = digits.replace(/[^\d.,]/g, '');
  const asPoint = /^(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d+)?$/.test(bare)
    ? Number(bare.replace(/,/g, ''))
    : null;
  const asComma = /^(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?$/.test(bare)
    ? Number(bare.replace(/\./g, '').replace(',', '.'))
    : null;
  const only = (value: number, shows: DecimalMark | null): DigitReading[] => [{ point: value, comma: value, shows }];

  if (asPoint === null)
    return asComma === null ? bare.split(/[.,]/).flatMap((part) => only(Number(part), null)) : only(asComma, 'comma');
  if (asComma === null) return only(asPoint, 'point');
  if (asPoint === asComma) return only(asPoint, null);
  // Nobody writes three decimals that are all noughts, or three on a sum of money.
  const wanted = isSpaced
    ? Math.min(asPoint, asComma)
    : bare.endsWith('000') || isSumOfMoney
      ? Math.max(asPoint, asComma)
      : null;
  return wanted === null
    ? [{ point: asPoint, comma: asComma, shows: null }]
    : only(wanted, wanted === asPoint ? 'point' : 'comma');
}

export function isAmbiguous({ value }: WrittenFigure): boolean {
  return value.point !== value.comma;
}

/** The mark that a text's other numbers show, unless they show both. */
export function markShownBy(figures: readonly WrittenFigure[]): DecimalMark | null {
  const [mark, other] = new Set(figures.flatMap(({ shows }) => shows ?? []));
  return mark && !other ? mark : null;
}

export function describeAmbiguity({ text, value }: WrittenFigure): string {
  return `“${text}” could be ${value.point} or ${value.comma}. Say which mark is the decimal one, in Settings, under Partial credit and checks.`;
}
