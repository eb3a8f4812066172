import { count, dollars } from '../../src/base/words.ts';

/** What some calls came to. Their tokens are in the Summary and Runs tabs. */
export function describePaid({ calls, cost }: { calls: number; cost: number | null }): string {
  return `${count(calls, 'call')}, ${cost === null ? 'price unknown' : dollars(cost)}`;
}
