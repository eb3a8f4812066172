import { MAX_CELL_TEXT } from '../base/grid.ts';
import { clip, oneLine } from '../base/words.ts';
import { isCatchrateWhy, MET, NOT_MET } from '../cases/status-words.ts';
import type { Verdict } from '../cases/verdict-words.ts';
import type { Judgment } from './reply.ts';

/** Computed here, never asked of the judge. */
export function verdictOf(judgments: readonly Judgment[]): Verdict {
  return judgments.length > 0 && judgments.every(({ met }) => met) ? 'Pass' : 'Fail';
}

/** Whether each criterion was met, from a Why cell. Null unless it has a marked line for each of these very criteria. */
export function marksIn(why: string, criteria: readonly string[]): boolean[] | null {
  const lines = why.split(/\r?\n/);
  const isAbout = (line: string, index: number): boolean =>
    isCatchrateWhy(line) && line.startsWith(oneLine(criteria[index] ?? '').slice(0, 100), 2);
  return lines.length === criteria.length && lines.every(isAbout) ? lines.map((line) => line.startsWith(MET)) : null;
}

/** The Why cell: a line for each criterion, in order, with its mark and the judge's sentence. */
export function whyText(criteria: readonly string[], judgments: readonly Judgment[]): string {
  const longestLine = Math.floor(MAX_CELL_TEXT / criteria.length) - 1;
  const lines = judgments.map(({ met, explanation }, index) => {
    const criterion = clip(criteria[index] ?? '', Math.min(300, longestLine / 2));
    const sentence = explanation.replace(/\s*[\r\n]\s*/g, ' ').trim();
    return clip(`${met ? MET : NOT_MET} ${oneLine(criterion)}${sentence && ` — ${sentence}`}`, longestLine);
  });
  return lines.join('\n');
}
