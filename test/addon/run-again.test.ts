import { expect, test } from 'vitest';
import { columnLetter } from '../../src/base/grid.ts';
import { describeEstimate } from '../../src/run/estimates/sentences.ts';
import { RUN_AGAIN } from '../../src/run/planning/plan.ts';
import { batchRig } from '../support/batch-rig.ts';
import { answering } from '../support/drift.ts';
import { giveExample, judgedRig, modelRig, numberOf, reviewAll } from '../support/fixtures.ts';
import { questions } from '../support/rig.ts';

const DRIFT = { wrong: [1, 2], reworded: [5, 6, 7] };
const FOUND = { broke: [1, 2], fixed: [3], reworded: [5, 6, 7] };

/** Eight questions, of which the third was answered badly. */
async function checkedOnce(rows = 8) {
  const rig = await modelRig(questions(rows), { retries: '0' });
  rig.model.behave = answering({ wrong: [3] });
  expect((await rig.run()).summary.sinceLastTime).toBeNull();
  rig.again = (drift, request = RUN_AGAIN) => {
    rig.model.behave = answering(drift);
    rig.model.calls.length = 0;
    return rig.run(request);
  };
  return rig;
}

/** The change, with the questions' numbers for IDs. */
async function since(rig) {
  const { sinceLastTime } = await rig.server('readSummary', { sheetId: rig.sheetId });
  const numbers = new Map(rig.rows().map(({ ID, Question }) => [ID, numberOf({ question: Question })]));
  const named = (value) => (Array.isArray(value) ? value.map((id) => numbers.get(id)).sort((a, b) => a - b) : value);
  return (
    sinceLastTime && Object.fromEntries(Object.entries(sinceLastTime).map(([name, value]) => [name, named(value)]))
  );
}

const marks = (rig) => rig.rows().map((row) => row['Since last time']);
const lead = (rig) => [1, 2].map((row) => rig.tab('Summary').get(row, 0));
const judged = (rig) => rig.model.calls.flatMap((asked) => (asked.kind === 'judge' ? numberOf(asked) : [])).sort();

test('the estimate says “up to” for verdicts that may be kept, and only for those', async () => {
  const { server, sheetId } = await checkedOnce();
  const estimateOf = async (request) => describeEstimate((await server('overview', { sheetId, request })).estimate);
  expect(await estimateOf(RUN_AGAIN)).toMatch(/^8 answers and up to 8 verdicts: up to 16 calls/);
  expect(await estimateOf({ ...RUN_AGAIN, rejudge: true })).toMatch(/^8 answers and 8 verdicts: 16 calls/);
});

test('every question is asked, only new answers are judged, and labels stay with the answers that were read', async () => {
  const rig = await checkedOnce();
  for (const row of [4, 5]) rig.type(row, 'Expert verdict', 'Pass');
  const { summary, notices } = await rig.again(DRIFT);
  expect(notices).toEqual([]);
  expect([rig.model.calls.length, judged(rig)]).toEqual([14, [1, 2, 3, 5, 6, 7]]);
  expect([summary.cases.judged, summary.effort.calls, summary.effort.retries]).toEqual([8, 14, 0]);
  expect(await since(rig)).toMatchObject({ ...FOUND, result: 'noise', rows: 8, added: 0 });
  expect(lead(rig)).toEqual([
    'Since last time: 2 broke, 1 was fixed, 3 changed',
    'Overall, a shift this small could be chance.',
  ]);
  expect(rig.rows().map((row) => row['Expert verdict'])).toEqual(['', '', '', 'Pass', '', '', '', '']);
  expect(rig.rows('Labels')).toContainEqual(
    expect.objectContaining({
      'Expert verdict': 'Pass',
      Answer: expect.stringContaining('You get 25 days, under rule 5'),
    }),
  );
  expect(marks(rig)).toEqual(['Broke', 'Broke', 'Fixed', '', 'Changed', 'Changed', 'Changed', '']);
  expect(rig.sheet.data.highlights.at(-1).value.formula).toMatch(/^\(\$(\w)2="Broke"\)\+\(\$\1(?:2)="Fixed"\)>0$/);
  expect(summary.breakdowns).toEqual([]);

  const [first, ...others] = await rig.server('readChanges', { sheetId: rig.sheetId });
  expect(others.map(({ change }) => change)).toEqual(['broke', 'fixed', 'reworded', 'reworded', 'reworded']);
  expect(first).toMatchObject({
    row: 2,
    before: { answer: expect.stringContaining('25 days'), outcome: 'passed', why: expect.stringMatching(/^✓/) },
    now: { answer: expect.stringContaining('15 days'), outcome: 'failed', why: expect.stringMatching(/^✗/) },
  });

  rig.type(2, 'Since last time', 'Told the vendor');
  rig.sort((rows) => rows.reverse());
  await rig.again(DRIFT);
  expect([judged(rig), lead(rig)[0]]).toEqual([[], 'Since last time: no answer has changed']);
  expect(marks(rig)).toEqual(['', '', '', '', '', '', 'Told the vendor', '']);
});

