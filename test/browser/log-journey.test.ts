// From a chatbot's export and a Word file to a decision, and on to the next month.
import { expect } from 'vitest';
import { writeCsv } from '../../client/files/csv.ts';
import { packagePath } from '../../local/package-root.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { FakeModel } from '../support/fake-model.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { KEY } from '../support/rig.ts';
import { monthlyExport, SHOP_HANDBOOK } from '../support/support-desk.ts';
import { wordFile } from '../support/word-file.ts';

const MOST_ACTIONS = 10;

browserTest(
  'a log of 600 messages and a handbook give a result in ten actions, then a decision, then the next month’s change',
  async () => {
    const model = new FakeModel(({ kind }) =>
      kind === 'topics' ? { text: JSON.stringify({ topics: ['Returns', 'Delivery', 'Warranty'] }) } : {},
    );
    const { sidebar, page, press, inspect, settled, startReview, goTo, workbook } = await open({
      file: scratchFolder().write('Sheet1.csv', ''),
      google: { transport: model.transport },
    });
    let [actions, pictures] = [0, 0];
    const look = async (name) => {
      await settled();
      await inspect(`log-journey-${String(++pictures).padStart(2, '0')}-${name}`);
    };
    /** A click, a choice of a file, or filling in one field. */
    const act = (action) => {
      actions++;
      return action;
    };
    const choose = (label, name, buffer) =>
      act(sidebar.getByLabel(label).setInputFiles({ name, mimeType: '', buffer }));
    const chooseLog = (name, grid) => choose('chat log', name, Buffer.from(writeCsv(grid)));
    const result = (text) => sidebar.getByText(text).waitFor({ timeout: 120_000 });

    const january = monthlyExport(1, 234);
    expect(january).toHaveLength(1 + 600);
    await chooseLog('January.csv', january);
    await sidebar.getByRole('radio', { name: /^Aria/, checked: true }).waitFor();
    await look('log');
    await act(press('Read the log'));
    await sidebar.getByText('Tab: January replies').waitFor();
    await look('read');
    await act(press('90'));
    await act(press('Add your handbook'));
    await look('handbook');
    await choose('Your handbook', 'Shop policy.docx', wordFile(SHOP_HANDBOOK));
    await act(press('Choose who judges'));
    await act(sidebar.getByLabel('An AI model').check());
    await act(sidebar.getByLabel('API key', { exact: true }).fill(`sk-proj-${KEY}`));
    await look('key');
    await act(press('Test and save'));
    await sidebar.getByText(/^300 verdicts: 300 calls and up to \d for topics and gaps, about \$/).waitFor();
    await look('cost');
    await act(press('Run'));
    await result('78% of 300 passed by the judge');
    expect(actions).toBeLessThanOrEqual(MOST_ACTIONS);
    await look('result');

    await startReview();
    await inspect('log-journey-card');
    const answer = sidebar.locator('h3:text-is("Answer") + p');
    while (await answer.count()) await page.keyboard.press((await answer.textContent()).includes('wrong') ? 'f' : 'p');
    await press('See the decision');
    await sidebar.getByRole('heading', { name: 'Not ready', exact: true }).waitFor();
    await look('decision');
    await press(/^See \d things? to fix$/);
    await sidebar.locator('.themes').waitFor();
    await press('Home');
    await expect.poll(() => sidebar.locator('.home .primary').innerText()).toBe('Make a page to share');

    actions = 0;
    await act(press('Next log'));
    await sidebar.getByText('Choose the next export below').waitFor();
    await look('next-log');
    expect(await sidebar.locator('.tools').count()).toBe(0);
    await chooseLog('February.csv', monthlyExport(2, 267));
    await sidebar.getByText('checked in the same way as “January replies”').waitFor();
    expect(await sidebar.getByRole('radio').count()).toBe(0);
    await look('next-period');
    await act(press('Read it as the next period'));
    await sidebar.getByText('Tab: February replies').waitFor();
    await look('inherited');
    await act(press('Run'));
    await result('Since last time: better');
    expect(actions).toBe(4);
    await look('change');
    expect(workbook.byName('Summary of February replies').get(1, 0)).toBe('Better: 78% → 89%');
    expect(JSON.stringify(model.calls.map(({ body }) => body))).not.toContain('Dvorsky');

    await press('Compare');
    await sidebar.locator('.opened').getByText('Better: 78% → 89%').waitFor();
    await inspect('log-journey-compare');

    await goTo('Results');
    await sidebar.getByText('Against the last period').click();
    const details = sidebar.locator('details', { hasText: 'Against the last period' });
    await details.evaluate((element) => element.scrollIntoView());
    await look('topics');
    expect(await details.innerText()).toMatch(/\+11 points[\s\S]*Warranty\s+\d+%/);
    await goTo('Share the result');
    const [tab] = await Promise.all([page.waitForEvent('popup'), press('Show the page')]);
    await tab.getByText('Better than at the last check.').waitFor();
    await tab.getByText(/Last log \(.*January 2026\), by the judge alone: 78%/).waitFor();
    await tab.screenshot({ path: packagePath('screenshots', 'log-journey-page.png'), fullPage: true });
    await tab.close();
  },
  300_000,
);
