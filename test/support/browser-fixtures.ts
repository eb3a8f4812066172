import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../local/package-root.ts';
import { BARE_PAGE } from './bare-page.ts';
import { findChromium, launchChromium } from './chromium.ts';
import { openDeskPage } from './desk-page.ts';
import { navigationIn } from './navigation.ts';

export const browserTest = test.skipIf(!findChromium());

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

const offline = () => Promise.reject(new Error('This test has no model.'));

const VIEWPORT = { width: 1500, height: 860 };

/** A new window costs Chromium a second or two, so tests take turns in one. Each has an origin, and so storage, of its own. */
let sharedPage = null;

async function newPage() {
  const page = await (await launchChromium()).newPage({ reducedMotion: 'reduce' });
  // Leaving the page of a test that has ended must not wait for an answer.
  return page.on('dialog', (dialog) => void (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()));
}

/**
 * Opens the page, which reaches no provider unless given a transport.
 * It is bare, unless `withGrid` says that the test looks at the grid or works in it.
 */
export async function open({ withGrid = false, google, ...options } = {}) {
  sharedPage ??= await newPage();
  await Promise.all([sharedPage.setViewportSize(VIEWPORT), sharedPage.context().clearPermissions()]);
  const opened = await openDeskPage(sharedPage, {
    ...options,
    pageFolder: withGrid ? undefined : BARE_PAGE,
    google: { transport: offline, savesMemory: false, ...google },
  });
  const { page, desk, errors } = opened;
  onTestFinished(async () => {
    await opened.close();
    expect(errors).toEqual([]);
  });
  return {
    ...opened,
    ...navigationIn(opened.sidebar),
    workbook: desk.emulator.environment.workbook,
    /** Checks the sidebar as it is now: nothing for axe to find, and nothing wider than its 300 px. */
    async inspect(name, { holder, width } = { holder: '#sidebar', width: 300 }) {
      const frame = await (await page.$(`${holder} iframe`)).contentFrame();
      if (!(await frame.evaluate('"axe" in window'))) await frame.evaluate(AXE);
      const violations = await frame.evaluate(
        'axe.run(document, { iframes: false, resultTypes: ["violations"] }).then(({ violations }) => violations)',
      );
      expect(violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html}`)).toEqual([]);
      expect(
        await frame.evaluate(
          '[innerWidth, (({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)(document.querySelector("main"))]',
        ),
      ).toEqual([width, 0]);
      mkdirSync(packagePath('screenshots'), { recursive: true });
      const clip = withGrid ? undefined : await page.locator(holder).boundingBox();
      await page.screenshot({ path: packagePath('screenshots', `${name}.png`), clip });
    },
  };
}
