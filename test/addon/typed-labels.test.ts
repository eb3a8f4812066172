import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../local/package-root.ts';
import { loadWorkbook } from '../../local/workbook/load.ts';
import { toXlsx } from '../../local/workbook/xlsx.ts';
import { nextStep } from '../../src/metrics/next-step.ts';
import { catchrate, reviewAll, rigFor, scratchFolder } from '../support/fixtures.ts';
import { isBad, leaveQuestions } from '../support/leave-questions.ts';

const [HEADERS, ...ROWS] = leaveQuestions(100);
const rowsWhere = (matches) => ROWS.flatMap(([, , answer], place) => (matches(answer) ? place + 1 : []));
const from = (first, last) => Array.from({ length: last - first + 1 }, (_, place) => first + place);
// Of the 100, 65 are good. The judge fails 25, and overlooks 10.
const GOOD = rowsWhere((answer) => !isBad(answer));
const FAILED = rowsWhere((answer) => answer.includes('wrong'));
const OVERLOOKED = rowsWhere((answer) => answer.includes('roughly'));
const NOTICED = [...OVERLOOKED, ...FAILED.slice(0, 5)];
const SAMPLE = { name: 'sample', sample: 1 };

const truthOf = (row) => (GOOD.includes(row) ? 'Pass' : 'Fail');
const gridWith = (labelled) => [
  [...HEADERS, 'Verdict', 'Expert verdict'],
  ...ROWS.map((cells, place) => [
    ...cells,
    FAILED.includes(place + 1) ? 'Fail' : 'Pass',
    labelled.includes(place + 1) ? truthOf(place + 1) : '',
  ]),
];

async function tabWith(grid, goal = 60) {
  const rig = rigFor(grid);
  const call = (name, ask = {}) => rig.server(name, { sheetId: rig.sheetId, ...ask });
  await rig.set({ goals: `Success = ${goal}%` });
  const say = async (how, isChange = false) => (await call('sayHowPicked', { how, isChange })).summary;
  return { rig, call, say, read: () => call('readSummary'), summaryTab: () => rig.tab('Summary').shown().join('\n') };
}

test('Fail typed only on what she noticed gives no Summary or page until she is asked, and then no "0% good"', async () => {
  const { rig, call, say, summaryTab } = await tabWith(gridWith(NOTICED));
  expect((await call('summarise')).summary.labelsInDoubt).toEqual({ labels: 15, answers: 100, areMore: false });
  expect(summaryTab()).toContain('You labelled 15 of 100 answers in the sheet. How did you pick them?');
  expect(summaryTab()).not.toMatch(/ready|in 100/i);
  await expect(call('readPage')).rejects.toMatchObject({ code: 'doubt' });

  const summary = await say('byEye');
  const decision = { status: 'unconfirmed', open: 85, passRate: { value: 0.65 } };
  expect(summary).toMatchObject({ labelsInDoubt: null, decision, calibration: { catchRate: { n: 0 } } });
  expect(nextStep(summary)).toBe('review');
  expect(summaryTab()).toContain('Not confirmed yet: 65 in 100 answers passed, with the expert’s labels');
  expect(summaryTab()).not.toContain('by the judge’s word');
  expect((await call('readPage')).decision).toMatchObject(decision);

  // The sample cannot find the judge's misses, since she has found them all. They count against it all the same.
  await rig.set({ sampleSize: '40', goals: '' });
  await reviewAll(rig, SAMPLE);
  const { decision: sampled, calibration, labelsInDoubt } = await call('readSummary');
  expect([sampled.open, sampled.passRate.value, labelsInDoubt]).toEqual([0, 0.65, null]);
  expect(Math.abs(calibration.weightedCatchRate.value - 25 / 35)).toBeLessThan(0.05);
});

test('Pass typed on 40 plainly good rows is not "ready", and she can change her reply', async () => {
  const grid = gridWith(GOOD.slice(0, 40)).map((cells) => cells.filter((_, column) => column !== 4));
  const { say, read, summaryTab } = await tabWith(grid, 90);
  expect((await read()).labelsInDoubt).toMatchObject({ labels: 40 });
  const summary = await say('byEye');
  expect([summary.decision.status, summary.decision.open, nextStep(summary)]).toEqual(['unconfirmed', 60, 'review']);
  expect(await say('fairly', true)).toMatchObject({ labelsInDoubt: null, decision: { status: 'meets' } });
  expect(summaryTab()).toContain('Ready: about 100 in 100');
});

test('a reply holds through a sort and a changed label, and says nothing of labels typed later', async () => {
  const { rig, say, read } = await tabWith(gridWith(from(1, 33).map((place) => place * 3)));
  await say('fairly');
  rig.type(3, 'Expert verdict', 'Fail');
  expect((await read()).labelsInDoubt).toBeNull();
  rig.type(41, 'Expert verdict', 'Fail');
  expect((await read()).labelsInDoubt).toEqual({ labels: 1, answers: 100, areMore: true });
  const { decision } = await say('byEye');
  // Of the judge's other 74 passes, 25 were read and 21 of those are good.
  expect([decision.open, decision.passRate.value]).toEqual([0, expect.closeTo((74 * 21) / 25 / 100)]);
  rig.sort((rows) => rows.reverse());
  expect(await read()).toMatchObject({ labelsInDoubt: null, decision });
});

