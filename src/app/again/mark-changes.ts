import { extraColumn } from '../../cases/extra-columns.ts';
import { type Case, cellIn } from '../../cases/table.ts';
import type { Change, RowChange } from '../../metrics/since-last-time.ts';
import { tintQuestions } from '../../sheets/eval-format.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { addExtraColumns } from '../eval/refresh-tab.ts';

const MARKS = {
  broke: 'Broke',
  fixed: 'Fixed',
  reworded: 'Changed',
  unanswered: 'No answer',
  regraded: 'Changed',
  unjudged: 'Changed',
  waiting: '',
  same: '',
} satisfies Record<Change, string>;

const nameOf = ({ id, question, answer }: Case): string => JSON.stringify([id, question, answer]);

/** Brings the "Since last time" column up to date, and leaves any other text in it alone. Needs the lock. */
export function markChanges(opened: OpenEval, changes: readonly RowChange[]): void {
  const { tab } = opened;
  if (extraColumn(tab.table, 'sinceLastTime') < 0) {
    if (!changes.some(({ change }) => MARKS[change])) return;
    addExtraColumns(opened, ['sinceLastTime']);
    // One colour for both, since a review is blind and the questions stay in sight.
    tintQuestions(tab, extraColumn(tab.table, 'sinceLastTime'), [MARKS.broke, MARKS.fixed]);
  }
  const marks = new Map(changes.map(({ reviewed, change }) => [nameOf(reviewed.row), MARKS[change]]));
  const ours = Object.values(MARKS);
  tab.bringUpToDate((table) => {
    const column = extraColumn(table, 'sinceLastTime');
    return table.cases.flatMap((row) => {
      const [shown, text] = [cellIn(table, row.row, column), marks.get(nameOf(row)) ?? ''];
      return column >= 0 && shown !== text && ours.includes(shown) ? { row: row.row, column, text } : [];
    });
  });
}
