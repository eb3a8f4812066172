import { describe, expect, test } from 'vitest';
import { Workbook } from '../../local/workbook/workbook.ts';
import { section } from '../support/fake-model.ts';
import { judgedRig, modelRig, reviewAll, rigFor } from '../support/fixtures.ts';
import { judgeWithModel, questions } from '../support/rig.ts';

const summaryOf = (rig) => rig.server('readSummary', { sheetId: rig.sheetId });
const sent = (rig, name) =>
  rig.model.calls.filter(({ kind }) => kind === 'judge').map(({ body }) => section(name, body.messages.at(-1).content));
const merge = (rig, row, column, rows) =>
  rig.sheet.data.merges.push({ area: { row, column, rows, columns: 1 }, value: true });

describe('known faults in reading a set', () => {
  test('b1: a byte-order mark does not hide the first header', async () => {
    expect((await summaryOf(rigFor([['\ufeffQuestion'], ['One']]))).cases.planned).toBe(1);
  });

  test('b2: a row of one space is no case, and the others keep their rows', async () => {
    const rig = await modelRig([['Question', 'Rubric'], ['One', 'Is right'], [' '], ['Two', 'Is right']]);
    await rig.run();
    expect(rig.rows().map(({ Answer }) => Answer)).toEqual(['Answer to One', '', 'Answer to Two']);
  });

  test('b3: each answer reaches the judge as it is displayed, and none counts as empty', async () => {
    const answers = [{ value: 420, shown: '00420' }, 'None', 0, false, { value: 0, shown: '3/25', isDate: true }];
    const rig = await judgedRig([
      ['Question', 'Rubric', 'Answer'],
      ...answers.map((answer, index) => [`Q${index}`, 'Is right', answer]),
    ]);
    expect(sent(rig, 'answer').toSorted()).toEqual(['0', '00420', '3/25', 'FALSE', 'None']);
  });

  test('b4: a blank rubric or assertion is no call and no fail', async () => {
    const rig = await judgedRig([
      ['question', '__expected', 'Answer'],
      ['One', ' ', 'A'],
    ]);
    expect([rig.model.calls, (await summaryOf(rig)).cases]).toMatchObject([[], { noRubric: 1, failed: 0 }]);
  });

  test('b5: a stray space is no part of a verdict', async () => {
    const rig = rigFor([
      ['Question', 'Answer', 'Verdict', 'Expert verdict'],
      ['One', 'A', 'Pass', 'Yes\u00a0'],
    ]);
    expect((await summaryOf(rig)).calibration.bothPass).toBe(1);
  });

  test('b6: results go to the third tab, and her own Summary is untouched', async () => {
    const workbook = Workbook.from('Test', [
      ['Notes', [['Mine']]],
      ['Summary', [['Also mine']]],
      ['Eval', questions(1)],
    ]);
    workbook.activate(workbook.byName('Eval'));
    const rig = await modelRig([], {}, { workbook });
    await rig.run();
    expect([rig.tab('Notes').shown(), rig.tab('Summary').shown(), rig.rows()[0].Verdict]).toEqual([
      [['Mine']],
      [['Also mine']],
      'Pass',
    ]);
  });
});

