import { describe, expect, test } from 'vitest';
import { TEMPLATES } from '../../client/templates/templates.ts';
import { modelRig, rigFor } from '../support/fixtures.ts';
import { questions } from '../support/rig.ts';

const tabNames = (rig) => rig.workbook.sheets.map(({ data }) => data.name + (data.hidden ? ' (hidden)' : ''));
const summaryText = (rig, name = 'Summary') =>
  rig
    .tab(name)
    .shown()
    .map((row) => row.filter(Boolean).join(' | '))
    .join('\n');

test('questions in; answers, verdicts, reasons and the records out', async () => {
  const rig = await modelRig(
    [
      ['Question', 'Rubric', 'Answer'],
      ['Days off?', 'Gives a number\nIs polite', ''],
      ['Pay day?', 'Is right', 'A wrong one'],
      ['Unjudged?', '', ''],
    ],
    { instructions: 'Be brief.' },
  );
  const { summary, stopReason } = await rig.run();

  expect(rig.rows()).toMatchObject([
    {
      ID: 'Q1',
      Answer: 'Answer to Days off?',
      Verdict: 'Pass',
      Why: '✓ Gives a number — Checked Days off?\n✓ Is polite — Checked Days off?',
      Status: 'Done',
    },
    { ID: 'Q2', Answer: 'A wrong one', Verdict: 'Fail', Why: '✗ Is right — Checked Pay day?', Status: 'Done' },
    { ID: 'Q3', Answer: 'Answer to Unjudged?', Verdict: '', Status: 'No rubric' },
  ]);
  expect([stopReason, summary.cases]).toMatchObject([
    null,
    { planned: 3, answered: 3, passed: 1, failed: 1, notRun: 1, noRubric: 1 },
  ]);
  expect(tabNames(rig)).toEqual(['Eval', 'Summary', 'Settings', 'Runs', 'Log (hidden)', 'Labels (hidden)']);
  expect(rig.rows('Runs')).toMatchObject([
    {
      Run: '1',
      State: 'finished',
      Planned: '3',
      Passed: '1',
      Failed: '1',
      'Not run': '1',
      Calls: '4',
      Instructions: 'Be brief.',
      Purpose: 'main',
      Transport: 'live',
    },
  ]);
  expect(
    rig
      .rows('Log')
      .map(({ Kind }) => Kind)
      .sort(),
  ).toEqual(['answer', 'answer', 'judge', 'judge', 'plan', 'plan', 'plan']);
  expect(rig.workbook.active).toBe(rig.sheet);
});

test('the plan is in the Log before the first call', async () => {
  const rig = await modelRig(questions(5));
  const logAtFirstCall = [];
  rig.model.behave = () =>
    void (rig.model.calls.length === 1 && logAtFirstCall.push(...rig.rows('Log').map(({ Kind }) => Kind)));
  await rig.run();
  expect(logAtFirstCall).toEqual(Array(5).fill('plan'));
});

test('the answerer sees the instructions and sources, and never the rubric, reference or label', async () => {
  const rig = await modelRig(
    [
      ['Question', 'Sources', 'Rubric', 'Reference', 'Expert note'],
      ['Days?', 'The handbook', 'SECRET', 'SECRET', 'SECRET'],
    ],
    { instructions: 'Be brief.' },
  );
  await rig.run();
  const { body } = rig.model.calls.find(({ kind }) => kind === 'answer');
  expect(body.messages).toEqual([
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: expect.stringMatching(/The handbook[\s\S]*Days\?$/) },
  ]);
  expect(JSON.stringify(body)).not.toContain('SECRET');
});

test('when answers are pasted, a blank is never filled by a model', async () => {
  const rig = await modelRig(
    [
      ['Question', 'Rubric', 'Answer'],
      ['One', 'Is right', '00420'],
      ['Two', 'Is right', ''],
    ],
    { answerSource: 'pasted' },
  );
  await rig.run();
  expect(rig.model.calls).toMatchObject([{ kind: 'judge', answer: '00420' }]);
  expect(rig.rows()[1]).toMatchObject({ Answer: '', Status: 'No answer yet' });
});

