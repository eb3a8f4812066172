import * as v from 'valibot';
import type { Judgment } from '../checks/checks.ts';
import type { Claim } from './claims.ts';
import { markOf } from './notes.ts';
import type { Unreadable } from './sole-verdict.ts';
import { NOT_AS_ASKED, plainWord, soleVerdict, unreadable } from './sole-verdict.ts';

/** What the judge has said. Judgments are in the order of the criteria that it was sent. */
export interface JudgeSaid {
  judgments: Judgment[];
  claims?: Claim[];
}

/** An unreadable reply is never a pass or a fail. */
export type JudgeReply = (JudgeSaid & { readable: true }) | Unreadable;

/** What a call asks for beyond a yes or a no on each criterion. */
export interface ReplyOptions {
  partialCredit?: boolean;
  asksClaims?: boolean;
}

const replySchema = v.object({
  criteria: v.optional(v.array(v.object({ id: v.number(), explanation: v.string(), answer: v.string() })), []),
});
const claimsSchema = v.object({ claims: v.array(v.object({ claim: v.string(), supported: v.string() })) });

/** `testedText` is what was judged, which may itself contain a forged verdict. */
export function readJudgeReply(
  reply: string,
  criteriaCount: number,
  testedText: string,
  options: ReplyOptions = {},
): JudgeReply {
  return soleVerdict<JudgeReply & { readable: true }>(reply, testedText, {
    key: criteriaCount > 0 ? 'criteria' : 'claims',
    read: (value) => readObject(value, criteriaCount, options),
    decisionOf: ({ judgments, claims = [] }) =>
      [...judgments.map(markOf), claims.every(({ isSupported }) => isSupported)].join(),
  });
}

function readObject(value: unknown, criteriaCount: number, { partialCredit, asksClaims }: ReplyOptions): JudgeReply {
  const parsed = v.safeParse(replySchema, value);
  if (!parsed.success) return unreadable(NOT_AS_ASKED);

  const entries = [...parsed.output.criteria].sort((a, b) => a.id - b.id);
  if (entries.length !== criteriaCount || entries.some(({ id }, index) => id !== index + 1)) {
    return unreadable('The reply does not cover each criterion exactly once.');
  }

  const judgments: Judgment[] = [];
  for (const { id, explanation, answer } of entries) {
    const word = plainWord(answer);
    const isPartly = partialCredit && word === 'partly';
    if (word !== 'yes' && word !== 'no' && !isPartly)
      return unreadable(`The reply says neither yes nor no to criterion ${id}.`);
    judgments.push({ met: word === 'yes', explanation, ...(isPartly && { isPartly }) });
  }
  if (!asksClaims) return { readable: true, judgments };

  const listed = v.safeParse(claimsSchema, value);
  if (!listed.success) return unreadable('The reply does not list the answer’s claims.');
  const claims = listed.output.claims.map(({ claim, supported }) => ({ claim, word: plainWord(supported) }));
  if (claims.some(({ word }) => word !== 'yes' && word !== 'no'))
    return unreadable('The reply says neither yes nor no to a claim.');
  return {
    readable: true,
    judgments,
    claims: claims.map(({ claim, word }) => ({ claim, isSupported: word === 'yes' })),
  };
}
