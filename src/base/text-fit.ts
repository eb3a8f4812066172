// A script cannot measure text, so its width in Arial is estimated, a little on the wide side.

function emsOf(character: string): number {
  if (character >= '\u2e80') return 1;
  if (" ijltfrI.,:;'’!()-".includes(character)) return 0.3;
  if ('mwMW%@…'.includes(character)) return 0.9;
  return character >= 'A' && (character <= 'Z' || character > '\u00ff') ? 0.7 : 0.57;
}

export interface Font {
  /** In points. */
  size: number;
  bold: boolean;
}

export function pixelsOf(text: string, { size, bold }: Font): number {
  let ems = 0;
  for (const character of text) ems += emsOf(character);
  return ems * size * (4 / 3) * (bold ? 1.1 : 1);
}

/** Breaks a text into lines of at most `width` pixels: between sentences where it can, and else between words. */
export function linesOf(text: string, font: Font, width: number): string[] {
  const fits = (line: string): boolean => pixelsOf(line.trimEnd(), font) <= width;
  const split = (whole: string, [breaks, ...finer]: RegExp[]): string[] =>
    fits(whole) || !breaks ? [whole] : whole.split(breaks).flatMap((part) => split(part, finer));
  return text.split('\n').flatMap((paragraph) => {
    const lines: string[] = [];
    let line = '';
    for (const piece of split(paragraph, [/(?<=[.?!] )(?!\p{Ll})/u, /(?<= )/, /(?:)/u])) {
      if (line && !fits(line + piece)) {
        lines.push(line);
        line = '';
      }
      line += piece;
    }
    return [...lines, line].map((full) => full.trimEnd());
  });
}
