import * as v from 'valibot';
import { fingerprint } from '../base/fingerprint.ts';
import { once } from '../base/memoize.ts';
import { type Kind, parseStored } from './setting-kinds.ts';

const schemas = once(() => {
  const amount = v.pipe(
    v.number(),
    v.check((value) => value >= 0),
  );
  const share = v.pipe(
    amount,
    v.check((value) => value <= 1),
  );
  /** `missing` rows have no result, and count as not good. */
  const measure = v.object({ value: share, worth: amount, missing: amount });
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
    /** The version of the documents that its rows were judged against. */
    documents: v.optional(v.string()),
    /** The strata that no label speaks for, and that so go by their verdicts. */
    open: v.array(v.string()),
    /** By the judge alone; with each label in the place of its own row's verdict; and as the decision has it. */
    byJudge: measure,
    byRow: measure,
    corrected: measure,
    topics: v.array(v.object({ name: v.string(), rows: amount, passed: amount, good: amount })),
  });
  const record = v.object({
    /** The same in every period of one chatbot's log. */
    series: v.string(),
    /** Fingerprints of the export's headers, and of its replies. */
    headers: v.string(),
    digest: v.string(),
    bot: v.string(),
    /** When the log was read, and when its replies were given, in milliseconds. */
    started: amount,
    span: v.nullable(v.object({ from: amount, middle: amount, to: amount })),
    /** As the last summary had them. They outlive the tab, and the documents that it was judged against. */
    saved: v.nullable(v.object({ when: v.string(), figures: period })),
  });
  return { period, record };
});

/** All that a comparison needs to know of one sample of questions. */
export type Period = v.InferOutput<ReturnType<typeof schemas>['period']>;

/** What a tab that was read from a chat log knows of its place among the others. */
export type PeriodRecord = v.InferOutput<ReturnType<typeof schemas>['record']>;

export const PERIOD: Kind<PeriodRecord | null> = {
  parse(typed) {
    if (typed.trim() === '') return null;
    return parseStored(schemas().record, typed);
  },
  show: (record) => (record ? JSON.stringify(record) : ''),
};

/** Equal for one reply in two exports. Without a time, only the conversation tells it from another person's. */
export function replyKey({ question, answer, history, conversation, time }: Record<KeyPart, string>): string {
  return time ? fingerprint(question, answer, time) : fingerprint(question, answer, history, conversation);
}

type KeyPart = 'question' | 'answer' | 'history' | 'conversation' | 'time';

/** Earliest first: by when the replies were given, or else by when the logs were read. */
export function inOrder<P extends { record: PeriodRecord }>(periods: readonly P[]): P[] {
  const isTimed = periods.every(({ record }) => record.span);
  const middle = ({ record }: P): number => (isTimed ? (record.span?.middle ?? 0) : 0);
  return [...periods].sort((a, b) => middle(a) - middle(b) || a.record.started - b.record.started);
}
