import { summarise as summariseTab } from '../report/summary.ts';
import { summaryReport } from '../report/summary-report.ts';
import { isEditable } from '../sheets/cells.ts';
import { localTime } from '../sheets/file.ts';
import { drawReport } from '../sheets/report-tab.ts';
import { goTo } from '../sheets/ui.ts';
import type { Api, Summarised } from './contract.ts';
import {
  changeEval,
  evalSheet,
  type OpenEval,
  readChallenges,
  readDocuments,
  readHistory,
  readLabels,
  usableTable,
} from './open-eval.ts';
import { refreshTab, unlessBlocked } from './refresh-tab.ts';
import { storeSettings } from './settings.ts';
import { endLapsedSittings } from './sittings.ts';

export const summarise: Api['summarise'] = ({ sheetId, show }) =>
  changeEval(sheetId, (opened) => {
    usableTable(opened);
    const summarised = rebuildSummary(opened);
    const sheet = opened.store.tabs.find('Summary', opened.binding.evalKey);
    if (show && sheet) goTo(sheet);
    return summarised;
  });

export const showRow: Api['showRow'] = ({ sheetId, row }) => {
  goTo(evalSheet(sheetId), row - 1);
  return null;
};

/** Brings the eval tab and its Summary tab up to date. Needs the lock. */
export function rebuildSummary(opened: OpenEval): Summarised {
  const { store, tab, binding, settings } = opened;
  const history = readHistory(opened);
  const notices = unlessBlocked(() => {
    endLapsedSittings(opened);
    storeSettings(opened);
    return refreshTab(opened, history);
  });
  const records = {
    history,
    labels: readLabels(opened),
    challenges: readChallenges(opened),
    documents: readDocuments(opened),
  };
  const summary = summariseTab({ tabName: binding.tabName, table: tab.table, ...records, settings, now: Date.now() });

  const marker = { kind: 'Summary', evalKey: binding.evalKey } as const;
  const sheet = store.tabs.find(marker.kind, marker.evalKey) ?? store.tabs.add(marker, tab.sheet);
  if (isEditable(sheet)) drawReport(sheet, marker, summaryReport(summary, localTime(Date.now())), tab.sheet);
  else notices.push(`The "${sheet.getName()}" tab is protected, so it still shows the earlier figures.`);
  return { summary, notices };
}
