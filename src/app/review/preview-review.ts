import type { KnownTabs } from '../../records/format.ts';
import { undeliveredRuns } from '../../run/tab/delivery.ts';
import { guessTabs } from '../../sheets/own-tabs.ts';
import { savedReviewer } from '../../sheets/reviewer.ts';
import { readStore } from '../../sheets/store.ts';
import { evalSheet, openEval } from '../eval/open-eval.ts';
import { readHistory } from '../eval/read-eval.ts';
import { usableTable } from '../eval/usable-table.ts';
import type { LineUp, QueueAsk } from './line-up.ts';
import { lineUp } from './line-up.ts';

/** What `openReview` will give, without its writes. Null where those would change the cards. */
export function previewReview({ hints = guessTabs(), ...ask }: QueueAsk & { hints?: KnownTabs }): LineUp | null {
  return readStore(hints, (store) => {
    const opened = openEval(evalSheet(ask.sheetId), store);
    const hasIds = opened.isKnown && usableTable(opened).cases.every(({ id }) => id);
    if (!hasIds || undeliveredRuns(readHistory(opened)).length > 0) return null;
    const saved = savedReviewer();
    // A first-time reviewer must not be taken for the author of labels that have none.
    const reviewer = { ...saved, id: saved.id || 'newcomer' };
    const { refs, cards, stopping, leftOut } = lineUp(
      opened,
      ask,
      reviewer,
      ask.queue.name === 'selected' ? opened.tab.selectedRows() : null,
    );
    return { refs, cards, stopping, leftOut };
  });
}
