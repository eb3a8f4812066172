// The records that a tab starts with when its results were made elsewhere: in the tab that it is a copy of, or in the run
// that saved it as a text file. With them a result goes out of date there as it would have where it was made.

import { findLast, groupBy } from '../../base/collections.ts';
import { fingerprint } from '../../base/fingerprint.ts';
import { expertColumns } from '../../cases/experts.ts';
import { cellIn, type Table } from '../../cases/table.ts';
import { inputFingerprint } from '../../records/case-inputs.ts';
import type { Label } from '../../records/labels.ts';
import type { Run } from '../../records/runs.ts';
import type { Settings } from '../../records/setting-table.ts';
import { activeSetups } from '../../records/settings.ts';
import type { Step } from '../../records/steps.ts';
import { countRun } from '../../results/counts.ts';
import { newTrial, type RunStart } from '../planning/new-run.ts';
import { damagedRecord } from './record-cells.ts';
import { labelsOfRecord, type RowRecord, stepsOfRecord } from './row-record.ts';

export interface Inheritance {
  /** A run that made no call. */
  run: Run;
  steps: Step[];
  labels: Label[];
}

interface Source {
  start: RunStart;
  settings: Settings;
  note: string;
  isFinished: boolean;
}

/** `records` are by row. */
export function inherit(
  table: Table,
  records: ReadonlyMap<number, RowRecord>,
  { start, settings, note, isFinished }: Source,
): Inheritance {
  const notes = new Map(expertColumns(table).map(({ name, note: column }) => [name, column]));
  const rows = table.cases.flatMap((row) => {
    const record = records.get(row.row);
    if (!record) return [];
    const steps = stepsOfRecord(record, row, start);
    if (!steps) throw damagedRecord(`its cell in row ${row.row + 1} cannot be read`);
    return {
      steps,
      labels: labelsOfRecord(record, row, start.evalKey, (column) => cellIn(table, row.row, notes.get(column))),
    };
  });
  const steps = rows.flatMap((row) => row.steps);
  const run: Run = {
    ...newTrial(start, activeSetups(settings), settings, [], '', note),
    purpose: 'main',
    changes: 'First run',
    chatbot: settings.chatbot,
    round: settings.round,
    state: isFinished ? 'finished' : 'stopped',
    ended: start.started,
    delivered: true,
  };
  return { run: { ...run, ...countRun(steps, run) }, steps, labels: rows.flatMap((row) => row.labels) };
}

/** The last run that made any of the table's answers or verdicts, in the eval that made the most of them. */
export function runBehind(
  { grid, columns, cases }: Table,
  runs: readonly Run[],
  steps: readonly Step[],
): Run | undefined {
  const texts = new Set(
    grid.flatMap((cells) => [columns.answer, columns.why].map((column) => fingerprint(cells[column ?? -1] ?? ''))),
  );
  const alike = steps.filter(({ status, text }) => status === 'done' && texts.has(fingerprint(text)));
  // A judge can give the same reason for the answers of two rounds.
  const judged = new Set(cases.map((row) => inputFingerprint('judge', row)));
  const exact = alike.filter(({ kind, input }) => kind === 'answer' || judged.has(input));
  const made = exact.some(({ kind }) => kind === 'judge') ? exact : alike;
  const [most = []] = [...groupBy(made, ({ evalKey }) => evalKey).values()]
    .reverse()
    .map((ofEval) => [...new Map(ofEval.map((step) => [step.text, step])).values()])
    .sort((a, b) => b.length - a.length);
  const numbers = new Set(most.map(({ run }) => run));
  return findLast(
    runs,
    ({ run, evalKey, purpose }) => evalKey === most[0]?.evalKey && numbers.has(run) && purpose === 'main',
  );
}
