import { clip, oneLine } from '../base/words.ts';
import { unmetLines } from '../judge/why.ts';
import type { ReviewedRow } from '../results/reviewed-rows.ts';
import { isPartial } from '../results/row-result.ts';
import { statusOf } from '../results/row-status.ts';
import { type ListedRow, listedRow } from './listed-row.ts';

/** Why a row deserves a look, most pressing first. */
const REASONS = ['missed', 'falseAlarm', 'error', 'failed', 'partial'] as const;
export type ReadingReason = (typeof REASONS)[number];

export interface RowToRead extends ListedRow {
  reason: ReadingReason;
  /** From the row's own Status, note or Why. */
  detail: string;
}

const MOST_LISTED: Record<ReadingReason, number> = { missed: 20, falseAlarm: 20, error: 8, failed: 8, partial: 3 };

function reasonFor(rowResult: ReviewedRow): ReadingReason | null {
  const { verdict, outcome, expert, isTaught } = rowResult;
  // The judge's examples have been dealt with, and the check does not count them.
  if (isTaught && verdict && verdict !== expert) return null;
  if (verdict === 'Pass') return expert === 'Fail' ? 'missed' : null;
  if (verdict === 'Fail') return expert === 'Pass' ? 'falseAlarm' : isPartial(rowResult) ? 'partial' : 'failed';
  if (expert && outcome !== 'answerError') return expert === 'Fail' ? 'failed' : null;
  return outcome === 'notRun' ? null : 'error';
}

function detailFor(rowResult: ReviewedRow, reason: ReadingReason): string {
  if (reason === 'error') return statusOf(rowResult);
  const { expert, verdict, row } = rowResult;
  if (expert === 'Fail' && (row.expertNote || verdict !== 'Fail')) return row.expertNote;
  return unmetLines(row.why)[0] ?? row.why;
}

/** The first few rows of each kind, and how many there are in all. */
export function rowsToRead(rowResults: readonly ReviewedRow[]): { rows: RowToRead[]; total: number } {
  const reasons = rowResults.map(reasonFor);
  const rows = REASONS.flatMap((reason) =>
    rowResults
      .filter((_, index) => reasons[index] === reason)
      .slice(0, MOST_LISTED[reason])
      .map((rowResult) => ({
        ...listedRow(rowResult),
        reason,
        detail: clip(oneLine(detailFor(rowResult, reason)), 200),
      })),
  );
  return { rows, total: reasons.filter(Boolean).length };
}
