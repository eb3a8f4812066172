import { isRawLog } from '../../cases/log-layout.ts';
import { howPicked } from '../../metrics/typed-labels.ts';
import type { KnownTabs } from '../../records/format.ts';
import type { HowPicked } from '../../records/labels.ts';
import type { Summary } from '../../report/summary.ts';
import { summarise } from '../../report/summary.ts';
import { reviewedRows } from '../../results/reviewed-rows.ts';
import { checkRowLimit } from '../../run/limits.ts';
import { RUN_AGAIN, type RunRequest } from '../../run/planning/plan.ts';
import { withPendingResults } from '../../run/tab/delivery.ts';
import type { Store } from '../../sheets/store.ts';
import type { BuildOverview } from '../build/build-overview.ts';
import { buildOverview } from '../build/build-overview.ts';
import { draftedFrom } from '../build/kept-drafts.ts';
import { type CheckHistory, checkHistory } from '../checks/check-history.ts';
import type { CompareOverview } from '../compare/compare-overview.ts';
import { compareOverview } from '../compare/compare-overview.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { evalSheet, openEval, withInheritance } from '../eval/open-eval.ts';
import { readDocuments, readEval, readHistory, readWholeHistory } from '../eval/read-eval.ts';
import type { Improvement } from '../improve/improvement-overview.ts';
import { improvementOverview } from '../improve/improvement-overview.ts';
import { readLastPeriod } from '../periods/last-period.ts';
import type { ReviewOverview } from '../review/review-overview.ts';
import { reviewOverview } from '../review/review-overview.ts';
import { currentSheet } from './current-sheet.ts';
import { type RunOverview, runOverview } from './run-overview.ts';
import { type Stamp, stampOf } from './stamp.ts';
import { type TabOverview, tabOverview } from './tab-overview.ts';
import { findUnsettled, NOTHING_UNSETTLED, type Unsettled } from './unsettled.ts';

/** A part of the overview that only some screens show. 'figures' are the summary and the queues, and 'check' adds to 'build'. */
export type Part = 'unsettled' | 'figures' | 'improvement' | 'build' | 'check' | 'comparing' | 'again';

export interface ScreenAsk {
  /** Left out, it is the tab in view, or `fallback` if that is one of Catchrate's own. */
  sheetId?: number;
  fallback?: number;
  request?: RunRequest;
  shows: readonly Part[];
}

/** What the sidebar knows of a tab. A part that was not asked for is null, or empty. */
export interface Overview extends TabOverview, RunOverview, Unsettled {
  shows: readonly Part[];
  summary: Summary | null;
  review: ReviewOverview | null;
  howPicked: HowPicked | null;
  checks: CheckHistory | null;
  improvement: Improvement | null;
  build: BuildOverview | null;
  comparing: CompareOverview | null;
  /** What Run again would take. */
  again: RunOverview | null;
  tabs: KnownTabs;
  /** Set when a later look can tell by it that nothing has changed. */
  stamp: Stamp | null;
}

export function openScreen({ sheetId, fallback }: ScreenAsk, store: Store): OpenEval {
  return openEval(sheetId === undefined ? currentSheet(store, fallback) : evalSheet(sheetId), store);
}

/** Reads and works out only what the screen `shows`. */
export function describeScreen(plain: OpenEval, { request = {}, shows }: ScreenAsk): Overview {
  const opened = withInheritance(plain);
  const { store, tab, settings } = opened;
  store.tabs.see(tab.sheet, tab.table.grid[0]?.[0]);
  if (!isRawLog(tab.table)) checkRowLimit(tab.table.cases.length);
  const has = (part: Part): boolean => shows.includes(part);
  const history = has('improvement') || has('comparing') ? readWholeHistory(opened) : readHistory(opened);
  // With no part to show, the labels are left unread.
  const data = shows.length > 0 ? readEval(opened, history) : null;
  const table = data?.table ?? withPendingResults(tab.table, history);
  const rows = reviewedRows(data ?? { table, history, settings, labels: [] });
  const hasFigures = data && has('figures');
  const summary = hasFigures ? summarise(data, rows, readLastPeriod(opened)) : null;
  return {
    ...tabOverview(opened, { table, history }, rows),
    ...runOverview(opened, { table, history, documents: readDocuments(opened) }, rows, request),
    ...(data && has('unsettled') ? findUnsettled(opened, data, rows) : NOTHING_UNSETTLED),
    shows,
    summary,
    howPicked: howPicked(rows),
    checks: data && summary && checkHistory(opened, data, rows, summary.decision),
    review: hasFigures ? reviewOverview(opened, data, rows) : null,
    improvement: data && has('improvement') ? improvementOverview(data, rows, draftedFrom(opened)) : null,
    build: has('build') ? buildOverview(opened, has('check')) : null,
    comparing: data && has('comparing') ? compareOverview(data, rows) : null,
    again: data && has('again') ? runOverview(opened, data, rows, RUN_AGAIN) : null,
    tabs: store.tabs.known,
    stamp: null,
  };
}

/** The stamp is taken last, when all that it covers has been read, so that no change can slip in between the two. */
export function stampedScreen(opened: OpenEval, ask: ScreenAsk): Overview {
  return { ...describeScreen(opened, ask), stamp: stampScreen(opened, ask) };
}

export function stampScreen(opened: OpenEval, { request, shows }: ScreenAsk): Stamp {
  return stampOf(opened, request, shows.includes('build'));
}
