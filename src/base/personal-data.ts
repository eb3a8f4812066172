import { sumOf } from './collections.ts';
import { fingerprint } from './fingerprint.ts';

export const PERSONAL_DATA_WORDS = {
  email: 'email address',
  bank: 'bank account',
  identity: 'identity number',
  card: 'card number',
  phone: 'phone number',
} as const;

export type PersonalData = keyof typeof PERSONAL_DATA_WORDS;

const digitsOf = (text: string): string => text.replace(/\D/g, '');

function passesLuhn(text: string): boolean {
  const digits = [...digitsOf(text)].reverse().map((digit, place) => Number(digit) * (place % 2 ? 2 : 1));
  return sumOf(digits, (value) => (value > 9 ? value - 9 : value)) % 10 === 0;
}

const remainder = (digits: string, divisor: number): number =>
  [...digits].reduce((rest, digit) => (rest * 10 + Number(digit)) % divisor, 0);

function isIban(text: string): boolean {
  const compact = text.replace(/\s/g, '');
  const digits = [...(compact.slice(4) + compact.slice(0, 4))].map((character) => Number.parseInt(character, 36));
  return compact.length >= 15 && remainder(digits.join(''), 97) === 1;
}

/** The words after an account number can look like more of it, so the longest part that checks out is taken. */
function ibanPart(text: string): string {
  const ends = [...text.matchAll(/\S+/g)].map((group) => (group.index ?? 0) + group[0].length).reverse();
  return ends.map((end) => text.slice(0, end)).find(isIban) ?? '';
}

function isRomanianNumber(text: string): boolean {
  const sum =
    sumOf(
      [...'279146358279'].map((weight, place) => Number(weight) * Number(text[place])),
      (product) => product,
    ) % 11;
  return (sum === 10 ? 1 : sum) === Number(text[12]);
}

function isPhone(text: string): boolean {
  const { length } = digitsOf(text);
  const isAmountOrDate = /^\+?\d{1,3}(?:[\s.]\d{3})*[\s.]000$|^\d{4}-\d\d-\d\d|^\d\d?[./]\s?\d\d?[./]\s?\d{4}\b/.test(
    text,
  );
  return length >= 9 && length <= 15 && !isAmountOrDate;
}

const whole =
  (isReal: (text: string) => boolean) =>
  (text: string): string =>
    isReal(text) ? text : '';

/**
 * Amounts and dates are everywhere in an eval, so a number needs a telling shape, a check digit, or a word before it that
 * says what it is. The third part gives the start of a match that is real, if any is.
 */
const PATTERNS: readonly [PersonalData, RegExp, ((text: string) => string)?][] = [
  [
    'email',
    /(?<![\p{L}\p{M}\d_.+-])[\p{L}\d_][\p{L}\p{M}\d_.+'’-]{0,63}@(?:[\p{L}\p{M}\d-]{1,63}\.){1,5}\p{L}{2,24}/gu,
  ],
  ['bank', /\b[a-z]{2}\d\d(?:[^\S\n]?[a-z\d]{4}){2,7}(?:[^\S\n]?[a-z\d]{1,3})?\b/gi, ibanPart],
  // American, British and Brazilian; then Czech and Slovak; then Romanian.
  ['identity', /\b(?:\d{3}-\d\d-\d{4}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|\d{3}\.\d{3}\.\d{3}-\d\d)\b/g],
  ['identity', /\b\d\d[0156]\d[0-3]\d ?\/ ?\d{4}\b/g, whole((text) => remainder(digitsOf(text), 11) === 0)],
  ['identity', /\b[1-8]\d\d(?:0[1-9]|1[0-2])[0-3]\d{7}\b/g, whole(isRomanianNumber)],
  [
    'card',
    /\b(?:[2-6]\d{3}(?:(?:[^\S\n]|-)?\d{4}){3}|3\d{3}(?:[^\S\n]|-)?\d{6}(?:[^\S\n]|-)?\d{5})\b/g,
    whole(passesLuhn),
  ],
  ['phone', /(?<![\w+])\+\d{1,3}(?:(?:[^\S\n]|[.-])?\(?\d{1,4}\)?){2,6}(?!\d)/g, whole(isPhone)],
  ['phone', /(?:\b8 ?)?\(\d{2,5}\) ?\d{3,5}(?:[ .-]\d{2,4}){1,2}\b|\b\d{3}[.-]\d{3}[.-]\d{4}\b/g, whole(isPhone)],
  ['phone', /\b(?<!\d[.,/-]|\d[^\S\n])0[1-9]\d{0,3}(?:(?:[^\S\n]|[./])\d{2,8}){1,4}\b/g, whole(isPhone)],
  [
    'phone',
    /(?=\d)(?<=(?<!\p{L})(?:t[eé]l|t[eé]l[eé](?:f|ph)on\p{L}*|phone|mobile?|m[oó]vil|celular|handy|call me|тел|телефон\p{L}*)(?!\p{L})[^\d\n]{0,14})\d(?:(?:[^\S\n]|[./-])?\d){8,13}/giu,
    whole(isPhone),
  ],
];

function replaceAll(text: string, replacement: (kind: PersonalData, found: string) => string): string {
  let current = text;
  for (const [kind, pattern, realPart] of PATTERNS) {
    current = current.replace(pattern, (match) => {
      const found = realPart ? realPart(match) : match;
      return found ? replacement(kind, found) + match.slice(found.length) : match;
    });
  }
  return current;
}

/** Names and street addresses have no shape to be told by, and are not found. */
export function personalDataIn(text: string): PersonalData[] {
  const kinds = new Set<PersonalData>();
  replaceAll(text, (kind) => {
    kinds.add(kind);
    return ' ';
  });
  return [...kinds];
}

/** One value always gets one stand-in, so that a judge can still tell whether the answer gave the right address. */
export function withPersonalDataMasked(text: string): string {
  return replaceAll(text, (kind, found) => {
    const code = fingerprint(kind === 'email' ? found.toLowerCase() : digitsOf(found)).slice(-3);
    return `[${PERSONAL_DATA_WORDS[kind]} ${code}]`;
  });
}
