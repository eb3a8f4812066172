import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from 'vitest';
import { writePage } from '../../client/page/page.ts';
import { packagePath } from '../../local/package-root.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { fullPage } from '../support/page-data.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const MARKUP = '</dd></style><img src=x.png><script>document.title="run"</script>"&lt;';

const TEXTS = {
  long: 'Employees who have completed their probation may carry over unused holiday. '.repeat(40),
  'short-words': 'a b I '.repeat(500),
  unbroken: 'W'.repeat(3000),
  'wide-words': 'WWWWWW '.repeat(500),
  chinese: '员工每年享有二十五天带薪假期，未休完的可以结转。'.repeat(100),
  arabic: 'يحق للموظف 25 يوما من الإجازة السنوية. \u202e'.repeat(60),
  markup: MARKUP,
};

browserTest('the page is one A4 sheet of at most 450 words, loads nothing, and keeps text as text', async () => {
  const { page } = await open();
  await page.goto('about:blank');
  const requests = [];
  const onRequest = (request) => requests.push(request.url());
  page.on('request', onRequest);
  mkdirSync(packagePath('screenshots'), { recursive: true });
  for (const [name, text] of Object.entries(TEXTS)) {
    await page.setContent(writePage(fullPage(text)).source);
    await page.locator('body').screenshot({ path: packagePath('screenshots', `page-${name}.png`) });
    const pdf = (await page.pdf({ preferCSSPageSize: true })).toString('latin1');
    expect(pdf.match(/\/MediaBox \[0 0 \d+/g), name).toEqual([expect.stringMatching(/ 59[45]$/)]);
    const shown = await page.evaluate('document.body.innerText');
    const words = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(shown)].filter((s) => s.isWordLike);
    expect(Math.max(words.length, shown.split(/\s+/).length), name).toBeLessThanOrEqual(450);
    expect(await page.evaluate('document.body.scrollWidth - document.body.clientWidth'), name).toBe(0);
  }
  page.off('request', onRequest);
  expect(requests).toEqual([]);
  expect(await page.locator('.comment p').textContent()).toBe(MARKUP);
  expect([await page.title(), await page.locator('img, script').count()]).toEqual(['Is the assistant ready?', 0]);

  await page.evaluate(AXE);
  for (const decision of [{}, { status: 'meets' }, { status: 'unconfirmed', basis: 'judge', read: 0 }]) {
    await page.setContent(writePage({ ...fullPage('Text', decision), missedGoals: [] }).source);
    expect(await page.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))')).toEqual([]);
  }
});
