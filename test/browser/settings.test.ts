import { expect } from 'vitest';
import { TOOL_NAMES } from '../../sidebar/view-names.ts';
import { SETTING_NAMES, SETTINGS } from '../../src/records/setting-table.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { Rig } from '../support/rig.ts';
import { unusualValue } from '../support/unusual-settings.ts';

browserTest('every setting that is declared with a form has a field, which saves to its row', async () => {
  const file = scratchFolder().write('Agent.csv', [
    ['Question', 'Rubric', 'Expected tool calls'],
    ['Book a room', 'Is kind', '[]'],
  ]);
  const { sidebar, page, desk, inspect, settled, workbook, goTo, openTool } = await open({ file });
  // With these, the fields that only some tabs need are shown too.
  const typed = { answerSource: 'model', answerModel: 'openai:any', spendingCap: '1' };
  await desk.emulator.server()('saveSettings', { sheetId: workbook.active.data.id, typed });
  await page.reload();
  await goTo('Settings');

  const names = SETTING_NAMES.filter((name) => SETTINGS[name].form);
  for (const name of names) {
    const tool = TOOL_NAMES[SETTINGS[name].form.section];
    if (tool) await openTool(tool);
    const field = sidebar.getByLabel(SETTINGS[name].label, { exact: true });
    if (SETTINGS[name].options) await field.selectOption(unusualValue(name));
    else await field.fill(unusualValue(name)).then(() => field.blur());
    await settled();
  }
  const saved = () =>
    Object.fromEntries(Rig.rowsOf(workbook.byName('Settings'), 1).map((row) => [row.Setting, row.Value]));
  await expect
    .poll(saved)
    .toMatchObject(Object.fromEntries(names.map((name) => [SETTINGS[name].label, unusualValue(name)])));
  await inspect('settings-all');
});
