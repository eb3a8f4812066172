import { readingOf } from '../../cases/table.ts';
import { timestamp } from '../../records/format.ts';
import type { History } from '../../records/history.ts';
import type { Lease, Run } from '../../records/runs.ts';
import type { Step } from '../../records/steps.ts';
import { countRun } from '../../results/counts.ts';
import { withTalks } from '../../run/conversation-work.ts';
import { estimateWork } from '../../run/estimates/estimate.ts';
import { maskFor } from '../../run/masking.ts';
import { firstPage } from '../../run/pages.ts';
import type { RunStart } from '../../run/planning/new-run.ts';
import { newRun } from '../../run/planning/new-run.ts';
import type { PlannedCase, RunRequest } from '../../run/planning/plan.ts';
import { awaitsChat } from '../../run/steps/table.ts';
import type { WorkItem } from '../../run/work.ts';
import { currentUser } from '../../sheets/session.ts';
import { nextRunNumber, type Store } from '../../sheets/store.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import type { Assignment } from './assignment.ts';
import { readBriefing } from './read-briefing.ts';

// Putting a run on record, and handing it to the driver.

export function leaseFor(token: string): Lease {
  return { owner: currentUser(), token, renewedAt: Date.now() };
}

/** With no token, for a run that makes no call. */
export function startOfRun({ store, binding }: OpenEval, token?: string): RunStart {
  return {
    ...binding,
    run: nextRunNumber(store),
    started: timestamp(Date.now()),
    lease: token ? leaseFor(token) : null,
  };
}

/** A main run of the tab as it is now, and its plan. */
export function newMainRun(
  opened: OpenEval,
  history: History,
  planned: readonly PlannedCase[],
  { request = {}, token }: { request?: RunRequest; token?: string } = {},
): ReturnType<typeof newRun> {
  const { settings, tab } = opened;
  return newRun({ start: startOfRun(opened, token), settings, request, planned, rows: tab.table.cases, history });
}

export function recordMainRun(store: Store, history: History, run: Run, steps: readonly Step[]): void {
  recordRun(
    store,
    run,
    steps,
    history.runs.filter(({ state }) => state === 'running'),
  );
}

/** Writes the plan and the run, and closes the `interrupted` runs whose place it takes. Needs the lock. */
export function recordRun(store: Store, run: Run, plans: readonly Step[], interrupted: readonly Run[]): void {
  const steps = store.log.recent();
  store.runs.reserve();
  store.log.reserve();
  store.runs.ensure();
  store.log.append(plans);
  for (const earlier of interrupted) {
    store.runs.update(earlier, {
      ...countRun(steps, earlier),
      state: 'stopped',
      stopReason: 'It was interrupted, and a new run took its place.',
      ended: run.started,
      lease: null,
    });
  }
  store.runs.append([run]);
}

export function assign(opened: OpenEval, run: Run, token: string, planned: readonly WorkItem[]): Assignment {
  const { tab, store, settings } = opened;
  const work = planned.filter((item) => !awaitsChat(item, run));
  const { prices } = settings;
  const context = {
    ...readingOf(settings),
    documentsUsed: tab.table.reading.documentsUsed,
    sheetId: tab.sheet.getSheetId(),
    token,
    run,
    prices,
    mask: maskFor(tab.table, settings),
    tabs: store.tabs.known,
    logDivider: store.log.pointer,
  };
  return {
    context,
    work: firstPage(withTalks(work)),
    estimate: estimateWork(work, run, prices),
    briefing: readBriefing(opened, work),
    added: [],
    mayBeUnderWay: false,
    notices: [],
  };
}
