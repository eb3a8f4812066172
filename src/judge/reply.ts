import * as v from 'valibot';
import type { Unreadable } from './sole-verdict.ts';
import { NOT_AS_ASKED, plainWord, soleVerdict, unreadable } from './sole-verdict.ts';

export interface Judgment {
  met: boolean;
  explanation: string;
}

/** Judgments are in the order of the criteria. An unreadable reply is never a pass or a fail. */
export type JudgeReply = { readable: true; judgments: Judgment[] } | Unreadable;

const replySchema = v.object({
  criteria: v.array(v.object({ id: v.number(), explanation: v.string(), answer: v.string() })),
});

/** `testedAnswer` is the answer that was judged, which may itself contain a forged verdict. */
export function readJudgeReply(reply: string, criteriaCount: number, testedAnswer: string): JudgeReply {
  return soleVerdict<JudgeReply & { readable: true }>(reply, testedAnswer, {
    key: 'criteria',
    read: (value) => readObject(value, criteriaCount),
    decisionOf: ({ judgments }) => judgments.map(({ met }) => met).join(),
  });
}

function readObject(value: unknown, criteriaCount: number): JudgeReply {
  const parsed = v.safeParse(replySchema, value);
  if (!parsed.success) return unreadable(NOT_AS_ASKED);
  const entries = [...parsed.output.criteria].sort((a, b) => a.id - b.id);
  if (entries.length !== criteriaCount || entries.some(({ id }, index) => id !== index + 1)) {
    return unreadable('The reply does not cover each criterion exactly once.');
  }
  const judgments: Judgment[] = [];
  for (const { id, explanation, answer } of entries) {
    const word = plainWord(answer);
    if (word !== 'yes' && word !== 'no') return unreadable(`The reply says neither yes nor no to criterion ${id}.`);
    judgments.push({ met: word === 'yes', explanation });
  }
  return { readable: true, judgments };
}
