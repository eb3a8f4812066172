// From an empty tab to a decision and a page, with the sidebar alone.
import { expect } from 'vitest';
import { writeCsv } from '../../client/files/csv.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { chatReply } from '../support/fake-chat.ts';
import { FakeModel } from '../support/fake-model.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { isBad, leaveQuestions, teachableJudge } from '../support/leave-questions.ts';
import { KEY, Rig } from '../support/rig.ts';

/** Of 40 answers 26 are good. A judge passes four of the bad ones too. */
const TABLE = leaveQuestions(40).map((cells, row) => [...cells, row ? ['Leave', 'Pay'][row % 2] : 'Topic']);

const openEmpty = (google) => open({ file: scratchFolder().write('Sheet1.csv', ''), google });

async function importTable({ sidebar, press, settled }, grid, reply) {
  const file = { name: 'Leave.csv', mimeType: 'text/csv', buffer: Buffer.from(writeCsv(grid)) };
  await sidebar.getByLabel('Your file of questions').setInputFiles(file);
  if (reply) await press(reply);
  await sidebar.getByRole('group', { name: 'How many answers in 100 must be good?' }).waitFor();
  await settled();
}

/** Labels answers rightly until the review stops by itself, and returns how many that took. */
async function readUntilDecided({ sidebar, page, press }) {
  let read = 0;
  const answer = sidebar.locator('h3:text-is("Answer") + p');
  for (; await answer.count(); read++) await page.keyboard.press(isBad(await answer.textContent()) ? 'f' : 'p');
  await press('See the decision');
  await sidebar.getByRole('heading', { name: 'Not ready', exact: true }).waitFor();
  return read;
}

/** The page gives the same figure as Home. */
async function expectThePage({ sidebar, page, press, goHome, goTo }) {
  await goHome();
  const figure = await sidebar.locator('.main-figure strong').textContent();
  await sidebar.getByRole('heading', { name: 'Not ready', exact: true }).waitFor();
  await goTo('Share the result');
  const [tab] = await Promise.all([page.waitForEvent('popup'), press('Show the page')]);
  await tab.getByRole('heading', { name: 'Not ready' }).waitFor();
  expect(await tab.locator('body').textContent()).toContain(figure);
  await tab.close();
}

browserTest('the example gives its first result in two presses, by keyboard', async () => {
  const { sidebar, inspect, page, settled } = await openEmpty();
  await inspect('empty');
  await sidebar.getByRole('button', { name: 'Try the example' }).press('Enter');
  await sidebar.getByText('free in practice mode').waitFor();
  await settled();
  const isOnRun = () => sidebar.locator('.next .primary:focus').count();
  for (let presses = 0; presses < 5 && !(await isOnRun()); presses++) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await sidebar.getByText('Practice mode answered or judged 40 rows').waitFor();
  expect(await sidebar.locator('.status :is(.badge, .main-figure)').allTextContents()).toEqual([
    'Not ready',
    '65% good',
  ]);
  await inspect('example-result');
});

browserTest('with a key', async () => {
  const model = new FakeModel(() => ({ status: 401 }));
  const opened = await openEmpty({ transport: model.transport });
  const { sidebar, press, inspect, goTo, startReview, workbook } = opened;
  await importTable(opened, TABLE);
  await press('90');
  await press('Choose who judges');
  await inspect('who-judges');
  await sidebar.getByLabel('An AI model').check();
  const key = sidebar.getByLabel('API key', { exact: true });
  await key.fill(`sk-proj-${KEY}`);
  await press('Test and save');
  await sidebar.getByRole('alert').getByText('OpenAI did not accept the key').waitFor();
  expect(await key.inputValue()).toBe(`sk-proj-${KEY}`);
  model.behave = teachableJudge;
  await press('Test and save');
  await sidebar.getByText(/^40 verdicts: 40 calls, about \$/).waitFor();
  await press('Run');
  await sidebar.getByText('75% of 40 passed by the judge').waitFor();
  await opened.settled();
  expect(model.calls.at(-1).kind).toBe('causes');

  await startReview('Review 10 to 40 answers');
  expect(await readUntilDecided(opened)).toBeLessThan(40);
  await opened.settled();
  expect(new Set(Rig.rowsOf(workbook.byName('Labels'), 1).map(({ Reviewer }) => Reviewer))).toEqual(new Set(['Ann']));
  for (const view of ['Questions', 'What is right', 'Answers judged', 'Your check', 'Results']) {
    await goTo(view);
    await opened.settled();
    const inSight = (await sidebar.locator('main').allInnerTexts()).join();
    expect(inSight).not.toMatch(/batch|dimension|agent|JSON|retries|tokens|kappa|None$/im);
    await inspect(`step-${view.toLowerCase().replaceAll(' ', '-')}`);
  }
  await expectThePage(opened);
  await inspect('step-share');
});

browserTest('with the expert’s labels alone, who is asked for a name only once', async () => {
  const opened = await openEmpty();
  const { sidebar, page, press, inspect, blueButton, workbook } = opened;
  await importTable(
    opened,
    TABLE.map(([question, , answer, , topic]) => [question, answer, topic]),
    'What the chatbot said',
  );
  await press('Other');
  await page.keyboard.type('90\n');
  await sidebar.getByText('Goal: 90%').waitFor();
  await blueButton.getByText('Say what is right').waitFor();
  await opened.goTo('Your check');
  await sidebar.getByRole('button', { name: 'Review 10 to 40 answers' }).waitFor();
  await opened.goTo('Answers judged');
  await sidebar.getByLabel('I read them myself').check();
  await press('Review 10 to 40 answers');
  await inspect('name');
  await press('Start reading');
  await press('Finish');
  await opened.settled();
  await page.reload();
  await sidebar.getByText('No result yet').waitFor();
  await blueButton.click();
  await sidebar.locator('.verdicts').waitFor();
  await readUntilDecided(opened);

  await opened.goTo('Results');
  await sidebar.getByRole('heading', { name: 'By Topic, weakest first' }).waitFor();
  expect(await sidebar.locator('main').textContent()).not.toMatch(/Confirmed success|No result/);
  await inspect('results-alone');
  await expectThePage(opened);
  expect(workbook.byName('Runs')).toBeUndefined();
});

browserTest('by copy and paste', async () => {
  const opened = await openEmpty();
  const { sidebar, page, press, inspect, startReview } = opened;
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await importTable(opened, TABLE);
  await press('90');
  await press('Choose who judges');
  await sidebar.getByLabel('A chat assistant').check();
  await sidebar.getByLabel('Name of your chat assistant').fill('Copilot');
  await inspect('chat-name');
  await press('Use this assistant');
  for (const waiting of [40, 20]) {
    await sidebar.getByText(`${waiting} rows wait for Copilot`).waitFor();
    await press('Copy the next 20 rows');
    await sidebar.getByText('Copied.').waitFor();
    await sidebar.getByLabel('Paste its reply').fill(chatReply(await page.evaluate('navigator.clipboard.readText()')));
  }
  await sidebar.getByText('75% of 40 passed by the judge').waitFor();
  await startReview();
  await readUntilDecided(opened);
  await expectThePage(opened);
});
