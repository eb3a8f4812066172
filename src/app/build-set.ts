import { findFaults } from '../authoring/check-set.ts';
import { rubricFaults } from '../authoring/criterion-faults.ts';
import {
  criteriaPrompt,
  DRAFTS_AT_A_TIME,
  passagesToDraftFrom,
  questionsPrompt,
  readDraftedCriteria,
  readDraftedQuestions,
} from '../authoring/drafts.ts';
import { appendingEdits, checkNewCases, columnsNeeded, rowOfNewCase } from '../authoring/new-cases.ts';
import { rowsNeedingSources } from '../authoring/source-proposals.ts';
import { sumOf } from '../base/collections.ts';
import { sameText } from '../base/fingerprint.ts';
import type { CellEdit } from '../base/grid.ts';
import { UserError } from '../base/user-error.ts';
import { oneLine } from '../base/words.ts';
import { expertColumns } from '../cases/experts.ts';
import { extraColumn, MODEL_WRITTEN } from '../cases/extra-columns.ts';
import type { StepKind } from '../cases/status-words.ts';
import type { Case, Table } from '../cases/table.ts';
import { cellIn } from '../cases/table.ts';
import { linesByDocument } from '../records/documents.ts';
import { timestamp } from '../records/format.ts';
import type { Settings } from '../records/settings.ts';
import { activeSetups } from '../records/settings.ts';
import { modelOf, splitModel } from '../records/setup.ts';
import { passagesOf, rowsWithChangedPassage } from '../report/passages.ts';
import { refKey, refOf } from '../review/cards.ts';
import { expertWords } from '../review/given-labels.ts';
import { labelFor } from '../review/new-labels.ts';
import { changedRubric, hasOwnRubricCell } from '../review/rubric-changes.ts';
import { checkRowLimit } from '../run/limits.ts';
import { today } from '../sheets/file.ts';
import { OwnTabs } from '../sheets/own-tabs.ts';
import { openStore } from '../sheets/store.ts';
import type { BuildOverview, DraftedRubric } from './build-contract.ts';
import type { Api } from './contract.ts';
import type { OpenEval } from './open-eval.ts';
import { changeEval, evalSheet, openEval, readDocuments, readHistory, readLabels, usableTable } from './open-eval.ts';
import { addColumns, addExtraColumns, recordLabels } from './refresh-tab.ts';
import { storeSettings } from './settings.ts';
import { haveModelWrite } from './writing.ts';

export const checkSet: Api['checkSet'] = ({ sheetId }) => {
  const opened = openEval(evalSheet(sheetId), openStore(new OwnTabs().survey()));
  return findFaults({
    table: usableTable(opened),
    settings: opened.settings,
    documents: readDocuments(opened),
    now: Date.now(),
  });
};

export const addCases: Api['addCases'] = ({ sheetId, cases }) =>
  changeEval(sheetId, (opened) => {
    const { tab, store, binding } = opened;
    checkNewCases(cases);
    checkRowLimit(tab.table.cases.length + cases.length);
    const history = readHistory(opened);
    const { roles, extras } = columnsNeeded(cases);
    storeSettings(opened);
    addColumns(opened, ['id', ...roles], history);
    addExtraColumns(opened, extras);
    const { Fail } = expertWords(tab.table, expertColumns(tab.table)[0]);
    const editsFor = (table: Table): CellEdit[] =>
      appendingEdits(table, cases).map((edit) =>
        edit.column === table.columns.expertVerdict && edit.text === 'Fail'
          ? { ...edit, text: String(Fail), value: Fail }
          : edit,
      );
    tab.checkWritable(editsFor(tab.table));
    tab.bringUpToDate(editsFor);
    addColumns(opened, ['id'], history);

    const added = cases.flatMap((newCase) => {
      const row = rowOfNewCase(tab.table, newCase);
      return row ? [{ row, newCase }] : [];
    });
    // A bad answer from real use tests the judge from now on, though the row waits for an answer of its own.
    const stamp = { evalKey: binding.evalKey, when: timestamp(Date.now()) };
    const labelled = new Set(readLabels(opened).map(({ caseId }) => caseId));
    store.labels.append(
      added.flatMap(({ row, newCase: { realAnswer } }) =>
        realAnswer && !labelled.has(row.id)
          ? [
              {
                ...labelFor({ ...row, answer: realAnswer }, { verdict: 'Fail', note: '' }, stamp),
                chosenBy: 'from real use',
              },
            ]
          : [],
      ),
    );
    recordLabels(opened);
    return { rows: added.map(({ row }) => row.row + 1) };
  });

export const draftQuestions: Api['draftQuestions'] = ({ sheetId, type }) => {
  const opened = changeEval(sheetId, (locked) => {
    storeSettings(locked);
    return locked;
  });
  const passages = passagesToDraftFrom(opened.tab.table, passagesOf(opened.store.documents.all()), Math.random);
  if (passages.length === 0)
    throw new UserError('input', 'Questions are drafted from your documents. Paste one under Documents first.');
  const writer = writerOf(opened);
  const { results, spend } = haveModelWrite(opened, writer, 'Draft questions', [
    { prompt: questionsPrompt(passages, type), read: (text) => readDraftedQuestions(text, passages) },
  ]);
  const [result = { problem: '' }] = results;
  if ('problem' in result) throw new UserError('input', `No questions came back. ${result.problem}`);
  const origin = `${MODEL_WRITTEN} (${splitModel(modelOf(writer, activeSetups(opened.settings)))?.model})`;
  const drafts = result.value.map(({ question, rubric, passage }) => ({
    question,
    rubric,
    type,
    origin,
    added: today(),
    sources: passage.text,
    document: passage.place,
  }));
  return { drafts, spend };
};

