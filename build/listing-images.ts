// Draws the pictures that a Marketplace listing asks for, from build/listing/icon.svg.
import { readFileSync } from 'node:fs';
import { packagePath } from '../local/package-root.ts';
import { launchChromium } from '../test/support/chromium.ts';

const icon = readFileSync(packagePath('build', 'listing', 'icon.svg'), 'utf8');
const banner = `<div style="height: 100vh; display: grid; place-content: center; justify-items: center; background: #1a73e8">
  <div style="width: 80px">${icon}</div>
  <div style="font: bold 26px Arial, sans-serif; color: #fff">Catchrate</div>
</div>`;

const PICTURES = [
  { name: 'icon-32', width: 32, height: 32, html: icon },
  { name: 'icon-128', width: 128, height: 128, html: icon },
  { name: 'banner-220x140', width: 220, height: 140, html: banner },
];

const browser = await launchChromium();
try {
  for (const { name, width, height, html } of PICTURES) {
    const page = await browser.newPage({ viewport: { width, height } });
    await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${html}`);
    await page.screenshot({ path: packagePath('build', 'listing', `${name}.png`), omitBackground: true });
  }
} finally {
  await browser.close();
}
