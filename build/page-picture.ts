import type { Browser } from 'playwright-core';
import { writePage } from '../client/page/page.ts';
import { TEMPLATES } from '../client/templates/templates.ts';
import { packagePath } from '../local/package-root.ts';
import { Rig } from '../test/support/rig.ts';

/** Takes the picture of the one page, from the example with a goal. */
export async function capturePage(browser: Browser): Promise<void> {
  const rig = new Rig([]);
  const { sheetId } = await rig.server('createTable', { sheetId: -1, template: TEMPLATES.hrExample });
  await rig.server('saveSettings', { sheetId, typed: { goals: 'Success = 90%' } });
  await rig.driver().start(sheetId, {});
  const page = await browser.newPage();
  await page.setContent(writePage(await rig.server('readPage', { sheetId })).source);
  await page.locator('body').screenshot({ path: packagePath('docs', 'images', 'page.png') });
  await rig.emulator.close();
}
