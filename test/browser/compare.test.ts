import { expect, onTestFinished } from 'vitest';
import { RunDriver } from '../../client/driver/run-driver.ts';
import { systemClock } from '../../client/driver/server.ts';
import { TEMPLATES } from '../../client/templates/templates.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { compareTabText } from '../support/comparing.ts';
import { FakeModel } from '../support/fake-model.ts';
import { numberOf, scratchFolder } from '../support/fixtures.ts';
import { asPlanner, PRICES } from '../support/planner-models.ts';
import { ADDRESS, KEY, Rig } from '../support/rig.ts';
import { IS_LONG } from '../support/sizes.ts';

const QUESTIONS = [
  ['Question', 'Rubric', 'Topic'],
  ...Array.from({ length: 24 }, (_, index) => [
    `How many days of leave do I get after ${index + 1} years with the company?`,
    `Says ${21 + index} days`,
    ['Leave', 'Pay', 'Travel'][index % 3],
  ]),
];

/** "small" is right up to 10, and wavers on 10. "large" is right from 2 to 21, and refuses 24. */
function byModel(asked) {
  if (asked.kind !== 'answer') return undefined;
  const years = numberOf(asked);
  const isSmall = asked.body.model === 'small';
  if (!isSmall && years === 24) return { status: 400 };
  const isRight = isSmall ? years < 10 || (years === 10 && asked.attempt === 1) : years > 1 && years < 22;
  const rule = 'Ask your manager first, and book it in the leave calendar at least two weeks ahead.';
  return {
    text: isRight
      ? `After ${years} years you get ${20 + years} days of paid leave. ${rule}`
      : 'You get 20 days, which is wrong.',
  };
}

async function openWithModels(grid, behave, options = {}) {
  const model = new FakeModel(behave);
  model.listed.push('medium', 'unlisted', 'gpt-6-luna');
  const opened = await open({
    ...options,
    file: scratchFolder().write('Leave.csv', grid),
    google: { transport: model.transport },
  });
  const server = opened.desk.emulator.server();
  const sheet = opened.workbook.active;
  await server('saveKey', { provider: 'compatible', address: ADDRESS, key: KEY });
  const typed = {
    answerSource: 'model',
    answerModel: 'compatible:small',
    answerAddress: ADDRESS,
    judgeModel: 'compatible:judge',
    judgeAddress: ADDRESS,
    prices: PRICES,
    goals: 'Success = 80%',
  };
  await server('saveSettings', { sheetId: sheet.data.id, typed });
  await opened.press('Refresh');
  await opened.settled();
  return {
    ...opened,
    model,
    server,
    sheetId: sheet.data.id,
    rows: () => Rig.rowsOf(sheet),
    tab: (name) => opened.workbook.byName(name),
  };
}

const pickModel = (sidebar, label, id) => sidebar.getByLabel(label).selectOption(`compatible ${ADDRESS} ${id}`);
const blueButtons = (sidebar) =>
  expect.poll(() => sidebar.locator('main .primary').allInnerTexts(), { timeout: 20_000 });

const MEDIA = TEMPLATES.mediaPlanning.grid;

