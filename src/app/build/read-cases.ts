import { withoutColumns } from '../../authoring/without-columns.ts';
import { privateWordsOf } from '../../authoring/words-to-mask.ts';
import { takeWithin } from '../../base/collections.ts';
import type { PrivateWord } from '../../base/private-words.ts';
import { UserError } from '../../base/user-error.ts';
import { isBlank } from '../../base/words.ts';
import { choiceNames } from '../../cases/columns.ts';
import { personColumns } from '../../cases/people.ts';
import { assertionColumns, columnName } from '../../cases/promptfoo.ts';
import { COMPARING_ROLES, DETAIL_ROLES, PIPELINE_ROLES, ROLES, roleName } from '../../cases/roles.ts';
import { cellIn } from '../../cases/table.ts';
import type { CaseInputs } from '../../records/case-inputs.ts';
import type { Settings } from '../../records/setting-table.ts';
import { statusOf } from '../../results/row-status.ts';
import { PAGE_CHARACTERS } from '../../run/pages.ts';
import type { Sheet } from '../../sheets/file.ts';
import type { InTab } from '../envelope.ts';
import { lookAtEval } from '../eval/open-eval.ts';
import { readRows } from '../eval/read-eval.ts';
import { usableTable } from '../eval/usable-table.ts';

/** Google says whether a row is hidden only one row at a time, at a pace that it does not publish. */
export const LOOKING_MS = 60_000;

/** As many of the rows as there is time to ask about. */
function sayingIfHidden<T extends { row: number }>(sheet: Sheet, rows: readonly T[]): (T & { isHidden: boolean })[] {
  const deadline = Date.now() + LOOKING_MS;
  const asked = [];
  for (const plain of rows) {
    asked.push({ ...plain, isHidden: sheet.isRowHiddenByUser(plain.row + 1) });
    if (Date.now() > deadline) break;
  }
  return asked;
}

interface ReadCasesAsk extends InTab {
  from: number;
  hiddenParts?: HiddenParts;
}

/** A page of the cases, as Catchrate reads them. Changes nothing. */
export function readCases({ sheetId, from, hiddenParts }: ReadCasesAsk): CaseSet & { total: number } {
  const withoutHidden = hiddenParts === 'leftOut';
  const opened = lookAtEval(sheetId);
  const table = usableTable(opened);
  const hidden = table.headers.flatMap((header, column) =>
    !isBlank(header) && opened.tab.sheet.isColumnHiddenByUser(column + 1) ? [column] : [],
  );
  const leftOut = withoutHidden ? hidden : [];
  if (leftOut.includes(table.columns.question ?? -1))
    throw new UserError(
      'input',
      'The column of questions is hidden, and hidden columns are not exported. Unhide it first.',
    );
  const visibleInputs = withoutColumns(table, leftOut);
  const plainColumns = [
    ...assertionColumns(table.headers),
    ...ROLES.filter((role) => ![...PIPELINE_ROLES, ...COMPARING_ROLES, ...DETAIL_ROLES].includes(role)).map(
      (role) => table.columns[role],
    ),
  ];
  const others = [...choiceNames(table.headers).entries()].filter(
    ([column, name]) => !isBlank(name) && !plainColumns.includes(column) && !leftOut.includes(column),
  );
  const plainName = (column: number): string => {
    const role = ROLES.find((known) => table.columns[known] === column);
    return role && plainColumns.includes(column)
      ? roleName(role)
      : columnName(choiceNames(table.headers)[column] ?? '');
  };
  const holdsText = (column: number): boolean => table.cases.some(({ row }) => !isBlank(cellIn(table, row, column)));
  const rows = readRows(opened);
  const cases = rows.slice(from).map((reviewed) => ({
    ...visibleInputs(reviewed.row),
    row: reviewed.row.row,
    conversation: reviewed.row.conversation.trim(),
    verdict: reviewed.verdict ?? (reviewed.judge.state === 'notUnderstood' ? reviewed.row.verdict : ''),
    why: reviewed.verdict ? reviewed.row.why : '',
    status: reviewed.outcome === 'notRun' ? '' : statusOf(reviewed),
    expertVerdict:
      reviewed.opinions[0]?.verdict ?? (reviewed.opinions[0]?.correction ? '' : reviewed.row.expertVerdict),
    expertNote: reviewed.opinions[0]?.correction?.note ?? reviewed.row.expertNote,
    others: others.map(([column]) => cellIn(table, reviewed.row.row, column)),
    // What stands in the cell of a failed call is no answer.
    ...(reviewed.answer.state === 'error' && { answer: '' }),
  }));
  const page = takeWithin(cases, PAGE_CHARACTERS, (plain) => JSON.stringify(plain).length);
  return {
    cases: hiddenParts ? sayingIfHidden(opened.tab.sheet, page) : page,
    total: rows.length,
    otherColumns: others.map(([, name]) => columnName(name)),
    sharedRubric: opened.settings.sharedRubric,
    hiddenColumns: hidden.filter(holdsText).map(plainName),
    personColumns: personColumns(table).map(plainName),
    settings: opened.settings,
    privateWords: from === 0 && withoutHidden ? privateWordsOf(table, opened.settings) : [],
  };
}

export interface CaseSet {
  cases: PlainCase[];
  otherColumns: string[];
  sharedRubric: string;
  /** Those that hold something, by the names that they have in Catchrate's own layout. */
  hiddenColumns: string[];
  personColumns: string[];
  settings: Settings;
  /** Only with the first page. */
  privateWords: PrivateWord[];
}

export interface PlainCase extends CaseInputs {
  id: string;
  /** In the tab, counted from 0. */
  row: number;
  conversation: string;
  /** Known only when hidden parts are asked about. */
  isHidden?: boolean;
  /** Blank unless it is current. */
  verdict: string;
  why: string;
  status: string;
  expertVerdict: string;
  expertNote: string;
  /** In the order of `otherColumns`. */
  others: string[];
}

/** Either marks the hidden rows. With 'leftOut', hidden columns are blank too. */
export type HiddenParts = 'marked' | 'leftOut';