test('a plain run after new instructions leads the same way, though a few rows were tried first', async () => {
  const rig = await checkedOnce(10);
  await rig.set({ instructions: 'Be brief.' });
  expect(await since(rig)).toBeNull();
  const drift = { wrong: [1, 2, 3, 4, 5, 6, 7] };
  rig.sheet.selection = [{ row: 1, column: 0, rows: 2, columns: 1 }];
  await rig.again(drift, { selectedRows: true });
  expect(await since(rig)).toMatchObject({ broke: [1, 2], waiting: 8, result: 'undecided' });
  await rig.again(drift, {});
  expect(lead(rig)).toEqual(['Since last time: 6 broke', 'Overall it is worse, by more than chance.']);
});

test('a failed call is counted, and its retry is the same check', async () => {
  const rig = await checkedOnce();
  await rig.again({ ...DRIFT, failing: [3, 4] });
  expect(await since(rig)).toMatchObject({ broke: [1, 2, 4], fixed: [], unanswered: [3], brokeUnanswered: 1 });
  expect(lead(rig)[1]).toContain('1 broke by getting no answer. 1 more got none.');
  await rig.again(DRIFT, { failedRows: true });
  expect(await since(rig)).toMatchObject({ ...FOUND, unanswered: [] });
});

test('a verdict typed over the judge’s stands for as long as the answer does', async () => {
  const rig = await checkedOnce();
  for (const row of [4, 5]) rig.type(row, 'Verdict', 'Fail');
  for (const bought of [[5], []]) {
    await rig.again({ wrong: [3], reworded: [5] });
    expect([judged(rig), rig.rows()[3].Verdict, rig.rows()[4].Verdict]).toEqual([bought, 'Fail', 'Pass']);
  }
  expect((await rig.server('readSummary', { sheetId: rig.sheetId })).cases).toMatchObject({ passed: 6, failed: 2 });
});

test('an answer that comes back the same after a failed call has its label and its verdict', async () => {
  const rig = await checkedOnce();
  rig.type(4, 'Expert verdict', 'Fail');
  await rig.again({ wrong: [3], failing: [4] });
  await rig.again({ wrong: [3] }, { failedRows: true });
  expect([judged(rig), rig.rows()[3]]).toMatchObject([[], { Verdict: 'Pass', 'Expert verdict': 'Fail' }]);
});

test('a verdict that was shown a withdrawn example is not kept, though the instructions have changed too', async () => {
  const rig = await checkedOnce(3);
  rig.type(3, 'Expert verdict', 'Pass');
  await giveExample(rig, 3);
  await rig.run();
  rig.type(3, 'Expert verdict', 'Fail');
  await rig.set({ instructions: 'Be brief.' });
  await rig.again({ wrong: [3] });
  expect(judged(rig)).toEqual([1, 2]);
});

test('the tint follows its column and its rows', async () => {
  const rig = await checkedOnce();
  await rig.again(DRIFT);
  rig.sheet.splice('column', 1, 1);
  rig.sheet.splice('row', 1, -1);
  const letter = columnLetter(rig.sheet.shown()[0].indexOf('Since last time'));
  rig.sheet.splice('row', 0, 2);
  expect(rig.sheet.data.highlights.at(-1).value.formula).toBe(`($${letter}4="Broke")+($${letter}4="Fixed")>0`);
});

test.each(['continued', 'run again'])(
  'a run that stopped and is %s is held against the last whole one',
  async (how) => {
    const rig = await checkedOnce();
    await rig.set({ concurrency: '1' });
    rig.model.behave = (asked) => (numberOf(asked) > 2 ? { status: 401 } : answering(DRIFT)(asked));
    const { run } = await rig.run(RUN_AGAIN);
    expect(await since(rig)).toMatchObject({ broke: [1, 2], waiting: 6, result: 'undecided' });
    rig.model.behave = answering(DRIFT);
    rig.model.calls.length = 0;
    await (how === 'continued' ? rig.driver().continue(rig.sheetId, run) : rig.run(RUN_AGAIN));
    expect([await since(rig), judged(rig)]).toMatchObject([{ ...FOUND, waiting: 0 }, [3, 5, 6, 7]]);
  },
);

test('what another judge or rubric flips is not put down to the assistant', async () => {
  const rig = await checkedOnce();
  await rig.again({ wrong: [3], reworded: [5] });
  rig.model.behave = (asked) => (numberOf(asked) > 3 ? { verdict: 'no' } : undefined);
  for (const row of [4, 5]) rig.type(row, 'Rubric', 'Is strict');
  await rig.run();
  expect(await since(rig)).toMatchObject({ broke: [], reworded: [], regraded: [5], result: 'undecided' });
  await rig.set({ judgeModel: 'compatible:other' });
  await rig.run();
  expect(lead(rig)).toEqual([
    'Since last time: 1 changed',
    '1 verdict flipped, but the judge or the rubric changed too.',
  ]);
});