browserTest('a planner tries three models from Home, is told which to choose, and reads why one failed', async () => {
  const opened = await openWithModels(MEDIA, asPlanner, { withGrid: IS_LONG });
  const { sidebar, page, press, inspect, settled, goTo, judgePassed } = opened;
  await press('Run');
  await judgePassed('5 of 12');
  await goTo('Compare');
  await pickModel(sidebar, 'Model to try', 'medium');
  await pickModel(sidebar, 'Model 2', 'large');
  await sidebar.getByText(/24 answers and 24 verdicts/).waitFor();
  await sidebar.getByText('Each model answers your questions, and is compared with the answers in your tab.').waitFor();
  expect(await sidebar.getByLabel('Model 2').locator('option:checked').textContent()).toBe('large (mid price)');
  await inspect('compare-three-try');
  await press('Try and compare');
  const advice = sidebar.getByRole('region', { name: 'Recommendation' });
  await advice.waitFor();
  expect(await advice.locator('p').allInnerTexts()).toEqual([
    'Choose medium for now: the best score, at a fifth of large’s price.',
    'It still fails 2 of 6 on “Type: calculation”. Its lead over large and small could be luck.',
  ]);
  expect(await sidebar.locator('.scores tbody tr').allTextContents()).toEqual([
    expect.stringMatching(/^small5 of 12, 42%.*\$0\.028\d\.\d+ s$/),
    expect.stringMatching(/^medium10 of 12, 83%.*\$0\.20\d\.\d+ s$/),
    expect.stringMatching(/^large9 of 12, 75%.*\$0\.98\d\.\d+ s$/),
  ]);
  await settled();
  await inspect('compare-three');

  await sidebar.getByRole('heading', { name: '8 of 12 rows differ' }).waitFor();
  await sidebar.getByRole('button', { name: 'medium: Fail' }).first().click();
  await sidebar.getByText('About €8,000, by a wrong sum.').waitFor();
  await sidebar.getByText(/^✗ .*Checked/).waitFor();
  await page.setViewportSize({ width: 1500, height: 1900 });
  await sidebar.getByText('Details, and using another').click();
  await sidebar.getByRole('button', { name: 'Use large in my tab' }).waitFor();
  await press('Open the Compare tab');
  await settled();
  await inspect('compare-three-tab');
  expect(compareTabText(opened)).toMatch(/Choose medium for now[\s\S]*\$0\.028[\s\S]*Row by row: 8 of 12 differ/);

  await press('Review answers');
  await sidebar.getByRole('heading', { name: 'Your check' }).waitFor();
});

browserTest('a price that a comparison lacks is typed under its scores', async () => {
  const { sidebar, press, goTo, settled, inspect } = await openWithModels(QUESTIONS.slice(0, 3), byModel);
  await goTo('Compare');
  await pickModel(sidebar, 'Model to try', 'unlisted');
  await press('Try and compare');
  await sidebar.locator('.scores').waitFor();
  await sidebar.getByText('Add the missing prices').click();
  await settled();
  expect(await sidebar.getByLabel('Prices').inputValue()).toBe('unlisted = ');
  await sidebar.getByLabel('Prices').fill('unlisted = $2 / $10');
  await inspect('compare-prices');
  await press('Use these prices');
  await sidebar.getByRole('cell', { name: '$3.00' }).waitFor();
  expect(await sidebar.locator('.scores').textContent()).not.toContain('–');
  expect(await sidebar.getByText('Add the missing prices').count()).toBe(0);
});

browserTest('two models compared from the sidebar, the Compare tab, and adopting the better one', async () => {
  const opened = await openWithModels(QUESTIONS, byModel, { withGrid: IS_LONG });
  const { sidebar, page, press, inspect, univer, settled, rows, goTo, judgePassed } = opened;
  await press('Run');
  await judgePassed('10 of 24');
  const before = rows();
  await goTo('Compare');
  await sidebar.getByText('Hold some rows back').waitFor();
  expect(await sidebar.getByRole('button', { name: 'Try and compare' }).isDisabled()).toBe(true);
  await pickModel(sidebar, 'Model to try', 'large');
  await sidebar.getByText(/24 answers and 24 verdicts: 48 calls, about \$/).waitFor();
  await inspect('compare-try');
  await press('Try and compare');
  await sidebar.getByText('Choose large: the best score, but at 35 times small’s price.').waitFor();
  await settled();
  await inspect('compare-result');
  expect(rows()).toEqual(before);

  await press('Have the judge pick');
  await sidebar.getByText(/the judge prefers large.*small won 2 and large won 11/).waitFor();
  await page.setViewportSize({ width: 1500, height: 2300 });
  await press('Open the Compare tab');
  await settled();
  if (IS_LONG) await expect.poll(() => univer('sheet.getSheetName()')).toBe('Compare');
  await inspect('compare-tab');
  expect(compareTabText(opened)).toMatch(
    /Choose large[\s\S]*12 of 24 differ[\s\S]*By Topic[\s\S]*large is better, and the difference is real/,
  );

  await page.setViewportSize({ width: 1500, height: 860 });
  await press('Use large in my tab');
  await sidebar.getByText('This replaces 1 answer with a blank').waitFor();
  await press('Replace them');
  await sidebar.locator('.notice.good', { hasText: 'Your tab now has the answers of large.' }).waitFor();
  await inspect('compare-adopted');
  await judgePassed('20 of 24');
  expect(rows()[15].Answer).toContain('36 days');
});

