import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from 'vitest';
import { LANGUAGES } from '../../client/language/languages.ts';
import { writePage } from '../../client/page/page.ts';
import { packagePath } from '../../local/package-root.ts';
import { toXlsx } from '../../local/workbook/xlsx.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { catchrate, scratchFolder } from '../support/fixtures.ts';
import { labelledLeave } from '../support/leave-questions.ts';
import { fullPage } from '../support/page-data.ts';
import { sized } from '../support/sizes.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const MARKUP = '</dd></style><img src=x.png><script>document.title="run"</script>"&lt;';

const SINCE = { broke: 1200, fixed: 1100, changed: 2900, result: 'undecided' };
const OTHER_MIX = { result: 'tooClose', atOneMix: 'tooClose' };
const SPAN = { from: Date.UTC(2025, 10, 24), middle: Date.UTC(2025, 11, 9), to: Date.UTC(2025, 11, 23) };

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
  const pages = [
    // Few words leave room for every part, which makes the tallest page.
    ['every-part', { ...fullPage('Leave'), comment: TEXTS.long }],
    ['no-comment', { ...fullPage(TEXTS.unbroken), comment: '' }],
    ['no-gaps', { ...fullPage(TEXTS.unbroken), gaps: { share: 0, subjects: [] } }],
    ['since', { ...fullPage(TEXTS.long), since: SINCE }],
    ['since-unbroken', { ...fullPage(TEXTS.unbroken), since: SINCE }],
    [
      'since-no-gaps',
      { ...fullPage(TEXTS.unbroken), since: SINCE, conversations: null, gaps: { share: 0, subjects: [] } },
    ],
    ['since-gaps-only', { ...fullPage(TEXTS.unbroken), since: SINCE, conversations: null, comment: '' }],
    [
      'other-mix',
      { ...fullPage(TEXTS.unbroken), lastCheck: { ...fullPage('').lastCheck, finding: OTHER_MIX, span: SPAN } },
    ],
    ...Object.entries(TEXTS).map(([name, text]) => [name, fullPage(text)]),
  ];
  const inEveryLanguage = Object.keys(LANGUAGES).flatMap((language) =>
    pages
      .filter(([name]) => language !== 'en' && sized(name === 'every-part' || name === 'other-mix', true))
      .map(([name, data]) => [`${name}-${language}`, data, language]),
  );
  for (const [name, data, language] of [...inEveryLanguage, ...pages]) {
    await page.setContent(writePage(data, language).source);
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
  expect([await page.title(), await page.locator('img, script').count()]).toEqual(['Is the chatbot ready?', 0]);

  await page.evaluate(AXE);
  for (const decision of [{}, { status: 'meets' }, { status: 'unconfirmed', basis: 'judge', read: 0 }]) {
    await page.setContent(writePage({ ...fullPage('Text', decision), missedGoals: [] }).source);
    expect(await page.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))')).toEqual([]);
  }
});

browserTest('one click shows, prints or downloads the page, with a comment that has only just been typed', async () => {
  const { page, sidebar, press, goTo, goHome, inspect } = await open({
    file: scratchFolder().write('Leave.csv', labelledLeave(8)),
  });
  const frame = await (await page.$('#sidebar iframe')).contentFrame();
  await goTo('Share the result');
  await sidebar.getByLabel('Your comment').fill('Wait a <month>.');
  const [tab] = await Promise.all([page.waitForEvent('popup'), press('Show the page')]);
  await tab.getByText('Wait a <month>.').waitFor();
  await tab.close();
  expect(await sidebar.getByRole('checkbox').count()).toBe(0);
  await inspect('share');

  await frame.evaluate(`document.addEventListener('load', ({ target }) => {
    target.contentWindow.onbeforeprint = () => (window.printed = target.contentDocument.body.textContent);
  }, true)`);
  await press('Print');
  await expect.poll(() => frame.evaluate('window.printed'), { timeout: 10_000 }).toContain('Wait a <month>.');

  const [file] = await Promise.all([page.waitForEvent('download'), press('Download')]);
  expect(readFileSync(await file.path(), 'utf8')).toContain('Wait a &lt;month&gt;.');

  await sidebar.getByLabel('Language', { exact: true }).selectOption('de');
  const [german] = await Promise.all([page.waitForEvent('download'), press('Download')]);
  expect(readFileSync(await german.path(), 'utf8')).toContain('<h1>Ist der Chatbot einsatzbereit?</h1>');
  await sidebar.getByLabel('Language', { exact: true }).selectOption('en');

  await press('A list for the vendor');
  const [list] = await Promise.all([page.waitForEvent('popup'), press('Show the list')]);
  await list.getByText('We checked 8 questions, and 3 got a bad answer').waitFor();
  await list.evaluate(AXE);
  expect(await list.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))')).toEqual([]);
  await list.close();
  const [rows] = await Promise.all([page.waitForEvent('download'), press('Save as CSV')]);
  expect(readFileSync(await rows.path(), 'utf8').match(/How many days/g)).toHaveLength(3);
  await inspect('share-vendor');

  await frame.evaluate('window.open = () => null; 0');
  await Promise.all([page.waitForEvent('download'), press('Show the page')]);
  await sidebar.getByText('would not open a new tab').waitFor();
  await inspect('share-blocked');

  await goHome();
  const lastStep = sidebar.locator('.checklist button').last();
  await expect.poll(() => lastStep.textContent()).toContain('(done)');
  const [reminder] = await Promise.all([page.waitForEvent('download'), press('Add to calendar')]);
  expect(readFileSync(await reminder.path(), 'utf8')).toContain('SUMMARY:Check the chatbot: Leave');
  expect(readFileSync(await reminder.path(), 'utf8')).not.toMatch(/https:|URL|Extensions/);
  await press(/^Next check/);
  const monthly = await sidebar.getByRole('heading', { name: /^Due on/ }).textContent();
  await sidebar.getByLabel('Check every').selectOption('week');
  await expect.poll(() => sidebar.getByRole('heading', { name: /^Due on/ }).textContent()).not.toBe(monthly);
  await goHome();
  expect(await lastStep.textContent()).toContain('(done)');
  // The page that was made no longer gives the decision.
  await press('80');
  await expect.poll(() => lastStep.textContent()).not.toContain('(done)');
});

