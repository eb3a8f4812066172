import { expect } from 'vitest';
import { LANGUAGES } from '../../client/language/languages.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { FakeModel } from '../support/fake-model.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { leaveQuestions, teachableJudge } from '../support/leave-questions.ts';
import { judgeWithModel, Rig } from '../support/rig.ts';

browserTest('the cards start in the account’s language, fit in each, and keep the one that is chosen', async () => {
  const { desk, page, sidebar, press, settled, inspect, goTo, blueButton, workbook } = await open({
    file: scratchFolder().write('Leave.csv', leaveQuestions(24)),
    google: { transport: new FakeModel(teachableJudge).transport },
  });
  const { emulator } = desk;
  const sheet = workbook.active;
  await judgeWithModel(emulator.server(), sheet.data.id);
  await emulator.server()('saveSettings', {
    sheetId: sheet.data.id,
    typed: { goals: 'Success = 90%', sampleSize: '12' },
  });
  const reopen = async (locale) => {
    emulator.account.locale = locale;
    await page.reload();
    await settled();
  };

  await reopen('ja');
  await sidebar.locator('.status[lang=en]').getByText('75% of 24 passed by the judge').waitFor();
  await reopen('de_AT');
  await sidebar.locator('.status[lang=de]').getByText('75 % von 24 Zeilen gut laut KI-Prüfer').waitFor();
  await blueButton.click();
  await sidebar.locator('main[lang=de]').getByLabel('Ihr Name').waitFor();
  expect(await sidebar.locator('footer').innerText()).not.toMatch(/Tab:|Refresh/);
  await sidebar.getByLabel('Ihr Name').fill('Ann');
  await press('Lesen beginnen');
  await sidebar.getByRole('heading', { name: /^1 von max\. \d+ \(Zeile/ }).waitFor();
  await inspect('review-first-de');

  await sidebar.getByLabel('Sprache').selectOption('ru');
  await sidebar.locator('main[lang=ru]').getByRole('button', { name: 'Незачёт' }).waitFor();
  // On a Russian keyboard, З is where P is, А where F is, and И where B is.
  const type = (key, code) => sidebar.locator(':focus').dispatchEvent('keydown', { key, code });
  await type('з', 'KeyP');
  await type('А', 'KeyF');
  await sidebar.getByRole('heading', { name: /^3 из/ }).waitFor();
  const labels = () => Rig.rowsOf(sheet).flatMap((row) => row['Expert verdict'] || []);
  await expect.poll(() => labels().sort(), { timeout: 10_000 }).toEqual(['Fail', 'Pass']);

  // Against the judge, a card shows the most.
  await type('и', 'KeyB');
  const judgeIsRight = sidebar.getByRole('button', { name: 'Оценщик прав' });
  if (!(await judgeIsRight.isVisible())) {
    await type('з', 'KeyP');
    await type('и', 'KeyB');
  }
  await judgeIsRight.waitFor();
  for (const language of Object.keys(LANGUAGES)) {
    await sidebar.locator('footer select').selectOption(language);
    const tooLarge = await sidebar
      .locator(`main[lang=${language}], main button, .heading`)
      .evaluateAll((all) =>
        all
          .filter((part) => part.scrollWidth > part.clientWidth || (!part.matches('main') && part.offsetHeight > 44))
          .map(({ textContent }) => textContent),
      );
    expect.soft([language, ...tooLarge]).toEqual([language]);
    if (['de', 'ru'].includes(language)) await inspect(`review-${language}`);
  }
  await sidebar.locator('footer select').selectOption('de');
  await sidebar.getByText('Alles gespeichert').waitFor();
  emulator.onServiceCall = (execution, name) => name === 'Range.setValues' && execution.end('Lost');
  await press('KI-Prüfer hat recht');
  await sidebar.getByRole('alert').getByText('Catchrate konnte die Tabelle nicht erreichen.').waitFor();
  await press('Beenden');
  const mustWait = sidebar.getByText('Ein Teil Ihrer Arbeit ist noch nicht gespeichert');
  await mustWait.waitFor();
  await inspect('review-unsaved-de');
  await sidebar.locator('footer select').selectOption('ru');
  const notices = sidebar.locator('main[lang=ru] .notice');
  await notices.nth(1).waitFor();
  expect((await notices.allInnerTexts()).join().replace(/Catchrate|\(Lost\)/g, '')).not.toMatch(/[a-z]/i);
  await inspect('review-unsaved-ru');
  await sidebar.locator('footer select').selectOption('de');
  emulator.onServiceCall = undefined;
  await mustWait.waitFor({ state: 'hidden' });

  for (const ending = sidebar.locator('#finish'); !(await ending.isVisible()); ) await type('s', 'KeyS');
  await sidebar.getByRole('heading', { name: 'Das ist das Ende der Stichprobe' }).waitFor();
  await sidebar.getByText('Sie steht auch für die übrigen 12 Antworten.').waitFor();
  await inspect('review-end-de');
  await sidebar.locator('footer select').selectOption('ru');
  await press('Посмотреть решение');
  await settled();

  await reopen('de_AT');
  await sidebar.locator('.status[lang=ru]').waitFor();
  await goTo('Settings');
  await sidebar.getByLabel('Language of cards').selectOption('en');
  await expect.poll(() => emulator.account.properties.get('language')).toBe('en');
  await reopen('de_AT');
  await sidebar.locator('.status[lang=en]').waitFor();
});
