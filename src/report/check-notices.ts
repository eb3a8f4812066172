import { groupBy } from '../base/collections.ts';
import { clip, rowList } from '../base/words.ts';
import { asksForReference, isMisunderstood } from '../checks/checks.ts';
import { describeAmbiguity, figuresIn, isAmbiguous, markShownBy } from '../checks/figures.ts';
import { scoreTools } from '../checks/tool-calls.ts';
import type { Setups } from '../records/setup.ts';
import type { Standing } from './standing.ts';

// What she should hear about her checks before a run.

export function checkNotices(standings: readonly Standing[], { decimalMark, toolOrder }: Setups): string[] {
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
  return [
    ...misunderstood,
    ...doubtful.slice(0, 1).map((figure) => `In a check, ${describeAmbiguity(figure)}`),
    ...(unreadable.length > 0
      ? [
          `The tool calls of ${rowList(unreadable)} cannot be read. Give them as JSON, or as names with commas between them.`,
        ]
      : []),
  ];
}

const MOST_LINES_NAMED = 3;
