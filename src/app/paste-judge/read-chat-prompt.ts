import { chatPrompt } from '../../judge/chat-prompt.ts';
import { criteriaFor } from '../../judge/rubric.ts';
import { chatName } from '../../records/model-names.ts';
import { ROWS_IN_A_COPY } from '../../run/chat/queue.ts';
import { checkCriteriaLimit } from '../../run/limits.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { lookAtEval } from '../eval/open-eval.ts';
import type { ChatAsk } from './open-queue.ts';
import { openQueue } from './open-queue.ts';

export interface ChatPrompt {
  /** The chat assistant's name. */
  judge: string;
  text: string;
  /** The codes of its rows. */
  codes: string[];
  /** How many rows wait, these among them. */
  waiting: number;
}

/** The next rows for the user to copy to a chat assistant, masked. Null when none waits. Changes nothing. */
export function readChatPrompt(ask: ChatAsk): ChatPrompt | null {
  return nextPrompt(lookAtEval(ask.sheetId), ask);
}

export function nextPrompt(
  opened: OpenEval,
  { trials, mostRows = ROWS_IN_A_COPY, first = [] }: ChatAsk,
): ChatPrompt | null {
  const { tab, settings } = opened;
  const queue = openQueue(opened, trials);
  const rows = queue.next(mostRows, first);
  if (!rows[0]) return null;
  // The run that a reply starts would refuse these, after the user had done the work.
  const keys = new Set(queue.waiting.flatMap(({ item, run }) => (run ? [] : item.key)));
  const unplanned = tab.table.cases.filter(({ key }) => keys.has(key));
  checkCriteriaLimit(unplanned.map((row) => ({ row, criteria: criteriaFor(row, settings.sharedRubric) })));
  return {
    judge: chatName(rows[0].setups.judgeModel) ?? '',
    text: chatPrompt(rows),
    codes: rows.map(({ code }) => code),
    waiting: queue.waiting.length,
  };
}
