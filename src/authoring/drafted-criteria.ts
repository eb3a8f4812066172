// Criteria that a model drafts from the documents. They wait in a column beside their questions, where all can be read at once.
import { fingerprint, sameText } from '../base/fingerprint.ts';
import type { CellEdit } from '../base/grid.ts';
import { isBlank } from '../base/words.ts';
import { lacksCriteria } from '../cases/basis.ts';
import { ACCEPTED, extraColumn } from '../cases/extra-columns.ts';
import { hasOwnRubricCell } from '../cases/rubric-cell.ts';
import { type Case, cellIn, type Table } from '../cases/table.ts';

/** What the column says of a row whose draft is settled. */
const SETTLED = { accepted: ACCEPTED, rejected: 'Rejected', silent: 'Not in the documents' } as const;

export interface DraftedCriteria {
  /** Finds the row after a sort. */
  key: string;
  /** Blank where there are none to give, or the user rejects them. */
  criteria: string;
}

const isWaiting = (draft: string): boolean => draft !== '' && !Object.values<string>(SETTLED).includes(draft);

export const draftKey = ({ question, history }: Case): string => fingerprint(question, history);

/** Rows with nothing of their own to be judged by, each with its cell in the column of drafts. */
function openRows(table: Table): { row: Case; draft: string }[] {
  const column = extraColumn(table, 'draftedCriteria');
  return table.cases
    .filter((row) => row.question && lacksCriteria(row) && hasOwnRubricCell(table, row))
    .map((row) => ({ row, draft: cellIn(table, row.row, column).trim() }));
}

export function rowsToDraftFor(table: Table): Case[] {
  return openRows(table).flatMap(({ row, draft }) => (draft ? [] : row));
}

export function waitingCriteria(table: Table): { row: Case; draft: string }[] {
  return openRows(table).filter(({ draft }) => isWaiting(draft));
}

export function draftEdits(table: Table, drafts: readonly DraftedCriteria[]): CellEdit[] {
  const column = extraColumn(table, 'draftedCriteria');
  const texts = new Map(drafts.map(({ key, criteria }) => [key, criteria || SETTLED.silent]));
  return rowsToDraftFor(table).flatMap((row) => {
    const text = texts.get(draftKey(row));
    return text && column >= 0 ? [{ row: row.row, column, text }] : [];
  });
}

/** One draft as the user left it and, with `acceptsAll`, the others as they stand in the tab. */
export interface Settling {
  chosen: DraftedCriteria;
  acceptsAll: boolean;
}

export function acceptingEdits(table: Table, { chosen, acceptsAll }: Settling): CellEdit[] {
  const column = table.columns.rubric;
  return waitingCriteria(table).flatMap(({ row, draft }) => {
    const text = draftKey(row) === chosen.key ? chosen.criteria.trim() : acceptsAll && draft;
    return text && column !== undefined ? [{ row: row.row, column, text }] : [];
  });
}

/** A draft gives way to its mark only once it is in the rubric, so a write that is cut short loses none. */
export function markingEdits(table: Table, { chosen }: Settling): CellEdit[] {
  const column = extraColumn(table, 'draftedCriteria');
  return table.cases.flatMap((row) => {
    const draft = cellIn(table, row.row, column).trim();
    const text = draftKey(row) === chosen.key ? chosen.criteria : draft;
    if (!isWaiting(draft) || !sameText(row.rubric, text)) return [];
    return [{ row: row.row, column, text: isBlank(text) ? SETTLED.rejected : SETTLED.accepted }];
  });
}
