import { labelledRows } from '../../cases/experts.ts';
import type { Table } from '../../cases/table.ts';
import type { KnownTabs } from '../../records/format.ts';
import type { History } from '../../records/history.ts';
import { historyOf } from '../../records/history.ts';
import { holdsUntracedResult } from '../../results/old-steps-needed.ts';
import { resultEdits } from '../../run/tab/tab-edits.ts';
import { EvalTab } from '../../sheets/eval-tab.ts';
import { withLock } from '../../sheets/file.ts';
import { OwnTabs } from '../../sheets/own-tabs.ts';
import { awaitFirstSave } from '../../sheets/session.ts';
import { openStore } from '../../sheets/store.ts';
import { evalSheet } from '../eval/open-eval.ts';
import { moveOldLabels, recordLabels, replyColumns, unlessBlocked } from '../eval/refresh-tab.ts';
import type { RunContext } from './assignment.ts';

/** Copies the run's saved results to the eval tab, and says what stood in the way, if anything did. */
export function deliver(ask: RunContext & { awaitsFirstSave?: boolean }): {
  blocked: string | null;
  notices: string[];
  tabs: KnownTabs;
} {
  const { sheetId, run, token, awaitsFirstSave } = ask;
  const tabs = new OwnTabs(ask.tabs);
  if (awaitsFirstSave) {
    tabs.survey();
    if (!awaitFirstSave(token)) return { blocked: null, notices: [], tabs: {} };
  }
  const { log } = openStore(tabs);
  const readHistory = (): History => historyOf(run.evalKey, [run], log.recent(ask.logDivider));
  // The Log is the slow read, so it is made before the lock is taken. The first save is not in it until then.
  let history = awaitsFirstSave ? undefined : readHistory();
  const tab = new EvalTab(evalSheet(sheetId), ask);
  const editsFor = (table: Table): ReturnType<typeof resultEdits> => {
    // With a result column deleted, the rest wait for the end of the run, when it is added again.
    if ([...replyColumns(run), 'answer' as const, 'verdict' as const].some((role) => table.columns[role] === undefined))
      return [];
    history ??= readHistory();
    if (log.hasOldSteps && holdsUntracedResult(table.cases, history))
      history = historyOf(run.evalKey, [run], log.all());
    const { stepsOf } = history;
    const withNews = table.cases.filter((row) =>
      stepsOf(row).some((step) => step.run === run.run && step.kind !== 'plan'),
    );
    return resultEdits(table, withNews, history, [run.run], run);
  };
  const replacesLabelled = (table: Table): boolean => {
    const labelled = labelledRows(table);
    return (
      labelled.size > 0 &&
      editsFor(table).some(({ row, column }) => column === table.columns.answer && labelled.has(row))
    );
  };

  const notices: string[] = [];
  // Unlocked, a write that went astray could be seen by a label's save before it was undone, and taken for a new answer.
  const [blocked = null] = withLock(() =>
    unlessBlocked(() => {
      if (awaitsFirstSave) tabs.forgetUnmarked();
      const target = { tab, store: openStore(tabs), binding: run };
      tab.mendFrom(target.store.labels, run.evalKey);
      const movesLabels = replacesLabelled(tab.table);
      if (movesLabels) recordLabels(target);
      tab.bringUpToDate(editsFor);
      if (movesLabels) notices.push(...moveOldLabels(target));
      return [];
    }),
  );
  // A tab that is half made must not be remembered as the user's own.
  tabs.forgetUnmarked();
  return { blocked, notices, tabs: tabs.known };
}
