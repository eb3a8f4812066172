import { expect } from 'vitest';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { chatReply } from '../support/fake-chat.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { Rig } from '../support/rig.ts';

const LABELLED = [
  ['Question', 'Rubric', 'Answer', 'Expert verdict'],
  ['When is payday?', 'Is correct', 'Wrong', 'Fail'],
  ['Who approves travel?', 'Is correct', 'Right', 'Pass'],
];

browserTest('another chat assistant is tried as the judge, and a judge is repeated, by copy and paste', async () => {
  const { desk, page, sidebar, workbook, press, settled, inspect, goTo, openTool } = await open({
    file: scratchFolder().write('Leave.csv', LABELLED),
  });
  const sheet = workbook.active;
  const typed = { answerSource: 'pasted', judgeModel: 'chat:Copilot' };
  await desk.emulator.server()('saveSettings', { sheetId: sheet.data.id, typed });
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const copyAndPaste = async (passes = undefined) => {
    await press('Copy the next 2 rows');
    await sidebar.getByText('Copied.').waitFor();
    const reply = chatReply(await page.evaluate('navigator.clipboard.readText()'), passes);
    await sidebar.getByLabel('Paste its reply').fill(reply);
    await sidebar.getByText('Copied.').waitFor({ state: 'detached' });
    await settled();
  };
  await press('Refresh');
  await copyAndPaste(() => true);
  const before = Rig.rowsOf(sheet);

  await goTo('Your check');
  await press('Improve the judge');
  await openTool('Try another judge');
  await sidebar.getByLabel('Model to try').selectOption('A chat assistant, with no key…');
  await sidebar.getByLabel('Name of your chat assistant').fill('Gemini');
  await press('Use this assistant');
  await press('Try this judge');
  await sidebar.getByText('2 rows wait for Gemini.').waitFor();
  await inspect('paste-trial');
  await copyAndPaste();
  await sidebar.getByRole('button', { name: 'Use this judge' }).waitFor();
  expect(await sidebar.locator('.judge').allTextContents()).toEqual([
    expect.stringMatching(/Copilot.*In use.*Bad caught0 of 1/),
    expect.stringMatching(/Gemini.*Bad caught1 of 1/),
  ]);

  await goTo('Compare', 'Repeat each case');
  await sidebar.getByLabel('In all').selectOption('2 times');
  await press('Repeat');
  await copyAndPaste();
  await sidebar.getByRole('heading', { name: 'Comparison' }).waitFor();
  await settled();
  expect(Rig.rowsOf(workbook.byName('Runs'), 1).at(-1)).toMatchObject({ Passed: '1', Failed: '1', 'Not run': '0' });
  expect(Rig.rowsOf(sheet)).toEqual(before);
});
