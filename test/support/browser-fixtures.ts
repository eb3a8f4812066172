import { mkdirSync } from 'node:fs';
import axe from 'axe-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../local/package-root.ts';
import { findChromium, launchChromium } from './chromium.ts';
import { openDeskPage } from './desk-page.ts';

export const browserTest = test.skipIf(!findChromium());

const offline = () => Promise.reject(new Error('This test has no model.'));

/** Call it once in a test file. It gives a way to open the page, which reaches no provider unless given a transport. */
export function useBrowser() {
  let browser = null;
  beforeAll(async () => {
    browser = findChromium() && (await launchChromium());
  });
  afterAll(() => browser?.close());

  return async (options = {}) => {
    const opened = await openDeskPage(browser, { ...options, google: { transport: offline, ...options.google } });
    const { page, desk, errors } = opened;
    onTestFinished(async () => {
      await opened.close();
      expect(errors).toEqual([]);
    });
    return {
      ...opened,
      workbook: desk.emulator.environment.workbook,
      /** Checks the sidebar as it is now: nothing for axe to find, and nothing wider than its 300 px. */
      async inspect(name, { holder, width } = { holder: '#sidebar', width: 300 }) {
        const frame = await (await page.$(`${holder} iframe`)).contentFrame();
        await frame.evaluate(axe.source);
        const { violations } = await frame.evaluate('axe.run(document, { iframes: false })');
        expect(violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html}`)).toEqual([]);
        expect(
          await frame.evaluate(
            '[innerWidth, (({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)(document.querySelector("main"))]',
          ),
        ).toEqual([width, 0]);
        mkdirSync(packagePath('screenshots'), { recursive: true });
        await page.screenshot({ path: packagePath('screenshots', `${name}.png`) });
      },
    };
  };
}
