// What a row's results and labels were made from, in a form that can travel with the row. The texts stay in the row's own
// cells, and the record holds only their fingerprints, so an edit to either is seen.

import * as v from 'valibot';
import { findLast, keysOf, sumOf } from '../../base/collections.ts';
import { fingerprint } from '../../base/fingerprint.ts';
import type { Cell } from '../../base/grid.ts';
import { DETAIL_ROLES } from '../../cases/roles.ts';
import { STEP_KINDS } from '../../cases/status-words.ts';
import type { Case } from '../../cases/table.ts';
import { chainsOf } from '../../metrics/effort.ts';
import { type Field, fieldsOf, type RecordType, shapeOf } from '../../records/fields.ts';
import type { History } from '../../records/history.ts';
import { LABELS, type Label } from '../../records/labels.ts';
import { REPLY_ROLES, replyDetailsOf, writeReplyDetails } from '../../records/reply-details.ts';
import { addCosts, type Run } from '../../records/runs.ts';
import { type CasePlan, type LastTime, planSchema, STEPS, type Step } from '../../records/steps.ts';
import type { ReviewedRow } from '../../results/reviewed-rows.ts';
import type { RowResult, StepResult } from '../../results/row-result.ts';
import { planRow, rowOfPlan } from '../planning/plan-rows.ts';

const isCell = (value: unknown): value is Cell => typeof value !== 'object';

const packedSchema = v.record(v.string(), v.custom<Cell>(isCell));

/** The cells of a record that are not blank, by field. */
type Packed = v.InferOutput<typeof packedSchema>;

/** Where each field of a step stands in its list of cells. Files hold these places, so a new field takes the next one. */
const PLACES: Record<Exclude<keyof Step, 'evalKey' | 'run' | 'caseKey' | 'kind' | 'plan'>, number> = {
  status: 0,
  repeat: 1,
  input: 2,
  setup: 3,
  model: 4,
  when: 5,
  text: 6,
  result: 7,
  masked: 8,
  attempts: 9,
  tokensIn: 10,
  tokensOut: 11,
  seconds: 12,
  cost: 13,
  retryCost: 14,
  retrySeconds: 15,
  resends: 16,
  cachedTokens: 17,
  part: 18,
  passages: 19,
};
const PLACED_FIELDS = keysOf(PLACES).map((name) => ({
  name,
  place: PLACES[name],
  field: STEPS.fields[name] as Field<unknown>,
}));
const STEP_SHAPE = shapeOf(STEPS);

const stepCellsSchema = v.custom<Cell[]>((cells) => Array.isArray(cells) && cells.every(isCell));

export const rowRecordSchema = v.object({
  /** The row's key, and the fingerprint of what it was asked. */
  key: v.string(),
  input: v.string(),
  plan: planSchema,
  answer: v.optional(stepCellsSchema),
  judge: v.optional(stepCellsSchema),
  labels: v.optional(v.array(packedSchema)),
});

export type RowRecord = v.InferOutput<typeof rowRecordSchema>;

/** In the place of a text that the row no longer holds. */
const CHANGED = '(changed since)';

/** The run under which a step is kept that is behind a cell, and is no result of the run that it came with. */
const EARLIER_RUN = 0;

const digest = (text = ''): string => text && fingerprint(text);
const restored = (digested: string | undefined, text: string, otherwise = CHANGED): string =>
  digested ? (digested === fingerprint(text) ? text : otherwise) : '';

function pack<R>(type: RecordType<R>, record: R): Packed {
  const cells = fieldsOf(type).map(([name, field]) => [
    name,
    field.write(record[name] ?? (field.read('') as R[keyof R])),
  ]);
  return Object.fromEntries(cells.filter(([, cell]) => cell !== ''));
}

/** Undefined for cells that make no sense. */
function unpack<R>(type: RecordType<R>, packed: Packed | undefined): R | undefined {
  const record = {} as R;
  for (const name in type.fields) {
    const value = type.fields[name].read((packed?.[name] ?? '') as Cell);
    if (value === undefined) return undefined;
    record[name] = value;
  }
  return record;
}

function cellsOfStep(step: Step): Cell[] {
  const cells: Cell[] = [];
  for (const { name, place, field } of PLACED_FIELDS)
    cells[place] = step[name] === undefined ? '' : field.write(step[name]);
  while (findLast(cells) === '') cells.pop();
  return cells;
}

/** Undefined for cells that make no sense. */
function stepOfCells(cells: readonly Cell[], rest: Omit<Step, keyof typeof PLACES>): Step | undefined {
  const step: Step = { ...STEP_SHAPE, ...rest };
  for (const { name, place, field } of PLACED_FIELDS) {
    const value = field.read(cells[place] ?? '');
    if (value === undefined) return undefined;
    (step as Record<typeof name, unknown>)[name] = value;
  }
  return step;
}

/** A step with each of its long texts passed through `convert`. */
function withTexts(
  step: Step,
  convert: (text: string, role: 'answer' | 'why' | 'retrieved' | 'toolCalls') => string,
): Step {
  if (step.status !== 'done') return { ...step, text: '' };
  if (step.kind === 'judge') return { ...step, text: convert(step.text, 'why') };
  const details = replyDetailsOf(step);
  for (const role of REPLY_ROLES) if (details[role]) details[role] = convert(details[role], role);
  return { ...step, text: convert(step.text, 'answer'), result: writeReplyDetails(details) };
}

