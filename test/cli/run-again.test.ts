import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answering } from '../support/drift.ts';
import { catchrate, scratchFolder, servedModel } from '../support/fixtures.ts';
import { questions } from '../support/rig.ts';

test.each(['xlsx', 'csv'])('--again names the rows that changed since the run in a results %s', async (kind) => {
  const { folder, write } = scratchFolder();
  const { model, flags } = await servedModel(answering({ wrong: [3] }));
  const command = (...args) => catchrate(args.flat(), { cwd: folder });
  const set = write(
    'set.csv',
    questions(5).map((cells, row) => [row ? `q${row}` : 'ID', ...cells]),
  );
  const [first, second, third] = ['a', 'b', 'c'].map((name) => `${name}.${kind}`);
  expect((await command('run', set, flags, '--again', '--out', first, '--json')).json.change).toBeNull();

  model.behave = answering({ wrong: [1], reworded: [4] });
  model.calls.length = 0;
  const { json } = await command('run', first, flags, '--again', '--out', second, '--json');
  expect([json.change, json.changeDetails.result, model.calls.length]).toEqual([
    { broke: ['q1'], fixed: ['q3'], reworded: ['q4'] },
    'noise',
    5 + 3,
  ]);
  expect((await command('summary', second)).stdout.trim()).toMatch(/^Since last time: 1 broke, 1 was fixed, 1 changed/);

  const same = await command('run', second, flags, '--again', '--out', third, '--json');
  expect(same.json.change).toEqual({ broke: [], fixed: [], reworded: [] });
  expect((await command('run', third, flags, '--json')).json.change).toBeNull();

  const unasked = await command('run', second, '--answer-model', 'pasted', flags.slice(2), '--again', '--json');
  expect([unasked.stdout, unasked.stderr]).toEqual(['', expect.stringContaining('--again has nobody to ask')]);
});

test('a verdict typed in a results csv outlasts --again, twice', async () => {
  const { folder, write } = scratchFolder();
  const { model, flags } = await servedModel(answering());
  const run = (file, out) => catchrate(['run', file, ...flags, '--again', '--out', out, '--json'], { cwd: folder });
  await run(write('set.csv', questions(2)), 'a.csv');
  const path = join(folder, 'a.csv');
  writeFileSync(path, readFileSync(path, 'utf8').replace(',Pass,', ',Fail,'));
  model.calls.length = 0;
  await run('a.csv', 'b.csv');
  await run('b.csv', 'c.csv');
  const { stderr } = await run('c.csv', 'd.csv');
  expect(stderr).not.toContain('Keeping');
  expect([model.calls.length, readFileSync(join(folder, 'd.csv'), 'utf8').match(/,(Pass|Fail),/g)]).toEqual([
    6,
    [',Fail,', ',Pass,'],
  ]);
});