browserTest('repeats, with rows held back, then two earlier things ticked and compared', async () => {
  const { sidebar, page, press, inspect, settled, model, goTo, openTool, univer } = await openWithModels(
    QUESTIONS,
    byModel,
    {
      withGrid: IS_LONG,
    },
  );
  await press('Run');
  await goTo('Compare');
  await press('Repeat each row');
  await sidebar.getByText(/48 answers and 48 verdicts/).waitFor();
  await inspect('compare-repeat');
  await press('Repeat');
  await sidebar.getByText('9 of 24 rows (38%) passed every time, and 1 flipped').waitFor();
  expect(model.calls.filter(({ kind }) => kind === 'answer' || kind === 'judge').length).toBe(3 * 48);
  await settled();

  await sidebar.getByRole('navigation').getByRole('button').click();
  await sidebar.getByText('Hold some rows back').click();
  await press('Hold back a random quarter');
  await sidebar.getByText('6 rows are held back').waitFor();
  await openTool('Compare what is already here');
  await sidebar.getByLabel(/^Run 1/).check();
  await inspect('compare-existing');
  await press('Compare these 2');
  await sidebar.getByText('On the rows held back').waitFor({ state: 'attached' });
  await page.setViewportSize({ width: 1500, height: 1700 });
  await press('Open the Compare tab');
  await settled();
  if (IS_LONG) await expect.poll(() => univer('sheet.getSheetName()')).toBe('Compare');
  await inspect('compare-tab-repeats');
});

browserTest('Answer A and Answer B: she picks blind by keyboard, and the judge is held against her', async () => {
  const grid = [
    ['Question', 'Answer A', 'Answer B'],
    ...QUESTIONS.slice(1, 9).map(([question]) => [
      question,
      'You get 20 days, which is wrong.',
      '<b>It depends</b> on your years of service.',
    ]),
  ];
  const { sidebar, page, press, inspect, settled, rows, goTo } = await openWithModels(grid);
  await sidebar.getByText('Compare 2 sets of answers').waitFor();
  await goTo('Your check');
  await press('Pick between answers');
  for (let pair = 1; pair <= 8; pair++) {
    await sidebar.getByRole('heading', { name: `${pair} of 8` }).waitFor();
    if (pair === 1) await inspect('compare-choose');
    expect(await sidebar.locator('main').textContent()).not.toMatch(/Answer [AB]/);
    const first = await sidebar.locator('h3:text-is("First answer") + p').textContent();
    await page.keyboard.press(pair === 8 ? 't' : first.startsWith('<b>') ? '1' : '2');
  }
  await press('Finish');
  await sidebar.getByText('You chose Answer A in 0 pairs, Answer B in 7 and neither in 1.').waitFor();
  expect(
    rows()
      .map((row) => row['Expert choice'])
      .sort()
      .join(''),
  ).toBe('BBBBBBBTie');
  await settled();
  await inspect('compare-pairs-unjudged');

  await press('Have the judge pick');
  await sidebar.getByText('The judge picked as you did in 7 of 8').waitFor();
  await settled();
  await inspect('compare-pairs');
});

browserTest('the refusal of an old key goes once a new one works', async () => {
  let isRevoked = false;
  const { sidebar, press, goTo, judgePassed } = await openWithModels(QUESTIONS.slice(0, 3), () =>
    isRevoked ? { status: 401 } : undefined,
  );
  await press('Run');
  await judgePassed('2 of 2');
  await goTo('Compare');
  await pickModel(sidebar, 'Model to try', 'medium');
  isRevoked = true;
  await press('Try and compare');
  await sidebar.getByText('did not accept the key').waitFor();
  isRevoked = false;
  await press('Add or replace a key');
  await sidebar.getByLabel('API key', { exact: true }).fill('a-new-key');
  await sidebar.getByLabel('Provider').selectOption('compatible');
  await sidebar.getByLabel('Address', { exact: true }).fill(ADDRESS);
  await press('Test and save');
  await sidebar.getByText('The key works').waitFor();
  expect(await sidebar.getByText('did not accept the key').count()).toBe(0);
});

