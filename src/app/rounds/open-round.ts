import { sumOf, takeWithin } from '../../base/collections.ts';
import type { RoundRow } from '../../review/rounds.ts';
import { conversationsToPaste, roundRowsOf } from '../../review/rounds.ts';
import { PAGE_CHARACTERS } from '../../run/pages.ts';
import type { InTab, Notices } from '../envelope.ts';
import { changeEval } from '../eval/open-eval.ts';
import { prepareTab } from './prepare-round.ts';

/** The rows that are waiting for an answer, with the rest of their conversations. */
export function openRound({ sheetId }: InTab): Notices & { rows: RoundRow[] } {
  return changeEval(sheetId, (opened) => {
    const notices = prepareTab(opened);
    const { table } = opened.tab;
    const waiting = conversationsToPaste(table);
    opened.tab.checkWritable(
      waiting.flat().map(({ row }) => ({ row, column: table.columns.answer ?? 0, text: 'any text' })),
    );
    const page = takeWithin(waiting, PAGE_CHARACTERS, (rows) =>
      sumOf(rows, ({ question, history }) => question.length + history.length + 150),
    );
    return { rows: page.flatMap(roundRowsOf), notices };
  });
}
