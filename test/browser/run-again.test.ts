import { expect } from 'vitest';
import { RunDriver } from '../../client/driver/run-driver.ts';
import { systemClock } from '../../client/driver/server.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { answering } from '../support/drift.ts';
import { FakeModel } from '../support/fake-model.ts';
import { fakeProduct } from '../support/fake-products.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { refuse } from '../support/refuse.ts';
import { ADDRESS, KEY, questions, Rig } from '../support/rig.ts';

const from = (first, last) => Array.from({ length: last - first + 1 }, (_, place) => first + place);

browserTest('an unchanged set-up is run again, and Home leads with what has drifted', async () => {
  const model = new FakeModel(answering({ wrong: from(7, 10) }));
  const file = scratchFolder().write('Leave.csv', questions(40));
  const opened = await open({ file, google: { transport: model.transport } });
  const { sidebar, page, press, settled, inspect, desk, workbook, startReview, goTo, goHome } = opened;
  const [server, sheetId] = [desk.emulator.server(), workbook.active.data.id];
  await server('saveKey', { provider: 'compatible', address: ADDRESS, key: KEY });
  const models = {
    answerModel: 'compatible:small',
    judgeModel: 'compatible:large',
    prices: 'small = 1 / 2\nlarge = 1 / 2',
  };
  const typed = {
    answerSource: 'model',
    answerAddress: ADDRESS,
    judgeAddress: ADDRESS,
    goals: 'Success = 90%',
    ...models,
  };
  await server('saveSettings', { sheetId, typed });
  await new RunDriver(server, systemClock).start(sheetId, {});
  await press('Refresh');
  await settled();
  const { height } = await page.locator('#sidebar iframe').boundingBox();
  await page.setViewportSize({ width: 1500, height: page.viewportSize().height - height + 700 });

  model.behave = answering({ wrong: from(1, 5), failing: [6], reworded: from(11, 39) });
  model.calls.length = 0;
  await press('Run again');
  await sidebar.getByText(/40 answers and up to 40 verdicts: up to 80 calls, about \$/).waitFor();
  await inspect('run-again');
  await press('Change the instructions first');
  await sidebar.getByLabel('Instructions for the chatbot').waitFor();
  await goHome();
  await press('Run again');
  await sidebar.getByText(/^Asks every question afresh/).waitFor();
  expect(model.calls).toEqual([]);
  await sidebar.locator('.primary').click();

  const since = sidebar.locator('.home .since');
  await since.waitFor();
  await settled();
  expect(await since.textContent()).toMatch(/^Since last time: 6 broke, 4 were fixed, 29 changed Could be chance\./);
  const [frameHeight, scrolled, overflow, bottom] = await since.evaluate((element) => {
    const { scrollTop, scrollHeight, clientHeight } = document.querySelector('main');
    return [innerHeight, scrollTop, scrollHeight - clientHeight, element.getBoundingClientRect().bottom];
  });
  await inspect('run-again-home');
  expect([frameHeight, scrolled, overflow, bottom < 200]).toEqual([700, 0, 0, true]);

  const relent = await refuse(page, 'readChanges');
  await press(/^Since last time/);
  await sidebar.getByRole('button', { name: 'Try again' }).waitFor();
  await relent();
  await press('Try again');
  const first = sidebar.locator('.changed').first();
  await first.waitFor();
  expect(await first.locator('del').allTextContents()).toEqual(['25']);
  expect((await first.locator('ins').allTextContents()).join('')).toMatch(/^15.*wrong/);
  expect(await first.locator('.changed-head strong').textContent()).toBe('Broke: 25 days → 15 days');
  expect(await sidebar.locator('.since').textContent()).toMatch(/29 changed\. 9 answers now give another figure\. 1 /);
  expect(await sidebar.locator('main').textContent()).not.toContain('chance');
  await sidebar.getByText('1 more has no answer to read.').waitFor();
  await inspect('run-again-changes');
  await press('A list for the vendor');
  await sidebar.getByRole('button', { name: 'Save as CSV' }).waitFor();
  await startReview('Review 9 of the rows that flipped');
  expect(Rig.rowsOf(workbook.byId(sheetId)).filter((row) => row['Since last time'] === 'Broke')).toHaveLength(6);

  const answer = sidebar.locator('h3:text-is("Answer") + p');
  while (await answer.count()) await page.keyboard.press((await answer.textContent()).includes('wrong') ? 'f' : 'p');
  await sidebar.locator('#finish').click();
  await settled();
  await goHome();
  await press(/^Since last time/);
  await expect.poll(() => sidebar.locator('main .primary').allTextContents()).toEqual(['See what to fix']);

  // The call fails again, wherever it is retried from, and Home moves on.
  await goTo('Answers judged');
  await press('Run');
  await sidebar.getByText('1 row failed again. The Status column says why.').waitFor();
  await settled();
  await inspect('run-again-failed-again');
  await expect
    .poll(() => sidebar.locator('main .primary').allTextContents())
    .toEqual([expect.stringMatching(/^Review/)]);
  expect(await sidebar.locator('.checklist .done').allTextContents()).toContainEqual(
    expect.stringContaining('Answers judged'),
  );
  expect(workbook.byName('Runs').shown().flat()).toContain('Nothing in the set-up');
});

browserTest('keys that have lapsed since the last check are asked for on the way to the run', async () => {
  const [bot, model] = [fakeProduct('dify'), new FakeModel()];
  const transport = (request, signal) => (request.url.startsWith(ADDRESS) ? model : bot).transport(request, signal);
  const file = scratchFolder().write('Leave.csv', questions(2));
  const { sidebar, press, settled, inspect, desk, workbook, goTo, goHome } = await open({
    file,
    google: { transport },
  });
  const [server, sheetId] = [desk.emulator.server(), workbook.active.data.id];
  const connectChatbot = async () => {
    await press('Connect your chatbot');
    await sidebar.getByLabel('API key').fill(bot.key);
    await press('Send a test question');
    await press('Next');
  };
  const addKey = async () => {
    await sidebar.getByRole('form').getByLabel('API key', { exact: true }).fill(KEY);
    await press('Test and save');
    await sidebar.getByRole('form').waitFor({ state: 'detached' });
  };
  const assistant = JSON.stringify({ preset: 'dify', address: 'https://dify.example/v1' });
  const judge = { judgeModel: 'compatible:large', judgeAddress: ADDRESS };
  await server('saveSettings', { sheetId, typed: { answerSource: 'assistant', assistant, ...judge } });
  await press('Refresh');
  await goTo('Answers judged');
  await connectChatbot();
  await addKey();
  await goHome();
  await press('Run');
  await sidebar.getByRole('button', { name: 'Run again' }).waitFor();
  await settled();

  desk.emulator.account.cache.clear();
  await press('Run again');
  await sidebar.getByText('First connect your chatbot.').waitFor();
  await connectChatbot();
  await sidebar.getByText('First add your key for large').waitFor();
  await inspect('run-again-key');
  await addKey();
  await press('Run again');
  await sidebar.getByText('Since last time: no answer has changed').waitFor();
  await goTo('Answers judged');
  await sidebar.getByText('No row is waiting.').waitFor();
  await inspect('nothing-to-run');
  await press('See the result');
  await sidebar.locator('.home').waitFor();
});
