import { count, listOf } from '../../src/base/words.ts';
import type { ViewProps } from '../common/controls.tsx';
import type { Message } from '../notices/one-notice.tsx';

const MOST_NAMED = 3;

/** Asked above every view until the user has replied. Rows that were kept can still be forgotten, from Settings. */
export function deletedRowsMessage({ session, overview: { sheetId, deletedRows } }: ViewProps): Message | null {
  if (!deletedRows) return null;
  const { names, examples, stamp, unasked } = deletedRows;
  const settle = (forgets: boolean): void => {
    if (session.waiting.value) return;
    void session.act(forgets ? 'Forgetting them…' : 'Saving…', async () => {
      session.news.value = (await session.server('settleDeletedRows', { sheetId, stamp, forgets })).notices;
      if (forgets) session.comparing.shown.value = null;
    });
  };
  const loss =
    examples > 0 ? ` The judge loses ${count(examples, 'example')}, so its verdicts will be out of date.` : '';
  const replies: Message['replies'] = [['Forget them', () => settle(true)]];
  if (unasked.length > 0) replies.push(['Keep them', () => settle(false)]);
  return {
    text: `Catchrate’s own tabs still hold ${count(names.length, 'row')} that you deleted: ${listOf(names, MOST_NAMED)}. Forgetting removes their answers, verdicts and labels for good.${loss}`,
    replies,
  };
}
