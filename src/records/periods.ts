import * as v from 'valibot';
import { once } from '../base/memoize.ts';
import { UserError } from '../base/user-error.ts';
import type { Kind } from './setting-kinds.ts';

const schemas = once(() => {
  const amount = v.pipe(v.number(), v.minValue(0));
  /** `missing` rows have no result, and count as not good. */
  const measure = v.object({ value: v.pipe(amount, v.maxValue(1)), worth: amount, missing: amount });
  const period = v.object({
    rows: amount,
    /** Conversations, Groups, and rows that stand alone. */
    units: amount,
    unanswered: amount,
    /** Rows that an expert has labelled. */
    read: amount,
    isPractice: v.boolean(),
    /** The set-up behind nearly all of its verdicts: '' with no verdict, and null with several judges. */
    judge: v.nullable(v.string()),
    /** The strata that no label speaks for, and that so go by their verdicts. */
    open: v.array(v.string()),
    /** By the judge alone; with each label in the place of its own row's verdict; and as the decision has it. */
    byJudge: measure,
    byRow: measure,
    corrected: measure,
    topics: v.array(v.object({ name: v.string(), rows: amount, passed: amount, good: amount })),
  });
  return { period, last: v.object({ evalKey: v.string(), name: v.string(), when: v.string(), figures: period }) };
});

/** All that a comparison needs to know of one sample of questions. */
export type Period = v.InferOutput<ReturnType<typeof schemas>['period']>;

/** The eval that a tab follows, and its figures as they were last seen, which outlive its tab. `when` is '' until it is judged. */
export type LastPeriod = v.InferOutput<ReturnType<typeof schemas>['last']>;

export const LAST_PERIOD: Kind<LastPeriod | null> = {
  parse(typed) {
    if (typed.trim() === '') return null;
    try {
      return v.parse(schemas().last, JSON.parse(typed));
    } catch {
      throw new UserError('input', 'has been edited and can no longer be read. Undo that edit, or clear the cell');
    }
  },
  show: (last) => (last ? JSON.stringify(last) : ''),
};
