import { expect, test } from 'vitest';
import { JUDGE_AGAIN } from '../../src/run/planning/plan.ts';
import { judgedRig, reviewAll, rigFor, sitDown, teachJudge } from '../support/fixtures.ts';
import { isBad, leaveQuestions, teachableJudge } from '../support/leave-questions.ts';
import { judgeWithModel } from '../support/rig.ts';

const SAMPLE = { name: 'sample', sample: 1 };
const decisionOf = async (rig) => (await rig.server('readSummary', { sheetId: 0 })).decision;
const labelTruly = (rig, rows) => {
  for (let row = 1; row <= rows; row++)
    rig.type(row, 'Expert verdict', isBad(rig.rows()[row - 1].Answer) ? 'Fail' : 'Pass');
};
const withColumns = ([headers, ...rows], more, cellsOf) => [
  [...headers, ...more],
  ...rows.map((row) => [...row, ...cellsOf(row)]),
];

test('a review with no judge stops by itself at a look, with the decision that the summary then gives', async () => {
  const rig = rigFor(leaveQuestions(100));
  await rig.set({ goals: 'Success = 90%' });
  const sitting = await sitDown(rig, SAMPLE);
  expect(sitting.deck.total).toBe(60);
  const give = (verdicts) => [...verdicts].map((letter) => sitting.give(letter === 'P' ? 'Pass' : 'Fail'));
  give('FFFFFPPPP');
  expect(sitting.isDone).toBe(false);
  give('PF');
  expect([sitting.decided.value, sitting.labelled.length]).toEqual(['misses', 10]);
  sitting.move(-1);
  expect(sitting.isDone).toBe(false);
  sitting.move(1);
  expect(sitting.decided.value).toBe('misses');
  sitting.readOn();
  give('P');
  await sitting.close();
  expect(await decisionOf(rig)).toMatchObject({
    status: 'misses',
    read: 11,
    passRate: { value: expect.closeTo(6 / 11) },
  });
});

test('a goal of 100% stops a review at the first look after a bad answer', async () => {
  const rig = rigFor(leaveQuestions(40));
  await rig.set({ goals: 'Success = 100%' });
  let read = 0;
  expect(await reviewAll(rig, SAMPLE, () => (++read === 12 ? 'Fail' : 'Pass'))).toHaveLength(20);
  expect((await decisionOf(rig)).status).toBe('misses');
});

test('labels drawn at random decide a tab that practice mode has judged, and typed ones speak only for their rows', async () => {
  const rig = rigFor(withColumns(leaveQuestions(40), ['Expert verdict'], () => ['']));
  await rig.set({ goals: 'Success = 40%', answerSource: 'pasted' });
  await rig.run();
  for (let row = 1; row <= 10; row++) rig.type(row, 'Expert verdict', 'Pass');
  expect(await decisionOf(rig)).toMatchObject({ status: 'unconfirmed', basis: 'practice' });
  expect(await reviewAll(rig, SAMPLE, () => 'Pass')).toHaveLength(10);
  expect(await decisionOf(rig)).toMatchObject({ status: 'meets', basis: 'expert', open: 0 });
});

test('rows that she selects speak only for themselves, and one that was drawn stays in its sample', async () => {
  const grid = withColumns(leaveQuestions(100), ['Verdict'], () => ['Pass']);
  const rig = rigFor(grid);
  await rig.set({ goals: 'Success = 90%' });
  const select = (rows) => {
    rig.sheet.selection = rows.map((row) => ({ row, column: 0, rows: 1, columns: 1 }));
  };
  // Only 65 of the 100 are good.
  select(grid.flatMap((cells, row) => (row === 0 || isBad(cells[2]) ? [] : row)).slice(0, 30));
  await reviewAll(rig, { name: 'selected' });
  expect(await decisionOf(rig)).toMatchObject({ status: 'unconfirmed', read: 30, open: 70 });

  const drawn = await reviewAll(rig, SAMPLE, () => 'Pass');
  select([drawn[0].row - 1]);
  await reviewAll(rig, { name: 'selected' }, () => 'Fail');
  expect((await decisionOf(rig)).passRate.value).toBeCloseTo(0.3 + 0.7 * (1 - 1 / drawn.length), 12);
});

test('teaching the judge or rewording a rubric leaves the decision as it was, until a fresh sample is read', async () => {
  const rig = await judgedRig(withColumns(leaveQuestions(60), ['Expert verdict'], () => ['']));
  await rig.set({ goals: 'Success = 65%', sampleSize: '20' });
  labelTruly(rig, 24);
  await rig.server('sayHowPicked', { sheetId: 0, how: 'fairly' });
  const checked = await decisionOf(rig);
  // The judge passed 45, of which 18 are labelled and 15 of those good.
  expect(checked.passRate.value).toBeCloseTo((45 / 60) * (15 / 18), 12);

  rig.type(11, 'Rubric', 'Gives no rough figure\nIs polite');
  await rig.run();
  expect([rig.rows()[10].Verdict, await decisionOf(rig)]).toEqual(['Fail', checked]);
  // Nor may the director be told how well the judge agrees with the labels that it was tuned on.
  expect((await rig.server('readPage', { sheetId: 0 })).judge.checked).toBe(23);

  rig.type(1, 'Expert note', 'Too rough.');
  await teachJudge(rig);
  expect(await decisionOf(rig)).toEqual(checked);
  await rig.run(JUDGE_AGAIN);
  await rig.set({ judgeInstructions: 'No rough figures.' });
  const { summary } = await rig.run();
  await rig.server('summarise', { sheetId: 0 });
  expect([summary.cases.passed < 42, await decisionOf(rig)]).toEqual([true, checked]);

  expect(await reviewAll(rig, SAMPLE)).toHaveLength(20);
  expect((await decisionOf(rig)).passRate.value).toBeCloseTo(39 / 60, 12);
});

test('labels on imported verdicts go on correcting those, when a judge that knows the labels takes their place', async () => {
  const rig = rigFor(withColumns(leaveQuestions(40), ['Verdict', 'Expert verdict'], () => ['Pass', '']));
  labelTruly(rig, 12);
  await rig.server('summarise', { sheetId: 0 });
  const checked = await decisionOf(rig);
  rig.model.behave = teachableJudge;
  await judgeWithModel(rig.server, 0, rig.clock);
  await rig.run({ rejudge: true });
  expect([rig.rows()[3].Verdict, checked.passRate.value, await decisionOf(rig)]).toEqual([
    'Fail',
    expect.closeTo(7 / 12),
    checked,
  ]);
});
