import { countChanged, measureSinceLastTime, type SinceLastTime } from '../../metrics/since-last-time.ts';

/** Against the check before, on the same questions. No ID leaves the sheet. */
export type SinceCounts = Record<'broke' | 'fixed' | 'changed', number> & Pick<SinceLastTime, 'result'>;

export function sinceCounts(...tab: Parameters<typeof measureSinceLastTime>): SinceCounts | null {
  const since = measureSinceLastTime(...tab);
  if (!since) return null;
  const { broke, fixed, result } = since;
  return { broke: broke.length, fixed: fixed.length, changed: countChanged(since), result };
}
