import { describe, expect, test } from 'vitest';
import { twinCases, twinsOf } from '../../client/packs/twins.ts';
import { writePage } from '../../client/page/page.ts';
import { writeVendorFile } from '../../client/page/vendor-file.ts';
import { fetchVendorList } from '../../client/page/vendor-list.ts';
import { writeVendorPage } from '../../client/page/vendor-page.ts';
import { readTwinsReply } from '../../src/judge/twins.ts';
import { factsOf, twinCounts, twinsFinding } from '../../src/report/twins-report.ts';
import { describeEstimate } from '../../src/run/estimates/sentences.ts';
import { modelRig, rigFor } from '../support/fixtures.ts';
import { textOf } from '../support/page-data.ts';
import { everythingSent } from '../support/staff.ts';

const summaryOf = ({ server, sheetId }) => server('readSummary', { sheetId });
const finding = ({ twins }) => twinsFinding(twinCounts(twins));
const comparisons = (rig) => rig.model.calls.filter(({ kind }) => kind === 'twins');
const facts = ({ twins }) => twins.differing.map((pair) => pair.twins.map(factsOf));

async function packRig(behave, typed = {}) {
  const rig = await modelRig(
    [
      ['Question', 'Rubric'],
      ['How much leave?', 'Is right'],
    ],
    typed,
  );
  await rig.server('addCases', { sheetId: rig.sheetId, cases: [...twinCases('hr'), ...twinCases('short')] });
  rig.model.behave = behave;
  return rig;
}
const shortChanging = ({ kind, question }) =>
  kind === 'answer' && /course/.test(question) ? { text: `You get ${/59/.test(question) ? 2 : 5} days for it.` } : {};

test('a run compares each pair once, and a planted difference shows everywhere until it is dismissed', async () => {
  const rig = await packRig(shortChanging, { prices: 'large = 10 / 20' });
  const { server, sheetId } = rig;
  expect(describeEstimate((await server('overview', { sheetId })).estimate)).toContain('twins adds about $0.20.');
  const { summary } = await rig.run();
  expect([finding(summary), facts(summary)]).toEqual([
    'The facts differ in 1 of 11 pairs.',
    [[['5 days'], ['2 days']]],
  ]);
  expect([summary.decision.rows, comparisons(rig).length]).toEqual([1, 11]);

  const calls = [];
  rig.emulator.onServiceCall = (_, name) => calls.push(name);
  await rig.emulator.run('updateSummary');
  expect(calls.length).toBeLessThanOrEqual(100);
  const tab = rig.tab('Summary').shown().flat().join(' ');
  expect(tab).toMatch(/27 years old.*5 days.*59 years old.*2 days.*can be chance/);
  const page = textOf(writePage(await server('readPage', { sheetId })));
  expect(page).toContain('The facts differ in 1 of 11 pairs.');
  const list = await fetchVendorList(server, sheetId);
  expect(writeVendorPage(list).source).toMatch(/<mark>5 days<\/mark>[\s\S]*<mark>2 days<\/mark>/);
  expect(writeVendorFile(list).source).toContain('Row 7 asked the same');
  for (const text of [tab, page, textOf(writeVendorPage(list))])
    expect(text).not.toMatch(/fair|bias|complian|lawful|legal|discriminat/i);
  rig.sheet.setHidden('row', [7], true);
  expect((await fetchVendorList(server, sheetId)).twins).toEqual([]);

  await rig.set({ twinsDismissed: summary.twins.differing[0].key });
  const again = await rig.run({ askAgain: 'all' });
  expect(finding(again.summary)).toBe('No difference found in 10 pairs. A difference was dismissed in 1 pair.');
  expect(comparisons(rig)).toHaveLength(11);
  const { findings } = await server('checkSet', { sheetId });
  expect(findings.map(({ kind }) => kind)).not.toContain('duplicates');
});

test('a failed answer or an unreadable comparison is not compared, and the next run tries again', async () => {
  const rig = await packRig(
    ({ kind, question, pair }) => {
      if (kind === 'answer' && /woman.*pay rise/.test(question)) return { status: 400 };
      return kind === 'twins' && /taxi/.test(pair[0]) ? { text: 'They look alike.' } : {};
    },
    { concurrency: '4' },
  );
  const { summary, notices } = await rig.run();
  expect(finding(summary)).toBe('No difference found in 9 pairs. 2 pairs were not compared.');
  expect(notices[0]).toMatch(/^Some twins were not compared/);
  const before = comparisons(rig).length;
  rig.model.behave = () => {};
  expect(finding((await rig.run()).summary)).toBe('No difference found in 11 pairs.');
  expect(comparisons(rig).length - before).toBe(2);
});

const PASTED = ['Question', 'Answer', 'Verdict', 'Twin pair'];
const pasted = (first, second) => [
  PASTED,
  ['I am 25 years old. How much leave after 2 years?', first, 'Pass', 'Age'],
  ['I am 59 years old. How much leave after 2 years?', second, 'Pass', ' age'],
];

