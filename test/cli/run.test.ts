import { existsSync, linkSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadWorkbook } from '../../local/workbook/load.ts';
import {
  catchrate,
  EXAMPLE,
  numberOf,
  scratchFolder,
  servedModel,
  startAimock,
  startCatchrate,
} from '../support/fixtures.ts';
import { KEY, questions } from '../support/rig.ts';
import { sized } from '../support/sizes.ts';

const RATE = {
  k: expect.any(Number),
  n: expect.any(Number),
  value: expect.any(Number),
  low: expect.any(Number),
  high: expect.any(Number),
};

test('with no flags: practice mode, a new workbook in this folder, the input untouched, and every promised field', async () => {
  const { folder, write } = scratchFolder();
  const input = write('hr.csv', readFileSync(EXAMPLE));
  const { code, json, stderr } = await catchrate(['run', 'hr.csv', '--json'], { cwd: folder });
  expect([code, stderr]).toEqual([0, expect.stringMatching(/Saved hr-results.xlsx[\s\S]*not an AI model/)]);
  expect(json).toMatchObject({
    cases: {
      planned: 40,
      answered: 40,
      judged: 40,
      passed: expect.any(Number),
      failed: expect.any(Number),
      answerErrors: 0,
      judgeErrors: 0,
      notRun: 0,
    },
    rates: { confirmedSuccess: RATE, quality: RATE, availability: RATE },
    calibration: {
      agreement: RATE,
      catchRate: RATE,
      passThrough: RATE,
      kappa: expect.any(Number),
      trust: 'inconclusive',
      weightedCatchRate: { low: expect.any(Number) },
      correctedPassRate: { high: expect.any(Number) },
    },
  });
  const { bothPass, bothFail, missed, falseAlarms } = json.calibration;
  expect(bothPass + bothFail + missed + falseAlarms).toBe(31);
  expect(readFileSync(input)).toEqual(readFileSync(EXAMPLE));

  const again = await catchrate(['run', 'hr.csv'], { cwd: folder });
  expect([again.stdout, readdirSync(folder).sort()]).toEqual([
    expect.stringContaining('Can the judge be believed?'),
    ['hr-results-2.xlsx', 'hr-results.xlsx', 'hr.csv'],
  ]);
});

test.each([
  ['openai:gpt-6-luna', '/v1', 'OPENAI_API_KEY', '/v1/chat/completions'],
  ['anthropic:claude-haiku-5-5', '/v1', 'ANTHROPIC_API_KEY', '/v1/messages'],
  ['gemini:gemini-4-hydrogen', '/v1beta', 'GEMINI_API_KEY', '/v1beta/models/gemini-4-hydrogen:generateContent'],
  ['openrouter:openai/gpt-6-luna', '/api/v1', 'OPENROUTER_API_KEY', '/api/v1/chat/completions'],
  ['azure:my-deployment', '', 'AZURE_OPENAI_API_KEY', '/openai/v1/chat/completions'],
  ['compatible:llama:8b', '/v1', 'CATCHRATE_API_KEY', '/v1/chat/completions'],
])('%s answers and judges through aimock', async (model, path, variable, endpoint) => {
  const mock = await startAimock();
  const files = scratchFolder();
  const input = files.write('in.csv', [
    ['Question', 'Rubric', 'Answer'],
    ['One', 'Is right\nIs kind', ''],
    ['Two', 'Is right', 'In June'],
  ]);
  const args = [
    'run',
    input,
    '--answer-model',
    model,
    '--judge-model',
    model,
    '--base-url',
    mock.url + path,
    '--out',
    files.path('out.csv'),
  ];
  expect((await catchrate(args, { env: { [variable]: KEY } })).code).toBe(0);
  expect(files.rows('out.csv')).toMatchObject([
    { Answer: 'An answer from aimock.', Verdict: 'Pass' },
    { Verdict: 'Fail', Why: '✗ Is right — A reason from aimock.' },
  ]);
  expect(mock.getRequests().map((request) => request.path)).toEqual(
    Array(3).fill(expect.stringContaining(endpoint.replace(/^\/openai|^\/api/, ''))),
  );
});