test('the expert overrules a flip, in a blind review whose labels speak for no other row', async () => {
  const rig = await checkedOnce(16);
  const { sheetId } = rig;
  await rig.again({ wrong: [1, 2, 3, 4, 5, 6] });
  await rig.server('openReview', { sheetId, queue: { name: 'flipped' } });
  expect(rig.hiddenHeaders()).toEqual(['Since last time', 'Verdict', 'Why']);
  const cards = await reviewAll(rig, { name: 'flipped' }, () => 'Pass');
  expect(cards.map(numberOf).sort()).toEqual([1, 2, 4, 5, 6]);
  const { summary } = await rig.server('summarise', { sheetId });
  expect([await since(rig), marks(rig)[0]]).toMatchObject([{ broke: [], reworded: [1, 2, 4, 5, 6] }, 'Changed']);
  // Five passes among the judge's fails would otherwise vouch for row 3, which nobody has read.
  expect([summary.decision.open, summary.decision.passRate.value]).toEqual([11, 15 / 16]);
});

test('rows that are added, edited or deleted are not compared, and a typed answer can still be read', async () => {
  const rig = await checkedOnce();
  rig.type(4, 'Answer', 'Typed by the expert.');
  await rig.run();
  expect(await since(rig)).toBeNull();
  rig.type(1, 'Question', 'Question 1, put another way');
  rig.type(9, 'Question', 'Question 9');
  rig.type(9, 'Rubric', 'Is correct');
  rig.sheet.splice('row', 2, -1);
  await rig.again({ wrong: [1, 2, 3, 9] });
  expect(await since(rig)).toMatchObject({ broke: [], reworded: [4], rows: 6, added: 2 });
  expect(await rig.server('readChanges', { sheetId: rig.sheetId })).toMatchObject([
    { before: { answer: 'Typed by the expert.' } },
  ]);
});

test('after going back to an earlier run, last time is what the tab held', async () => {
  const rig = await checkedOnce();
  await rig.again({ wrong: [6, 7, 8] });
  await rig.server('adoptSide', { sheetId: rig.sheetId, side: { kind: 'run', name: '1' } });
  await rig.again(DRIFT);
  expect(await since(rig)).toMatchObject(FOUND);
});

test('a new round of pasted answers is a check', async () => {
  const grid = questions(3).map((cells, row) => [...cells, ['Answer', 'One', 'Two, wrong', 'Three'][row]]);
  const rig = await judgedRig(grid, () => undefined);
  await rig.server('startRound', { sheetId: rig.sheetId, chatbot: 'Helper', round: 2 });
  for (const [place, answer] of ['One, wrong', 'Two', 'Three'].entries()) rig.type(place + 1, 'Answer', answer);
  expect(await since(rig)).toMatchObject({ unjudged: [1, 2], result: 'undecided' });
  await rig.run();
  expect(await since(rig)).toMatchObject({ broke: [1], fixed: [2], reworded: [] });
  const [broke] = await rig.server('readChanges', { sheetId: rig.sheetId });
  expect([broke.before.answer, broke.now.answer]).toEqual(['One', 'One, wrong']);
});

test('practice mode is no last time', async () => {
  const rig = await modelRig(questions(3), { answerModel: 'practice', judgeModel: 'practice' });
  await rig.run();
  await rig.useModels();
  expect((await rig.run(RUN_AGAIN)).summary).toMatchObject({ sinceLastTime: null, cases: { practice: 0, judged: 3 } });
});

test('a batch run sends only the new answers to be judged', async () => {
  const { rig, vendor, send, toTheEnd } = await batchRig('openai', questions(8));
  rig.model.behave = answering({ wrong: [3] });
  await rig.run();
  rig.model.behave = answering(DRIFT);
  await send(RUN_AGAIN);
  await toTheEnd();
  expect([await since(rig), vendor.batches.map(({ requests }) => requests.length)]).toMatchObject([FOUND, [8, 6]]);
});

test('an answer that gives another figure and still passes is not said to be reworded', async () => {
  const rig = await modelRig(questions(2));
  const giving = (days) => (asked) => (asked.kind === 'answer' ? { text: `You get ${days} days.` } : undefined);
  rig.model.behave = giving(25);
  await rig.run();
  rig.model.behave = giving(30);
  await rig.run(RUN_AGAIN);
  expect([rig.tab('Summary').get(1, 0), ...marks(rig)]).toEqual([
    'Since last time: none broke, 2 changed',
    'Changed',
    'Changed',
  ]);
});
