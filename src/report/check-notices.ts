import { groupBy } from '../base/collections.ts';
import { clip, rowList } from '../base/words.ts';
import { asksForReference, isMisunderstood, isTakenLiterally } from '../checks/checks.ts';
import { describeAmbiguity, figuresIn, isAmbiguous, markShownBy } from '../checks/figures.ts';
import { scoreTools } from '../checks/tool-calls.ts';
import type { Setups } from '../records/setup.ts';
import { isAssistant } from '../records/setup.ts';
import { isSearchUnseen } from './documents.ts';
import type { Standing } from './standing.ts';

// What she should hear about her checks before a run.

export function checkNotices(standings: readonly Standing[], setups: Setups): string[] {
  const { decimalMark, toolOrder } = setups;
  const marked = standings.flatMap(({ row, criteria }) =>
    criteria.filter((line) => isMisunderstood(line, row)).map((line) => ({ line, row: row.row })),
  );
  const misunderstood = [...groupBy(marked, ({ line }) => line)].slice(0, MOST_LINES_NAMED).map(([line, uses]) => {
    const lacks = asksForReference(line)
      ? 'has no Reference to go by'
      : /tool calls/i.test(line)
        ? 'has no Expected tool calls to go by'
        : 'is not a check that Catchrate knows';
    return `“${clip(line, 80)}” ${lacks}, so it goes to the judge (${rowList(uses.map(({ row }) => row))}).`;
  });

  const lines = new Set(
    decimalMark
      ? []
      : standings.flatMap(({ criteria }) =>
          criteria.filter((line) => /check\s*:\s*(?:number|adds up|sums)/i.test(line)),
        ),
  );
  const doubtful = [...lines]
    .map(figuresIn)
    .flatMap((figures) => (markShownBy(figures) ? [] : figures.filter(isAmbiguous)));
  const unreadable = standings
    .filter(({ row }) => 'problem' in (scoreTools(row, toolOrder) ?? {}))
    .map(({ row }) => row.row);
  const literal = [...new Set(standings.flatMap(({ criteria }) => criteria))].filter(isTakenLiterally);
  const losesHistory =
    isAssistant(setups) &&
    !/\{\{\s*(?:history|messages)/i.test(setups.assistant) &&
    standings.some(({ row }) => row.history);
  return [
    ...misunderstood,
    ...literal
      .slice(0, MOST_LINES_NAMED)
      .map(
        (line) =>
          `“${clip(line, 80)}” looks for exactly those words. For several texts, put each in its own quotes. To have the judge decide, remove “Check:”.`,
      ),
    ...(losesHistory
      ? ['Your assistant is not sent the History column. Put "{{history}}" or "{{messages}}" in its request.']
      : []),
    ...(isSearchUnseen(standings)
      ? [
          'No row has a retrieved passage, so the search is not scored. Fill a Retrieved sources column, or check where in your assistant’s reply the sources are.',
        ]
      : []),
    ...doubtful.slice(0, 1).map((figure) => `In a check, ${describeAmbiguity(figure)}`),
    ...(unreadable.length > 0
      ? [
          `The tool calls of ${rowList(unreadable)} cannot be read. Give them as names with commas between them, or as JSON with a "name" and "arguments" for each.`,
        ]
      : []),
  ];
}

const MOST_LINES_NAMED = 3;
