import { isBlank, oneLine } from '../base/words.ts';

// promptfoo keeps a test's assertions in columns named __expected, __expected1 and so on, each as "type: value".

const ASSERTION = /^(not-)?([a-z][a-z0-9-]*)(?:\([\d.]+\))?(?::([\s\S]*))?$/;
const JUDGED = ['llm-rubric', 'grade', 'model-graded-closedqa', 'g-eval'];
const ANY_CASE = ', in any letter case';

const quoted = (list: string): string =>
  (list.match(/\s*"[^"]*"|[^,]+/g) ?? []).map((part) => `"${part.trim().replace(/^"|"$/g, '')}"`).join(', ');

/** Each as what the answer does. */
const PHRASES = new Map<string, (value: string) => string>([
  ['equals', (value) => `is exactly "${value}"`],
  ['contains', (value) => `contains the text "${value}"`],
  ['icontains', (value) => `contains the text "${value}"${ANY_CASE}`],
  ['contains-any', (value) => `contains at least one of ${quoted(value)}`],
  ['contains-all', (value) => `contains all of ${quoted(value)}`],
  ['icontains-any', (value) => `contains at least one of ${quoted(value)}${ANY_CASE}`],
  ['icontains-all', (value) => `contains all of ${quoted(value)}${ANY_CASE}`],
  ['starts-with', (value) => `starts with "${value}"`],
  ['factuality', (value) => `agrees with this: ${value}`],
  ['model-graded-factuality', (value) => `agrees with this: ${value}`],
]);

const BARE_PHRASES = new Map([
  ['is-json', 'is valid JSON'],
  ['contains-json', 'contains valid JSON'],
  ['is-refusal', 'declines to help'],
]);

/** Types that need code, a measurement or a threshold. Any other word with a hyphen before a colon is taken for one too. */
const NEEDS_CODE =
  /^(?:javascript|fn|eval|python|ruby|regex|similar|cost|latency|perplexity|levenshtein|bleu|gleu|meteor|webhook|classifier|moderation|guardrails|file|package|pi)$/;

export function assertionColumns(headers: readonly string[]): number[] {
  return headers.flatMap((header, column) => (/^__expected\d*$/i.test(header.trim()) ? [column] : []));
}

export function isJudgedAssertion(text: string): boolean {
  return JUDGED.includes(ASSERTION.exec(text.trim())?.[2] ?? '');
}

/** The assertion as a criterion; null when Catchrate cannot express it. `variable` gives the row's cell for {{name}}. */
export function criterionOf(assertion: string, variable: (name: string) => string | undefined): string | null {
  const fill = (text: string): string =>
    oneLine(text.replace(/\{\{\s*(\w+)\s*\}\}/g, (whole, name: string) => variable(name) ?? whole));
  const [, not, type = '', written] = ASSERTION.exec(assertion.trim()) ?? [];
  const value = fill(written ?? '');
  if (value.startsWith('file://')) return null;
  if (JUDGED.includes(type) && value) return not ? `This is not true of the answer: ${value}` : value;
  const phrase = value ? PHRASES.get(type)?.(value) : BARE_PHRASES.get(type);
  if (phrase) return not ? `It is not true that the answer ${phrase}` : `The answer ${phrase}`;
  const isKnown = NEEDS_CODE.test(type) || PHRASES.has(type) || JUDGED.includes(type);
  const isType =
    isKnown ||
    (written === undefined ? /^(?:is|contains|context|answer|max|select|trace)-/.test(type) : type.includes('-'));
  return isType ? null : `The answer is exactly "${fill(assertion)}"`;
}

/** A row's assertions as a rubric, and the columns of those that had to be left out of it. */
export function rubricOfAssertions(
  headers: readonly string[],
  cells: readonly string[],
): { rubric: string; leftOut: number[] } {
  const variable = (name: string): string | undefined => cells[headers.findIndex((header) => header.trim() === name)];
  const criteria = assertionColumns(headers)
    .filter((column) => !isBlank(cells[column] ?? ''))
    .map((column) => ({ column, criterion: criterionOf(cells[column] ?? '', variable) }));
  return {
    rubric: criteria.flatMap(({ criterion }) => (criterion === null ? [] : [`- ${criterion}`])).join('\n'),
    leftOut: criteria.flatMap(({ column, criterion }) => (criterion === null ? [column] : [])),
  };
}

/** A rubric as it must be written in an assertion's column. */
export function asAssertion(rubric: string): string {
  return `llm-rubric: ${rubric.split('\n').map(oneLine).filter(Boolean).join('; ')}`;
}

/** "__metadata:category" is the column "category". */
export function columnName(header: string): string {
  return oneLine(header).replace(/^__metadata:/, '');
}
