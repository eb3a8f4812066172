import { describe, expect, test } from 'vitest';
import { gapsWords, mustWords, periodWords, rerunWords, scopeWords } from '../../sidebar/home/card-words.ts';
import { IN_ENGLISH, sayIn } from '../../sidebar/language/say.ts';
import { evidenceOf } from '../../sidebar/review/evidence.ts';
import { placementNotices } from '../../sidebar/review/placement-notices.ts';
import { decisionBadge, decisionSentence } from '../../src/report/decision-sentences.ts';
import { sinceHeadline } from '../../src/report/since-last-time.ts';

const ids = (length) => Array.from({ length }, String);
const since = ({ broke = 0, fixed = 0, reworded = 0, unjudged = 0, waiting = 0, result = 'noise' }) => ({
  ...{ broke: ids(broke), fixed: ids(fixed), reworded: ids(reworded), unjudged: ids(unjudged) },
  ...{ unanswered: [], regraded: [], waiting, result },
});

describe('the card says what the Summary says', () => {
  test.each([
    ...['meets', 'likelyMeets', 'tooClose', 'unconfirmed', 'likelyMisses', 'misses'].map((status) => [
      status,
      'expert',
    ]),
    ...['nothing', 'practice', 'expert'].map((basis) => [null, basis]),
  ])('of a decision that is %s, on %s', (status, basis) => {
    const { name, text } = decisionBadge({ status, basis });
    expect(IN_ENGLISH('badge', { name })).toBe(text);
  });

  test.each([{ measure: 'availability' }, {}, { category: { column: 'Topic', value: 'Pay' } }])(
    'of the must %j',
    (goal) => {
      for (const missedMust of [1, 1200].map((misses) => ({ ...goal, misses })))
        expect(`Not ready: ${mustWords(missedMust, IN_ENGLISH)}`).toBe(decisionSentence({ passRate: {}, missedMust }));
    },
  );

  test.each([
    [{ broke: 6, fixed: 1, reworded: 1200 }, '6 broke, 1 was fixed, 1,200 changed', 'Could be chance.'],
    [{ fixed: 9, result: 'better' }, 'none broke, 9 were fixed', 'Better, beyond chance.'],
    [{ broke: 9, result: 'worse' }, '9 broke', 'Worse, beyond chance.'],
    [{ broke: 2, fixed: 2 }, '2 broke, 2 were fixed', 'No better, no worse.'],
    [{ unjudged: 3, result: 'undecided' }, '3 changed', 'No overall finding yet.'],
    [{ waiting: 1 }, 'no answer has changed so far', ''],
    [{}, 'no answer has changed', ''],
  ])('of a rerun with %j', (counts, text, remark) => {
    const headline = `Since last time: ${text}`;
    expect(rerunWords(since(counts), IN_ENGLISH)).toEqual({ headline, remark });
    expect(sinceHeadline(since(counts)).text).toBe(headline);
  });
});

test.each([
  [{ result: 'better', before: { value: 0.78 }, after: { value: 0.89 } }, 'better', ''],
  [{ result: 'tooClose', hasNewHandbook: true }, 'no clear change', 'The handbook changed too.'],
  [{ result: 'undecided', because: 'practice' }, 'not compared', ''],
])('the next log puts no second percentage on the card: %j', (change, text, remark) => {
  expect(periodWords(change, IN_ENGLISH)).toEqual({ headline: `Since last time: ${text}`, remark });
});

test.each([
  ['en', 'expert', 0, '1,200 got no answer, 1 could not be judged.'],
  ['en', 'nothing', 1021, '1,200 got no answer, 1 could not be judged.'],
  ['de', 'expert', 3, '1.200 ohne Antwort, 1 nicht prüfbar, 3 noch ohne Ergebnis.'],
  ['ru', 'nothing', 900, 'Нет вердикта у 900 из 2\u00a0221 строки. 1\u00a0200 без ответа, 1 не удалось оценить.'],
])('failed calls stay on the card in %s, with a figure or without', (language, basis, waiting, text) => {
  const cases = { answerErrors: 1200, judgeErrors: 1, notRun: waiting };
  expect(gapsWords({ cases, decision: { basis, waiting, rows: 2221 } }, sayIn(language))).toBe(text);
});

test.each([
  [{ rows: 5, passed: 5 }, ''],
  [{ rows: 5, passed: 3 }, 'Risk questions: 3 of 5 passed.'],
  [{ rows: 5, passed: 5, isAlone: true }, 'These are only risk questions, and say nothing of everyday use.'],
])('risk questions are on the card unless all is well: %j', (risks, text) => {
  expect(scopeWords({ scope: { risks }, decision: {} }, IN_ENGLISH)).toBe(text);
});

test('an agent’s steps are named in the reviewer’s language, and their text is left alone', () => {
  const toolCalls = '[{"name":"book","arguments":{"days":3},"result":"Result"}]';
  expect(evidenceOf({ toolCalls }, sayIn('de')).steps).toBe('Aufruf von book {"days":3}\nErgebnis: Result');
});

test('a label that went to another column is told of by the sheet’s row numbers', () => {
  expect(placementNotices({ changed: [], beside: [2, 1200], column: 'Ann' })).toEqual([
    'Someone else had labelled rows 3 and 1201, so your label is in the column "Ann".',
  ]);
});
