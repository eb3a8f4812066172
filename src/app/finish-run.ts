import { timestamp } from '../records/format.ts';
import { countRun } from '../report/counts.ts';
import { withLock } from '../sheets/file.ts';
import { OwnTabs } from '../sheets/own-tabs.ts';
import { openStore } from '../sheets/store.ts';
import type { Api } from './contract.ts';
import { evalSheet, openEval } from './open-eval.ts';
import { storedRun } from './run-step.ts';
import { rebuildSummary } from './summarise.ts';

export const finishRun: Api['finishRun'] = ({ ticket, stopReason }) =>
  withLock(() => {
    const store = openStore(new OwnTabs(ticket.tabs));
    const run = storedRun(store, ticket);
    if (run.lease?.token === ticket.token) {
      const counts = countRun(store.log.all(), run);
      store.runs.update(run, {
        ...counts,
        state: stopReason ? 'stopped' : 'finished',
        stopReason: stopReason ?? '',
        ended: timestamp(Date.now()),
        lease: null,
      });
    }
    return rebuildSummary(openEval(evalSheet(ticket.sheetId), store));
  });
