import { UserError } from '../../base/user-error.ts';
import type { Run } from '../../records/runs.ts';
import { isAssistant } from '../../records/setup.ts';
import type { WorkItem } from '../../run/work.ts';
import { slotOfItem } from '../../run/work.ts';
import type { WorkerWorld } from '../../run/worker/worker.ts';
import { mark, takenAmong, unmark } from '../../sheets/session.ts';
import type { StepReply } from './assignment.ts';

/** The longest that Google's cache keeps anything. */
const MARK_SECONDS = 21_600;

/**
 * Runs a worker so that the user's own assistant is not asked again by a repeat of it. An execution can be killed between
 * asking and saving, so each question is marked before it goes, and one that is found marked ends as an error.
 */
export function askingOnce<Reply extends Pick<StepReply, 'unsaved' | 'returned'>>(
  run: Run,
  items: readonly WorkItem[],
  nameOf: (item: WorkItem) => string,
  work: (planted?: WorkerWorld['planted']) => Reply,
): Reply {
  const questions = isAssistant(run) ? items.filter(({ next }) => next === 'answer') : [];
  if (questions.length === 0) return work();
  const markOf = (item: WorkItem): string => `asked:${run.started}:${nameOf(item)}`;
  const asked = takenAmong(questions.map(markOf));
  mark(questions.map(markOf), MARK_SECONDS);
  try {
    const reply = work((item) =>
      item.next === 'answer' && asked.has(markOf(item))
        ? { type: 'failed', failure: 'providerError', retry: true, message: 'Your chatbot’s reply was lost.' }
        : null,
    );
    const toAskAgain = reply.returned.flatMap(({ item }) => (item.next === 'answer' ? slotOfItem(item) : []));
    unmark(questions.filter((item) => !reply.unsaved || toAskAgain.includes(slotOfItem(item))).map(markOf));
    return reply;
  } catch (error) {
    // A missing key or secret comes to light before anything is sent.
    if (error instanceof UserError) unmark(questions.map(markOf).filter((name) => !asked.has(name)));
    throw error;
  }
}
