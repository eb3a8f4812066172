import type { Role } from '../../cases/roles.ts';
import type { Reading } from '../../cases/table.ts';
import type { Briefing } from '../../judge/documents.ts';
import type { KnownTabs } from '../../records/format.ts';
import type { Run, Spend } from '../../records/runs.ts';
import type { Settings } from '../../records/setting-table.ts';
import type { Step } from '../../records/steps.ts';
import type { Estimate } from '../../run/estimates/estimate.ts';
import type { Mask } from '../../run/masking.ts';
import type { WorkItem } from '../../run/work.ts';
import type { WorkerJob } from '../../run/worker/worker.ts';
import type { WorkerResult } from '../../run/worker/worker-ledger.ts';

/** What later calls need to know of a run, so that they need not read it again. It holds no key. */
export interface RunContext extends Reading {
  sheetId: number;
  token: string;
  run: Run;
  prices: Settings['prices'];
  mask: Mask;
  tabs: KnownTabs;
  /** Where the Log's recent rows started when the run did. */
  logDivider: number;
}

export interface Assignment {
  context: RunContext;
  /** The first page of what is left to do; `estimate` covers all of it. */
  work: WorkItem[];
  estimate: Estimate;
  /** The documents, if any of the work is judged against them. */
  briefing: Briefing;
  /** What proposing topics has taken of the spending cap. */
  costBefore?: number;
  /** Columns that were added for this run. */
  added: Role[];
  /** Set when the run was never stopped, so an earlier sidebar's workers may still be saving the first rows. */
  mayBeUnderWay: boolean;
  notices: string[];
}

/** Results that were bought but could not be saved. The driver holds them and offers them again. */
export interface Unsaved {
  /** The same each time that they are offered, so that they are counted once. */
  id?: string;
  steps: Step[];
  spend: Spend;
}

export interface StepAsk extends Pick<WorkerJob, 'items' | 'without' | 'briefing'> {
  context: RunContext;
  /** Set when an earlier call for these items got no reply, and so may have saved some of them. */
  isRepeat: boolean;
  /** No worker of the run has come back yet, so a delivery may be waiting for this one's save. */
  mayBeFirst?: boolean;
  unsaved: Unsaved | null;
}

export interface StepReply extends Omit<WorkerResult, 'steps'> {
  /** How many steps ended in each way. */
  ended: { answers: number; passed: number; failed: number; errors: number };
  unsaved: (Unsaved & { cause: string }) | null;
  /** Whether another sidebar has taken the run over. */
  displaced: boolean;
  /** Slots of repeated items that an earlier execution is still working on. They were left alone. */
  stillOut: string[];
  /** What the whole run has used so far. Null when the save failed. */
  runSpend: Spend | null;
  tabs: KnownTabs;
}
