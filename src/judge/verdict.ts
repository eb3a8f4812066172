import { MAX_CELL_TEXT } from '../base/grid.ts';
import { clip, oneLine } from '../base/words.ts';
import { isCatchrateWhy, MET } from '../cases/status-words.ts';
import type { Grade } from '../cases/verdict-words.ts';
import type { Judgment } from '../checks/checks.ts';
import { readCriterion } from '../checks/criterion.ts';
import { markOf, NOTE_MARK } from './notes.ts';

/** Computed here, never asked of the judge. Partial needs partial credit, and every must. */
export function gradeOf(criteria: readonly string[], judgments: readonly Judgment[], partialCredit: boolean): Grade {
  if (judgments.length > 0 && judgments.every(({ met }) => met)) return 'Pass';
  const lacksMust = criteria.some((line, place) => readCriterion(line).isMust && !judgments[place]?.met);
  return partialCredit && !lacksMust && judgments.some(({ met, isPartly }) => met || isPartly) ? 'Partial' : 'Fail';
}

/** Whether each criterion was met, from a Why cell. Null unless it has a marked line for each of these very criteria. */
export function marksIn(why: string, criteria: readonly string[]): boolean[] | null {
  const lines = why.split(/\r?\n/).filter((line) => !line.startsWith(NOTE_MARK));
  const isAbout = (line: string, index: number): boolean =>
    isCatchrateWhy(line) && line.startsWith(oneLine(criteria[index] ?? '').slice(0, 100), 2);
  return lines.length === criteria.length && lines.every(isAbout) ? lines.map((line) => line.startsWith(MET)) : null;
}

/** The Why cell: a line for each criterion, in order, with its mark and its sentence. Any notes come last. */
export function whyText(criteria: readonly string[], judgments: readonly Judgment[], notes: readonly string[]): string {
  const longestLine = Math.floor(MAX_CELL_TEXT / (criteria.length + notes.length)) - 1;
  const lines = judgments.map((judgment, index) => {
    const criterion = clip(criteria[index] ?? '', Math.min(300, longestLine / 2));
    const sentence = judgment.explanation.replace(/\s*[\r\n]\s*/g, ' ').trim();
    return `${markOf(judgment)} ${oneLine(criterion)}${sentence && ` — ${sentence}`}`;
  });
  return [...lines, ...notes].map((line) => clip(line, longestLine)).join('\n');
}
