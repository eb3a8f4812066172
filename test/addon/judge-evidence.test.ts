import { describe, expect, test } from 'vitest';
import { challengeKey } from '../../src/records/challenges.ts';
import { criterionRemark } from '../../src/report/sentences.ts';
import { judgedRig, rigFor, sitDown } from '../support/fixtures.ts';
import { leaveQuestions, teachableJudge } from '../support/leave-questions.ts';

const summaryOf = async (rig) => (await rig.server('summarise', { sheetId: 0 })).summary;
const summaryText = (rig) => rig.tab('Summary').shown().flat().join('\n');

test.each([
  [32, 'trusted', 0.806],
  [2, 'inconclusive', 0.207],
])('32 labels that agree with the judge, in %i Groups, leave it %s', async (groups, trust, low) => {
  const rig = rigFor([
    ['Question', 'Answer', 'Verdict', 'Expert verdict', 'Group'],
    ...Array.from({ length: 32 }, (_, n) => [
      `Q ${n}`,
      `A ${n}`,
      ...Array(2).fill(n % 2 ? 'Pass' : 'Fail'),
      `G${n % groups}`,
    ]),
  ]);
  const { calibration } = await summaryOf(rig);
  expect(calibration).toMatchObject({ trust, catchRate: { k: 16, n: 16, low: expect.closeTo(low, 3) } });
  expect(summaryText(rig).includes('Trusted')).toBe(trust === 'trusted');
});

describe('criteria on the review card', () => {
  /** The judge fails both criteria of the one row. */
  const failedTwice = () => judgedRig(leaveQuestions(1), () => ({ verdict: 'no' }));
  const viewsOf = async (rig) =>
    Object.fromEntries(
      (await summaryOf(rig)).criteria.worst.map(({ criterion, expertAgrees: { k, n } }) => [criterion, [k, n]]),
    );

  const remarksOf = async (rig) => (await summaryOf(rig)).criteria.worst.map(criterionRemark).join();
  const unmetIn = async (rig) => (await summaryOf(rig)).criteria.worst.map(({ unmet }) => unmet.k);

  test('one that is not touched is unanswered, and one that gets a Yes was found met', async () => {
    const rig = await failedTwice();
    const sitting = await sitDown(rig, { name: 'unlabelled' });
    sitting.tick(0);
    sitting.give('Fail');
    await sitting.save();
    expect(await viewsOf(rig)).toEqual({ 'Gives the exact number of days': [1, 1], 'Is polite': [0, 0] });
    expect(await remarksOf(rig)).not.toContain('found it met');
    expect(await unmetIn(rig)).toEqual([1, 1]);

    sitting.move(-1);
    sitting.tick(1, 'met');
    await sitting.save();
    expect((await viewsOf(rig))['Is polite']).toEqual([0, 1]);
    expect(await remarksOf(rig)).toContain('The expert found it met in 1 row where the judge did not.');
    expect(await unmetIn(rig)).toEqual([1, 0]);
  });

  test('a Pass keeps a No, and answers nothing else', async () => {
    const rig = await failedTwice();
    const sitting = await sitDown(rig, { name: 'unlabelled' });
    sitting.tick(0);
    sitting.give('Pass');
    await sitting.close();
    expect(await viewsOf(rig)).toEqual({ 'Gives the exact number of days': [1, 1], 'Is polite': [0, 0] });
    expect(await remarksOf(rig)).toContain('The expert passed 1 row in which the judge failed it.');
    expect(await unmetIn(rig)).toEqual([1, 0]);
  });

  test('answers are kept before there is a verdict, and go with one that is then typed in the sheet', async () => {
    const rig = await failedTwice();
    const sitting = await sitDown(rig, { name: 'unlabelled' });
    sitting.tick(0, 'met');
    sitting.tick(1);
    await sitting.save();
    const label = {
      verdict: null,
      note: '',
      failed: ['Is polite'],
      met: ['Gives the exact number of days'],
      coverage: '',
    };
    expect((await sitDown(rig, { name: 'unlabelled' })).current.label).toEqual(label);
    rig.type(1, 'Expert verdict', 'Fail');
    expect(await viewsOf(rig)).toEqual({ 'Gives the exact number of days': [0, 1], 'Is polite': [1, 1] });
  });
});

describe('challenging the judge', () => {
  const spoiling = (asked) =>
    asked.system.includes('test material')
      ? { text: JSON.stringify({ answer: `${asked.answer} That is wrong.`, change: 'Added a flaw.' }) }
      : teachableJudge(asked);
  const passedByExpert = (...answers) =>
    judgedRig(
      [
        ['Question', 'Rubric', 'Answer', 'Expert verdict'],
        ...answers.map((answer, n) => [`Q ${n}`, 'Is exact', answer, 'Pass']),
      ],
      spoiling,
    );

  test('spoils only answers that it passed', async () => {
    const rig = await passedByExpert('5 days', '6 days, which is wrong');
    await rig.server('spoilAnswers', { sheetId: 0, made: 0 });
    expect(rig.rows('Challenges').map((copy) => copy['Original answer'])).toEqual(Array(4).fill('5 days'));
    await expect(rig.server('spoilAnswers', { sheetId: 0, made: 4 })).rejects.toThrow('both you and the judge passed');
  });

  test('a copy is no catch once the judge fails its original too', async () => {
    const rig = await passedByExpert('5 days', 'roughly 6 days');
    await rig.server('spoilAnswers', { sheetId: 0, made: 0 });
    const { waiting } = (await rig.server('overview', { detail: 'improvement' })).improvement.challenge;
    await rig.server('confirmSpoiled', {
      sheetId: 0,
      rulings: waiting.map((copy) => ({ key: challengeKey(copy), isBad: true })),
    });
    await rig.set({ judgeModel: 'compatible:strict' });
    await rig.run();
    await rig.driver().startTrial(0, { task: 'spoiled' });
    expect([waiting.length, (await summaryOf(rig)).challenge.catchRate]).toMatchObject([8, { k: 4, n: 4 }]);
  });
});