test('only answers, then only judging, then only the selected rows that a filter shows', async () => {
  const rig = await modelRig(questions(6));
  const sent = () =>
    rig.model.calls
      .splice(0)
      .map(({ kind, question }) => `${kind} ${question.slice(9)}`)
      .sort();
  await rig.run({ only: 'answer' });
  expect(sent()).toEqual([1, 2, 3, 4, 5, 6].map((row) => `answer ${row}`));
  expect(rig.rows()[0].Status).toBe('Answered, not judged');
  rig.type(6, 'Answer', '');
  await rig.run({ only: 'judge' });
  expect(sent()).toEqual([1, 2, 3, 4, 5].map((row) => `judge ${row}`));
  rig.sheet.selection = [
    { row: 1, column: 1, rows: 3, columns: 1 },
    { row: 6, column: 0, rows: 1, columns: 1 },
  ];
  rig.sheet.data.filteredOut = [{ area: { row: 2, column: 0, rows: 1, columns: 26 }, value: true }];
  await rig.run({ selectedRows: true, rejudge: true });
  expect(sent()).toEqual(['answer 6', 'judge 1', 'judge 3', 'judge 6']);
});

test('the example, in practice mode, shows a judge check with real mistakes in it', async () => {
  const rig = rigFor([]);
  expect(await rig.server('overview', {})).toMatchObject({ shape: 'empty' });
  await rig.server('createTable', { sheetId: 0, template: TEMPLATES.hrExample });
  const { summary } = await rig.run();

  expect(summary.cases).toMatchObject({ planned: 40, judged: 40, practice: 40 });
  for (const cell of ['bothPass', 'bothFail', 'missed', 'falseAlarms'])
    expect(summary.calibration[cell]).toBeGreaterThan(0);
  expect(new Set(rig.rows().map(({ Status }) => Status))).toEqual(
    new Set(['Done in practice mode (not an AI model)', 'Judged in practice mode (not an AI model)']),
  );
  expect(summaryText(rig)).toMatch(
    /in 100 answers[\s\S]*Next:[\s\S]*not an AI model[\s\S]*Catch rate[\s\S]*By Topic[\s\S]*model-labelled[\s\S]*By Type[\s\S]*Kappa/,
  );
  expect(rig.model.calls).toEqual([]);
});

test('a template never goes over a tab that has something in it', async () => {
  const rig = rigFor([['My notes']]);
  await rig.server('createTable', { sheetId: 0, template: TEMPLATES.blank });
  expect([rig.sheet.shown(), rig.workbook.active.data.name]).toEqual([[['My notes']], 'Questions']);
});