browserTest('with no result, or nothing for the vendor, Share gives the one next step', async () => {
  const grid = [
    ['Question', 'Answer', 'Expert verdict'],
    ['Pay day?', 'The 25th.', ''],
  ];
  const { sidebar, press, goTo, inspect, workbook } = await open({ file: scratchFolder().write('Pay.csv', grid) });
  const next = sidebar.locator('main button.primary');
  await goTo('Share the result');
  await sidebar.getByText('There is no result to share yet.').waitFor();
  expect([await next.count(), await sidebar.getByText('Show the page').count()]).toEqual([1, 0]);
  await inspect('share-empty');
  const step = await next.textContent();
  await goTo('Results');
  await sidebar.locator('h2.finding').waitFor();
  expect(await next.allTextContents()).toEqual([step]);
  await inspect('results-empty');

  workbook.byName('Pay').set(1, 2, 'Pass');
  await press('Refresh');
  await press('Make a page to share');
  await press('A list for the vendor');
  await sidebar.getByText('There is nothing for the vendor to fix.').waitFor();
  expect(await next.allTextContents()).toEqual(['Show the page']);
  await inspect('share-no-vendor');
});

browserTest('a word that was left out as a name is put back with a tick, for `report` too', async () => {
  const grid = [
    ['Question', 'Answer', 'Expert verdict'],
    ['Where is my payslip?', 'Open PeopleHub or PayNest, or ask Xolani.', 'Fail'],
  ];
  const { path, write } = scratchFolder();
  const { page, sidebar, press, goTo, inspect, settled, workbook } = await open({ file: write('Pay.csv', grid) });
  const downloaded = async () => {
    const [file] = await Promise.all([page.waitForEvent('download'), press('Download')]);
    return readFileSync(await file.path(), 'utf8');
  };
  await goTo('Share the result');
  expect(await downloaded()).toContain('Open […] or […], or ask [name].');
  for (const word of ['PeopleHub', 'PayNest', 'Xolani']) await sidebar.getByLabel(word).check();
  await sidebar.getByLabel('Xolani').uncheck();
  expect(await downloaded()).toContain('Open PeopleHub or PayNest, or ask [name].');
  await settled();
  await inspect('share-left-out');

  write('Pay.xlsx', await toXlsx(workbook));
  await catchrate(['report', path('Pay.xlsx'), '--out', path('page.html')]);
  expect(readFileSync(path('page.html'), 'utf8')).toContain('Open PeopleHub or PayNest, or ask [name].');
});

browserTest('the installation check tries showing a page', async () => {
  const { page, sidebar, press } = await open({ file: scratchFolder().write('Leave.csv', labelledLeave(1)) });
  await page.getByRole('button', { name: 'Check this installation' }).click();
  await sidebar.getByText('Check showing and printing too').click();
  const [tab] = await Promise.all([page.waitForEvent('popup'), press('Show a test page')]);
  await tab.getByText('This is the test page.').waitFor();
  await tab.close();
  await press('Yes');
  expect(await sidebar.getByLabel('Report').inputValue()).toContain('Works: A page opens in a new tab.');
});
