import type { Overview } from '../../src/app/api.ts';
import { count } from '../../src/base/words.ts';
import { retryableRows } from '../../src/metrics/next-step.ts';
import type { RunRequest } from '../../src/run/planning/plan.ts';
import { isSettled } from '../../src/stats/decision.ts';

/** The run after which failed rows were retried, and how many they were. */
export interface Retry {
  sheetId: number;
  after: number | undefined;
  rows: number;
}

/** Null unless the request would run failed rows and no others. */
export function retryOf({ sheetId, tally, estimate }: Overview, request: RunRequest): Retry | null {
  const rows = retryableRows(tally);
  const isPlain = !Object.values(request).some(Boolean);
  const isRetry = request.failedRows || (isPlain && estimate.rows > 0 && estimate.rows <= rows);
  return isRetry ? { sheetId, after: tally.lastRun?.run, rows } : null;
}

/** A call that fails every time must not keep the user from the decision. It stays counted, beside the figure. */
export function isRetryingSpent(last: Retry | null, { sheetId, tally, summary }: Overview): boolean {
  const wasInVain =
    last?.sheetId === sheetId && last.after !== tally.lastRun?.run && last.rows === retryableRows(tally);
  return wasInVain || Boolean(summary?.decision.read && isSettled(summary.decision.status));
}

/** '' unless the retry has been run, and has left failed rows. */
export function failedAgain(retry: Retry | null, { sheetId, tally }: Overview): string {
  const rows = retry?.sheetId === sheetId && retry.after !== tally.lastRun?.run ? retryableRows(tally) : 0;
  return rows > 0 ? `${count(rows, 'row')} failed again. The Status column says why.` : '';
}
