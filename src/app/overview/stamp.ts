import { fingerprint } from '../../base/fingerprint.ts';
import type { RunRequest } from '../../run/planning/plan.ts';
import { cellsInFile, today } from '../../sheets/file.ts';
import { savedReviewer } from '../../sheets/reviewer.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { readDocuments } from '../eval/read-eval.ts';
import { lastPeriodCells } from '../periods/last-period.ts';
import { areVerdictsHidden } from '../review/sittings.ts';
import { whoIsBusy } from './run-overview.ts';
import { accessOverview } from './tab-overview.ts';

/** Digests of all that a screen is worked out from. While they stay the same, so does the screen. */
export interface Stamp {
  /** Of what the summary and the review's queues rest on. */
  figures: string;
  rest: string;
}

/** Reads no cell of the Log. Whatever Catchrate does to it changes its length or another tab. */
export function stampOf(opened: OpenEval, request: RunRequest | undefined, showsDocuments: boolean): Stamp {
  const { store, tab, binding } = opened;
  const { settings, runs, log, labels, reviews, challenges, choices, batches, documents } = store;
  const digestOf = (...parts: unknown[]): string => fingerprint(JSON.stringify(parts));
  return {
    figures: digestOf(
      binding.tabId,
      binding.tabName,
      tab.table,
      [settings, runs, labels, reviews, challenges].map((records) => records.digest()),
      readDocuments(opened),
      lastPeriodCells(opened),
      log.sheet?.getSheetId(),
      log.lastRow(),
      savedReviewer(),
      // Labels grow old.
      today(),
    ),
    rest: digestOf(
      accessOverview(),
      whoIsBusy(opened),
      areVerdictsHidden(opened),
      cellsInFile(),
      choices.digest(),
      batches.digest(),
      request?.selectedRows && [...tab.selectedRows()],
      showsDocuments && documents.digest(),
    ),
  };
}
