// Times as people and programs write them, read only in order to put messages in order.

import { monthNamedIn } from '../../src/cases/valid-until.ts';

const DAY_MS = 86_400_000;
/** Spreadsheets count days from 30 December 1899. */
const DAYS_BEFORE_1970 = 25_569;
const CLOCK =
  /(?<![\d.])(\d\d?)[:h](\d\d)(?::(\d\d(?:[.,]\d{1,9})?))?\s?(?:([ap])\.?m\b\.?)?\s?(?:z|utc|gmt)?(?:([+-]\d\d):?(\d\d)?$)?/i;
const LONGEST_TIME = 80;

/** A count of seconds, milliseconds or microseconds since 1970, or of a spreadsheet's days. Null for other text. */
function countedTime(text: string): number | null {
  if (!/^\d{5,16}(?:[.,]\d+)?$/.test(text)) return null;
  const count = Number(text.replace(',', '.'));
  if (count < 1e5) return Math.round((count - DAYS_BEFORE_1970) * 86_400) * 1000;
  return count < 1e8 ? null : count < 1e11 ? count * 1000 : count < 1e14 ? count : count / 1000;
}

/** A time that a person can read. Any but a count stays as it was written, so that no day is guessed. */
export function shownTime(text: string): string {
  const counted = countedTime(text);
  return counted === null ? text : new Date(counted).toISOString().replace(/\.\d+/, '');
}

/** In milliseconds, or null. `isDayFirst` settles 3/4/2026. */
function readTime(written: string, isDayFirst: boolean): number | null {
  // A browser adds the name of the zone in brackets.
  const [text = ''] = written.split(' (');
  const counted = countedTime(text);
  if (counted !== null || text.length > LONGEST_TIME) return counted;
  const clock = CLOCK.exec(text);
  const [said = '', hours = '0', minutes = '0', seconds = '0', half, zoneHours = '0', zoneMinutes = '0'] = clock ?? [];
  const day = dayIn(text.replace(said, ' '), isDayFirst);
  if (day === null || (day === 0 && !clock)) return null;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const zone = Number(zoneHours) * 60 + Number(zoneMinutes) * (zoneHours.startsWith('-') ? -1 : 1);
  return day + ((hour * 60 + Number(minutes) - zone) * 60 + Number(seconds.replace(',', '.'))) * 1000;
}

/** The start of the day, or 0 where none is named. */
function dayIn(text: string, isDayFirst: boolean): number | null {
  const figures = (text.replace(/^(\d{4})(\d\d)(\d\d)\b/, '$1-$2-$3').match(/\d+/g) ?? []).map(Number);
  if (figures.length === 0) return 0;
  const [a = 0, b = 0, c] = figures;
  // A weekday can start as a month does: mardi, martes.
  const named = figures.length < 3 ? monthNamedIn(text.replace(/^\p{L}+\.?,/u, '')) : 0;
  const [year, month = 0, day = 0] = named
    ? a > 31
      ? [a, named, b]
      : [b, named, a]
    : a > 31
      ? [a, b, c]
      : isDayFirst
        ? [c, b, a]
        : [c, a, b];
  if (year === undefined || month < 1 || month > 12 || day < 1 || day > 31) return null;
  return Date.UTC(year < 100 ? 2000 + year : year, month - 1, 1) + (day - 1) * DAY_MS;
}

/** The times of a whole column. Day and month go the way that reads more of them, or else that puts them closer together. */
export function readTimes(texts: readonly string[]): (number | null)[] {
  const dayFirst = texts.map((text) => readTime(text, true));
  if (!texts.some((text) => /^\D*\d\d?[/.-] ?\d/.test(text))) return dayFirst;
  const monthFirst = texts.map((text) => readTime(text, false));
  const [first, second] = [dayFirst, monthFirst].map((times) => {
    const read = times.filter((time) => time !== null).sort((a, b) => a - b);
    return { count: read.length, span: (read.at(-1) ?? 0) - (read[0] ?? 0) };
  });
  const lead = first && second ? first.count - second.count || second.span - first.span : 0;
  return lead >= 0 ? dayFirst : monthFirst;
}
