import { activeSetups } from '../../records/settings.ts';
import { rowResultsOf } from '../../results/row-result.ts';
import { ChatQueue } from '../../run/chat/queue.ts';
import type { Waiting } from '../../run/chat/waiting.ts';
import { waitingInTab, waitingInTrial } from '../../run/chat/waiting.ts';
import { maskFor } from '../../run/masking.ts';
import { withPendingResults } from '../../run/tab/delivery.ts';
import type { Trial } from '../../run/trials/trial.ts';
import type { InTab } from '../envelope.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { readHistory, readWholeHistory, withdrawExamples } from '../eval/read-eval.ts';
import { usableTable } from '../eval/usable-table.ts';
import { planTrial } from '../run/checked-trials.ts';
import { readBriefing } from '../run/read-briefing.ts';

export interface ChatAsk extends InTab {
  /** Trials that have been started. Without them, it is the tab's own rows that are judged. */
  trials?: Trial[];
  mostRows?: number;
  /** The codes of rows that are to come first. */
  first?: string[];
}

export function openQueue(opened: OpenEval, trials?: readonly Trial[]): ChatQueue {
  const table = usableTable(opened);
  const waiting = trials ? inTrials(opened, trials) : inTab(opened);
  const briefing = readBriefing(
    opened,
    waiting.map(({ item }) => item),
  );
  return new ChatQueue(waiting, table.cases, maskFor(table, opened.settings), briefing);
}

function inTrials(opened: OpenEval, trials: readonly Trial[]): Waiting[] {
  const history = readWholeHistory(opened);
  return trials.flatMap((trial) => waitingInTrial(planTrial(opened, trial), history));
}

function inTab(opened: OpenEval): Waiting[] {
  withdrawExamples(opened);
  const [history, setups] = [readHistory(opened), activeSetups(opened.settings)];
  const { cases } = withPendingResults(opened.tab.table, history);
  return waitingInTab(rowResultsOf(cases, history, setups), history, setups);
}
