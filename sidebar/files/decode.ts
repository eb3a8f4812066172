import { sumOf } from '../../src/base/collections.ts';
import { capitalised } from '../../src/base/words.ts';

/** What spreadsheets save text as in Western Europe, Central Europe and Russia. */
export const CODE_PAGES = ['windows-1252', 'windows-1250', 'windows-1251'] as const;

/** The letters beyond ASCII of each language whose headers Catchrate knows. */
const ALPHABETS = [
  'äöüß',
  'àâçéèêëîïôœùûü',
  'áéíñóúü',
  'áàâãçéêíóôõú',
  'àèéìòù',
  'åäöæø',
  'áčďéěíňóřšťúůýž',
  'áäčďéíĺľňóôŕšťúýž',
  'ăâîşţ',
  'ąćęłńóśźż',
  'áéíóöőúüű',
];
const SAMPLE = 200_000;

export interface Decoded {
  text: string;
  /** What she should be told, when the encoding had to be worked out from the letters. */
  notice: string | null;
}

/** Text by its byte-order mark, else as UTF-8, else in the code page in which it reads most like one language. */
export function decodeText(bytes: Uint8Array, decode: (encoding: string) => string): Decoded {
  const [first, second, third, fourth] = bytes;
  const isLittleEndian = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  // Text has no zero bytes unless it is UTF-16.
  if (isLittleEndian)
    return { text: decode(first === 0xff && third === 0 && fourth === 0 ? 'utf-32le' : 'utf-16le'), notice: null };
  if ((first === 0xfe && second === 0xff) || (first === 0 && Boolean(second)))
    return { text: decode('utf-16be'), notice: null };
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes), notice: null };
  } catch {
    const readings = CODE_PAGES.map((codePage) => ({ codePage, text: decode(codePage) })).map((reading) => ({
      ...reading,
      fit: fitOf(reading.text),
    }));
    const { codePage, text } = readings.reduce((best, reading) => (reading.fit > best.fit ? reading : best));
    return {
      text,
      notice: `The file is not in UTF-8, so it was read as ${capitalised(codePage)}. If accents look wrong, save it as "CSV UTF-8".`,
    };
  }
}

/** How many letters stand in words that one language could have. */
function fitOf(text: string): number {
  const words = (
    text
      .slice(0, SAMPLE)
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  ).filter((word) => /[^a-z]/.test(word));
  const lettersIn = (pattern: RegExp): number =>
    sumOf(words, (word) => (pattern.test(word) ? word.replace(/[a-z]/g, '').length : 0));
  // Cyrillic read as Latin gives long words of nothing but accents.
  const latin = ALPHABETS.map((letters) => lettersIn(new RegExp(`^(?=.*[a-z]|.{1,2}$)[a-z${letters}]+$`)));
  return Math.max(lettersIn(/^[а-яё]{2,}$/), ...latin);
}