browserTest('a lead that an outage gave is retried before it is used', async () => {
  let isDown = true;
  const { sidebar, press, goTo, settled, inspect } = await openWithModels(QUESTIONS.slice(0, 21), (asked) =>
    isDown && asked.body.model === 'large' && numberOf(asked) > 5 ? { status: 400 } : byModel(asked),
  );
  await goTo('Compare');
  await pickModel(sidebar, 'Model to try', 'large');
  await press('Try and compare');
  await sidebar.getByText('Retry the failed calls first: without them, large could do as well.').waitFor();
  await settled();
  await blueButtons(sidebar).toEqual(['Retry the failed calls']);
  await inspect('compare-outage');

  isDown = false;
  await press('Retry the failed calls');
  await sidebar.getByText(/^Choose large:/).waitFor();
});

browserTest('an outage, then a stop half way, on a tab with no result: each leaves one next step', async () => {
  let trouble = { status: 400 };
  const opened = await openWithModels(QUESTIONS.slice(0, 7), (asked) =>
    asked.kind === 'answer' && trouble ? trouble : byModel(asked),
  );
  const { sidebar, page, press, goTo, goHome, settled, inspect, rows, model } = opened;
  await goTo('Compare');
  await pickModel(sidebar, 'Model to try', 'large');
  await press('Try and compare');
  await sidebar.getByText('No recommendation: every call failed.').waitFor();
  await settled();
  await blueButtons(sidebar).toEqual(['Retry the failed calls']);
  await inspect('compare-all-failed');

  trouble = null;
  await press('Retry the failed calls');
  await sidebar.getByText(/^Choose small/).waitFor();
  await settled();

  await goTo('Compare');
  await pickModel(sidebar, 'Model 2', 'medium');
  trouble = { delayMs: 1000 };
  model.calls.length = 0;
  await press('Try and compare');
  await expect.poll(() => model.calls.length, { timeout: 20_000 }).toBeGreaterThan(0);
  await press('Stop');
  await blueButtons(sidebar).toEqual([expect.stringMatching(/^(Run what is missing|Judge the answers)$/)]);
  await settled();
  await inspect('compare-stopped');
  trouble = null;
  await sidebar.locator('main .primary').click();
  await sidebar
    .getByText(/^Choose /)
    .first()
    .waitFor();
  await settled();

  await goHome();
  await page.reload();
  await blueButtons(sidebar).toEqual(['Back to the comparison']);
  await press('Back to the comparison');
  await expect.poll(() => sidebar.locator('.scores tbody th').allInnerTexts()).toEqual(['small', 'large', 'medium']);
  await settled();
  await inspect('compare-resumed');
  await blueButtons(sidebar).toEqual(['Use small in my tab']);
  await press('Put small’s answers in my tab to review');
  await sidebar.getByRole('heading', { name: 'Your check' }).waitFor();
  expect(rows().filter(({ Verdict }) => Verdict).length).toBe(6);
});

