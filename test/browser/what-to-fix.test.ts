import { expect } from 'vitest';
import { writeCsv } from '../../client/files/csv.ts';
import { shownBasis } from '../../src/metrics/decision.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { FakeModel } from '../support/fake-model.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { ADDRESS, judgeWithModel, KEY, Rig } from '../support/rig.ts';

const HOLIDAY = 'Full-time staff get 25 days of paid holiday a year.';
const MEALS = 'Meals on a business trip are covered up to €45 a day.';
const THANKS = 'Thank you for asking, and do write again if anything is unclear. '.repeat(5);

const LOG = [
  ['Question', 'Answer', 'Retrieved sources'],
  ...Array.from({ length: 7 }, (_, place) => [
    `How much holiday do I get in team ${'ABCDEFG'[place]}?`,
    place === 1 ? `${THANKS}You get 30 days of paid holiday. ${THANKS}` : 'You get 30 days of paid holiday a year.',
    `Welcome to the firm. ${HOLIDAY}`,
  ]),
  ['What can I spend on meals?', 'Meals are covered up to €30 a day.', HOLIDAY],
  ['Are meals <b>covered</b>?', 'Up to €30 for meals.', HOLIDAY],
  ['Is there a sabbatical?', 'Yes, 30 weeks.', HOLIDAY],
  ['What holiday is there?', '25 days a year.', HOLIDAY],
];

browserTest('a theme opens as cards with the wrong part marked, and the judge can be overruled there', async () => {
  const reasons = (passage) => ({
    criteria: ['no', 'yes', 'yes'].map((answer, place) => ({
      id: place + 1,
      explanation: 'The handbook does not give that figure.',
      answer,
    })),
    findings: {
      passage,
      covered: passage ? 'yes' : 'no',
      gap: 'Sabbaticals',
      topic: passage === MEALS ? 'Meals' : 'Holiday',
    },
  });
  const model = new FakeModel(({ kind, question, answer }) => {
    const passage = /meals/.test(question) ? MEALS : /holiday/.test(question) ? HOLIDAY : '';
    return kind === 'judge' && answer.includes('30') ? { text: JSON.stringify(reasons(passage)) } : {};
  });
  const { sidebar, press, goTo, goHome, inspect, settled, desk, workbook } = await open({
    file: scratchFolder().write('Log.csv', writeCsv(LOG)),
    google: { transport: model.transport },
  });
  const [server, sheet] = [desk.emulator.server(), workbook.active];
  const sheetId = sheet.data.id;
  await server('saveDocument', { sheetId, name: 'Handbook', text: `Holiday\n${HOLIDAY}\nExpenses\n${MEALS}` });
  await judgeWithModel(server, sheetId);
  await press('Refresh');
  await settled();
  await goTo('Results');
  await inspect('fix-results');
  await press('See what to fix');
  const [themes, cards] = [sidebar.locator('.themes .tool button'), sidebar.locator('.failure')];
  expect(await themes.allTextContents()).toEqual([
    expect.stringMatching(/Holiday7 answers, 64% of .*its answers$/),
    expect.stringMatching(/^The search missed the passage2 answers, 18% of .*its search$/),
    expect.stringMatching(/^Answers made up where the handbook says nothing1 answer, 9% of .*its answers$/),
  ]);
  await inspect('fix-themes');

  await themes.first().click();
  await sidebar.getByText('1–5 of 7').waitFor();
  expect(await cards.locator('mark').allTextContents()).toEqual(Array(5).fill('30 days'));
  expect(await cards.first().locator('.right').textContent()).toContain(`Handbook: Holiday${HOLIDAY}`);
  await inspect('fix-cards');
  await press('Next');
  await sidebar.getByText('6–7 of 7').waitFor();

  await cards.last().getByRole('button', { name: 'The judge is wrong' }).click();
  await sidebar.getByLabel('Why is this answer good?').fill('Team G has its own contract');
  await inspect('fix-overrule');
  await press('Pass this answer');
  await sidebar.getByText('6 of 6').waitFor();
  expect(Rig.rowsOf(sheet)[6]).toMatchObject({
    'Expert verdict': 'Pass',
    'Expert note': 'Team G has its own contract',
  });
  const { decision } = await server('readSummary', { sheetId });
  expect([decision.basis, shownBasis(decision), decision.passRate.value]).toEqual(['judge', 'both', 2 / 11]);

  sheet.changeLayout((data) => {
    data.hiddenRows = [{ area: { row: 8, column: 0, rows: 1, columns: 1 }, value: true }];
  });
  await themes.nth(1).click();
  await sidebar.getByText('Not shown: 1 row hidden in the sheet.').waitFor();
  expect(await cards.locator('.text').first().textContent()).toContain('Are meals <b>covered</b>?');
  expect(await cards.locator('mark').allTextContents()).toEqual(['€30']);
  await inspect('fix-search');

  await themes.nth(2).click();
  await cards.getByText('Is there a sabbatical?').waitFor();
  await press('Put this first');
  await themes.first().getByText('A serious error in row 11').waitFor();
  await inspect('fix-put-first');
  await goHome();
  const top = sidebar.locator('.top-themes button').first();
  expect(await top.textContent()).toContain('A serious error');
  await top.click();
  await cards.getByText('Is there a sabbatical?').waitFor();
  await inspect('fix-undo-first');
  await press('Undo “Put this first”');
  await themes.nth(2).getByText('Answers made up').waitFor();
});

