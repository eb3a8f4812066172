import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadWorkbook } from '../../local/workbook/load.ts';
import { toXlsx } from '../../local/workbook/xlsx.ts';
import { catchrate, rigFor, scratchFolder, servedModel } from '../support/fixtures.ts';
import { KEY, questions } from '../support/rig.ts';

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
  expect([better.code, better.stdout.replace(/\s+/g, ' ')]).toEqual([
    0,
    expect.stringMatching(
      /Choose \S*b.csv: the best score.*12 of 35 differ.*✗ Said by A ✓ Said by B.*b.csv is better, and the difference is real/,
    ),
  ]);
  expect(await compare(b, a, '--fail-if-worse', '--json')).toMatchObject({
    code: 1,
    json: { onlyA: 12, recommendation: { choice: 0, reason: 'score', isSure: true } },
    stderr: expect.stringContaining('b.csv is worse'),
  });
  expect((await compare(b, a)).code).toBe(0);
});

test('17 of 20 against 18 of 20 is too close to call, and says how many rows would settle it', async () => {
  const { code, stdout } = await compare(...filesWith(PAIRED[1]).reverse(), '--fail-if-worse');
  expect([code, stdout.replace(/\s+/g, ' ')]).toEqual([
    0,
    expect.stringMatching(/Too close to call: \S*b.csv passed 17 of 20.*About 180 rows in all/),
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

test('three files are held to a higher bar, and the gate goes by it', async () => {
  const files = scratchFolder();
  // Six cases lost and none won is real between two (p = 0.031), and not among three comparisons.
  const [a, b] = filesWith({ bothPass: 10, onlyA: 6, onlyB: 0, bothFail: 4 });
  const paths = [a, b, a].map((grid, place) => files.write(`${place}.csv`, grid));
  expect((await catchrate(['compare', ...paths.slice(0, 2), '--fail-if-worse'])).code).toBe(1);
  const { code, json } = await catchrate(['compare', ...paths, '--fail-if-worse', '--json']);
  expect([code, json.contrasts.length, json.result]).toEqual([0, 3, 'tooClose']);
  expect([json.pValue, json.adjustedPValue]).toEqual([expect.closeTo(0.03125, 6), expect.closeTo(0.09375, 6)]);
});

test('--try runs other models on one file, saves a Compare tab, and buys nothing twice', async () => {
  const { model, url, flags } = await servedModel(({ kind, body, question }) =>
    kind === 'answer' && body.model === 'tiny' && !question.endsWith('1') ? { text: 'wrong' } : undefined,
  );
  const files = scratchFolder();
  await catchrate(['run', files.write('a.csv', questions(10)), ...flags, '--out', files.path('a.xlsx')]);
  const trying = ['--try', 'compatible:tiny', '--base-url', url, '--json'];
  const first = await catchrate([
    'compare',
    files.path('a.xlsx'),
    ...trying,
    '--fail-if-worse',
    '--out',
    files.path('b.xlsx'),
  ]);
  expect([first.code, first.json.onlyA, first.json.sides[1].changes, model.calls.length]).toEqual([
    1,
    9,
    ['the model'],
    40,
  ]);

  const saved = await loadWorkbook(files.path('b.xlsx'), () => {});
  expect(saved.byName('Compare').shown().flat().join(' ')).toContain('tiny is worse, and the difference is real');
  expect((await catchrate(['summary', files.path('b.xlsx'), '--json'])).json.cases.passed).toBe(10);
  const again = await catchrate(['compare', files.path('b.xlsx'), ...trying, '--out', files.path('c.xlsx')]);
  const unasked = await catchrate(['compare', files.path('b.xlsx'), '--json']);
  expect([again.json.onlyA, unasked.json.onlyA, model.calls.length]).toEqual([9, 9, 40]);
});

test('--adopt saves a workbook whose tab has the tried model’s answers', async () => {
  const { model, flags } = await servedModel(({ kind, body }) =>
    kind === 'answer' ? { text: `From ${body.model}` } : undefined,
  );
  const files = scratchFolder();
  await catchrate([
    'compare',
    files.write('a.csv', questions(2)),
    ...flags,
    '--try',
    'compatible:tiny',
    '--adopt',
    'b',
    '--out',
    files.path('a.xlsx'),
  ]);
  await catchrate(['run', files.path('a.xlsx'), '--base-url', flags.at(-1), '--out', files.path('a2.csv')]);
  expect([files.rows('a2.csv')[0], model.calls.length]).toMatchObject([{ Answer: 'From tiny', Status: 'Done' }, 8]);
});

test('--pairwise on two files has the judge pick, and a missing answer loses', async () => {
  const { model, url } = await servedModel();
  const a = [
    HEADERS,
    ['1', 'One', 'wrong', 'Fail', ''],
    ['2', 'Two', 'Fine', 'Pass', ''],
    ['3', 'Three', 'Same', 'Pass', ''],
  ];
  const b = [
    HEADERS,
    ['1', 'One', 'Fine', 'Pass', ''],
    ['2', 'Two', '', '', 'Answer error: timed out.'],
    ['3', 'Three', 'Same', 'Pass', ''],
  ];
  const out = scratchFolder().path('out.xlsx');
  const { json } = await compare(
    a,
    b,
    '--pairwise',
    '--judge-model',
    'compatible:large',
    '--base-url',
    url,
    '--json',
    '--out',
    out,
  );
  expect(json).toMatchObject({
    paired: 3,
    pairwise: { pairs: 3, winsA: 1, winsB: 1, ties: 1, wonUnopposed: 1, identical: 1 },
  });
  expect(model.calls.map(({ pair }) => pair).sort()).toEqual([
    ['Fine', 'wrong'],
    ['wrong', 'Fine'],
  ]);
});

test.each([
  [[], /nothing to compare this with/],
  [['--run', '4', '--run', '5'], /Run 4 is not a run of this tab/],
  [['--answers', 'Answer', '--answers', 'Nowhere'], /No column is headed "Nowhere"/],
  [['--system', 'a', '--system', 'b'], /No row has "a" in its System column/],
  [['--try', 'gpt'], /--try must be "practice", or a provider/],
  [['--try', 'compatible:x', '--base-url', 'http://127.0.0.1:1/v1'], /Add --judge-model/],
  [['--repeats', '11'], /whole number from 1 to 10/],
  [['--try', 'practice', '--run', '1'], /--run and --try cannot be used together/],
  [['--repeat-judge', '2', '--pairwise'], /--pairwise compares two things, and there are 1/],
  [[...'abcdef'].flatMap((name) => ['--try', `compatible:${name}`]), /6 set-ups, and up to 5/],
])('within one file, %j is refused with the cause', async (flags, message) => {
  const { folder, write } = scratchFolder();
  const file = write('a.csv', [HEADERS, ['1', 'One', 'A', 'Pass', '']]);
  expect(await catchrate(['compare', file, ...flags], { cwd: folder })).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
  expect(readdirSync(folder)).toEqual(['a.csv']);
});

test('checks are decided without being asked for, since they call no model', async () => {
  const files = scratchFolder();
  const rows = Array.from({ length: 10 }, (_, row) => [
    [`Question ${row}`, 'Check: contains fine', 'fine', 'x'],
    [`Question ${row}`, 'Check: contains fine', row < 3 ? 'fine' : 'bad', 'y'],
  ]);
  const file = files.write('set.csv', [['Question', 'Rubric', 'Answer', 'System'], ...rows.flat()]);
  const ended = await catchrate(['compare', file, '--fail-if-worse', '--json'], { cwd: files.folder });
  expect([ended.code, ended.json.onlyA, readdirSync(files.folder)]).toEqual([1, 7, ['set.csv']]);
});

test('--pair-by question sets aside IDs that have shifted', async () => {
  const a = [HEADERS, ['Q1', 'One', 'A', 'Pass'], ['Q2', 'Two', 'A', 'Fail']];
  const b = [HEADERS, ['Q1', 'New', 'B', 'Fail'], ['Q2', 'One', 'B', 'Pass'], ['Q3', 'Two', 'B', 'Fail']];
  expect((await compare(a, b, '--pair-by', 'question', '--json')).json).toMatchObject({
    bothPass: 1,
    bothFail: 1,
    unmatched: 1,
    notices: [],
  });
});

test('picks between two files count a Group as one row', async () => {
  const { url } = await servedModel();
  const fileWith = (answer) => [
    [...HEADERS, 'Group'],
    ...Array.from({ length: 8 }, (_, n) => [`c${n}`, `Question ${n}`, answer, '', '', `g${n % 2}`]),
  ];
  const flags = [
    '--pairwise',
    '--judge-model',
    'compatible:large',
    '--base-url',
    url,
    '--fail-if-worse',
    '--json',
    '--out',
    scratchFolder().path('out.xlsx'),
  ];
  expect(await compare(fileWith('Fine'), fileWith('wrong'), ...flags)).toMatchObject({
    code: 0,
    json: { pairwise: { winsA: 8, independentCases: 2 } },
  });
});

const smallIsWrong = ({ kind, body }) => (kind === 'answer' && body.model === 'small' ? { text: 'wrong' } : undefined);

test('a model that judged itself the best is not recommended until another has judged', async () => {
  const { url, flags } = await servedModel(smallIsWrong);
  const files = scratchFolder();
  const trying = ['--try', 'compatible:large', '--out', files.path('a.xlsx')];
  const first = await catchrate(['compare', files.write('a.csv', questions(10)), ...flags, ...trying]);
  const advice =
    /No recommendation yet: large comes out best, but it judged its own answers.*To settle it, have them judged/;
  expect(first.stdout.replace(/\s+/g, ' ')).toMatch(advice);
  expect(first.stderr).toContain('For another judge, add --rejudge --judge-model P:M.');
  const saved = await loadWorkbook(files.path('a.xlsx'), () => {});
  expect(saved.byName('Compare').shown().flat().join(' ')).toMatch(advice);
  expect((await catchrate(['compare', files.path('a.xlsx'), '--json'])).json.recommendation).toMatchObject({
    choice: null,
    reason: 'ownJudge',
    text: expect.stringMatching(advice),
  });

  const settling = ['--rejudge', '--judge-model', 'compatible:other', '--base-url', url, '--out', files.path('b.xlsx')];
  const second = await catchrate(['compare', files.path('a.xlsx'), ...settling, '--json']);
  expect(second.json.recommendation).toMatchObject({ name: 'large', reason: 'score' });
});

const signsItsAnswers = ({ kind, body }) => (kind === 'answer' ? { text: `Said by ${body.model}` } : undefined);

test.each([
  { first: 'small', tried: 'large', judge: 'large', flags: [], code: 1 },
  { first: 'small', tried: 'large', judge: 'large', flags: ['--pairwise'], code: 1 },
  { first: 'large', tried: 'small', judge: 'large', flags: [], code: 0 },
  { first: 'small', tried: 'large', judge: 'other', flags: [], code: 0 },
  { first: 'small', tried: 'large', judge: 'other', flags: ['--pairwise'], code: 0 },
])('the gate gives $code for $tried against $first, judged by $judge $flags', async ({ flags, code, ...models }) => {
  const { url } = await servedModel(signsItsAnswers);
  const files = scratchFolder();
  const { stderr, ...ended } = await catchrate([
    ...['compare', files.write('a.csv', questions(10)), '--base-url', url, '--out', files.path('out.xlsx')],
    ...['--answer-model', `compatible:${models.first}`, '--try', `compatible:${models.tried}`],
    ...['--judge-model', `compatible:${models.judge}`, '--fail-if-worse', ...flags],
  ]);
  const refusal =
    /For another judge, add --rejudge.*large judged its own answers, so it may still be worse than small/s;
  expect([ended.code, refusal.test(stderr)], stderr).toEqual([code, code === 1]);
});

test('a file that judged itself passes the gate once ten of its passes are borne out', async () => {
  const { url } = await servedModel(signsItsAnswers);
  const files = scratchFolder();
  for (const model of ['small', 'large'])
    await catchrate([
      ...['run', files.write('a.csv', questions(12)), '--base-url', url, '--out', files.path(`${model}.xlsx`)],
      ...['--answer-model', `compatible:${model}`, '--judge-model', 'compatible:large'],
    ]);
  const gateWith = async (labels) => {
    const workbook = await loadWorkbook(files.path('large.xlsx'), () => {});
    const [tab] = workbook.sheets;
    const column = tab.shown()[0].indexOf('Expert verdict');
    for (let row = 1; row <= labels; row++) tab.set(row, column, 'Pass');
    const labelled = files.write(`read-${labels}.xlsx`, await toXlsx(workbook));
    return (await catchrate(['compare', files.path('small.xlsx'), labelled, '--fail-if-worse'])).code;
  };
  expect([await gateWith(9), await gateWith(10)]).toEqual([1, 0]);
});

test('a workbook’s preselected judge makes way when it is tried, and one named by a flag does not', async () => {
  const { model, url } = await servedModel();
  model.listed = ['gpt-6-luna', 'gpt-6.1-terra', 'gpt-6.2-sol'];
  const files = scratchFolder();
  const rig = rigFor(questions(3));
  await rig.set({ answerSource: 'model', answerModel: 'openai:gpt-6-luna', judgeModel: 'openai:gpt-6.1-terra' });
  files.write('a.xlsx', await toXlsx(rig.workbook));
  const judgesWith = async (out, ...flags) => {
    model.calls.length = 0;
    const trying = ['--try', 'openai:gpt-6.1-terra', '--base-url', url, '--out', files.path(out), ...flags];
    await catchrate(['compare', files.path('a.xlsx'), ...trying], { env: { OPENAI_API_KEY: KEY } });
    return [...new Set(model.calls.filter(({ kind }) => kind === 'judge').map(({ body }) => body.model))];
  };
  expect(await judgesWith('b.xlsx')).toEqual(['gpt-6.2-sol']);
  expect(await judgesWith('c.xlsx', '--judge-model', 'openai:gpt-6.1-terra')).toEqual(['gpt-6.1-terra']);
});
