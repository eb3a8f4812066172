import { expect } from 'vitest';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { FakeModel } from '../support/fake-model.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { DRAFTED_RULE, labelledLeave, teachableJudge } from '../support/leave-questions.ts';
import { ADDRESS, judgeWithModel } from '../support/rig.ts';

browserTest(
  'an unreadable draft, an outage, a worse judge, no labels and no key each leave one next step',
  async () => {
    let trouble = null;
    const model = new FakeModel((asked) => trouble ?? teachableJudge(asked));
    const { desk, sidebar, press, inspect, settled, workbook, goTo, openTool } = await open({
      file: scratchFolder().write('Leave.csv', labelledLeave(12)),
      google: { transport: model.transport },
    });
    const [server, sheet] = [desk.emulator.server(), workbook.active];
    const nextStepIs = async (name, picture) => {
      await expect.poll(() => sidebar.locator('main .primary').allInnerTexts(), { timeout: 20_000 }).toEqual([name]);
      await settled();
      await inspect(picture);
    };
    await judgeWithModel(server, sheet.data.id);
    await press('Refresh');
    await goTo('Your check');
    await press('Improve the judge');

    trouble = { text: 'I would rather not.' };
    await press('Draft rules from my labels');
    await sidebar.getByText('No rules came back').waitFor();
    await nextStepIs('Try again', 'improve-unreadable');

    trouble = { status: 400 };
    await sidebar.getByLabel('Rules for the judge').fill('Be harsh.');
    await press('Test the change');
    await sidebar.getByText('Every call failed, so nothing was tested.').waitFor();
    await nextStepIs('Finish the test', 'improve-all-failed');

    trouble = { verdict: 'no' };
    await press('Finish the test');
    await nextStepIs('Discard the change', 'improve-worse');
    await press('Discard the change');
    await nextStepIs('Add questions', 'improve-discarded');
    expect(await sidebar.getByLabel('Rules for the judge').inputValue()).toBe('');

    const column = sheet.shown()[0].indexOf('Expert verdict');
    for (let row = 1; row <= 12; row++) sheet.set(row, column, '');
    await press('Refresh');
    await sidebar.getByText('that it has not seen, and there are none').waitFor();
    await nextStepIs('Review answers', 'improve-no-labels');
    await openTool('Challenge the judge');
    await sidebar.getByText('There is no answer to spoil').waitFor();
    await nextStepIs('Review answers', 'challenge-nothing');

    await server('forgetKey', { provider: 'compatible', address: ADDRESS });
    await press('Refresh');
    await nextStepIs('Test and save', 'improve-no-key');
  },
);

browserTest('discarded rules do not come back, to be tested on the labels that they were drafted from', async () => {
  const model = new FakeModel(teachableJudge);
  const { desk, page, sidebar, press, settled, inspect, workbook, goTo } = await open({
    file: scratchFolder().write('Leave.csv', labelledLeave(12)),
    google: { transport: model.transport },
  });
  await judgeWithModel(desk.emulator.server(), workbook.active.data.id);
  const reopen = async () => {
    await settled();
    await page.reload();
    await goTo('Your check');
    await press('Improve the judge');
    await sidebar.getByLabel('Rules for the judge').waitFor();
    await settled();
  };
  await reopen();
  await inspect('improve-start');
  await press('Draft rules from my labels');
  await sidebar.getByText('Model-written, from 7 labels').waitFor();
  await sidebar.getByLabel(/as examples/).uncheck();
  await press('Test the change');
  await sidebar.getByRole('heading', { name: 'On 5 labels that it has not seen' }).waitFor();
  await reopen();
  expect(await sidebar.getByLabel('Rules for the judge').inputValue()).toBe(DRAFTED_RULE);
  await inspect('improve-resumed');
  await press('Discard the draft');
  await reopen();
  expect([
    await sidebar.getByLabel('Rules for the judge').inputValue(),
    await sidebar.getByText(/On 12 labels that it has not seen/).count(),
  ]).toEqual(['', 0]);
});
