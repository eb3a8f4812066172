import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { FakeBatches } from '../support/fake-batches.ts';
import { FakeModel } from '../support/fake-model.ts';
import { catchrate, scratchFolder } from '../support/fixtures.ts';
import { serve } from '../support/loopback.ts';
import { KEY, questions } from '../support/rig.ts';
import { sized } from '../support/sizes.ts';

function run(files, rows, provider, origin, env) {
  const models = ['--answer-model', `${provider}:small`, '--judge-model', `${provider}:large`];
  const flags = [...models, '--base-url', `${origin}/v1`, '--concurrency', '64', '--out', files.path('out.csv')];
  return catchrate(['run', files.write('in.csv', questions(rows)), ...flags], { env });
}

test('an Anthropic key that needs a workspace names the variable, and works with it', async () => {
  const vendor = new FakeBatches(new FakeModel());
  vendor.workspace = 'wrkspc_01';
  const { origin, close } = await serve(vendor.transport);
  onTestFinished(close);
  const files = scratchFolder();
  const withWorkspace = (id) =>
    run(files, 2, 'anthropic', origin, { ANTHROPIC_API_KEY: KEY, ANTHROPIC_WORKSPACE_ID: id });
  const { code, stdout, stderr } = await withWorkspace('');
  expect([code === 0, stdout + stderr]).toEqual([false, expect.stringContaining('ANTHROPIC_WORKSPACE_ID')]);
  expect((await withWorkspace('wrkspc_01')).code).toBe(0);
  expect(files.rows('out.csv').map(({ Verdict }) => Verdict)).toEqual(['Pass', 'Pass']);
});

test.each([
  [sized(3, 16), Number.POSITIVE_INFINITY],
  [sized(2, 8), 49],
])('%i replies of %d MB at once are each an error of their row, within a heap of 512 MB', async (rows, megabytes) => {
  const chunk = Buffer.alloc(2 ** 20);
  function* chunks() {
    for (let sent = 0; sent < megabytes; sent++) yield chunk;
  }
  const server = createServer((_request, response) => Readable.from(chunks()).pipe(response));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const files = scratchFolder();
  await run(files, rows, 'compatible', `http://127.0.0.1:${server.address().port}`, {
    NODE_OPTIONS: '--max-old-space-size=512',
  });
  expect(files.rows('out.csv').map(({ Status }) => Status)).toEqual(
    Array(rows).fill(expect.stringMatching(/cut off.*went on past/)),
  );
});

test('a chat assistant as the judge needs no key, and is said to work only in the sidebar', async () => {
  const files = scratchFolder();
  const set = files.write('in.csv', [
    ['Question', 'Rubric', 'Answer'],
    ['How long?', 'Is correct', '25 days'],
    ['How many?', 'Check: contains 25', '25 days'],
  ]);
  const { code, stderr } = await catchrate([
    'run',
    set,
    '--judge-model',
    'chat:Copilot',
    '--out',
    files.path('out.csv'),
  ]);
  expect([code, files.rows('out.csv').map(({ Verdict }) => Verdict)]).toEqual([1, ['', 'Pass']]);
  expect(stderr).toContain('Copilot judges by copy and paste, which works only in the sidebar.');
});