/** With the failed calls of earlier runs counted in, so that the row does not seem to have passed at the first try. */
function withFailures(step: Step, failures: readonly Step[]): Step {
  const total = (name: 'attempts' | 'resends' | 'tokensIn' | 'tokensOut'): number =>
    sumOf([step, ...failures], (each) => each[name]);
  const wasted = failures.map(({ cost }) => cost).reduce(addCosts, 0);
  return {
    ...step,
    attempts: total('attempts'),
    resends: total('resends'),
    tokensIn: total('tokensIn'),
    tokensOut: total('tokensOut'),
    cost: addCosts(step.cost, wasted),
    retryCost: addCosts(step.retryCost, wasted),
    retrySeconds: step.retrySeconds + sumOf(failures, ({ seconds }) => seconds),
  };
}

function planOf(
  { row, answer, judge, outcome, answered }: RowResult,
  history: History,
  before?: LastTime,
): Step & { plan: CasePlan } {
  const originOf = ({ state, step }: StepResult): CasePlan['answer'] =>
    state === 'missing' || (step && state === 'outOfDate') ? 'none' : step ? 'call' : 'user';
  const isAfresh =
    answer.state === 'outOfDate' &&
    history.stepsOf(row).some(({ plan, run }) => plan?.isAfresh && run > (answer.step?.run ?? -1));
  const origins = {
    answer: originOf(answer),
    judge: originOf(judge),
    outcome,
    answered,
    ...(isAfresh && { isAfresh }),
    ...(before && { before }),
  };
  const step = planRow(row, origins, { evalKey: '', run: 0, started: '' });
  // A typed verdict that has outlived its answer was not given for the one that is there now.
  if (judge.state === 'outOfDate' && !judge.step && answer.state !== 'outOfDate' && !row.isExpired)
    step.plan.found.answer = '';
  return step;
}

const LABEL_TEXTS = ['question', 'sources', 'rubric', 'reference', ...DETAIL_ROLES] as const;

function packLabel(label: Label): Packed {
  const texts = Object.fromEntries(LABEL_TEXTS.map((role) => [role, digest(label[role])]));
  // Who gave it is left out, since a file is passed on more freely than a workbook.
  return pack(LABELS, {
    ...label,
    ...texts,
    answer: '',
    note: digest(label.note),
    evalKey: '',
    reviewer: '',
    reviewerId: '',
  });
}

export function recordOf(rowResult: ReviewedRow, history: History, before?: LastTime): RowRecord {
  const chains = chainsOf(rowResult, history);
  const packStep = (step: Step | undefined): Cell[] | undefined => {
    const failures = chains.find(({ final }) => final === step)?.failures ?? [];
    return step && cellsOfStep(withTexts(withFailures(step, failures), digest));
  };
  const labels = rowResult.opinions.flatMap(({ record }) =>
    record && (record.verdict !== 'none' || record.coverage) ? [packLabel(record)] : [],
  );
  const { caseKey, input, plan } = planOf(rowResult, history, before);
  return {
    key: caseKey,
    input,
    plan,
    answer: packStep(rowResult.answer.step),
    judge: packStep(rowResult.judge.step ?? (rowResult.row.verdict ? rowResult.lastRuling : undefined)),
    labels: labels.length > 0 ? labels : undefined,
  };
}

/** The row's plan and steps as those of `run`. Null if the record cannot be read. */
export function stepsOfRecord(
  record: RowRecord,
  row: Case,
  run: Pick<Run, 'evalKey' | 'run' | 'started'>,
): Step[] | null {
  const plan = { ...record.plan };
  if (plan.before) plan.before = { ...plan.before, check: run.run };
  const [{ evalKey }, caseKey] = [run, row.id ? row.key : record.key];
  const steps: Step[] = [];
  for (const kind of STEP_KINDS) {
    const cells = record[kind];
    if (!cells) continue;
    const packed = stepOfCells(cells, { evalKey, caseKey, kind, run: EARLIER_RUN, plan: null });
    if (!packed) return null;
    const step = withTexts(packed, (digested, role) => restored(digested, row[role]));
    if (step.text === CHANGED) plan[kind] = 'none';
    if (plan[kind] === 'call') step.run = run.run;
    steps.push(step);
  }
  const text = plan.answer === 'user' ? restored(plan.found.answer, row.answer, '') : '';
  return [Object.assign(rowOfPlan(caseKey, record.input, plan, run), { text }), ...steps];
}

/** `noteIn` gives the row's note in the expert column of that name. */
export function labelsOfRecord(
  record: RowRecord,
  row: Case,
  evalKey: string,
  noteIn: (column: string) => string,
): Label[] {
  return (record.labels ?? []).flatMap((packed) => {
    const label = unpack(LABELS, packed);
    if (!label) return [];
    return {
      ...label,
      ...Object.fromEntries(LABEL_TEXTS.map((role) => [role, restored(label[role], row[role])])),
      evalKey,
      caseId: row.id || label.caseId,
      answer: restored(label.answerFingerprint, row.answer, ''),
      note: restored(label.note, noteIn(label.column)),
    };
  });
}
