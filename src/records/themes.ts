import * as v from 'valibot';
import { once } from '../base/memoize.ts';
import { type Kind, parseStored } from './setting-kinds.ts';

export const OWNERS = ['search', 'answer', 'handbook', 'rubric'] as const;

/** Who or what has to change for a theme to go away. */
export type Owner = (typeof OWNERS)[number];

const schema = once(() => {
  const [text, owner] = [v.optional(v.string(), ''), v.picklist(OWNERS)];
  const seen = v.object({
    kind: v.picklist([
      'first',
      'risk',
      'noAnswer',
      'gap',
      'rubric',
      'search',
      'cause',
      'criterion',
      'guess',
      'topic',
      'figure',
      'rest',
    ]),
    subject: text,
    owner,
    /** Null at the first check. */
    state: v.nullable(v.picklist(['new', 'still', 'back', 'fixed'])),
    /** The check at which it got that state. */
    check: text,
    /** Where it last had rows: the time of the log's period, or 0. Then how many, out of how many with a result. */
    period: v.number(),
    count: v.number(),
    of: v.number(),
    /** Short digests of those rows' questions and answers, end to end. */
    rows: text,
  });
  return v.object({
    /** Each `rows`, and the next three, are short digests of failed rows, end to end. */
    causes: v.optional(v.array(v.object({ name: v.string(), about: text, owner, rows: text })), []),
    /** Rows that fit no cause; those that new causes were then written for; and those that fit none of them either. */
    strays: text,
    waiting: text,
    rest: text,
    firstCheck: text,
    seen: v.optional(v.array(seen), []),
  });
});

/** The causes that a model has written, the rows that it put under each, and every theme as it last stood. */
export type ThemeRecord = v.InferOutput<ReturnType<typeof schema>>;
export type Cause = ThemeRecord['causes'][number];
export type SeenTheme = ThemeRecord['seen'][number];

export const THEMES: Kind<ThemeRecord> = {
  parse(typed) {
    if (typed.trim() === '') return { causes: [], strays: '', waiting: '', rest: '', firstCheck: '', seen: [] };
    return parseStored(schema(), typed);
  },
  show: (record) => (record.firstCheck || record.causes.length > 0 || record.rest ? JSON.stringify(record) : ''),
};

export const digestsIn = (text: string, length: number): string[] => text.match(new RegExp(`.{${length}}`, 'g')) ?? [];
