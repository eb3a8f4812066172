// A results file that is edited and run again gives the figures of a fresh run on the same content.

import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeCsv } from '../../client/files/csv.ts';
import { loadWorkbook } from '../../local/workbook/load.ts';
import { toXlsx } from '../../local/workbook/xlsx.ts';
import { fingerprint } from '../../src/base/fingerprint.ts';
import { catchrate, numberOf, scratchFolder, servedModel, startCatchrate } from '../support/fixtures.ts';
import { questions, Rig } from '../support/rig.ts';
import { sized } from '../support/sizes.ts';

const SETS = Number(process.env.EDITED_SETS ?? sized(1, 8));
const HEADERS = ['Question', 'Rubric', 'Answer', 'Expert verdict'];

/** Every reply depends on all that the model is sent, so a result that is kept wrongly shows. */
function steadyModel({ kind, body, system, question, answer, criteria }) {
  const code = fingerprint(body.model, kind === 'answer' ? system : '', question, answer, ...criteria);
  const toss = Number.parseInt(code.slice(-4), 36) % 8;
  if (toss === 0) return { finish: 'length' };
  return kind === 'answer'
    ? { text: `Reply ${code} gives ${toss % 2 ? 25 : 3} days` }
    : { verdict: toss % 2 ? 'yes' : 'no' };
}

const START = Array.from({ length: 12 }, (_, n) => ({
  Question: `Question ${n}`,
  Rubric: ['Is correct', 'Check: number 25', 'Is correct\nIs polite'][n % 3],
  Answer: n < 5 ? `Pasted ${n}: 25 days` : '',
  'Expert verdict': n < 4 ? ['Pass', 'Fail'][n % 2] : '',
}));

const place = fc.nat(100);
const edits = fc.array(
  fc.oneof(
    fc.record({ type: fc.constantFrom('answer', 'question', 'clear', 'add', 'copy', 'remove', 'move'), place }),
    fc.record({
      type: fc.constant('rubric'),
      place,
      text: fc.constantFrom('Is brief', 'Check: number 3', 'Is correct'),
    }),
    fc.record({
      type: fc.constant('flag'),
      flag: fc.constantFrom('--answer-model', '--judge-model', '--instructions', '--rubric'),
    }),
  ),
  { minLength: 4, maxLength: 9 },
);

/** Makes one edit in the saved `sheet`, and in `content`, which is what a fresh file would then hold. */
function apply({ type, place, text }, sheet, content, name) {
  const index = place % content.length;
  const row = content[index];
  const columnOf = (header) => sheet.shown()[0].indexOf(header);
  const typeIn = (at, header, value) => sheet.set(at + 1, columnOf(header), value);
  const append = (cells, added) => {
    for (const [column, cell] of cells.entries()) sheet.set(content.length + 1, column, cell);
    content.push(added);
    return content.length - 1;
  };
  const remove = () => {
    sheet.splice('row', index + 1, -1);
    content.splice(index, 1);
  };
  const cells = sheet.shown()[index + 1];
  if (type === 'rubric' || type === 'question') {
    const [header, value] = type === 'rubric' ? ['Rubric', text] : ['Question', `Reworded ${name}`];
    row[header] = value;
    typeIn(index, header, value);
  }
  if (type === 'answer' || type === 'clear') {
    // The label was for the answer that has gone.
    Object.assign(row, { Answer: type === 'clear' ? '' : `Typed ${name}`, 'Expert verdict': '' });
    typeIn(index, 'Answer', row.Answer);
  }
  if (type === 'add') {
    const at = append([], { Question: `Added ${name}`, Rubric: 'Is correct', Answer: '', 'Expert verdict': '' });
    for (const header of ['Question', 'Rubric']) typeIn(at, header, content[at][header]);
  }
  if (type === 'copy') {
    // A row is copied whole, verdict and all, and then made into another case.
    const at = append(cells, {
      ...row,
      Question: `Copied ${name}`,
      Answer: `Copied answer ${name}`,
      'Expert verdict': '',
    });
    for (const header of ['ID', ...HEADERS]) typeIn(at, header, content[at][header] ?? '');
  }
  if (type === 'remove') remove();
  if (type === 'move') {
    remove();
    append(cells, row);
  }
}

