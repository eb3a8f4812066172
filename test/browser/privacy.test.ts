import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { FakeModel } from '../support/fake-model.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { KEY } from '../support/rig.ts';
import { PERSONAL, STAFF_LOG } from '../support/staff.ts';

browserTest.each([
  ['Yes, or I am not sure', false],
  ['No, only I do', true],
])('the key form asks whether others edit the file: "%s"', async (reply, isKept) => {
  const { sidebar, press, inspect, desk, toKeyForm } = await open({ google: { transport: new FakeModel().transport } });
  await toKeyForm();
  await sidebar.getByLabel('API key', { exact: true }).fill(`sk-proj-${KEY}`);
  const question = sidebar.getByLabel('Do others edit this file?');
  expect(await question.inputValue()).toBe('yes');
  await question.selectOption({ label: reply });
  await inspect(isKept ? 'key-own-file' : 'key-shared-file');
  await press('Test and save');
  await sidebar.getByText('The key works').waitFor();
  expect(JSON.stringify([...desk.emulator.account.properties]).includes(KEY)).toBe(isKept);
});

browserTest('a word that she adds is masked in an export, which leaves her hidden column out', async () => {
  const file = scratchFolder().write('Log.csv', [...STAFF_LOG, ['Who runs Falcon?', 'Is kind', '', '']]);
  const { sidebar, page, press, inspect, settled, workbook, goTo } = await open({ file });
  workbook.active.setColumnHidden(2, true);
  await goTo('Settings');
  await sidebar.getByText('Personal data', { exact: true }).click();
  await sidebar.getByLabel('Also mask').fill('Falcon');
  await sidebar.getByLabel('Also mask').blur();
  await settled();
  await inspect('settings-masking');
  await goTo('Settings', 'Export for other tools');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Export')]);
  expect(readFileSync(await download.path(), 'utf8')).not.toMatch(PERSONAL);
  await sidebar.getByText('Hidden, and so left out: "Sources".').waitFor();
  await inspect('export-masked');

  await sidebar.getByLabel('Export this tab for').selectOption('catchrate');
  await press('Export');
  await sidebar.getByText('A CSV file would show what is hidden in this tab: "Sources".').waitFor();
  expect(await sidebar.getByText('Hidden, and so left out').count()).toBe(0);
  await inspect('export-refused');
});
