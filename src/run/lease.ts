import { UserError } from '../base/user-error.ts';
import { duration } from '../base/words.ts';
import type { Run } from '../records/runs.ts';

/** Longer than any one execution, so a run that is this silent has no worker left. */
export const SILENCE_MS = 7 * 60_000;

export interface Claimant {
  owner: string;
  tabId: string;
  now: number;
}

/** How long until someone else's run may be taken over: 0 when it may be now. A copied file's lease holds nothing. */
export function secondsUntilFree({ state, lease, tabId }: Run, claimant: Claimant): number {
  if (state !== 'running' || !lease || lease.owner === claimant.owner || tabId !== claimant.tabId) return 0;
  return Math.max(0, lease.renewedAt + SILENCE_MS - claimant.now) / 1000;
}

export function busyMessage(seconds: number): string {
  return `Someone else is running this tab. Wait for it to end. If they have closed it, you can take over in ${duration(seconds)}.`;
}

export function checkFree(runs: readonly Run[], claimant: Claimant): void {
  const batch = runs.find(({ transport, state }) => transport === 'batch' && state === 'running');
  if (batch)
    throw new UserError(
      'batch',
      `Run ${batch.run} is a batch that has not been collected yet. Collect it or cancel it first.`,
    );
  const wait = Math.max(0, ...runs.map((run) => secondsUntilFree(run, claimant)));
  if (wait > 0) throw new UserError('busy', busyMessage(wait));
}
