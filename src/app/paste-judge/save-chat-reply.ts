import { countOf, groupBy } from '../../base/collections.ts';
import { UserError } from '../../base/user-error.ts';
import { number } from '../../base/words.ts';
import { afterPrompt } from '../../judge/chat-prompt.ts';
import { chatEntries } from '../../judge/chat-reply.ts';
import { casesOfRun, lastMainRun } from '../../records/history.ts';
import type { Run } from '../../records/runs.ts';
import type { Step } from '../../records/steps.ts';
import { countRun } from '../../results/counts.ts';
import type { ChatRow } from '../../run/chat/queue.ts';
import { settleReply, stepsOfReply } from '../../run/chat/settle-reply.ts';
import type { Waiting } from '../../run/chat/waiting.ts';
import { planForChat } from '../../run/chat/waiting.ts';
import { outstandingWork } from '../../run/planning/work-left.ts';
import { stepsWithoutCalls } from '../../run/worker/worker.ts';
import type { Notices } from '../envelope.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { changeEval } from '../eval/open-eval.ts';
import { readHistory } from '../eval/read-eval.ts';
import { refreshTab, unlessBlocked } from '../eval/refresh-tab.ts';
import { prepareTab } from '../rounds/prepare-round.ts';
import { begin } from '../run/begin-run.ts';
import { closeRun } from '../run/finish-run.ts';
import { checkMayRun } from '../run/run-checks.ts';
import type { ChatAsk } from './open-queue.ts';
import { openQueue } from './open-queue.ts';
import type { ChatPrompt } from './read-chat-prompt.ts';
import { nextPrompt } from './read-chat-prompt.ts';

interface ChatReplyAsk extends ChatAsk {
  /** Null gives up on the rows that were `asked`. */
  reply: string | null;
  /** The codes of the prompt that the user has in hand, and the `misses` of the last receipt. */
  asked: string[];
  misses?: Record<string, number>;
}

/** What a pasted reply came to. Rows are given by their places in the tab, from 0, and are -1 where they have none. */
export interface ChatReceipt extends Notices {
  saved: number;
  missing: number[];
  /** Rows that now count as judge errors. */
  givenUp: number[];
  /** Verdicts on rows that have been judged, edited or deleted since they were copied. */
  strays: number;
  /** What was pasted: verdicts, even if none can be used, or else the prompt itself, or something else. */
  held: 'verdicts' | 'prompt' | 'neither';
  /** For each row that is missing, by its code, how many replies have failed on it. */
  misses: Record<string, number>;
  next: ChatPrompt | null;
}

const LONGEST_REPLY = 1_000_000;
/** Holds the lease of a run that a reply starts, so that a repeat of the call can close it. */
const TOKEN = 'pasted reply';

/** Saves the verdicts in a chat assistant's reply, and gives the next prompt. */
export function saveChatReply(ask: ChatReplyAsk): ChatReceipt {
  const { sheetId, trials, reply, asked, misses = {} } = ask;
  const text = reply ?? '';
  if (text.length > LONGEST_REPLY)
    throw new UserError(
      'limit',
      `That is over ${number(LONGEST_REPLY)} characters. Copy only the chat assistant’s last reply.`,
    );
  const pasted = { entries: chatEntries(text), asked, misses, skips: reply === null };
  return changeEval(sheetId, (opened) => {
    checkMayRun(opened, readHistory(opened));
    const notices = trials ? [] : prepareTab(opened);
    let queue = openQueue(opened, trials);
    let settled = settleReply(queue, pasted, opened.settings.retries);
    if (settled.ended.some(({ row }) => !row.run)) {
      notices.push(...beginRun(opened, queue.waiting));
      queue = openQueue(opened);
      settled = settleReply(queue, pasted, opened.settings.retries);
    }
    for (const [run, ended] of groupBy(settled.ended, ({ row }) => row.run))
      if (run) saveSteps(opened, run, stepsOfReply(ended, run, Date.now));
    if (!trials) notices.push(...finishInTab(opened));

    const places = new Map(opened.tab.table.cases.map(({ key, row }) => [key, row]));
    const placeOf = ({ item }: ChatRow): number => places.get(item.key) ?? -1;
    return {
      saved: countOf(settled.ended, ({ ending }) => ending.status === 'done'),
      missing: settled.missing.map(placeOf),
      givenUp: settled.ended.flatMap(({ row, ending }) => (ending.status === 'done' ? [] : placeOf(row))),
      strays: settled.strays,
      held: pasted.entries.size > 0 ? 'verdicts' : afterPrompt(text) === text ? 'neither' : 'prompt',
      misses: settled.misses,
      next: nextPrompt(opened, { ...ask, first: Object.keys(settled.misses) }),
      notices,
    };
  });
}

/** One run takes all the rows that wait, so that the replies to come belong to it too. */
function beginRun(opened: OpenEval, waiting: readonly Waiting[]): string[] {
  const keys = new Set(waiting.map(({ item }) => item.key));
  const begun = begin(opened, readHistory(opened), { only: 'judge' }, TOKEN, (rowResults, setups) =>
    planForChat(rowResults, setups).map((plan) =>
      keys.has(plan.rowResult.row.key) ? { ...plan, judges: true } : plan,
    ),
  );
  return begun?.notices ?? [];
}

/** The run's row is written first: a repeat finds nothing left to save once the steps are in. */
function saveSteps({ store }: OpenEval, run: Run, steps: readonly Step[]): void {
  const logged = run.purpose === 'trial' ? store.log.all() : store.log.recent();
  store.runs.update(run, { ...countRun([...logged, ...steps], run), delivered: false });
  store.log.append(steps);
}

/** Decides what code can decide in a run that a reply has started, and copies all results to the tab. */
function finishInTab(opened: OpenEval): string[] {
  const history = readHistory(opened);
  const run = lastMainRun(history);
  if (run?.lease?.token === TOKEN) {
    const left = outstandingWork(casesOfRun(history.steps, run.run), opened.tab.table.cases, history);
    saveSteps(opened, run, stepsWithoutCalls(left, run, Date.now));
    closeRun(opened.store, run, null);
  }
  return unlessBlocked(() => refreshTab(opened, readHistory(opened)));
}
