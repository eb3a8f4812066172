import { messageOf, UserError } from '../../base/user-error.ts';
import { rowList } from '../../base/words.ts';
import { completionEdits } from '../../cases/completion.ts';
import { labelledRows } from '../../cases/experts.ts';
import { type ExtraColumn, extraColumn, extraHeaderEdits } from '../../cases/extra-columns.ts';
import type { Role } from '../../cases/roles.ts';
import { ROW_STATUS } from '../../cases/status-words.ts';
import { type Case, idOfKey, type Table } from '../../cases/table.ts';
import { givesPart, NEW_ASSISTANT, readAssistant } from '../../records/assistant.ts';
import { timestamp } from '../../records/format.ts';
import type { History } from '../../records/history.ts';
import { REPLY_ROLES } from '../../records/reply-details.ts';
import { activeSetups } from '../../records/settings.ts';
import { isAssistant, type Setups } from '../../records/setup.ts';
import { leftOverLabels } from '../../results/label-state.ts';
import { judgeBehind, newLabels } from '../../review/new-labels.ts';
import { undeliveredRuns } from '../../run/tab/delivery.ts';
import { formerIds } from '../../run/tab/former-ids.ts';
import { labelEdits, resultEdits, staleMarkEdits } from '../../run/tab/tab-edits.ts';
import { dressAdded, dressHeaders, noteUndressed, shadeErrors } from '../../sheets/eval-format.ts';
import type { OpenEval } from './open-eval.ts';
import { readHistory, readLabels, withdrawExamples } from './read-eval.ts';
import { storeSettings } from './store-settings.ts';

type Target = Pick<OpenEval, 'store' | 'tab' | 'binding'>;

export const REVIEW_COLUMNS: readonly Role[] = ['id', 'expertVerdict', 'expertNote'];
export const RUN_COLUMNS: readonly Role[] = ['id', 'answer', 'verdict', 'why', 'status', 'expertVerdict', 'expertNote'];

/** The columns for what the user's assistant sends beside its answer. */
export function replyColumns(setups: Setups): Role[] {
  const assistant = isAssistant(setups) ? readAssistant(setups.assistant) : NEW_ASSISTANT;
  return REPLY_ROLES.filter((role) => givesPart(assistant, role === 'retrieved' ? 'sources' : role));
}

/** Adds the missing columns among `roles`, and an ID to every row that has none. Returns the columns added, yet to be formatted. */
export function completeTable({ tab, store, binding }: Target, roles: readonly Role[], history: History): Role[] {
  const usedIds = [
    ...history.steps.map(({ caseKey }) => idOfKey(caseKey)),
    ...readLabels({ store, binding }).map(({ caseId }) => caseId),
  ];
  const added = new Set<Role>();
  tab.bringUpToDate((table) => {
    const completion = completionEdits(table, roles, usedIds, (row) => formerIds(row, history));
    for (const role of completion.added) added.add(role);
    noteUndressed(tab.sheet, completion.added);
    return completion.edits;
  });
  return [...added];
}

/** `completeTable`, with the formatting done at once. */
export function addColumns(target: Target, roles: readonly Role[], history: History): void {
  dressAdded(target.tab, completeTable(target, roles, history));
}

export function addExtraColumns({ tab }: Target, extras: readonly ExtraColumn[]): void {
  const missing = extras.filter((extra) => extraColumn(tab.table, extra) < 0);
  tab.bringUpToDate((table) => extraHeaderEdits(table, extras));
  dressHeaders(
    tab.sheet,
    tab.table,
    missing.map((extra) => extraColumn(tab.table, extra)),
  );
}

/** Copies new expert verdicts to the Labels tab, with the answers they are about. Needs the lock. */
export function recordLabels(target: Target): void {
  // Until a column is known to hold the answers, there is nothing to tie a label to.
  if (target.tab.table.columns.answer === undefined) return;
  const stamp = { evalKey: target.binding.evalKey, when: timestamp(Date.now()) };
  // The Log is the slow read, and is needed only when there is a new label.
  let history: History | undefined;
  const judgeOf = (row: Case): string => {
    if (row.verdict) history ??= readHistory(target);
    return history ? judgeBehind(row, history) : '';
  };
  target.store.labels.append(newLabels(target.tab.table, readLabels(target), stamp, judgeOf));
}

/** Takes labels off rows whose answer has been replaced, and returns notices for the user. Call `recordLabels` before replacing any. */
export function moveOldLabels(target: Target): string[] {
  const moved = new Set<number>();
  target.tab.bringUpToDate((table) => {
    const labels = readLabels(target);
    for (const { row } of leftOverLabels(table, labels)) moved.add(row.row);
    return labelEdits(table, labels);
  });
  recordLabels(target);
  if (moved.size === 0) return [];
  return [
    `The answer has changed in ${rowList([...moved])}, so the expert verdict on the earlier one has moved to the hidden Labels tab. If you meant it for the new answer, type it again.`,
  ];
}

/** A label is tied to its row's ID. A question with no answer yet can wait for its own. */
function needsIdsForLabels(table: Table): boolean {
  const labelled = labelledRows(table);
  return labelled.size > 0 && table.cases.some(({ row, id, answer }) => !id && (answer !== '' || labelled.has(row)));
}

/** Brings the eval tab up to date with the Log and the labels. Needs the lock. Returns notices for the user. */
export function refreshTab(opened: OpenEval, history: History): string[] {
  const { tab, store, settings } = opened;
  const pending = undeliveredRuns(history);
  if (pending.length > 0)
    addColumns(opened, ['id', 'answer', 'verdict', 'why', 'status', ...replyColumns(activeSetups(settings))], history);
  else if (needsIdsForLabels(tab.table)) addColumns(opened, ['id'], history);
  recordLabels(opened);
  if (settings.judgeExamples) storeSettings(opened, withdrawExamples(opened));
  tab.bringUpToDate((table) => resultEdits(table, table.cases, history, pending, activeSetups(settings)));
  for (const run of history.runs.filter(({ delivered }) => !delivered)) store.runs.update(run, { delivered: true });
  if (pending.length > 0) shadeErrors(tab);
  // A strict dropdown may refuse the mark. Status says the same, so that is no reason to stop.
  if (tab.table.cases.some(({ status }) => status.startsWith(ROW_STATUS.outOfDate)))
    unlessBlocked(() => {
      tab.bringUpToDate((table) => staleMarkEdits(table, history, activeSetups(settings)));
      return [];
    });
  return moveOldLabels(opened);
}

/** For work that must go on when the tab refuses a write: the refusal becomes a notice. */
export function unlessBlocked(write: () => string[]): string[] {
  try {
    return write();
  } catch (error) {
    if (error instanceof UserError && error.code === 'blocked')
      return [`${messageOf(error)} Nothing is lost: results are kept in the Log until they can be written.`];
    throw error;
  }
}
