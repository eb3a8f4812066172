import type { CaseInputs } from '../records/setup.ts';

export const REFERENCE_CRITERION = 'The answer agrees with the reference.';

const LIST_MARK = /^\s*(?:[-*•–]|\d{1,2}[.)])\s+/;

/** One criterion a line. In a bulleted or numbered list, an indented line continues the item above it. */
export function readRubric(text: string): string[] {
  const criteria: string[] = [];
  let inItem = false;
  for (const line of text.split(/\r\n?|\n/)) {
    const words = line.replace(LIST_MARK, '').trim();
    const isMarked = LIST_MARK.test(line);
    const continues: boolean = inItem && !isMarked && words !== '' && /^\s/.test(line);
    if (continues) criteria.push(`${criteria.pop()} ${words}`);
    else if (words) criteria.push(words);
    inItem = isMarked || continues;
  }
  return criteria;
}

/** What a row is judged by. With none, the row is "No rubric" and never a pass. */
export function criteriaFor(
  { rubric, reference }: Pick<CaseInputs, 'rubric' | 'reference'>,
  sharedRubric: string,
): string[] {
  const own = readRubric(rubric);
  return [...(own.length === 0 && reference ? [REFERENCE_CRITERION] : own), ...readRubric(sharedRubric)];
}