describe('merged cells and further rows', () => {
  test('a topic, sources and a rubric merged down several rows serve each of them', async () => {
    const rig = await modelRig([
      ['Topic', 'Question', 'Rubric', 'Sources'],
      ['Pay', 'One', 'Is right', 'Text'],
      ['', 'Two'],
      ['Leave', 'Three', 'Other'],
      ['', 'Four'],
    ]);
    for (const [row, column] of [
      [1, 0],
      [3, 0],
      [1, 2],
      [1, 3],
    ])
      merge(rig, row, column, 2);
    const { summary } = await rig.run();
    expect(summary.cases).toMatchObject({ judged: 3, noRubric: 1 });
    expect(summary.breakdowns[0].groups.map(({ name, cases }) => [name, cases.planned]).sort()).toEqual([
      ['Leave', 2],
      ['Pay', 2],
    ]);
    expect(sent(rig, 'sources').toSorted()).toEqual(['', 'Text', 'Text']);
  });

  test('a question merged over a row for each criterion is one case, before and after its run', async () => {
    const rig = await modelRig([
      ['Question', 'Rubric'],
      ['One', 'Is right'],
      ['', 'Is kind'],
      ['Two', 'Is short'],
    ]);
    merge(rig, 1, 0, 2);
    expect((await rig.run()).summary).toMatchObject({
      cases: { planned: 2, passed: 2 },
      notices: [expect.stringContaining('Row 3 only adds')],
    });
    expect([sent(rig, 'criteria').toSorted(), (await rig.run()).run]).toEqual([
      ['1. Is right\n2. Is kind', '1. Is short'],
      null,
    ]);
  });

  test('a row for each passage is one case with all of them, and twins that differ otherwise stay two', async () => {
    const rig = await judgedRig([
      ['query_id', 'query', 'passage', 'Rubric', 'generated_answer'],
      ['a', 'One', 'First', 'Is right', 'A'],
      ['a', 'One', 'Second', '', ''],
      ['a', 'One', 'Third', 'Is kind', ''],
    ]);
    expect([sent(rig, 'sources'), (await summaryOf(rig)).cases.planned]).toEqual([['First\n\nSecond'], 2]);
  });
});

test('a row with an error cell is named and not sent, and its formula is not written over', async () => {
  const broken = { value: '#N/A', shown: '#N/A', formula: '=VLOOKUP(1)' };
  const rig = await modelRig([
    ['Question', 'Rubric', 'Answer'],
    ['One', 'Is right', broken],
    ['Two', '#REF!', ''],
    ['Three', 'Is right', ''],
  ]);
  const { summary } = await rig.run();
  expect(summary).toMatchObject({
    cases: { passed: 1, answerErrors: 1, notRun: 1 },
    notices: [expect.stringContaining('C2 ("#N/A") and B3 ("#REF!")')],
  });
  expect([rig.sheet.get(1, 2), rig.rows()[1].Status, rig.model.calls.length]).toEqual([
    broken,
    'A cell in this row shows an error',
    2,
  ]);
});

describe('results from her own pipeline', () => {
  const GRID = [
    ['question', 'rubric', 'answer', 'answer_status', 'verdict', 'judge_status', 'attempts'],
    ['One', 'Is right', 'A', 'ok', '1', 'ok', '1'],
    ['Two', 'Is right', 'A', 'ok', '1', 'ok', '3'],
    ['Three', 'Is right', 'ERROR', 'timeout', '0', 'skipped', '3'],
    ['Four', 'Is right', '', '429', '', '', '3'],
    ['Five', 'Is right', 'A', 'ok', '0', 'parse_error', '1'],
    ['Six', 'Is right', 'A', 'hm', '0', 'ok', '1'],
  ];

  test('keep their failures, whatever the pipeline wrote in their place, and their retries', async () => {
    const rig = rigFor(GRID);
    for (const _ of [1, 2]) {
      expect((await rig.server('summarise', { sheetId: 0 })).summary).toMatchObject({
        cases: { planned: 6, passed: 2, failed: 1, answerErrors: 2, judgeErrors: 1 },
        errors: { answer: { timedOut: 1, rateLimited: 1 }, judge: { unreadable: 1 } },
        effort: { firstTrySuccess: { k: 1, n: 6 }, retries: 6 },
        notices: [expect.stringContaining('D7 ("hm")')],
      });
    }
  });

  test('a run makes good only the failures, and they stay so in a file with no Log', async () => {
    const rig = await modelRig(GRID);
    const figures = { cases: { passed: 5, failed: 1, answerErrors: 0, judgeErrors: 0 } };
    expect([(await rig.run()).summary, rig.model.calls.length]).toMatchObject([figures, 5]);
    expect(rig.rows('Log').find((row) => row['Case ID'] === 'Q3').Text).toBe('ERROR');
    expect(await summaryOf(rigFor(rig.sheet.shown()))).toMatchObject(figures);
  });
});

