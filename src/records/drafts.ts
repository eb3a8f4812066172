import * as v from 'valibot';
import { MAX_CELL_TEXT } from '../base/grid.ts';
import { json } from './fields.ts';

const answerRef = v.object({ id: v.string(), textFingerprint: v.string() });
const rubricChange = {
  row: v.nullable(answerRef),
  rowNumber: v.nullable(v.number()),
  question: v.string(),
  from: v.string(),
  to: v.string(),
};

const draftsSchema = v.object({
  questions: v.array(v.objectWithRest({ question: v.string() }, v.string())),
  criteria: v.array(v.object(rubricChange)),
  /** At most one: rules for the judge, and the labelled rows that they were drawn from. */
  rules: v.optional(v.array(v.object({ text: v.string(), basis: v.array(answerRef) })), []),
  /** At most one: the latest test of the judge when drafted rules were last discarded. */
  discarded: v.optional(v.array(v.number()), []),
});

/** What a model was paid to write, and the user has yet to accept or reject. */
export type Drafts = v.InferOutput<typeof draftsSchema>;

const CELL = json('', draftsSchema);

export function readDrafts(cell = ''): Drafts {
  return CELL.read(cell) ?? { questions: [], criteria: [], rules: [], discarded: [] };
}

/** The drafts as one cell, blank when there are none. What it cannot hold is left off the end of the longest list. */
export function writeDrafts({ questions, criteria, rules, discarded }: Drafts): string {
  const kept = { questions: [...questions], criteria: [...criteria], rules: [...rules], discarded: [...discarded] };
  const lists = Object.values(kept);
  const sizeOf = (value: unknown): number => JSON.stringify(value).length;
  while (sizeOf(kept) > MAX_CELL_TEXT) lists.sort((a, b) => sizeOf(b) - sizeOf(a))[0]?.pop();
  return lists.some(({ length }) => length > 0) ? String(CELL.write(kept)) : '';
}

/** So many replies for the handbook, of up to so many characters, fit in one cell. */
export const ADVICE_AT_A_TIME = 6;
export const LONGEST_ADVICE = 8000;
