import { countOf } from '../../base/collections.ts';
import { keywordsOf, numbersOf } from '../../base/keywords.ts';
import { count, listOf } from '../../base/words.ts';
import type { Place } from '../../judge/pairwise.ts';
import { PLACES } from '../../judge/pairwise.ts';
import type { Judgment } from '../../judge/reply.ts';
import { REFERENCE_CRITERION } from '../../judge/rubric.ts';
import type { Example } from '../../records/examples.ts';
import type { CaseInputs } from '../../records/setup.ts';

const FORBIDS = /^(?:the answer |it )?(?:does not|doesn't|must not|never|avoids|makes no|gives no)\b/i;
const SHARE_OF_WORDS_NEEDED = 0.5;
const SHARE_OF_WORDS_FORBIDDEN = 0.75;
const SHARE_OF_WORDS_ALIKE = 0.75;

/** Practice mode's judge: it looks for each criterion's numbers and words in the answer, and understands nothing. */
export function practiceJudgments(
  { answer, reference }: CaseInputs,
  criteria: readonly string[],
  examples: readonly Example[] = [],
): Judgment[] {
  const alike = examples.find((example) => hasNearlySameWords(example.answer, answer));
  if (alike) {
    const explanation = 'Practice mode followed an example with nearly the same words.';
    return criteria.map(() => ({ met: alike.verdict === 'Pass', explanation }));
  }
  return criteria.map((criterion) => {
    if (reference && (criterion === REFERENCE_CRITERION || /\breference\b/i.test(criterion))) {
      const attempts = reference.split('|').map((accepted) => lookFor(accepted, answer, SHARE_OF_WORDS_NEEDED));
      return attempts.find(({ met }) => met) ?? (attempts[0] as Judgment);
    }
    if (!FORBIDS.test(criterion)) return lookFor(criterion, answer, SHARE_OF_WORDS_NEEDED);
    const { met, explanation } = lookFor(criterion.replace(FORBIDS, ''), answer, SHARE_OF_WORDS_FORBIDDEN);
    return { met: !met, explanation };
  });
}

/** Of two answers, the one in which it finds more of the criteria. */
export function practicePick(
  inputs: CaseInputs,
  rival: string,
  criteria: readonly string[],
): { place: Place; explanation: string } {
  const [first = 0, second = 0] = [inputs.answer, rival].map((answer) =>
    countOf(practiceJudgments({ ...inputs, answer }, criteria), ({ met }) => met),
  );
  return {
    place: first === second ? PLACES.tie : first > second ? PLACES.first : PLACES.second,
    explanation: `Practice mode found ${first} of ${count(criteria.length, 'criterion', 'criteria')} in the first answer, and ${second} in the second.`,
  };
}

function hasNearlySameWords(first: string, second: string): boolean {
  const [a, b] = [keywordsOf(first), keywordsOf(second)];
  const shared = countOf(a, (word) => b.includes(word));
  const needed = Math.max(1, SHARE_OF_WORDS_ALIKE * Math.max(a.length, b.length));
  return shared >= needed && numbersOf(first).join() === numbersOf(second).join();
}

function lookFor(wanted: string, answer: string, shareNeeded: number): Judgment {
  const figures = numbersOf(answer);
  const missing = numbersOf(wanted).filter((figure) => !figures.includes(figure));
  if (missing.length > 0) return { met: false, explanation: `Practice mode did not find ${listOf(missing)}.` };
  const words = keywordsOf(wanted);
  if (words.length === 0) {
    const met = numbersOf(wanted).length > 0 || answer.toLowerCase().includes(wanted.trim().toLowerCase());
    return { met, explanation: met ? 'Practice mode found it.' : 'Practice mode did not find it.' };
  }
  const present = new Set(keywordsOf(answer));
  const found = countOf(words, (word) => present.has(word));
  return {
    met: found >= words.length * shareNeeded,
    explanation: `Practice mode found ${found} of ${count(words.length, 'key word')}.`,
  };
}
