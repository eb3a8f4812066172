import { findChromium } from './chromium.ts';
import { findLibreOffice } from './libreoffice.ts';

export default function announceSkips(project) {
  if (!process.env.CATCHRATE_DATA)
    console.warn('\nCATCHRATE_DATA is not set, so the tests on public data sets are skipped.\n');
  if (project.name === 'long' && !findLibreOffice()) {
    if (process.env.CI) throw new Error('No LibreOffice was found, and in CI saved workbooks must be opened in it.');
    console.warn('\nNo LibreOffice (soffice) was found, so the tests that open saved workbooks in it are skipped.\n');
  }
  if (findChromium()) return;
  if (process.env.CI) throw new Error('No Chrome or Chromium was found, and in CI the browser tests must run.');
  const rule = '!'.repeat(100);
  console.warn(
    `\n${rule}\nBROWSER TESTS ARE SKIPPED: no Chrome or Chromium was found. Install one, or set CHROME_PATH.\n${rule}\n`,
  );
}