browserTest('with no key, practice answers, or a judge that the key lacks, she is told before she pays', async () => {
  const { sidebar, press, goTo, inspect, settled, server, sheetId } = await openWithModels(QUESTIONS.slice(0, 4));
  const refreshAfter = async (action, ask) => {
    await server(action, ask);
    await press('Refresh');
    await settled();
  };
  await server('forgetKey', { provider: 'compatible', address: ADDRESS });
  await refreshAfter('saveSettings', { sheetId, typed: { answerModel: 'practice', judgeModel: 'practice' } });
  await new RunDriver(server, systemClock).start(sheetId, {});
  await goTo('Compare', 'Try another model');
  await blueButtons(sidebar).toEqual(['Add an API key']);
  await inspect('compare-no-key');

  await server('saveKey', { provider: 'openai', address: '', key: KEY });
  await refreshAfter('saveSettings', { sheetId, typed: { judgeModel: 'openai:gpt-6.1-terra', judgeAddress: '' } });
  await sidebar.getByText('Each model answers your questions. Your results').waitFor();
  await sidebar.getByText('gpt-6.1-terra is not among your key’s models').waitFor();
  const ownJudge = sidebar.getByText('The judge is one of these models');
  await sidebar.getByLabel('Model to try').selectOption({ label: 'gpt-6-luna (low price)' });
  await sidebar.getByText('Choose another model, or change the instructions.').waitFor();
  await inspect('compare-unlisted-judge');
  await press('Use large');
  await settled();
  expect(await sidebar.getByLabel('Model that judges').inputValue()).toMatch(/ large$/);
  expect(await sidebar.getByText('is not among').count()).toBe(0);

  await sidebar.getByLabel('Model 2').selectOption({ label: 'unlisted' });
  await settled();
  await refreshAfter('saveSettings', { sheetId, typed: { judgeModel: 'openai:gpt-6-luna' } });
  await ownJudge.waitFor();
  await inspect('compare-own-judge');
  await refreshAfter('saveSettings', { sheetId, typed: { judgeModel: 'openai:gpt-new' } });
  await ownJudge.waitFor({ state: 'detached' });
  await sidebar.getByText('Add the missing prices').click();
  expect(await sidebar.getByLabel('Prices').inputValue()).toBe('unlisted = \ngpt-new = ');

  await refreshAfter('saveSettings', { sheetId, typed: { judgeModel: 'anthropic:claude-sonnet-5-6' } });
  await blueButtons(sidebar).toEqual(['Test and save']);
});

const judgesCalled = ({ calls }) => [
  ...new Set(calls.filter(({ kind }) => kind === 'judge').map(({ body }) => body.model)),
];

browserTest('a judge that she tries makes way for another, with no press more, unless she picks it again', async () => {
  const { sidebar, press, goTo, settled, inspect, server, sheetId, model } = await openWithModels(MEDIA, asPlanner);
  model.listed.push('judge');
  await server('saveSettings', { sheetId, typed: { judgeModel: 'compatible:medium' } });
  await press('Refresh');
  const judgeIs = async (id) => {
    await expect.poll(() => sidebar.getByLabel('Model that judges').inputValue()).toBe(`compatible ${ADDRESS} ${id}`);
    await settled();
  };
  await goTo('Compare');
  await pickModel(sidebar, 'Model to try', 'medium');
  await judgeIs('large');
  await press('Remove');
  await judgeIs('medium');

  await pickModel(sidebar, 'Model to try', 'medium');
  await judgeIs('large');
  await pickModel(sidebar, 'Model that judges', 'medium');
  await sidebar.getByText('The judge is one of these models').waitFor();
  await sidebar.getByText(/24 answers and 24 verdicts/).waitFor();
  await judgeIs('medium');

  await pickModel(sidebar, 'Model 2', 'large');
  await judgeIs('judge');
  await sidebar.getByText('medium is being compared, so another model judges.').waitFor();
  await sidebar.getByText(/36 answers and 36 verdicts/).waitFor();
  await inspect('compare-judge-set-aside');
  await press('Try and compare');
  await sidebar.getByText(/^Choose medium for now/).waitFor();
  expect(judgesCalled(model)).toEqual(['judge']);
});

/** "large" has judged the tab already, and then finds its own answers the best. */
async function leadOnOwnWord(listed) {
  const opened = await openWithModels(QUESTIONS.slice(0, 17), byModel);
  const { sidebar, press, goTo, settled, inspect, server, sheetId, model } = opened;
  model.listed = listed;
  await server('saveSettings', { sheetId, typed: { judgeModel: 'compatible:large' } });
  await new RunDriver(server, systemClock).start(sheetId, {});
  await press('Refresh');
  await goTo('Compare');
  await pickModel(sidebar, 'Model to try', 'large');
  await sidebar.getByText(/16 answers and 16 verdicts/).waitFor();
  await inspect(`compare-bought-judge-${listed.length}`);
  await press('Try and compare');
  await sidebar.getByText('No recommendation yet: large comes out best, but it judged its own answers.').waitFor();
  await settled();
  expect(judgesCalled(model)).toEqual(['large']);
  return opened;
}