export const draftCriteria: Api['draftCriteria'] = ({ sheetId, selectedRows }) => {
  const { opened, targets } = changeEval(sheetId, (locked) => {
    usableTable(locked);
    const selected = selectedRows ? locked.tab.selectedRows() : null;
    storeSettings(locked);
    addColumns(locked, ['id'], readHistory(locked));
    return {
      opened: locked,
      targets: rubricsToRewrite(locked.tab.table, locked.settings, selected).slice(0, DRAFTS_AT_A_TIME),
    };
  });
  if (targets.length === 0)
    throw new UserError(
      'input',
      selectedRows
        ? 'No row with a rubric is selected. Select the rows in the sheet first.'
        : 'Every rubric already reads as yes/no criteria.',
    );
  const askings = targets.map(({ from, question }) => ({
    prompt: criteriaPrompt(from, question),
    read: readDraftedCriteria,
  }));
  const { results, spend } = haveModelWrite(opened, writerOf(opened), 'Turn guidance into criteria', askings);
  const drafts = targets.flatMap((target, index) => {
    const result = results[index];
    return result && 'value' in result ? [{ ...target, to: result.value }] : [];
  });
  const problems = results.flatMap((result) => ('problem' in result ? [result.problem] : []));
  if (drafts.length === 0) throw new UserError('input', `No criteria came back. ${problems[0]}`);
  return {
    drafts,
    spend,
    notices:
      problems.length > 0
        ? [`${problems.length} of the ${targets.length} rubrics could not be rewritten. ${problems[0]}`]
        : [],
  };
};

export const acceptCriteria: Api['acceptCriteria'] = ({ sheetId, change }) =>
  changeEval(sheetId, (opened) => {
    const { tab, settings } = opened;
    const { row: ref, from } = change;
    if (!ref) {
      const sharedRubric = changedRubric(settings.sharedRubric, change);
      storeSettings(opened, { sharedRubric, formerSharedRubric: settings.formerSharedRubric || from });
      return null;
    }
    recordLabels(opened);
    const holders = ({ cases }: Table): Case[] =>
      cases.filter((row) => row.id === ref.id && refKey(refOf(row)) === refKey(ref));
    const [first] = holders(tab.table);
    if (!first)
      throw new UserError(
        'input',
        `The row with the ID ${ref.id} has been deleted or changed, so its rubric was left as it is.`,
      );
    const rubric = changedRubric(first.rubric, change);
    addExtraColumns(opened, ['formerRubric']);
    tab.bringUpToDate((table) => {
      const rows = holders(table).filter((row) => sameText(row.rubric, from) && !sameText(row.rubric, rubric));
      const former = extraColumn(table, 'formerRubric');
      return [
        ...rows
          .filter(({ row }) => !cellIn(table, row, former))
          .map(({ row }) => ({ row, column: former, text: from })),
        ...rows.map(({ row }) => ({ row, column: table.columns.rubric ?? -1, text: rubric })),
      ].filter(({ column }) => column >= 0);
    });
    return null;
  });

/** The judge is usually the stronger model. */
function writerOf({ settings }: OpenEval): StepKind {
  const kind = (['judge', 'answer'] as const).find((step) => splitModel(modelOf(step, activeSetups(settings))));
  if (kind) return kind;
  throw new UserError(
    'key',
    'Drafting needs an AI model, and practice mode is not one. Add an API key in the Run view.',
  );
}

/** With `selected`, every rubric in those rows; otherwise those that have a fault. */
function rubricsToRewrite(
  table: Table,
  { sharedRubric }: Settings,
  selected: ReadonlySet<number> | null,
): Omit<DraftedRubric, 'to'>[] {
  const rows = table.cases.filter(
    (row) =>
      row.rubric && hasOwnRubricCell(table, row) && (selected ? selected.has(row.row) : rubricFaults(row).length > 0),
  );
  const isSharedDue = !selected && rubricFaults({ rubric: sharedRubric, reference: '' }).length > 0;
  return [
    ...(isSharedDue ? [{ row: null, rowNumber: null, question: '', from: sharedRubric }] : []),
    ...rows.map((row) => ({ row: refOf(row), rowNumber: row.row + 1, question: row.question, from: row.rubric })),
  ];
}

export function buildOverview({ store, tab: { table }, settings }: OpenEval, withCheck: boolean): BuildOverview {
  const lines = store.documents.all();
  const changed = rowsWithChangedPassage(table, lines);
  return {
    documents: [...linesByDocument(lines)].map(([name, own]) => ({
      name,
      words: sumOf(own, ({ text }) => oneLine(text).split(' ').length),
    })),
    rowsWithoutSources: rowsNeedingSources(table, []).length,
    changedRows: changed.map(({ row }) => row),
    rubricsToRewrite: rubricsToRewrite(table, settings, null).length,
    today: today(),
    check:
      withCheck && table.cases.length > 0 ? findFaults({ table, settings, documents: lines, now: Date.now() }) : null,
  };
}
