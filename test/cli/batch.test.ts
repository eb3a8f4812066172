import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { FakeBatches } from '../support/fake-batches.ts';
import { FakeModel } from '../support/fake-model.ts';
import { catchrate, scratchFolder, startAimock, startCatchrate } from '../support/fixtures.ts';
import { serve } from '../support/loopback.ts';
import { KEY, questions } from '../support/rig.ts';
import { IS_LONG } from '../support/sizes.ts';

const env = { OPENAI_API_KEY: KEY, ANTHROPIC_API_KEY: KEY };

async function setUp() {
  const vendor = new FakeBatches(new FakeModel());
  const { origin, close } = await serve(vendor.transport);
  onTestFinished(close);
  const scratch = scratchFolder();
  scratch.write('set.csv', questions(4));
  const options = { cwd: scratch.folder, env };
  const address = ['--base-url', `${origin}/v1`];
  const sending = [
    'run',
    'set.csv',
    '--batch',
    '--answer-model',
    'openai:small',
    '--judge-model',
    'anthropic:large',
    ...address,
  ];
  return {
    ...scratch,
    vendor,
    options,
    sending,
    send: (...flags) => catchrate([...sending, ...flags], options),
    collect: (...flags) => catchrate(['collect', 'set-batch.xlsx', ...address, ...flags], options),
  };
}

test('send, then repeat one collect command until it is done; no command does anything twice', async () => {
  const { vendor, send, collect, folder, path, options } = await setUp();
  expect(await send()).toMatchObject({
    code: 0,
    stdout: '',
    stderr: expect.stringContaining('catchrate collect set-batch.xlsx'),
  });
  const sent = readFileSync(path('set-batch.xlsx'));
  expect(await send()).toMatchObject({ code: 2, stderr: expect.stringContaining('nothing was sent now') });
  expect(await catchrate(['run', 'set-batch.xlsx'], options)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('catchrate collect'),
  });

  await vendor.endAll();
  for (let time = 0; time < 2; time++) {
    expect(await collect('--json', '--min-pass-rate', '0.9')).toMatchObject({
      code: 3,
      json: { cases: { answered: 4, notRun: 4 }, batch: { steps: { judge: { out: 4 } } }, out: 'set-results.xlsx' },
    });
  }
  await vendor.endAll();
  for (let time = 0; time < 2; time++)
    expect(await collect('--json', '--min-pass-rate', '0.9')).toMatchObject({
      code: 0,
      json: { cases: { passed: 4 }, batch: null },
    });
  expect([vendor.batches.length, readdirSync(folder).sort()]).toEqual([
    2,
    ['set-batch.xlsx', 'set-results.xlsx', 'set.csv'],
  ]);
  expect(readFileSync(path('set-batch.xlsx')).equals(sent)).toBe(true);
  expect(await send()).toMatchObject({ code: 2, stderr: expect.stringContaining('collected into set-results.xlsx') });
});

test('whichever saved file is collected, the one that is furthest on counts', async () => {
  const { vendor, send, collect, options, sending } = await setUp();
  const collectFrom = (file) => catchrate(['collect', file, ...sending.slice(-2), '--json'], options);
  await send();
  expect((await collect()).stderr).toContain('To go on, run: catchrate collect set-batch.xlsx --base-url');
  await vendor.endAll();
  expect((await collectFrom('set-results.xlsx')).json.out).toBe('set-results-2.xlsx');
  for (const file of ['set-results-2.xlsx', 'set-results.xlsx', 'set-batch.xlsx'])
    expect([(await collectFrom(file)).code, vendor.batches.length]).toEqual([3, 2]);
});

test('the workbook is saved before a batch is sent, so a killed command can be collected', async () => {
  const { vendor, sending, options, collect } = await setUp();
  const { child, ended } = startCatchrate(sending, options);
  vendor.intercept = (method, path) => void (method === 'POST' && path === '/batches' && child.kill('SIGKILL'));
  await ended;
  vendor.endsAtOnce = true;
  expect([(await collect('--wait', '--json')).json.cases.passed, vendor.batches.length]).toEqual([4, 2]);
});

test('--wait stays to the end and applies the gate', async () => {
  const { vendor, send } = await setUp();
  vendor.endsAtOnce = true;
  vendor.fate = (question) => (question === 'Question 1' ? 'expired' : undefined);
  expect(await send('--wait', '--json', '--min-pass-rate', '0.9')).toMatchObject({
    code: 1,
    json: { cases: { passed: 3, answerErrors: 1 } },
  });
});

test('an interrupted wait can be collected, or cancelled', async () => {
  const { vendor, sending, options, collect } = await setUp();
  const { child, output, ended } = startCatchrate([...sending, '--wait'], options);
  await expect.poll(() => output.stderr).toContain('OpenAI has 4 answers');
  child.kill('SIGINT');
  expect((await ended).code).toBe(3);
  expect(await collect('--cancel', '--wait', '--json')).toMatchObject({
    code: 1,
    json: { cases: { answered: 2, notRun: 4 }, stopReason: 'The batch run was cancelled.' },
  });
  expect(vendor.batches.length).toBe(1);
});

test('a key never goes to the address in the file, and wrong flags are named', async () => {
  const { vendor, send, options } = await setUp();
  await send();
  const calls = vendor.calls.length;
  const refusals = [
    [['collect', 'set-batch.xlsx'], 'give it as --base-url'],
    [['collect', 'set.csv'], 'has no batch run'],
    [['run', 'set.csv', '--batch', '--out', 'x.csv'], '--out must end in .xlsx'],
    [['run', 'set.csv', '--batch', '--retries', '1'], 'cannot be used with'],
    [['run', 'set.csv', '--batch', '--min-pass-rate', '1'], 'Add --wait'],
    [['run', 'set.csv', '--wait'], 'goes with --batch'],
  ];
  for (const [args, message] of refusals)
    expect(await catchrate(args, options)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(vendor.calls.length).toBe(calls);
});

test.runIf(IS_LONG)('aimock’s reading of OpenAI’s files and batches takes ours', async () => {
  const mock = await startAimock();
  const { write, folder } = scratchFolder();
  const models = [
    '--answer-model',
    'openai:gpt-6-luna',
    '--judge-model',
    'openai:gpt-6.1-terra',
    '--base-url',
    `${mock.url}/v1`,
  ];
  const { code, json } = await catchrate(
    ['run', write('set.csv', questions(3)), '--batch', '--wait', '--json', ...models],
    { cwd: folder, env },
  );
  // It gives every request the same sentence, which is an answer and is no verdict.
  expect([code, json.cases.answered, json.errors.judge]).toEqual([1, 3, { unreadable: 3 }]);
});
