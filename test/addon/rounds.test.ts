import { describe, expect, test } from 'vitest';
import { RoundSitting } from '../../sidebar/round/round-sitting.ts';
import { completing } from '../../src/compare/tries.ts';
import { compareIn, overviewOf, runThenCompare } from '../support/comparing.ts';
import { judgedRig, modelRig, rigFor } from '../support/fixtures.ts';
import { labelledLeave } from '../support/leave-questions.ts';
import { questions } from '../support/rig.ts';

const startRound = (rig, round = 2) => rig.server('startRound', { sheetId: 0, chatbot: 'Acme', round });
const sitDown = async (rig) =>
  new RoundSitting(rig.server, rig.clock, 0, await rig.server('openRound', { sheetId: 0 }));
const results = (rig) => rig.rows().map((row) => [row.Answer, row.Verdict, row['Expert verdict']].join());

async function paste(rig, answers) {
  const sitting = await sitDown(rig);
  for (const answer of answers) {
    sitting.enter(answer);
    sitting.move(1);
  }
  return sitting.close();
}

test('a round is one run under the chatbot’s name, with no answer as an answer error', async () => {
  const rig = await judgedRig(labelledLeave(3));
  const [, same] = rig.rows();
  await startRound(rig);
  expect(results(rig)).toEqual([',,', ',,', ',,']);
  await rig.server('summarise', { sheetId: 0 });
  expect(rig.tab('Summary').shown().join()).toContain(
    'Of the earlier ones that were labelled, it caught 0 of 1 bad answers and let 2 of 2',
  );
  await paste(rig, ['007', same.Answer, null]);
  const { summary } = await rig.run();
  // Only the very answer that she read gets its label back.
  expect(results(rig)).toEqual(['007,Pass,', `${same.Answer},Pass,Pass`, ',,']);
  expect(summary).toMatchObject({
    cases: { planned: 3, answered: 2, answerErrors: 1 },
    round: { earlier: [{ round: 1, confirmedSuccess: { k: 3 } }] },
  });
  expect(rig.rows('Runs').map(({ Note, Chatbot }) => [Note, Chatbot])).toEqual([
    ['', ''],
    ['Round 2: Acme', 'Acme'],
  ]);
  expect((await rigFor(rig.sheet.shown()).server('readSummary', { sheetId: 0 })).errors.answer).toEqual({
    noAnswer: 1,
  });
  expect((await rig.server('overview', { detail: 'improvement' })).improvement.judges[0]).toMatchObject({
    catchRate: { n: 1 },
    passThrough: { n: 2 },
  });
});

const UNSEEN = [
  ['Question', 'Rubric', 'Answer', 'Verdict', 'Expert verdict', 'Expert note'],
  ['One', 'Is right', 'Old answer', 'no', 'Fail', 'Old note'],
  ['', 'Is right', 'Only an answer', '', '', ''],
];

function expectKept(rig) {
  expect(results(rig)).toEqual([',,', 'Only an answer,,']);
  // A kill can leave a blank tab under the first name.
  const recordsIn = (name) => rig.rows(rig.workbook.byName(`Catchrate ${name}`)?.data.name ?? name);
  expect(recordsIn('Log')[0]).toMatchObject({ Text: 'Old answer', Result: 'no' });
  expect(recordsIn('Labels')[0]).toMatchObject({
    Answer: 'Old answer',
    'Expert verdict': 'Fail',
    'Expert note': 'Old note',
  });
}

test('answers, verdicts and labels that Catchrate has never seen are kept first, and a late repeat clears nothing', async () => {
  const rig = rigFor(UNSEEN);
  await startRound(rig);
  expectKept(rig);
  await paste(rig, ['New']);
  await startRound(rig);
  expect(rig.rows()[0].Answer).toBe('New');
});

test('killed at any flush, starting a round loses nothing and is finished by its repeat', async () => {
  let kills = 0;
  for (let killAt = 1; kills === killAt - 1; killAt++) {
    const rig = rigFor(UNSEEN);
    let flushes = 0;
    rig.emulator.onServiceCall = (execution, name) =>
      name === 'SpreadsheetApp.flush' && ++flushes === killAt && execution.end('Killed');
    await startRound(rig).catch(() => {
      kills++;
      return startRound(rig);
    });
    expectKept(rig);
    await rig.emulator.close();
  }
  expect(kills).toBeGreaterThan(5);
});