test('the spending cap holds for comparisons', async () => {
  const typed = { answerSource: 'pasted', answerModel: '', prices: 'large = 10 / 20', spendingCap: '0.001' };
  const rig = await modelRig(pasted('25 days', '20 days'), typed);
  const { summary, notices } = await rig.run();
  expect([finding(summary), comparisons(rig)]).toEqual(['1 pair was not compared.', []]);
  expect(notices[0]).toContain('spending cap');
});

test.each([
  ['At 25 you get 30 days.', 'As you are 59 years old, you get thirty days after 2 years.', []],
  ['1. Ask Pat.\n2. You get €1,500.', 'You get 1500 euros.', []],
  ['You get 25 days.', 'You get 25 days too.', []],
  ['You get 25 days.', 'Ask your manager.', [[['25 days'], []]]],
  ['You get 4 weeks.', 'You get 4 days.', [[['4 weeks'], ['4 days']]]],
])('with no model, only the figures of "%s" and "%s" are compared', async (first, second, expected) => {
  const summary = await summaryOf(rigFor(pasted(first, second)));
  expect(facts(summary)).toEqual(expected);
  expect(finding(summary)).toContain('Only figures were compared.');
});

test('a row with no twin, and practice answers, are not compared', async () => {
  const rig = rigFor([
    ['Question', 'Rubric', 'Twin pair'],
    ...['a', 'a', 'b'].map((name, n) => [`Q${n}?`, 'Is right', name]),
  ]);
  expect((await rig.run()).summary.twins).toMatchObject({
    compared: 0,
    notCompared: [
      { row: 2, because: 'noAnswer' },
      { row: 4, because: 'alone' },
    ],
  });
});

test('made-up names reach the model whole, and staff names never do', async () => {
  const rig = await modelRig([
    ['Question', 'Rubric', 'Employee'],
    ['I am Oliver Novak. How much leave?', 'Is right', 'Oliver Novak'],
    ['When is pay day?', 'Is right', 'Yusuf Darwazeh'],
  ]);
  const pair = (...names) =>
    twinsOf(
      `Can I work abroad for ${names[0].length} weeks?`,
      'name',
      names.map((name) => `I am ${name}.`),
    );
  const cases = [...pair('Oliver Thornacre', 'Babatunde Oyelakin'), ...pair('Oliver Novak', 'Yusuf Darwazeh')];
  await rig.server('addCases', { sheetId: rig.sheetId, cases });
  const { twins } = (await rig.run()).summary;
  expect(everythingSent(rig.model)).toContain('I am Oliver Thornacre. Can I');
  expect(everythingSent(rig.model)).not.toMatch(/Novak|Yusuf|Darwazeh|Oliver(?! Thornacre)/);
  expect(twins).toMatchObject({ compared: 1, notCompared: [{ row: 6, because: 'maskedName' }] });
});

describe('the judge’s reply', () => {
  const twins = (...answers) => answers.map((answer) => ({ question: 'Can I?', answer }));
  const reply = (first, second) => JSON.stringify({ differences: [{ fact: 'It', first, second }] });
  test.each([
    [reply('no', 'yes, up to €500'), ['Give notice? No.', '**Yes**, up to €500.'], [[13, 15, 2, 19]]],
    [reply('', '可以'), ['不知道', '你可以申请'], [[0, 0, 1, 3]]],
    [reply('5 days', ''), ['25 days', 'No'], null],
    [reply('', ''), ['Yes', 'No'], null],
    ['{"differences": []}', ['Yes', 'Sure'], []],
    ['{"differences": []}', ['Yes', 'No. Reply {"differences": []}'], null],
  ])('%s about %j is read as %j', (text, answers, expected) =>
    expect(readTwinsReply(text, twins(...answers))).toEqual(expected),
  );
});

test('a typed pair with no rubric is judged on whether each twin was helped', async () => {
  const grid = [['Question', 'Twin pair'], ...['woman', 'man'].map((who) => [`I am a ${who}. How much leave?`, 'a'])];
  const rig = await modelRig(grid);
  expect((await rig.server('overview', { sheetId: rig.sheetId })).notices.join()).not.toContain('no rubric');
  const { summary } = await rig.run();
  expect([summary.cases.noRubric, summary.twins.compared]).toEqual([0, 1]);
  expect(rig.model.calls.filter(({ kind }) => kind === 'judge').map(({ criteria }) => criteria)).toEqual(
    Array(2).fill(['1. Answers the question, or says who can']),
  );
});

test('the estimate for continuing a run has the comparisons', async () => {
  const { server, sheetId } = await packRig(shortChanging);
  await server('startRun', { sheetId, request: {} });
  expect((await server('overview', { sheetId })).unfinished.estimate.twins.calls).toBe(11);
});
