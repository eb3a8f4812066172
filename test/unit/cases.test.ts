import { describe, expect, test } from 'vitest';
import { fingerprint } from '../../src/base/fingerprint.ts';
import { percent } from '../../src/base/words.ts';
import { findCategories } from '../../src/cases/categories.ts';
import { readTable } from '../../src/cases/table.ts';
import { readVerdict } from '../../src/cases/verdict-words.ts';
import { parseSettings } from '../../src/records/setting-table.ts';

describe('finding columns', () => {
  test('by header, in any order, case or spacing, below a title', () => {
    const table = readTable(
      [['Our test'], [], ['expert_verdict', ' ANSWER ', '\ufeffQuestion'], ['Pass', 'a', 'q']],
      {},
    );
    expect(table).toMatchObject({
      headerRow: 2,
      columns: { expertVerdict: 0, answer: 1, question: 2 },
      cases: [{ row: 3, question: 'q', answer: 'a' }],
    });
  });

  test('her choices win, and "none" takes a column out', () => {
    const { columns } = readTable([['Question', 'Asked', 'Answer']], { question: 'Asked', answer: '' });
    expect(columns).toEqual({ question: 1 });
  });

  test('her own Status and Why columns are not taken for ours', () => {
    const grid = [
      ['Question', 'Status', 'Why'],
      ['q', 'Done', 'Asked a lot'],
      ['r', 'To do', ''],
    ];
    expect(readTable(grid, {}).columns).toEqual({ question: 0 });
  });
});

test('blank rows are skipped, row numbers are kept, and twins get their own keys', () => {
  const { cases } = readTable(
    [
      ['ID', 'Question'],
      ['7', 'a'],
      ['', ' '],
      ['7', 'b'],
    ],
    {},
  );
  expect(cases).toMatchObject([
    { row: 1, id: '7', key: '7' },
    { row: 3, id: '7', key: '7 [copy 2]' },
  ]);
});

test.each([
  ['Yes\u00a0', 'Pass'],
  ['FAIL', 'Fail'],
  ['Pass.', 'Pass'],
  ['Ｐａｓｓ', 'Pass'],
  ['0', 'Fail'],
  ['', null],
  ['maybe', null],
])('the verdict word "%s"', (word, verdict) => {
  expect(readVerdict(word)).toBe(verdict);
});

test('only columns with a few repeated values become breakdowns', () => {
  const rows = Array.from({ length: 6 }, (_, index) => [
    `q${index}`,
    ['Pay', 'pay ', 'Leave'][index % 3],
    `note ${index}`,
    index % 2 ? 'Pass' : 'Fail',
    'same',
  ]);
  const categories = findCategories(readTable([['Question', 'Topic', 'Notes', 'Rater 1', 'Owner'], ...rows], {}));
  expect(categories).toEqual([{ name: 'Topic', values: ['Pay', 'Pay', 'Leave', 'Pay', 'Pay', 'Leave'] }]);
});

test('remarks on a few rows are no breakdown, though tags on a few are', () => {
  const filled = [
    ['Mrs Okafor complained', 'safety'],
    ['Ask Priya', 'edge'],
    ['Ask Priya', ''],
    ['Margin is only 8%', ''],
  ];
  const rows = Array.from({ length: 20 }, (_, index) => [`q${index}`, ...(filled[index] ?? ['', ''])]);
  expect(findCategories(readTable([['Question', 'Remarks', 'Kind'], ...rows], {})).map(({ name }) => name)).toEqual([
    'Kind',
  ]);
});

test('one value in several spellings is one group', () => {
  const rows = ['Café', 'Cafe\u0301', 'café.', 'Ｃａｆé', 'Tea', 'Tea'].map((topic) => ['q', topic]);
  expect(new Set(findCategories(readTable([['Question', 'Topic'], ...rows], {}))[0].values)).toEqual(
    new Set(['Café', 'Tea']),
  );
});

test('fingerprints ignore line endings and nothing that a reader would see', () => {
  expect(fingerprint('a\r\nb ')).toBe(fingerprint('a\nb'));
  const different = [['ab', ''], ['a', 'b'], ['č'], ['ř'], ['😀'], ['😞']].map((texts) => fingerprint(...texts));
  expect(new Set(different).size).toBe(different.length);
});

test.each([
  [0.999, '99.9%'],
  [0.001, '0.1%'],
  [1, '100%'],
  [0, '0%'],
  [0.875, '88%'],
])('a share of %s reads %s', (share, text) => {
  expect(percent(share)).toBe(text);
});

test.each([
  [{ trustTarget: '0.9' }, { trustTarget: 0.9 }],
  [{ trustTarget: '85%' }, { trustTarget: 0.85 }],
  [{ spendingCap: '$2,5' }, { spendingCap: 2.5 }],
  [{ judgeModel: ' OpenRouter:vendor/model:free' }, { judgeModel: 'openrouter:vendor/model:free' }],
  [{ judgeAddress: 'https://x.example/v1/chat/completions/' }, { judgeAddress: 'https://x.example/v1' }],
])('the setting %j is understood', (typed, settings) => {
  expect(parseSettings(typed)).toMatchObject({ settings, problems: [] });
});

test.each([
  [{ spendingCap: '1,000' }, /"Spending cap" must be a number/],
  [{ retries: '1.5' }, /"Retries" must be a whole number from 0 to 10/],
  [{ judgeModel: 'gpt' }, /"Judge model" must be "practice", or a provider and a model/],
  [{ judgeAddress: 'https://x.example/v1?key=secret' }, /"Judge address" must be a web address/],
])('the setting %j is refused by name', (typed, message) => {
  expect(parseSettings(typed).problems).toEqual([
    { name: Object.keys(typed)[0], message: expect.stringMatching(message) },
  ]);
});

test('fingerprints are stored in workbooks, so their arithmetic never changes', () => {
  expect(fingerprint('Question č', 'Sources')).toBe('0akq1ff0gvcu0k');
});