test('columns that she ticks reach both models, and put the row out of date when they change', async () => {
  const rig = await modelRig(
    [
      ['Question', 'Rubric', 'Market', 'Secret'],
      ['One', 'Is right', 'Czechia', 'Hush'],
    ],
    { shownColumns: 'Market\nRubric' },
  );
  await rig.run();
  const [asked, judged] = rig.model.calls.map(({ body }) => body.messages.at(-1).content);
  expect([section('sources', asked), section('sources', judged)]).toEqual(['Market: Czechia', 'Market: Czechia']);
  rig.type(1, 'Market', 'Romania');
  expect((await summaryOf(rig)).cases.outOfDate).toBe(1);
});

test('an assertion that cannot be checked is named with its row, which is not judged', async () => {
  const rig = await judgedRig([
    ['question', '__expected1', '__expected2', 'Answer'],
    ['One', 'latency: 200', 'llm-rubric: Is kind', 'A'],
  ]);
  expect([sent(rig, 'criteria'), (await summaryOf(rig)).notices]).toEqual([
    [],
    [expect.stringMatching(/row 2. Only promptfoo can decide "latency: 200"/)],
  ]);
});

describe('a review writes in her column’s own way', () => {
  const withRule = async (cells, rule, typed = {}) => {
    const rig = rigFor([
      ['Question', 'Rubric', 'Answer', 'Expert verdict'],
      ...cells.map((cell, index) => [`Q${index}`, 'Is right', 'A', cell]),
    ]);
    rig.sheet.data.dropdowns.push({
      area: { row: 1, column: 3, rows: 9, columns: 1 },
      value: { values: [], allowInvalid: false, ...rule },
    });
    await rig.set({ untickedBoxes: 'fail', ...typed });
    await judgeWithModel(rig.server, rig.sheetId, rig.clock);
    return rig;
  };

  test('in its words, under a dropdown that takes no others', async () => {
    const rig = await withRule(['ANO', ''], { values: ['ANO', 'NE'] });
    await reviewAll(rig, { name: 'unlabelled' }, () => 'Fail');
    expect(rig.rows()[1]['Expert verdict']).toBe('NE');
  });

  test('with a tick, where unticked is a fail', async () => {
    const rig = await withRule([false], { isCheckbox: true }, { untickedBoxes: 'fail' });
    await reviewAll(rig, { name: 'disagreements' }, () => 'Pass');
    expect(rig.sheet.get(1, 3)).toBe(true);
  });

  test('beside it, where unticked means that nobody has looked', async () => {
    const rig = await withRule([true, false], { isCheckbox: true }, { untickedBoxes: 'blank' });
    await reviewAll(rig, { name: 'unlabelled' }, () => 'Fail');
    expect([rig.sheet.get(2, 3), (await summaryOf(rig)).calibration]).toMatchObject([
      false,
      { bothPass: 1, missed: 1 },
    ]);
  });
});

test.each([
  ['says "all"', 'all'],
  ['says "basic"', 'basic'],
  ['is missing', null],
])('a tab whose Layouts recognised %s goes by whole headers, until the user says otherwise', async (_, stored) => {
  const rig = await modelRig(
    [
      ['Question', 'Rubric', 'Expected bot reply'],
      ['One', 'Is right', '25'],
    ],
    { headerWords: 'all' },
  );
  await rig.run();
  const settings = rig.tab('Settings');
  const row = settings.shown().findIndex(([label]) => label === 'Layouts recognised');
  if (stored) settings.set(row, 1, stored);
  else settings.splice('row', row, -1);
  expect([(await rig.run()).run, (await rig.run()).run]).toEqual([null, null]);
  await rig.set({ headerWords: 'widest' });
  expect(await summaryOf(rig)).toMatchObject({
    columns: { reference: 'Expected bot reply' },
    cases: { outOfDate: 1 },
  });
});

test('where Google is slow to say which rows are hidden, an export takes smaller pages and ends in time', async () => {
  const rig = rigFor([['Question'], ...Array.from({ length: 400 }, (_, row) => [`Question ${row}`])]);
  rig.emulator.onServiceCall = (_, name) => {
    if (name === 'Sheet.isRowHiddenByUser') rig.clock.skipped += 1000;
  };
  const { cases, total } = await rig.server('readCases', { sheetId: 0, from: 0, hiddenParts: 'leftOut' });
  expect([total, cases.length > 0 && cases.length <= 61]).toEqual([400, true]);
});