browserTest('causes are found after a run, and are offered with their price for rows that fail later', async () => {
  const answers = [...Array(4).fill('The wrong year.'), ...Array(3).fill('The wrong office.'), 'Fine.'];
  const grid = [
    ['Question', 'Answer', 'Rubric', 'Reference'],
    ...answers.map((answer, n) => [`Q${n}?`, answer, 'Is correct', 'Leeds.']),
  ];
  const model = new FakeModel();
  const { sidebar, press, goTo, inspect, settled, desk, workbook } = await open({
    file: scratchFolder().write('Set.csv', writeCsv(grid)),
    google: { transport: model.transport },
  });
  const [server, sheet] = [desk.emulator.server(), workbook.active];
  await server('saveKey', { provider: 'compatible', address: ADDRESS, key: KEY });
  const typed = { answerSource: 'pasted', judgeModel: 'compatible:m', judgeAddress: ADDRESS, prices: 'm = 10 / 20' };
  await server('saveSettings', { sheetId: sheet.data.id, typed });
  await press('Refresh');
  await sidebar.getByText(/Finding what to fix adds up to \$0\.\d\d\./).waitFor();
  await inspect('causes-estimate');
  await press('Run');
  await expect.poll(() => model.calls.at(-1)?.kind, { timeout: 20_000 }).toBe('placing');
  await settled();
  sheet.set(8, sheet.shown()[0].indexOf('Expert verdict'), 'Fail');
  await press('Refresh');
  await settled();
  await goTo('Results');
  await press('See what to fix');
  await sidebar.getByText('Gives the wrong office').waitFor();
  const offer = sidebar.getByRole('button', { name: /^Find the cause of 1 bad answer \(about \$/ });
  await offer.waitFor();
  await inspect('causes-offer');
  await offer.click();
  await offer.waitFor({ state: 'detached' });
  expect(model.calls.slice(8).map(({ kind }) => kind)).toEqual(['causes', 'placing', 'placing']);
  expect(workbook.byName('Runs').shown().at(-1)).toContain('No row was run: these calls were for “Find what to fix”');

  await sidebar.getByText('Gives the wrong office').click();
  const missed = sidebar.locator('.failure h4:text-is("What it had to do, by your rubric") + p');
  expect((await missed.first().textContent()).trim()).toBe('Is correct');
  await inspect('fix-missed-line');
});