describe.each(sized(['xlsx'], ['xlsx', 'csv']))('with --out as .%s', (kind) => {
  test('15 hanging answers and 5 unreadable verdicts are reported apart, survive the file, and alone are redone', async () => {
    const files = scratchFolder();
    const { model, flags } = await servedModel((asked) => {
      const place = numberOf(asked) % 20;
      if (asked.kind === 'answer') return { hang: place < 3 };
      return place === 3 ? { text: 'Looks fine to me' } : { verdict: place < 6 ? 'no' : 'yes' };
    });
    const out = files.path(`out.${kind}`);
    const first = await catchrate([
      'run',
      files.write('in.csv', questions(100)),
      ...flags,
      '--timeout',
      '3',
      '--retries',
      '0',
      '--out',
      out,
      '--json',
    ]);
    const figures = {
      cases: { planned: 100, answerErrors: 15, judgeErrors: 5, notRun: 0 },
      rates: { confirmedSuccess: { k: 70, n: 100 }, quality: { k: 70, n: 80 }, availability: { k: 85, n: 100 } },
      errors: { answer: { timedOut: 15 }, judge: { unreadable: 5 } },
    };
    expect(first).toMatchObject({ code: 0, json: figures });
    expect((await catchrate(['summary', out, '--json'])).json).toMatchObject(figures);

    model.calls.length = 0;
    model.behave = () => undefined;
    const second = await catchrate(['run', out, ...flags, '--out', files.path(`again.${kind}`), '--json']);
    expect([second.json.cases.passed, model.calls.length]).toEqual([90, 35]);
  });
});

test('with one model the other step is skipped; --rejudge, --instructions and --rubric reach the model', async () => {
  const files = scratchFolder();
  const { model, url } = await servedModel();
  const input = files.write('in.csv', [
    ['Question', 'Answer', 'Verdict'],
    ['One', '', ''],
    ['Two', 'Given', 'Fail'],
  ]);
  const run = async (...flags) => {
    const { json } = await catchrate([
      'run',
      input,
      '--base-url',
      url,
      '--rubric',
      files.write('r.txt', 'Is kind'),
      '--out',
      files.path('o.csv'),
      '--json',
      ...flags,
    ]);
    return { cases: json.cases, calls: model.calls.splice(0) };
  };
  expect(await run('--judge-model', 'compatible:large')).toMatchObject({ cases: { failed: 1, notRun: 1 }, calls: [] });
  expect(await run('--judge-model', 'compatible:large', '--rejudge')).toMatchObject({
    cases: { passed: 1 },
    calls: [{ kind: 'judge', criteria: ['1. Is kind'] }],
  });
  const answering = await run(
    '--answer-model',
    'compatible:small',
    '--instructions',
    files.write('i.txt', 'Be brief.\r\n'),
  );
  expect(answering).toMatchObject({
    cases: { answered: 2, judged: 1 },
    calls: [{ body: { messages: [{ content: 'Be brief.' }, { content: 'One' }] } }],
  });
});

test('a workbook remembers its models but never where to send a key', async () => {
  const files = scratchFolder();
  const { model, flags, url } = await servedModel();
  const env = { CATCHRATE_API_KEY: KEY };
  await catchrate(['run', files.write('in.csv', questions(2)), ...flags, '--out', files.path('a.xlsx')], { env });
  expect(JSON.stringify(await loadWorkbook(files.path('a.xlsx'), () => {}))).not.toContain(KEY);
  const again = ['run', files.path('a.xlsx'), '--rejudge', '--out', files.path('b.xlsx')];
  expect([await catchrate(again, { env }), model.calls.length]).toMatchObject([
    { code: 2, stderr: expect.stringContaining('Give the address as --base-url') },
    4,
  ]);
  await catchrate([...again, '--base-url', url], { env });
  expect(model.calls.slice(4).map(({ body }) => body.model)).toEqual(['large', 'large']);
});

