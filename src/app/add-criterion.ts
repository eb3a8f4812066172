import { UserError } from '../base/user-error.ts';
import { isBlank, oneLine } from '../base/words.ts';
import { asksForReference } from '../checks/checks.ts';
import { readRubric } from '../judge/rubric.ts';
import { changedRubric, checkOwnRubric, writtenRubric } from '../review/rubric-changes.ts';
import type { Api } from './contract.ts';
import { changeEval, readHistory, usableTable } from './open-eval.ts';
import { addColumns } from './refresh-tab.ts';
import { storeSettings } from './settings.ts';

export const addCriterion: Api['addCriterion'] = ({ sheetId, line, to }) =>
  changeEval(sheetId, (opened) => {
    const { tab, settings, binding } = opened;
    const table = usableTable(opened);
    const change = { row: null, from: '', to: oneLine(line) };
    if (isBlank(line)) throw new UserError('input', 'Write the criterion first.');
    if (to === 'all') {
      storeSettings(opened, { sharedRubric: changedRubric(settings.sharedRubric, change).trim() });
      return { rows: table.cases.length };
    }

    const selected = tab.selectedRows();
    const rows = table.cases.filter(({ row }) => selected.has(row));
    if (rows.length === 0)
      throw new UserError(
        'input',
        `No row with a question is selected. Select the rows in "${binding.tabName}" first.`,
      );
    for (const row of rows) checkOwnRubric(table, row);
    storeSettings(opened);
    addColumns(opened, ['id', 'rubric'], readHistory(opened));
    const keys = new Set(tab.table.cases.filter(({ row }) => selected.has(row)).map(({ key }) => key));
    tab.bringUpToDate(({ cases, columns: { rubric: column } }) =>
      cases.flatMap((row) => {
        if (column === undefined || !keys.has(row.key) || readRubric(row.rubric).includes(change.to)) return [];
        // This check takes the place of the unwritten "agrees with the reference". Any other goes beside it.
        const rubric = asksForReference(line) ? row.rubric : writtenRubric(row);
        return [{ row: row.row, column, text: changedRubric(rubric, change).trim() }];
      }),
    );
    return { rows: rows.length };
  });
