import { headerKey } from '../cases/roles.ts';
import type { Table } from '../cases/table.ts';

const HEADER =
  /^(?:valid(?:until|to|till|through)|expir(?:es|y|ydate|ation|ationdate)|reviewby|plat[ií]do|platnostdo|valabilp[aâ]n[aă]la|действительнодо|gültigbis|valablejusquau|v[aá]lidohasta|v[aá]lidoat[eé])$/;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

export function validUntilColumn({ headers }: Table): number {
  return headers.findIndex((header) => HEADER.test(headerKey(header)));
}

/** The end of each day that a displayed date can mean: 3/4/2027 is in March or in April. */
function readingsOf(text: string): number[] {
  const month = MONTHS.findIndex((name) => text.toLowerCase().includes(name)) + 1;
  const [a = 0, b = 0, c = 0] = (text.match(/\d+/g) ?? []).map(Number);
  const year = (digits: number): number => (digits < 100 ? 2000 + digits : digits);
  const days: number[][] = [];
  if (month > 0 && b > 0) days.push(a > 31 ? [a, month, b] : [year(b), month, a]);
  else if (a > 31) days.push([a, b, c]);
  else if (c > 0) days.push([year(c), b, a], ...(text.includes('.') ? [] : [[year(c), a, b]]));
  return days.flatMap(([y = 0, m = 0, d = 0]) =>
    y > 1900 && m >= 1 && m <= 12 && d >= 1 && d <= 31 ? [Date.UTC(y, m - 1, d + 1)] : [],
  );
}

/** 'unclear' when it is no date, or is past by one reading and not by the other. */
export function validity(text: string, now: number): 'valid' | 'past' | 'unclear' {
  const arePast = readingsOf(text).map((end) => end <= now);
  if (arePast.length === 0 || arePast.includes(true) === arePast.includes(false)) return 'unclear';
  return arePast[0] ? 'past' : 'valid';
}
