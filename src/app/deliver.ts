import { labelledRows } from '../cases/experts.ts';
import type { Table } from '../cases/table.ts';
import { historyOf } from '../records/history.ts';
import { resultEdits } from '../run/tab-edits.ts';
import { EvalTab } from '../sheets/eval-tab.ts';
import { withLock } from '../sheets/file.ts';
import { OwnTabs } from '../sheets/own-tabs.ts';
import { openStore } from '../sheets/store.ts';
import type { Api } from './contract.ts';
import { evalSheet } from './open-eval.ts';
import { moveOldLabels, recordLabels, replyColumns, unlessBlocked } from './refresh-tab.ts';

/** Shows a run's results while it goes on. It takes the lock only to record labels, so it does not hold the lanes up. */
export const deliver: Api['deliver'] = (ticket) => {
  const { sheetId, run, tabs: known } = ticket;
  const tabs = new OwnTabs(known);
  // The Log is read first: it is the slow read, and the eval tab must be fresh when it is written to.
  const history = historyOf(run.evalKey, [run], openStore(tabs).log.all());
  const tab = new EvalTab(evalSheet(sheetId), ticket);
  const hasNews = (id: string): boolean =>
    history.stepsOf(id).some((step) => step.run === run.run && step.kind !== 'plan');
  const editsFor = (table: Table): ReturnType<typeof resultEdits> => {
    // With a result column deleted, the rest wait for the end of the run, when it is added again.
    if ([...replyColumns(run), 'answer' as const, 'verdict' as const].some((role) => table.columns[role] === undefined))
      return [];
    return resultEdits(
      table,
      table.cases.filter(({ id }) => hasNews(id)),
      history,
      [run.run],
      run,
    );
  };
  const replacesLabelled = (table: Table): boolean => {
    const labelled = labelledRows(table);
    return (
      labelled.size > 0 &&
      editsFor(table).some(({ row, column }) => column === table.columns.answer && labelled.has(row))
    );
  };

  const notices: string[] = [];
  const [blocked = null] = unlessBlocked(() => {
    if (!replacesLabelled(tab.table)) tab.bringUpToDate(editsFor);
    else {
      withLock(() => {
        const target = { tab, store: openStore(tabs), binding: run };
        tab.read();
        recordLabels(target);
        tab.bringUpToDate(editsFor);
        notices.push(...moveOldLabels(target));
      });
    }
    return [];
  });
  return { blocked, notices };
};