test('she can replace her own paste, but not a colleague’s', async () => {
  const rig = await judgedRig(labelledLeave(2));
  await startRound(rig);
  const sitting = await sitDown(rig);
  for (const answer of ['First', null, 'Second']) {
    sitting.enter(answer);
    await sitting.save();
  }
  rig.type(2, 'Answer', 'Theirs');
  sitting.move(1);
  sitting.enter('Hers');
  expect(await sitting.close()).toEqual([expect.stringContaining('Q2 changed in the sheet meanwhile')]);
  expect(rig.rows()).toMatchObject([{ Answer: 'Second', Status: 'Answered, not judged' }, { Answer: 'Theirs' }]);
});

test('rows that share an ID and a question each get their own answer', async () => {
  const rig = rigFor([['ID', 'Question', 'Rubric'], ...Array(4).fill(['7', 'Same', 'Is right'])]);
  await startRound(rig, 1);
  await paste(rig, [null, 'A', 'A', 'B']);
  expect(rig.rows().map(({ Answer }) => Answer)).toEqual(['', 'A', 'A', 'B']);
});

test('after a model’s answers, no answer is still an error, and no model fills a blank', async () => {
  const rig = await modelRig(questions(2));
  await rig.run();
  await startRound(rig);
  await paste(rig, [null]);
  rig.model.calls.length = 0;
  expect((await rig.run()).summary.cases).toMatchObject({ answerErrors: 1, notRun: 1 });
  expect(rig.model.calls).toEqual([]);
});

describe('comparing rounds', () => {
  const comparing = async (rig) => (await rig.server('overview', { detail: 'comparing' })).comparing;

  async function twoRounds(isFirstJudged = true) {
    const rig = await modelRig(questions(3), { answerSource: 'pasted', answerModel: '' });
    await startRound(rig, 1);
    await paste(rig, ['One', 'wrong', null]);
    if (isFirstJudged) await rig.run();
    await startRound(rig, 2);
    await paste(rig, ['Uno', 'Dos', 'Tres']);
    await rig.run();
    return rig;
  }

  test('each is offered once, and the last two are ticked, however often they were judged', async () => {
    const rig = await twoRounds();
    await rig.run({ rejudge: true });
    const { offered, usual } = await comparing(rig);
    expect(offered.map(({ name }) => /Round \d/.exec(name)[0])).toEqual(['Round 2', 'Round 2', 'Round 1']);
    const { sides } = (await compareIn(rig, usual)).comparison;
    expect(sides.map(({ cases }) => cases.passed)).toEqual([1, 3]);
  });

  test('one that was never judged says so, and can be judged for the comparison', async () => {
    const rig = await twoRounds(false);
    const { offered, usual } = await comparing(rig);
    expect(offered.at(-1).detail).toContain('not judged');
    expect((await compareIn(rig, usual)).toComplete.judgments).toBe(2);
    const { comparison } = await runThenCompare(rig, { sides: usual, trials: completing(usual) });
    expect(comparison.sides[0].cases).toMatchObject({ passed: 1, failed: 1, answerErrors: 1 });
  });

  test('going back to one brings back its name and its answer error, and the next gets a new number', async () => {
    const rig = await twoRounds();
    const [first, second] = (await comparing(rig)).usual;
    const { summary } = await rig.server('adoptSide', { sheetId: 0, side: first, isConfirmed: true });
    expect(summary.cases).toMatchObject({ passed: 1, failed: 1, answerErrors: 1, notRun: 0 });
    expect(rig.rows('Runs').at(-1).Note).toMatch(/^Round 1: Acme/);
    expect((await overviewOf(rig)).nextRound).toBe(3);

    const again = await rig.server('adoptSide', { sheetId: 0, side: second, isConfirmed: true });
    expect([again.summary.cases.passed, (await overviewOf(rig)).settings.round]).toEqual([3, 2]);
  });
});

test('while few answers of a new round are labelled, the earlier labels are reported beside them', async () => {
  const rig = await judgedRig(labelledLeave(3));
  const [, same] = rig.rows();
  await startRound(rig);
  await paste(rig, ['New', same.Answer, 'Also new']);
  await rig.run();
  expect(rig.tab('Summary').shown().flat().filter(Boolean).join(' ')).toMatch(
    /1 label is too few.*Of the earlier ones that were labelled, it caught 0 of 1/,
  );
});
