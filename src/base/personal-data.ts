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

function isIban(text: string): boolean {
  const compact = text.replace(/ /g, '');
  const digits = [...(compact.slice(4) + compact.slice(0, 4))]
    .map((character) => Number.parseInt(character, 36))
    .join('');
  return [...digits].reduce((rest, digit) => (rest * 10 + Number(digit)) % 97, 0) === 1;
}

const hasPhoneLength = (text: string): boolean => digitsOf(text).length >= 8 && digitsOf(text).length <= 15;

/** Amounts and dates are everywhere in an eval, so a number must have a telling shape, or a word before it that says what it is. */
const PATTERNS: readonly [PersonalData, RegExp, ((text: string) => boolean)?][] = [
  ['email', /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){0,4}\.[a-z]{2,24}\b/gi],
  ['bank', /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d[A-Z\d]{0,2})?\b/g, isIban],
  // American, Czech and Slovak, Romanian, British and Brazilian.
  [
    'identity',
    /\b(?:\d{3}-\d\d-\d{4}|\d\d[0156]\d[0-3]\d\/\d{3,4}|[1-8]\d\d[01]\d[0-3]\d{7}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|\d{3}\.\d{3}\.\d{3}-\d\d)\b/g,
  ],
  ['card', /\b(?:[2-6]\d{3}(?:[ -]?\d{4}){3}|3\d{3}[ -]?\d{6}[ -]?\d{5})\b/g, passesLuhn],
  [
    'phone',
    /(?<![\w+])\+\d{1,3}(?:[ .-]?\(?\d{1,4}\)?){2,6}(?!\d)|(?:\(\d{3}\) ?|\b\d{3}[-.])\d{3}[-.]\d{4}\b|(?<![\d.,] ?)\b0\d{1,4}(?: \d{2,6}){2,4}\b/g,
    hasPhoneLength,
  ],
  [
    'phone',
    /(?<=(?:tel|phone|mobil|call me|тел)[\p{L}.:]{0,8} {0,2}(?:(?:is|on|at|number|number is):? )?)\d(?:[ -]?\d){7,12}/giu,
  ],
];

function replaceAll(text: string, replacement: (kind: PersonalData, found: string) => string): string {
  return PATTERNS.reduce(
    (current, [kind, pattern, isReal]) =>
      current.replace(pattern, (found) => (isReal?.(found) === false ? found : replacement(kind, found))),
    text,
  );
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