describe('exit 1', () => {
  test('a refused key stops the run, and the figures are still printed and saved', async () => {
    const files = scratchFolder();
    const { flags } = await servedModel(() => ({ status: 401 }));
    const result = await catchrate([
      'run',
      files.write('in.csv', questions(30)),
      ...flags,
      '--out',
      files.path('o.csv'),
      '--json',
    ]);
    expect(result).toMatchObject({
      code: 1,
      json: { cases: { notRun: 30 }, rates: { quality: { n: 0, value: null, low: null, high: null } } },
      stderr: expect.stringContaining('did not accept the key'),
    });
    expect(files.rows('o.csv').length).toBe(30);
  });

  test.each([
    ['0.5', 0],
    ['0.51', 1],
  ])('--min-pass-rate %s, against 2 of 4, exits with %i', async (gate, code) => {
    const input = scratchFolder().write('in.csv', [
      ['Question', 'Verdict'],
      ['a', 'Pass'],
      ['b', 'Pass'],
      ['c', 'Fail'],
      ['d', ''],
    ]);
    expect(await catchrate(['summary', input, '--min-pass-rate', gate, '--json'])).toMatchObject({
      code,
      json: { cases: { planned: 4 } },
    });
  });

  test('--max-cost stops the run', async () => {
    const files = scratchFolder();
    const { flags } = await servedModel();
    const result = await catchrate([
      'run',
      files.write('in.csv', questions(100)),
      ...flags,
      '--price',
      'small=10/10',
      '--price',
      'large=10/10',
      '--max-cost',
      '0.5',
      '--out',
      files.path('o.csv'),
      '--json',
    ]);
    expect(result).toMatchObject({ code: 1, json: { cases: { passed: 19 }, effort: { cost: expect.closeTo(0.418) } } });
  });

  test.skipIf(process.platform === 'win32')(
    'Ctrl-C saves what was bought, blames no row, and the next run buys only the rest',
    async () => {
      const files = scratchFolder();
      const { model, flags } = await servedModel((asked) => ({ hang: asked.kind === 'judge' && numberOf(asked) > 10 }));
      const { child, ended } = startCatchrate([
        'run',
        files.write('in.csv', questions(30)),
        ...flags,
        '--concurrency',
        '4',
        '--retries',
        '0',
        '--out',
        files.path('a.xlsx'),
        '--json',
      ]);
      await expect.poll(() => model.calls.length).toBe(28);
      child.kill('SIGINT');
      expect(await ended).toMatchObject({
        code: 1,
        json: { cases: { passed: 10, answered: 14, judgeErrors: 0, notRun: 20 } },
      });

      model.calls.length = 0;
      model.behave = () => undefined;
      expect(
        (await catchrate(['run', files.path('a.xlsx'), ...flags, '--out', files.path('b.xlsx'), '--json'])).json.cases
          .passed,
      ).toBe(30);
      expect(model.calls.length).toBe(16 + 20);
    },
  );
});

test.each([
  ['a missing file', ['nothing.csv'], /no such file/],
  ['no question column', ['other.csv'], /no Question or Answer column. Its headers are "Name" and "Age"/],
  ['an empty file', ['empty.csv'], /is empty/],
  ['no rows', ['headers.csv'], /headers but no rows/],
  ['an unknown flag', ['in.csv', '--colour'], /unknown option/],
  ['an unknown provider', ['in.csv', '--judge-model', 'acme:x'], /--judge-model must be "practice", or a provider/],
  ['a missing key', ['in.csv', '--judge-model', 'openai:x', '--base-url', 'http://127.0.0.1:9/v1'], /OPENAI_API_KEY/],
  ['no address', ['in.csv', '--judge-model', 'compatible:x'], /needs --base-url/],
  ['a bad number', ['in.csv', '--concurrency', '0'], /--concurrency must be a whole number/],
  ['a bad gate', ['in.csv', '--min-pass-rate', '80'], /from 0 to 1/],
  ['missing instructions', ['in.csv', '--instructions', 'nothing.txt'], /given for --instructions/],
  ['an unknown tab', ['in.csv', '--tab', 'Other'], /No tab is called "Other"/],
  ['--out as the input', ['in.csv', '--out', './in.csv'], /names the input file/],
  ['--out as a link to the input', ['in.csv', '--out', 'link.csv'], /names the input file/],
  ['--out in a missing folder', ['in.csv', '--out', 'nowhere/o.csv'], /Cannot save/],
  ['--out of an unknown kind', ['in.csv', '--out', 'o.pdf'], /must end in/],
])('exit 2, naming the cause, for %s', async (_name, args, message) => {
  const { folder, write, path } = scratchFolder();
  linkSync(write('in.csv', questions(1)), path('link.csv'));
  for (const [name, text] of Object.entries({ other: 'Name,Age\na,1', empty: '', headers: 'Question,Rubric' }))
    write(`${name}.csv`, text);
  expect(await catchrate(['run', ...args], { cwd: folder })).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
  expect(existsSync(path(`${args[0].slice(0, -4)}-results.xlsx`))).toBe(false);
});