browserTest('a lead on a model’s own word is settled by another judge', async () => {
  const { sidebar, press, settled, inspect, model } = await leadOnOwnWord(['small', 'large', 'judge']);
  await blueButtons(sidebar).toEqual(['Switch the judge to judge']);
  await inspect('compare-own-word');
  model.calls.length = 0;
  await press('Switch the judge to judge');
  await blueButtons(sidebar).toEqual(['Judge the answers']);
  await settled();
  await inspect('compare-own-word-price');
  await press('Judge the answers');
  await sidebar.getByText(/^Choose large/).waitFor();
  expect([...new Set(model.calls.map(({ kind, body }) => `${kind} by ${body.model}`))]).toEqual(['judge by judge']);
});

browserTest('with no other judge, it is settled by a review of its answers', async () => {
  const { sidebar, page, press, settled, inspect, goTo, startReview } = await leadOnOwnWord(['small', 'large']);
  await blueButtons(sidebar).toEqual(['Read large’s answers yourself']);
  await inspect('compare-own-word-read');
  await press('Read large’s answers yourself');
  await sidebar.getByRole('heading', { name: 'Your check' }).waitFor();
  await settled();
  await startReview();
  const answer = sidebar.locator('h3:text-is("Answer") + p');
  while (await answer.count()) await page.keyboard.press((await answer.textContent()).includes('wrong') ? 'f' : 'p');
  await sidebar.getByRole('button', { name: /^(See the decision|Finish)$/ }).click();
  await settled();
  await goTo('Compare');
  await settled();
  await press('Back to the comparison');
  await sidebar.getByText(/^Choose large/).waitFor();
  await settled();
  await inspect('compare-own-word-back');
});

browserTest(
  'an empty tab, a price on its way, one that failed, and a practice judge each leave one next step',
  async () => {
    const { sidebar, press, goTo, settled, inspect, server, sheetId, workbook, page } = await openWithModels(
      QUESTIONS.slice(0, 4),
    );
    await goTo('Compare');
    await blueButtons(sidebar).toEqual(['Try and compare']);
    await sidebar.getByText('Choose a model to try.').waitFor();
    await inspect('compare-nothing-chosen');

    const sheet = workbook.active;
    const eachCell = (value) => {
      for (let row = 1; row <= 3; row++)
        for (let column = 0; column < 3; column++) sheet.set(row, column, value(row, column));
    };
    eachCell(() => '');
    await press('Refresh');
    await blueButtons(sidebar).toEqual(['Add questions']);
    await settled();
    await inspect('compare-empty-tab');
    eachCell((row, column) => QUESTIONS[row][column]);
    await press('Refresh');

    let release = () => {};
    const held = new Promise((resolve) => {
      release = resolve;
    });
    const isEstimate = (route) => route.request().postData()?.includes('estimateTrials');
    await page.route('**/*', async (route) => (isEstimate(route) ? held.then(() => route.abort()) : route.fallback()));
    onTestFinished(() => page.unrouteAll());
    await pickModel(sidebar, 'Model to try', 'large');
    await sidebar.getByText('Working out the cost…').waitFor();
    expect(await sidebar.getByRole('button', { name: 'Try and compare' }).isDisabled()).toBe(true);
    await inspect('compare-estimate-waiting');
    release();
    await blueButtons(sidebar).toEqual(['Try again']);
    await inspect('compare-estimate-failed');
    await page.unrouteAll();
    await press('Try again');
    await sidebar.getByText(/6 answers and 6 verdicts/).waitFor();

    await server('saveSettings', { sheetId, typed: { spendingCap: '1', judgeModel: 'compatible:unlisted' } });
    await press('Refresh');
    await blueButtons(sidebar).toEqual(['Open Settings']);
    await inspect('compare-estimate-over-cap');

    await server('saveSettings', { sheetId, typed: { spendingCap: '', judgeModel: 'practice' } });
    await press('Refresh');
    await sidebar.getByText(/6 answers/).waitFor();
    await settled();
    await press('Try and compare');
    await blueButtons(sidebar).toEqual(['Choose a real judge']);
    await settled();
    await inspect('compare-practice-judge');
    await press('Choose a real judge');
    await inspect('compare-real-judge');
    await pickModel(sidebar, 'Model that judges', 'medium');
    await blueButtons(sidebar).toEqual(['Judge the answers']);
  },
);