describe.each(['csv', 'xlsx'])('a results .%s', (ending) => {
  test('edited at random and run again gives the figures of a fresh run', async () => {
    const files = scratchFolder();
    const { model, flags } = await servedModel(steadyModel);
    const changed = {
      '--answer-model': 'compatible:other',
      '--judge-model': 'compatible:strict',
      '--instructions': files.write('new.txt', 'Be long.'),
      '--rubric': files.write('shared.txt', 'Is kind'),
    };
    const usual = [...flags, '--instructions', files.write('old.txt', 'Be brief.')];
    const gridOf = (content) => [HEADERS, ...content.map((row) => HEADERS.map((header) => row[header]))];
    const run = async (file, out, given) => {
      const { json, stderr } = await catchrate(['run', file, ...given, '--out', files.path(out), '--json']);
      expect(json, stderr).not.toBeNull();
      const { cases, rates, errors, calibration, evidence, makers } = json;
      const rows = Rig.rowsOf((await loadWorkbook(files.path(out), () => {})).sheets[0]).map((row) =>
        [...HEADERS, 'Verdict'].map((header) => row[header]),
      );
      return { cases, rates, errors, calibration, evidence, makers, rows };
    };
    await run(files.write('set.csv', gridOf(START)), `results.${ending}`, usual);

    for (const [number, set] of fc.sample(edits, { seed: ending.length, numRuns: SETS }).entries()) {
      const workbook = await loadWorkbook(files.path(`results.${ending}`), () => {});
      const content = structuredClone(START);
      for (const [step, edit] of set.entries())
        if (edit.type !== 'flag') apply(edit, workbook.sheets[0], content, step);
      const given = [...usual, ...set.flatMap(({ flag }) => (flag ? [flag, changed[flag]] : []))];
      const edited = files.path(`edited.${ending}`);
      writeFileSync(edited, ending === 'csv' ? writeCsv(workbook.sheets[0].shown()) : await toXlsx(workbook));

      model.calls.length = 0;
      const again = await run(edited, `again-${number}.${ending}`, given);
      const bought = model.calls.splice(0).length;
      expect(again, JSON.stringify(set)).toEqual(
        await run(files.write('fresh.csv', gridOf(content)), `fresh-${number}.csv`, given),
      );
      if (set.every(({ flag }) => !flag)) expect(bought).toBeLessThan(model.calls.length);
    }
  });

  test('keeps its shared rubric and instructions, and buys nothing when nothing has changed', async () => {
    const files = scratchFolder();
    const { model, flags } = await servedModel(({ criteria }) => ({ verdict: criteria.length > 1 ? 'no' : 'yes' }));
    const texts = [
      '--rubric',
      files.write('r.txt', 'Is kind'),
      '--instructions',
      files.write('i.txt', 'Be "brief". '.repeat(3000)),
    ];
    const results = files.path(`results.${ending}`);
    await catchrate(['run', files.write('set.csv', questions(2)), ...flags, ...texts, '--out', results]);
    const { json } = await catchrate(['run', results, ...flags, '--json', '--out', files.path('again.csv')]);
    expect([json.cases.failed, json.makers.answer, model.calls.length]).toEqual([
      2,
      [{ model: 'compatible:small', rows: 2 }],
      4,
    ]);
  });

  test.skipIf(process.platform === 'win32')('is gone on from when the same command follows a Ctrl-C', async () => {
    const files = scratchFolder();
    const { model, flags } = await servedModel((asked) => ({ hang: asked.kind === 'judge' && numberOf(asked) > 4 }));
    const command = [
      'run',
      files.write('set.csv', questions(12)),
      ...flags,
      '--concurrency',
      '2',
      '--json',
      '--out',
      files.path(`out.${ending}`),
    ];
    const { child, ended } = startCatchrate(command);
    await expect.poll(() => model.inFlight === 2 && model.calls.length).toBe(12);
    child.kill('SIGINT');
    setTimeout(() => child.kill('SIGINT'), 200);
    expect((await ended).json.cases).toMatchObject({ passed: 4, answered: 6 });

    model.behave = () => undefined;
    for (const calls of [6 + 8, 12 + 12]) {
      model.calls.length = 0;
      expect([(await catchrate(command)).json.cases.passed, model.calls.length]).toEqual([12, calls]);
    }
  });
});

test('a record that has been damaged is named, and not guessed at', async () => {
  const files = scratchFolder();
  await catchrate(['run', files.write('set.csv', questions(2)), '--out', files.path('a.csv')]);
  const rows = files.rows('a.csv');
  rows[1]['Catchrate record'] = rows[1]['Catchrate record'].slice(0, 100);
  expect(
    await catchrate(['summary', files.write('b.csv', [Object.keys(rows[0]), ...rows.map(Object.values)])]),
  ).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('its cell in row 3 cannot be read'),
  });
});
