import { fingerprint } from '../../base/fingerprint.ts';
import { CHATBOT_GAVE_NO_ANSWER, isCatchrateStatus } from '../../cases/status-words.ts';
import { type Case, readingOf } from '../../cases/table.ts';
import { historyOf } from '../../records/history.ts';
import type { Run } from '../../records/runs.ts';
import { setupRenamer } from '../../records/server-setups.ts';
import { type Binding, bindingRows, readStoredEvals, settingRow } from '../../records/setting-rows.ts';
import type { Settings, TypedSettings } from '../../records/setting-table.ts';
import { parseSettings, SETTING_NAMES } from '../../records/setting-table.ts';
import { typedSetups } from '../../records/typed-setups.ts';
import { reviewedRows } from '../../results/reviewed-rows.ts';
import { type Inheritance, inherit, runBehind } from '../../run/inheritance/inheritance.ts';
import { readRecordCells } from '../../run/inheritance/record-cells.ts';
import { recordOf } from '../../run/inheritance/row-record.ts';
import { EvalTab } from '../../sheets/eval-tab.ts';
import { nextRunNumber, type Store } from '../../sheets/store.ts';

interface Found {
  tab: EvalTab;
  settings: Settings;
  inherited: Inheritance;
}

/** For a tab that is not set up. Null unless it holds results of Catchrate's that can be traced. */
export function findInheritance(store: Store, tab: EvalTab, binding: Binding): Found | null {
  const { grid, columns } = tab.table;
  const hasResults = grid.some((cells) => isCatchrateStatus(cells[columns.status ?? -1] ?? ''));
  const source =
    hasResults && store.runs.all().length > 0 ? runBehind(tab.table, store.runs.all(), store.log.all()) : undefined;
  // A copy of an imported file has a record column too, and the Log knows what has happened since.
  const fromColumn = columns.record === undefined ? null : fromRecordColumn(store, tab, binding);
  if (fromColumn && (!source || source.started <= fromColumn.inherited.run.started)) return fromColumn;
  return source ? fromCopiedTab(store, tab, binding, source) : null;
}

/** Results that Catchrate saved with no record are version 0.2's, which did not go by the words in a header. */
export function earlierReading(tab: EvalTab): Omit<Found, 'inherited'> | null {
  const { cases, columns } = tab.table;
  if (columns.record !== undefined || !cases.some(({ status }) => isCatchrateStatus(status))) return null;
  const earlier = readAs(tab, { headerWords: 'all' });
  const { question, answer } = earlier.tab.table.columns;
  return question === columns.question && answer === columns.answer
    ? withRowsApart(earlier, ({ mayClarify }) => mayClarify)
    : null;
}

/**
 * Version 0.2 took no notice of a column headed Conversation. Where it has results in rows that would now be turns, the
 * column is ruled out, so that they hold. The user can still choose it.
 */
export function withRowsApart(
  opened: Omit<Found, 'inherited'>,
  isTurn: (row: Case) => unknown,
): Omit<Found, 'inherited'> {
  const { settings: stored, tab } = opened;
  const hasResult = ({ status }: Case): boolean => isCatchrateStatus(status) && status !== CHATBOT_GAVE_NO_ANSWER;
  if (
    stored.columns.conversation ||
    !tab.table.cases.some((row) => (row.hasTooManyTurns || isTurn(row)) && hasResult(row))
  )
    return opened;
  const settings = { ...stored, columns: { ...stored.columns, conversation: '' } };
  return { settings, tab: new EvalTab(tab.sheet, settings, tab.findDocuments) };
}

function readAs(tab: EvalTab, typed: TypedSettings): Omit<Found, 'inherited'> {
  const { settings } = parseSettings(typed);
  const isReadAlike = JSON.stringify(readingOf(settings)) === JSON.stringify(tab.table.reading);
  return { settings, tab: isReadAlike ? tab : new EvalTab(tab.sheet, settings, tab.findDocuments) };
}

function fromRecordColumn(store: Store, plain: EvalTab, binding: Binding): Found | null {
  const { grid, headerRow, columns } = plain.table;
  const records = readRecordCells(grid, headerRow, columns.record ?? -1);
  if (!records) return null;
  const { started, isFinished } = records.file;
  const { tab, settings } = readAs(plain, records.file.settings);
  const start = { ...binding, run: nextRunNumber(store), started, lease: null };
  return {
    tab,
    settings,
    inherited: inherit(tab.table, records.rows, { start, settings, isFinished, note: 'Came with the file' }),
  };
}

function fromCopiedTab(store: Store, plain: EvalTab, binding: Binding, source: Run): Found {
  const { evalKey, started, state, tabName } = source;
  const stored = readStoredEvals(store.settings.all()).find((other) => other.evalKey === evalKey);
  // The original may have moved on to other models, or another round, since it was copied.
  const { tab, settings } = readAs(plain, { ...stored?.typed, ...typedSetups(source) });
  Object.assign(settings, { chatbot: source.chatbot, round: source.round });
  const { table } = tab;
  const history = historyOf(evalKey, store.runs.all(), store.log.all());
  const rows = reviewedRows({ table, history, settings, labels: [] });
  const records = new Map(rows.map((rowResult) => [rowResult.row.row, recordOf(rowResult, history)]));
  const start = { ...binding, run: nextRunNumber(store), started, lease: null };
  const inherited = inherit(table, records, {
    start,
    settings,
    isFinished: state === 'finished',
    note: `Copied from "${tabName}"`,
  });
  const [ids, rename] = [new Set(table.cases.map(({ id }) => id)), setupRenamer(history.runs)];
  // A label for an answer that the original got later would make the copy's own look left over.
  const answersSoFar = new Set([
    ...table.cases.map(({ answer }) => fingerprint(answer)),
    ...history.steps.flatMap(({ run, plan, text }) =>
      run > source.run ? [] : (plan?.found.answer ?? fingerprint(text)),
    ),
  ]);
  const labels = store.labels
    .all()
    .filter((label) => label.evalKey === evalKey && ids.has(label.caseId) && answersSoFar.has(label.answerFingerprint))
    .map((label) => ({ ...label, evalKey: binding.evalKey, judge: rename(label.judge) }));
  return { tab, settings, inherited: { ...inherited, labels } };
}

/** The settings make the tab a known one, so they follow what it must not be without. Needs the lock. */
export function saveInheritance(
  store: Store,
  binding: Binding,
  settings: Settings,
  { run, steps, labels }: Inheritance,
): void {
  for (const records of [store.settings, store.runs, store.log, store.labels]) records.checkEditable();
  store.log.append(steps);
  store.labels.append(labels);
  const [tabName, tabId] = bindingRows(binding);
  store.settings.append([tabName, ...SETTING_NAMES.map((name) => settingRow(binding.evalKey, name, settings)), tabId]);
  store.runs.append([run]);
}
