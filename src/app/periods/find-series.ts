import { findLast } from '../../base/collections.ts';
import { inOrder } from '../../records/periods.ts';
import { surveyStore } from '../../sheets/store.ts';
import { isFollowable, openPeriod, storedPeriods } from './stored-periods.ts';

/** The periods that a new export could follow. `name` is the tab of the latest. */
export interface Series {
  series: string;
  name: string;
  /** Null when the export has no sender of that name. */
  bot: string | null;
}

/** The series last added to whose exports had these `headers`, and if possible a chatbot among `senders`. Changes nothing. */
export function findSeries({ headers, senders }: { headers: string; senders: string[] }): Series | null {
  const store = surveyStore();
  const periods = storedPeriods(store).filter(
    (period) => period.record.headers === headers && isFollowable(store, period),
  );
  const ofBot = findLast(periods, ({ record }) => senders.includes(record.bot));
  const { series } = (ofBot ?? findLast(periods))?.record ?? {};
  const latest = findLast(inOrder(periods.filter(({ record }) => record.series === series)));
  if (!latest) return null;
  return {
    series: latest.record.series,
    name: openPeriod(store, latest)?.binding.tabName ?? latest.tabName,
    bot: ofBot?.record.bot ?? null,
  };
}
