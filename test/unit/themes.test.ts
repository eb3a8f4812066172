import { expect, test } from 'vitest';
import { titleOf } from '../../client/page/theme-titles.ts';
import { wordsFor } from '../../client/page/words.ts';
import { themeTitle } from '../../sidebar/fix/theme-title.ts';
import { STANDARD_QUESTIONS } from '../../src/cases/basis.ts';
import { readTable } from '../../src/cases/table.ts';
import { readRubric } from '../../src/judge/rubric.ts';
import { findingNotes, whyText } from '../../src/judge/why.ts';
import { historyOf } from '../../src/records/history.ts';
import { parseSettings } from '../../src/records/setting-table.ts';
import { summarise } from '../../src/report/summary.ts';

function failing(question, unmet, topic, text) {
  const judgments = [0, 1, 2].map((place) => ({ met: !unmet.includes(place), explanation: `Reason ${place + 1}.` }));
  const passage = text ? { place: 'Handbook', text } : null;
  const notes = findingNotes({ topic, isCovered: Boolean(text), gap: text ? '' : 'pets', passage });
  return [
    question,
    STANDARD_QUESTIONS,
    'A wrong answer.',
    'Fail',
    whyText(readRubric(STANDARD_QUESTIONS), judgments, notes),
  ];
}

const themesOf = (rows) => summaryOf(rows).themes;

function summaryOf(rows, more = {}) {
  const table = readTable([['Question', 'Rubric', 'Answer', 'Verdict', 'Why', 'Expert verdict'], ...rows], {});
  const records = { history: historyOf('eval', [], []), labels: [], challenges: [], documents: [] };
  return summarise({
    tabName: 'Eval',
    table,
    ...records,
    settings: { ...parseSettings({}).settings, ...more },
    now: 0,
  });
}

test.each([
  [0, 'Claims that the handbook does not support'],
  [1, 'Answers that miss a rule or an exception'],
])(
  'failing standard question %i on scattered topics is named for the fault, and still gives three things to fix',
  (unmet, name) => {
    const topics = ['Leave', 'Pay', 'Travel', 'Pets', 'Desks'];
    const themes = themesOf(topics.map((topic) => failing(`${topic}?`, [unmet], topic, 'It is so.')));
    expect(themes).toMatchObject([
      { name, count: 3 },
      { name: 'Bad answers on Leave', count: 1 },
      { name: 'Bad answers on Pay', count: 1 },
    ]);
    expect(titleOf(themes[0], wordsFor('en'), String)).toBe(name);
  },
);

test('answers that go against the handbook are themes by topic, with its words, and guesses are the answer’s fault', () => {
  const themes = themesOf([
    ...[1, 2, 3, 4].map((n) => failing(`Leave ${n}?`, [0, 1, 2], 'Leave', 'You get 25 days.')),
    ...[1, 2, 3].map((n) => failing(`Pets ${n}?`, [0, 2], 'Benefits')),
    ...[1, 2].map((n) => failing(`Pay ${n}?`, [1], 'Pay', 'Pay day is the 28th.')),
  ]);
  expect(themes).toMatchObject([
    {
      name: 'Bad answers on Leave',
      count: 4,
      example: { right: { text: 'You get 25 days.' }, why: { text: 'Reason 1.' } },
    },
    { kind: 'guess', owner: 'answer', count: 3, example: { right: null, why: { text: 'Reason 3.' } } },
    {
      name: 'Bad answers on Pay',
      count: 2,
      example: { right: { text: 'Pay day is the 28th.' }, why: { text: 'Reason 2.' } },
    },
  ]);
});

const ownRubric = ['Pets?', 'Says so', 'Yes.', 'Fail', '✗ Says so — No.\n→ The documents do not cover this: pets'];

test.each([
  ['makes a claim', [failing('Pets?', [0], 'Pets')], 'guess', 'answer'],
  ['guesses', [failing('Pets?', [2], 'Pets')], 'guess', 'answer'],
  ['says so, and fails all the same', [failing('Pets?', [1], 'Pets')], 'gap', 'handbook'],
  ['is failed by the expert for an unknown reason', [[...failing('Pets?', [1], 'Pets'), 'Fail']], 'gap', 'answer'],
  ['may have guessed, beside one that did not', [failing('Cats?', [1], 'Pets'), ownRubric], 'gap', 'answer'],
])('where the handbook is silent, an answer that %s', (_, rows, kind, owner) => {
  expect(themesOf(rows)).toMatchObject([{ kind, owner, count: rows.length }]);
});

const madeUp = (month) => failing(`Pets in ${month}?`, [0], 'Pets');
const honest = (month) => failing(`Pets in ${month}?`, [1], 'Pets');
const mayHaveGuessed = (month) => [...honest(month), 'Fail'];

test.each([
  ['bad answers that are now made up', honest, madeUp, []],
  ['guesses that may go on', madeUp, mayHaveGuessed, []],
  ['guesses that have given way to saying so', madeUp, honest, ['guess']],
])('where the handbook is silent, next month’s fixed themes after %s', (_, before, after, fixed) => {
  const month = (row, started, more) =>
    summaryOf(
      [1, 2, 3, 4, 5].map((n) => row(`month ${started}, ${n}`)),
      { period: { started }, ...more },
    );
  const themes = { ...parseSettings({}).settings.themes, ...month(before, 1).themeHistory };
  expect(month(after, 2, { themes }).fixedThemes.map(({ kind }) => kind)).toEqual(fixed);
});

test.each([
  ['Says 5 days', 1, '“What carries over?” Not met: Says 5 days'],
  ['Says 5 days', 2, 'Not met: Says 5 days, as in “What carries over?”'],
  ['Is polite', 2, 'Not met: Is polite'],
])('“%s”, failed %i times, is titled with its question if it needs it', (line, times, title) => {
  const [theme] = themesOf(Array(times).fill(['What carries over?', line, 'No.', 'Fail', `✗ ${line} — It does not.`]));
  expect(themeTitle(theme, theme.example.question)).toBe(title);
});
