import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { catchrate, scratchFolder, servedModel } from '../support/fixtures.ts';
import { questions } from '../support/rig.ts';

const { paired: PAIRED } = JSON.parse(readFileSync(new URL('../cases/stats.json', import.meta.url), 'utf8'));
const HEADERS = ['ID', 'Question', 'Answer', 'Verdict', 'Status'];

function compare(a, b, ...flags) {
  const files = scratchFolder();
  return catchrate(['compare', files.write('a.csv', a), files.write('b.csv', b), ...flags]);
}

/** Two files with these counts, the second in reverse order. */
function filesWith({ bothPass, onlyA, onlyB, bothFail }) {
  const pairs = [
    [bothPass, 'Pass', 'Pass'],
    [onlyA, 'Pass', 'Fail'],
    [onlyB, 'Fail', 'Pass'],
    [bothFail, 'Fail', 'Fail'],
  ].flatMap(([amount, ...verdicts]) => Array(amount).fill(verdicts));
  const rowsOf = (side) =>
    pairs.map((verdicts, index) => [`c${index}`, `Question ${index}`, `Said by ${'AB'[side]}`, verdicts[side], '']);
  return [
    [HEADERS, ...rowsOf(0)],
    [HEADERS, ...rowsOf(1).reverse()],
  ];
}

test.each(PAIRED)('$note gives the reference figures', async ({ note: _, pValue, difference, ...counts }) => {
  const close = Object.fromEntries(Object.entries(difference).map(([name, value]) => [name, expect.closeTo(value, 5)]));
  expect((await compare(...filesWith(counts), '--json')).json).toMatchObject({
    ...counts,
    pValue: expect.closeTo(pValue, 5),
    difference: close,
  });
});

test('4 of 35 against 16 of 35 is a real difference, and fails the gate only the wrong way round', async () => {
  const [a, b] = filesWith(PAIRED[0]);
  const better = await compare(a, b, '--fail-if-worse');
  expect([better.code, better.stdout]).toEqual([
    0,
    expect.stringMatching(
      /B is better, and the difference is real[\s\S]*Fixed in B: 12 cases[\s\S]*Said by A +Said by B/,
    ),
  ]);
  expect(await compare(b, a, '--fail-if-worse', '--json')).toMatchObject({
    code: 1,
    json: { onlyA: 12 },
    stderr: expect.stringContaining('B is worse'),
  });
  expect((await compare(b, a)).code).toBe(0);
});

test('17 of 20 against 18 of 20 is too close to call, and says how many cases would settle it', async () => {
  const { code, stdout } = await compare(...filesWith(PAIRED[1]).reverse(), '--fail-if-worse');
  expect([code, stdout.replace(/\s+/g, ' ')]).toEqual([
    0,
    expect.stringMatching(/Too close to call: B passed 17 of 20.*About 180 cases in all/),
  ]);
});

test('an answer error is a fail; judge errors, rows not run and rows on one side are counted apart', async () => {
  const a = [
    ['Question', 'Answer', 'Verdict'],
    ...['One', 'Two', 'Three', 'Four'].map((question) => [question, 'A', 'Pass']),
  ];
  const b = [
    HEADERS,
    ['1', 'One', '', '', 'Answer error: timed out.'],
    ['2', ' Two', 'B', '', 'Judge error: refused.'],
    ['3', 'Three', 'B', '', ''],
    ['5', 'Five', 'B', 'Pass', ''],
  ];
  expect((await compare(a, b, '--json')).json).toMatchObject({
    pairedBy: 'question',
    paired: 1,
    onlyA: 1,
    excluded: 2,
    unmatched: 2,
  });
});

test.each([
  [[HEADERS, ['1', 'One', 'A', 'Pass'], ['1', 'Two', 'A', 'Pass']], /in \S*b.csv, several rows have the ID "1"/],
  [[HEADERS, ['', 'One', 'A', 'Pass'], ['', 'One', 'A', 'Pass']], /several rows have the question "One"/],
  [[HEADERS, ['9', 'One', 'A', 'Pass']], /no ID in common/],
])('rows that cannot be paired are refused, with the cause (%#)', async (b, message) => {
  expect(await compare([HEADERS, ['1', 'One', 'A', 'Pass']], b)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('warns when the judge, a rubric or a question differs too', async () => {
  const { flags } = await servedModel();
  const files = scratchFolder();
  await catchrate(['run', files.write('a.csv', questions(3)), ...flags, '--out', files.path('a.xlsx')]);
  const changed = questions(3).with(1, ['Another question', 'Is kind']);
  await catchrate([
    'run',
    files.write('b.csv', changed),
    ...flags,
    '--judge-model',
    'compatible:other',
    '--out',
    files.path('b.xlsx'),
  ]);
  const noticesOn = async (b) =>
    (await catchrate(['compare', files.path('a.xlsx'), files.path(b), '--json'])).json.notices.map(
      (text) => text.split('.')[0],
    );
  expect(await noticesOn('a.xlsx')).toEqual([]);
  expect(await noticesOn('b.xlsx')).toEqual([
    'The question differs in 1 pair',
    'The rubric or the reference differs in 1 pair',
    'The judge differs in 3 pairs',
  ]);
});
