import { countOf } from '../base/collections.ts';
import type { Table } from '../cases/table.ts';
import { isHardCase, repliesDrawnFrom } from '../cases/traffic.ts';
import { type Rate, rate } from '../stats/rate.ts';
import { bestKnown, type PlacedRow } from './strata.ts';

/** How the rows of the decision stand to real traffic. */
export interface Scope {
  /** Set when they are a random sample of a log's replies. */
  sample: { replies: number; drawnFrom: number } | null;
  /** Edge and adversarial cases, which the decision leaves out. `good` is of those with a result, failed calls included. */
  hardCases: { rows: number; good: Rate } | null;
}

export function measureScope(table: Table, placed: readonly PlacedRow[]): Scope {
  const hard = placed.filter(({ reviewed }) => isHardCase(table, reviewed.row.row));
  const known = hard.filter((row) => bestKnown(row) !== null || row.reviewed.outcome === 'judgeError');
  const good = rate(
    countOf(known, (row) => bestKnown(row) === 'Pass'),
    known.length,
  );
  const drawnFrom = repliesDrawnFrom(table);
  return {
    sample: drawnFrom ? { replies: placed.length - hard.length, drawnFrom } : null,
    hardCases: hard.length > 0 ? { rows: hard.length, good } : null,
  };
}
