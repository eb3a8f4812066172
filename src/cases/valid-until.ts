import { withoutAccents } from '../base/words.ts';
import { headerKey } from './roles.ts';

const HEADER =
  /^(?:valid(?:until|to|till|through)|expir(?:es|y|ydate|ation|ationdate)|reviewby|plat[ií]do|platnostdo|valabilp[aâ]n[aă]la|действительнодо|gültigbis|valablejusquau|v[aá]lidohasta|v[aá]lidoat[eé])$/;
/** How each month's name starts, without its accents, in the languages whose headers are known. */
const MONTHS = [
  'jan|led|ian|янв|ene',
  'feb|unor|фев|fev',
  'mar|brez|мар',
  'apr|dub|апр|avr|abr',
  'ma[yij]|kvet|ма[иия]',
  'jun|cerven\\b|cervna|iun|июн|juin',
  'jul|cervenc|cervenec|iul|июл|juil',
  'aug|srp|авг|aou|ago',
  'sep|zari|сен|set',
  'o[ck]t|rij|окт|out',
  'nov|listopad|noi|ноя',
  'de[cz]|prosin|дек|dic',
].map((starts) => new RegExp(`(?:^|[\\s\\d.,/-])(?:${starts})`));

export function validUntilColumn({ headers }: { headers: readonly string[] }): number {
  return headers.findIndex((header) => HEADER.test(headerKey(header)));
}

/** From 1 to 12, or 0. */
export function monthNamedIn(text: string): number {
  const plain = withoutAccents(text).toLowerCase();
  return MONTHS.findIndex((name) => name.test(plain)) + 1;
}

/** The end of each day that a displayed date can mean: 3/4/2027 is in March or in April. */
function readingsOf(text: string): number[] {
  const month = monthNamedIn(text);
  const figures = (text.match(/\d+/g) ?? []).map(Number);
  const [a = 0, b = 0, c = 0] = figures;
  const year = (digits: number): number => (digits < 100 ? 2000 + digits : digits);
  const isReal = ([y = 0, m = 0, d = 1]: number[]): boolean => y > 1900 && m >= 1 && m <= 12 && d >= 1 && d <= 31;
  const dates: number[][] = [];
  if (month > 0) dates.push(figures.length === 1 ? [a, month] : a > 31 ? [a, month, b] : [year(b), month, a]);
  else if (figures.length === 2) dates.push(a > 31 ? [a, b] : [b, a]);
  else if (a > 31) dates.push([a, b, c]);
  else if (c > 0) dates.push([year(c), b, a], ...(text.includes('.') ? [] : [[year(c), a, b]]));
  // A month with no day lasts to its end.
  return dates
    .filter(isReal)
    .map(([y = 0, m = 0, d]) => (d === undefined ? Date.UTC(y, m) : Date.UTC(y, m - 1, d + 1)));
}

/** 'unclear' when it is no date, or is past by one reading and not by the other. */
export function validity(text: string, now: number): 'valid' | 'past' | 'unclear' {
  const arePast = readingsOf(text).map((end) => end <= now);
  if (arePast.length === 0 || arePast.includes(true) === arePast.includes(false)) return 'unclear';
  return arePast[0] ? 'past' : 'valid';
}
