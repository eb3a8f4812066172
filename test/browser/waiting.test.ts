import { expect, onTestFinished } from 'vitest';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { FakeModel } from '../support/fake-model.ts';
import { fakeProduct } from '../support/fake-products.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { hold } from '../support/hold.ts';
import { leaveQuestions } from '../support/leave-questions.ts';
import { ADDRESS, judgeWithModel, KEY, MODELS, questions } from '../support/rig.ts';

const NO_CONNECTION = /Check your connection and try again/;

async function openSlowly(grid, transport) {
  const opened = await open({ file: scratchFolder().write('Leave.csv', grid), google: { transport } });
  const { sidebar, page, desk, workbook, inspect } = opened;
  onTestFinished(() => page.unrouteAll({ behavior: 'ignoreErrors' }));
  return {
    ...opened,
    server: desk.emulator.server(),
    sheetId: workbook.active.data.id,
    /** Two presses a moment apart, which are no double click, on a button that may have gone or been disabled since. */
    pressTwice: (name) =>
      sidebar.getByRole('button', { name, exact: true }).evaluate(async (button) => {
        button.click();
        await new Promise((resolve) => setTimeout(resolve, 100));
        if (button.isConnected) button.click();
      }),
    /** The wait is named in full, and `wayOut` can be pressed. */
    async expectWait(words, wayOut, picture) {
      const status = sidebar.getByRole('status').filter({ hasText: words });
      await status.waitFor();
      expect(await status.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
      expect(await sidebar.getByRole('button', { name: wayOut }).first().isEnabled()).toBe(true);
      await inspect(`waiting-${picture}`);
    },
    /** The failure is in sight, and so is the one blue button, which can be pressed. */
    async expectFailure(words, next, picture) {
      const [alert, blue] = [
        sidebar.getByRole('alert').filter({ hasText: words }),
        sidebar.locator('.primary:enabled'),
      ];
      await alert.waitFor();
      await expect.poll(() => blue.allInnerTexts()).toEqual([next]);
      await inspect(`waiting-${picture}`);
      const isInSight = (element) => {
        const { top, bottom } = element.getBoundingClientRect();
        return top >= 0 && bottom <= document.querySelector('footer').getBoundingClientRect().top;
      };
      expect([await alert.evaluate(isInSight), await blue.evaluate(isInSight)]).toEqual([true, true]);
    },
  };
}

browserTest('a run that is slow to start can be stopped, fails with a way on, and is bought once', async () => {
  const model = new FakeModel();
  const slow = await openSlowly(questions(3), model.transport);
  const { page, sidebar, server, sheetId, press, settled, pressTwice, expectWait, expectFailure } = slow;
  await server('saveKey', { provider: 'compatible', address: ADDRESS, key: KEY });
  await server('saveSettings', { sheetId, typed: MODELS });
  await press('Refresh');
  await settled();

  const stopped = await hold(page, 'startRun');
  await press('Run');
  await expectWait('Getting ready…', 'Stop', 'run');
  await press('Stop');
  await sidebar.locator('.home').waitFor();
  await slow.inspect('waiting-run-stopped');
  await stopped.end();
  await sidebar.getByRole('button', { name: 'Continue' }).waitFor();
  await settled();
  expect(model.calls).toEqual([]);

  const lost = await hold(page, 'continueRun');
  await press('Continue');
  lost.lose();
  await sidebar.getByRole('alert').waitFor({ timeout: 90_000 });
  await expectFailure(NO_CONNECTION, 'Continue', 'run-failed');
  await lost.end();

  const starting = await hold(page, 'continueRun');
  await pressTwice('Continue');
  await starting.end();
  await sidebar.getByRole('button', { name: /^Review/ }).waitFor();
  await settled();
  expect([starting.calls(), model.calls.length]).toEqual([1, 6]);
});

browserTest('a review that is slow to open or to finish does each once, and keeps her label', async () => {
  const slow = await openSlowly(leaveQuestions(8), new FakeModel().transport);
  const { page, sidebar, server, sheetId, press, settled, pressTwice, expectWait, expectFailure } = slow;
  await judgeWithModel(server, sheetId);
  await server('nameReviewer', 'Ann');
  await press('Refresh');
  await settled();
  const holdBoth = async () => [await hold(page, 'openReview'), await hold(page, 'previewReview')];

  const lost = await holdBoth();
  await press('Review 8 answers');
  await expectWait('Getting the rows…', 'Settings', 'review');
  for (const held of lost) held.lose();
  await expectFailure(NO_CONNECTION, 'Review 8 answers', 'review-failed');
  await lost[0].end();

  const [opening, preview] = await holdBoth();
  await pressTwice('Review 8 answers');
  for (const held of [opening, preview]) held.release();
  await sidebar.getByRole('button', { name: 'Pass' }).click();
  await sidebar.getByText('All saved').waitFor();
  expect(opening.calls()).toBe(1);

  const closing = await hold(page, 'drawBehind');
  await pressTwice('Finish');
  await expectWait('Saving, and updating the summary…', 'Settings', 'finish');
  await closing.end();
  await settled();
  await sidebar.getByRole('button', { name: 'Review: 7 of 8 answers left' }).waitFor();
  expect(closing.calls()).toBe(1);
});

browserTest('the key form: empty, slow, cut off and refused', async () => {
  const model = new FakeModel(() => ({ status: 401 }));
  const slow = await openSlowly(leaveQuestions(3), model.transport);
  const { page, sidebar, press, settled, inspect, toKeyForm, pressTwice, expectWait, expectFailure } = slow;
  await toKeyForm();
  await press('Test and save');
  await inspect('waiting-key-empty');
  expect(await sidebar.locator(':focus').getAttribute('type')).toBe('password');
  await sidebar.getByLabel('Provider').selectOption('openai');
  await press('Test and save');
  await expectFailure(/key/, 'Test and save', 'key-blank');

  await sidebar.getByLabel('API key', { exact: true }).fill(KEY);
  const lost = await hold(page, 'connect');
  await pressTwice('Test and save');
  await sidebar.getByLabel('API key', { exact: true }).press('Enter');
  await expectWait('Testing the key…', 'Home', 'key');
  lost.lose();
  await expectFailure(NO_CONNECTION, 'Test and save', 'key-failed');
  expect(lost.calls()).toBe(1);
  await lost.end();

  await press('Test and save');
  await expectFailure(/did not accept the key/, 'Test and save', 'key-refused');
  await settled();
  expect(await sidebar.getByLabel('API key', { exact: true }).inputValue()).toBe(KEY);
  expect(await sidebar.getByLabel('Model', { exact: true }).count()).toBe(0);
});

browserTest('the chatbot form: empty, slow, cut off and refused', async () => {
  const bot = fakeProduct('dify');
  const slow = await openSlowly(questions(2), bot.transport);
  const { page, sidebar, press, inspect, pressTwice, expectWait, expectFailure } = slow;
  const SEND = 'Send a test question';
  await press('Get the answers');
  await press('Dify');
  await inspect('waiting-chatbot-empty');
  await sidebar.getByLabel('Address').fill('https://dify.example/v1');
  await sidebar.getByLabel('API key').fill('not-the-key');

  const lost = await hold(page, 'testAssistant');
  await pressTwice(SEND);
  await expectWait('Asking your chatbot…', 'Back', 'chatbot');
  lost.lose();
  await expectFailure(NO_CONNECTION, SEND, 'chatbot-failed');
  expect(lost.calls()).toBe(1);
  await lost.end();

  await press(SEND);
  await expectFailure(/did not accept the key/, SEND, 'chatbot-refused');
});