describe('the Summary tab', () => {
  const labelled = (verdict, expert, count) =>
    Array.from({ length: count }, () => ['Question', 'Answer', verdict, expert]);
  const HEADERS = ['Question', 'Answer', 'Verdict', 'Expert verdict'];

  test('says not to trust a judge that passes everything, and explains its agreement', async () => {
    const rig = rigFor([HEADERS, ...labelled('Pass', 'Pass', 95), ...labelled('Pass', 'Fail', 5)]);
    await rig.server('summarise', { sheetId: 0 });
    expect(summaryText(rig)).toContain('It misses most bad answers');
    expect(summaryText(rig)).toMatch(
      /Agreement \| 95% \| 95 of 100 \| 89% to 98%[\s\S]*passed everything would score 95%/,
    );
  });

  test('a17: shows a dash and the reason where there is nothing to count', async () => {
    const rig = rigFor([HEADERS, ...labelled('Pass', 'Pass', 5), ...labelled('', '', 3)]);
    await rig.server('summarise', { sheetId: 0 });
    expect(summaryText(rig)).toContain('Catch rate | – | 0 of 0 | – | The expert has not failed any judged answer.');
    expect(summaryText(rig)).toContain(
      'Kappa | Undefined: the judge and the expert gave one and the same verdict to every row.',
    );
  });

  test('is rebuilt in place with its bar and no formula, in a decimal-comma locale too', async () => {
    const rig = await modelRig([...questions(3), ['=1+1', 'Is right']], {
      spendingCap: '2.5',
      prices: 'small = 0.5 / 1\nlarge = 1 / 2',
    });
    rig.workbook.decimalComma = true;
    rig.model.behave = ({ question }) => (question === '=1+1' ? { verdict: 'no' } : undefined);
    await rig.run();
    await rig.emulator.run('updateSummary');
    const { cells } = rig.tab('Summary').data;
    expect(summaryText(rig).match(/^75% \| ■+□+$/gm)).toHaveLength(1);
    expect([JSON.stringify(cells).includes('formula'), rig.workbook.active.data.name]).toEqual([false, 'Summary']);
    expect(summaryText(rig)).toMatch(/Asked in row 5 \| =1\+1[\s\S]*a cap of \$2\.50/);
  });

  test('warns when the judge is the model that answered, before the run and after it', async () => {
    const rig = await modelRig(questions(1), { judgeModel: 'compatible:small' });
    expect((await rig.server('overview', {})).notices).toEqual([expect.stringMatching(/same model/)]);
    await rig.run();
    expect(summaryText(rig)).toMatch(/same model/);
  });

  test("leaves the user's own Summary, Status and Why alone, and gives each eval tab its own figures", async () => {
    const rig = await modelRig([
      ['Question', 'Rubric', 'Status', 'Why'],
      ['One', 'Is right', 'Done', 'Asked often'],
    ]);
    rig.workbook.addSheet('Summary').set(0, 0, 'Mine');
    await rig.run();
    expect(rig.rows()).toMatchObject([
      { Status: 'Done', Why: 'Asked often', 'Catchrate Status': 'Done', 'Catchrate Why': '✓ Is right — Checked One' },
    ]);

    const { sheetId } = await rig.server('createTable', { sheetId: 0, template: TEMPLATES.hrExample });
    await rig.server('saveSettings', { sheetId, typed: { answerModel: 'practice', judgeModel: 'practice' } });
    await rig.driver().start(sheetId, {});
    expect(rig.tab('Summary').shown()).toEqual([['Mine']]);
    expect(summaryText(rig, 'Summary of Eval')).toContain('Confirmed success | 100% | 1 of 1');
    expect(summaryText(rig, 'Summary of HR assistant')).toContain(' of 40 | ');
    expect((await rig.server('overview', { sheetId: 0 })).setups.judgeModel).toBe('compatible:large');
  });
});

test('a file from a newer format is refused untouched', async () => {
  const rig = rigFor(questions(2));
  rig.workbook.addSheet('Later').set(0, 0, 'Catchrate Log (format 2)');
  const before = JSON.stringify(rig.workbook);
  await expect(rig.run()).rejects.toThrow('newer version of Catchrate');
  expect(JSON.stringify(rig.workbook)).toBe(before);
});

test('a mistyped cell in the Settings tab is named, and blocks the run until it is fixed', async () => {
  const rig = await modelRig(questions(1));
  rig.tab('Settings').set(2 + rig.rows('Settings').findIndex(({ Setting }) => Setting === 'Retries'), 1, 'lots');
  await expect(rig.run()).rejects.toThrow('In the Settings tab, "Retries" must be a whole number from 0 to 10.');
  await rig.set({ retries: '' });
  expect((await rig.run()).summary.cases.passed).toBe(1);
});

test('rows that no model is chosen to answer are pointed out', async () => {
  const rig = await modelRig(questions(2), { answerModel: '' });
  expect((await rig.server('overview', {})).notices).toEqual([
    '2 rows have no answer, and no model is chosen to write one.',
  ]);
});