test('once every row is labelled, those that caught her eye count in full', async () => {
  const { rig, say, read } = await tabWith(gridWith(NOTICED));
  await say('byEye');
  for (const row of from(1, 100)) rig.type(row, 'Expert verdict', truthOf(row));
  expect(await read()).toMatchObject({
    labelsInDoubt: null,
    decision: { passRate: { value: 0.65 } },
    calibration: { catchRate: { k: 25, n: 35 } },
  });
});

test('a tab with no column of answers keeps her reply too', async () => {
  const { say } = await tabWith(gridWith(NOTICED).map((cells) => cells.filter((_, column) => column !== 2)));
  expect(await say('byEye')).toMatchObject({ labelsInDoubt: null, decision: { passRate: { value: 0.65 } } });
});

test.each([
  ['every row', from(1, 100), false],
  ['the first 30', from(1, 30), true],
  ['a stretch in the middle', from(41, 70), true],
  ['too few to speak for others', [3, 40, 77], false],
  ['all that the judge failed', FAILED, false],
  ['the first rows, less the bad ones', GOOD.filter((row) => row <= 20), true],
  ['the first 30 and some further down', [...from(1, 30), 61, 81], true],
])('with labels on %s, there is a question only if they may mislead', async (_, labelled, isAsked) => {
  expect((await (await tabWith(gridWith(labelled))).read()).labelsInDoubt !== null).toBe(isAsked);
});

test('rows that she picked and then sorted to the top give no "ready" until she is asked', async () => {
  const [headers, ...rows] = gridWith([...GOOD.slice(0, 38), ...FAILED.slice(0, 6)]);
  const sorted = [headers, ...rows.filter((cells) => cells.at(-1)), ...rows.filter((cells) => !cells.at(-1))];
  const { call, say, summaryTab } = await tabWith(sorted, 66);
  await call('summarise');
  expect(summaryTab()).toContain('You labelled 44 of 100 answers in the sheet. How did you pick them?');
  expect(summaryTab()).not.toMatch(/ready|in 100/i);
  expect((await say('byEye')).decision.status).toBe('unconfirmed');
  // Taken for a sample, they would pass a chatbot that is 65% good.
  expect((await say('fairly', true)).decision.status).toBe('meets');
});

test('a sample from Review raises no question', async () => {
  const { rig, read } = await tabWith(gridWith([]));
  await reviewAll(rig, SAMPLE);
  expect(await read()).toMatchObject({ labelsInDoubt: null, decision: { basis: 'expert' } });
});

test('no example raises the question', async () => {
  const names = readdirSync(packagePath('examples')).filter((name) => name.endsWith('.csv'));
  expect(names.length).toBeGreaterThan(1);
  for (const name of names) {
    const rig = rigFor([], { workbook: await loadWorkbook(packagePath('examples', name), () => {}) });
    const { summary } = await rig.server('overview', { sheetId: rig.sheetId });
    expect([name, summary.labelsInDoubt]).toEqual([name, null]);
  }
});

test('the command line takes typed labels for a sample and says so, unless a flag or her reply in the file says how they were picked', async () => {
  const { write, path } = scratchFolder();
  const file = write('typed.csv', gridWith(NOTICED));
  const summarise = async (name, ...flags) => {
    const { code, stdout, stderr } = await catchrate(['summary', name, '--json', ...flags]);
    return [code, JSON.parse(stdout).decision.passRate.value, stderr.match(/Taking 15 typed labels/g)?.length ?? 0];
  };
  expect(await summarise(file)).toEqual([0, 0, 1]);
  expect(await summarise(file, '--labels-picked', 'random')).toEqual([0, 0, 0]);
  expect(await summarise(file, '--labels-picked', 'by-eye')).toEqual([0, 0.65, 0]);
  await catchrate(['run', file, '--labels-picked', 'by-eye', '--out', path('results.csv')]);
  expect(await summarise(path('results.csv'))).toEqual([0, 0.65, 0]);
  const report = await catchrate(['report', file, '--out', path('page.html')]);
  expect([report.code, report.stderr]).toEqual([0, expect.stringContaining('Taking 15 typed labels')]);

  const { rig, say } = await tabWith(gridWith(NOTICED));
  await say('byEye');
  expect(await summarise(write('replied.xlsx', await toXlsx(rig.workbook)))).toEqual([0, 0.65, 0]);
  expect(await summarise(path('replied.xlsx'), '--labels-picked', 'random')).toEqual([0, 0, 0]);
});
