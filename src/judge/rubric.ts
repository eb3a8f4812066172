import { isBlank } from '../base/words.ts';
import type { CaseInputs } from '../records/setup.ts';

export const REFERENCE_CRITERION = 'The answer agrees with the reference.';

const LIST_MARK = /^\s*(?:(?:[-*–—+]|\(?\d{1,2}[.)]|\(?[a-h]\)|\[[ x]?\])\s+(?:\[[ x]?\]\s+)?|[•◦▪‣·●○☐]\s*)/;
const RULED_LINE = /^[-*_=–—]+$/;
const HANGING_END = /(?:,|\s(?:a|an|the|and|or|but|of|to|in|for|with|that|by|from|than))$/;
/** Text is wrapped at a margin, so a short line has ended because its writer meant it to. */
const SHORTEST_WRAPPED_LINE = 40;

function runsOn(above: string, line: string, criterion: string): boolean {
  if (HANGING_END.test(above)) return /^[^\p{Lu}]/u.test(line) || !above.endsWith(',');
  // Where a criterion starts in lower case, another that does is no sign of wrapping.
  return (
    above.length >= SHORTEST_WRAPPED_LINE &&
    !/[.!?]$/.test(above) &&
    /^\p{Ll}/u.test(line) &&
    /^\p{Lu}/u.test(criterion)
  );
}

/**
 * One criterion a line, unless a line is indented under a list item or carries on the sentence above it.
 * A line such as "The answer must not:" goes in front of each item of the list under it.
 */
export function readRubric(text: string): string[] {
  const items: { text: string; isMarked: boolean }[] = [];
  let above = '';
  for (const line of text.split(/\r\n?|\n/)) {
    const isMarked = LIST_MARK.test(line);
    const words = RULED_LINE.test(line.trim()) ? '' : line.replace(LIST_MARK, '').trim();
    const last = items[items.length - 1];
    const continues =
      last && above !== '' && !isMarked && ((last.isMarked && /^\s/.test(line)) || runsOn(above, words, last.text));
    if (words && continues) last.text += ` ${words}`;
    else if (!isBlank(words)) items.push({ text: words, isMarked });
    above = words;
  }
  let lead = '';
  return items.flatMap(({ text: words, isMarked }, index) => {
    if (isMarked) return [lead + words];
    lead = words.endsWith(':') && items[index + 1]?.isMarked ? `${words} ` : '';
    return lead ? [] : [words];
  });
}

/** What a row is judged by. With none, the row is "No rubric" and never a pass. */
export function criteriaFor(
  { rubric, reference }: Pick<CaseInputs, 'rubric' | 'reference'>,
  sharedRubric: string,
): string[] {
  const own = readRubric(rubric);
  return [...(own.length === 0 && reference ? [REFERENCE_CRITERION] : own), ...readRubric(sharedRubric)];
}
