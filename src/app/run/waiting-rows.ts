import { rowList } from '../../base/words.ts';
import { casesOfRun } from '../../records/history.ts';
import type { Run } from '../../records/runs.ts';
import { skippedRows } from '../../run/planning/continuing.ts';
import { outstandingWork } from '../../run/planning/work-left.ts';
import { awaitsChat } from '../../run/steps/table.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { readHistory } from '../eval/read-eval.ts';

/** Names the rows that a run has gone to its end without, because they changed before it reached them. */
export function waitingNotices(opened: OpenEval, run: Run): string[] {
  if (run.notRun === 0) return [];
  const [history, { cases: inTab }] = [readHistory(opened), opened.tab.table];
  const cases = casesOfRun(history.steps, run.run);
  const forChat = outstandingWork(cases, inTab, history).filter((item) => awaitsChat(item, run));
  const rows = skippedRows(cases, inTab, forChat);
  if (rows.length === 0) return [];
  return [
    `The run left out ${rowList(rows.map(({ row }) => row))}, which changed after it began. Press Run to do the rest.`,
  ];
}
