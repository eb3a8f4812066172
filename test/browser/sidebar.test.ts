import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { readCsv } from '../../client/files/csv.ts';
import { httpTransport } from '../../local/emulator/transport.ts';
import { columnLetter } from '../../src/base/grid.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { FakeModel } from '../support/fake-model.ts';
import { numberOf, scratchFolder, startAimock } from '../support/fixtures.ts';
import { ADDRESS, KEY, questions } from '../support/rig.ts';

const fileOf = (grid) => scratchFolder().write('Questions.csv', grid);

async function connectOwnServer({ sidebar, press, settled, toKeyForm }, source) {
  await toKeyForm(source);
  await sidebar.getByLabel('API key', { exact: true }).fill(KEY);
  await sidebar.getByLabel('Provider').selectOption('compatible');
  await sidebar.getByLabel('Address', { exact: true }).fill(ADDRESS);
  await press('Test and save');
  await sidebar.getByLabel('Model that judges').selectOption({ label: 'large' });
  await settled();
}

browserTest('the whole job against aimock: key, models, Run, verdicts in cells, summary', async () => {
  const mock = await startAimock();
  const transport = (request, signal) =>
    httpTransport({ ...request, url: mock.url + new URL(request.url).pathname }, signal);
  const { sidebar, press, univer, inspect, settled, workbook, goTo, toKeyForm, judgePassed } = await open({
    withGrid: true,
    google: { transport },
  });
  await toKeyForm();
  await sidebar.getByLabel('API key', { exact: true }).fill('sk-ant-api-key');
  expect(await sidebar.getByLabel('Provider').inputValue()).toBe('anthropic');
  await sidebar.getByLabel('API key', { exact: true }).fill(`sk-proj-${KEY}`);
  await inspect('key');
  await press('Test and save');
  await sidebar.getByText('The key works').waitFor();
  expect(mock.getRequests().filter(({ method }) => method === 'POST').length).toBe(2);

  const judge = sidebar.getByLabel('Model that judges');
  expect(await judge.inputValue()).toMatch(/gpt-6.1-terra$/);
  await sidebar.getByText(/9 answers and 40 verdicts: 49 calls, about \$0\.\d\d/).waitFor();
  await judge.selectOption({ label: 'gpt-6-luna (low price)' });
  await sidebar.getByText('The judge is the same model').waitFor();
  await inspect('run-models');
  const { data: listed } = await (await fetch(`${mock.url}/v1/models`)).json();
  await judge.selectOption({ label: listed[0].id });
  await sidebar.getByText('price unknown').waitFor();

  // Typed and run in one motion: the run must wait for the save.
  await sidebar.getByLabel('Instructions for the chatbot').fill('Answer like a <b>librarian</b>.');
  await press('Run');
  await judgePassed('39 of 40');
  const sent = mock
    .getRequests()
    .filter(({ method }) => method === 'POST')
    .slice(1)
    .map(({ body }) => body);
  expect(
    sent.filter(
      ({ model, messages }) => model === 'gpt-6-luna' && messages[0].content === 'Answer like a <b>librarian</b>.',
    ).length,
  ).toBe(9);
  const verdicts = sent.filter(({ response_format }) => response_format?.json_schema?.schema.properties.criteria);
  expect(verdicts.map(({ model }) => model)).toEqual(Array(40).fill(listed[0].id));
  await expect
    .poll(() =>
      univer(
        '[sheet.getRange("E2:E3").getValues(), sheet.getRange("D11").getValue(), sheet.getRange("H41").getValue()]',
      ),
    )
    .toEqual([[['Pass'], ['Fail']], 'An answer from aimock.', 'Done']);
  await goTo('Your check');
  expect(await sidebar.locator('.meter').first().textContent()).toMatch(/^Catch rate.*1 of 10/);
  await inspect('your-check');

  await goTo('Results');
  await inspect('results');
  await press('See what to fix');
  await sidebar.locator('.themes .tool button').first().click();
  const toRow = sidebar.getByRole('button', { name: /^Go to row/ }).first();
  const row = Number((await toRow.textContent()).replace(/\D/g, ''));
  await toRow.click();
  await expect.poll(() => univer('sheet.getActiveRange().getRow()')).toBe(row - 1);
  await goTo('Results');
  await sidebar.getByRole('button', { name: 'Make a page to share' }).waitFor();
  await press('Open the full summary');
  await expect
    .poll(() => univer('[sheet.getSheetName(), ...sheet.getRange("A1:E40").getDisplayValues().flat()].join("|")'))
    .toMatch(/^Summary\|.*in 100 answers.*■.*Can the judge be believed/);
  await settled();
  await goTo('Settings');
  await inspect('settings');
  expect(JSON.stringify(workbook)).not.toContain(KEY);
});

browserTest('with pasted answers and her own headers, she maps the columns and is asked only for a judge', async () => {
  const file = fileOf([
    ['Asked', 'Came back'],
    ['Days off?', 'You get 25 days'],
    ['<img src=x onerror=alert(1)>', 'Ask payroll'],
  ]);
  const model = new FakeModel(({ answer }) => ({ verdict: answer.includes('25') ? 'yes' : 'no' }));
  const opened = await open({ file, google: { transport: model.transport } });
  const { sidebar, press, inspect, goTo, goHome, judgePassed } = opened;
  await inspect('unmapped');
  await sidebar.getByLabel('Answer', { exact: true }).selectOption('Came back');
  await sidebar.getByLabel('Question', { exact: true }).selectOption('Asked');
  await press('Use these columns');
  await goTo('Questions');
  await sidebar.getByText('Found Question (“Asked”) and Answer (“Came back”).').waitFor();
  await connectOwnServer(opened);
  expect(await sidebar.getByLabel('I paste them in').isChecked()).toBe(true);
  expect(await sidebar.getByText(/Instructions|Model that answers/).count()).toBe(0);
  await inspect('pasted');
  await press('Say what is right');
  await sidebar.getByLabel('What must every answer do?').fill('Says 25 days');
  await inspect('what-is-right');
  await goHome();
  await press('Run');
  await judgePassed('1 of 2');
  await goTo('Results');
  expect(model.calls.slice(1).map(({ kind }) => kind)).toEqual(['judge', 'judge']);
  await press('See what to fix');
  await sidebar.locator('.themes .tool button').click();
  await sidebar.locator('.failure').waitFor();
  expect([
    await sidebar
      .locator('.failure')
      .getByText(/^<img src=x/)
      .count(),
    await sidebar.locator('img').count(),
  ]).toEqual([1, 0]);
});

browserTest('results appear as it goes; Stop, closing the sidebar and failed rows each leave a next step', async () => {
  const model = new FakeModel();
  const opened = await open({ file: fileOf(questions(60)), google: { transport: model.transport } });
  const { sidebar, press, inspect, page, desk, workbook, goTo, judgePassed, blueButton } = opened;
  await connectOwnServer(opened, 'A model writes them');
  await goTo('Settings');
  await sidebar.getByText('Limits and prices').click();
  await sidebar.getByLabel('Calls at once').fill('many');
  await sidebar.getByLabel('Calls at once').blur();
  await sidebar.getByText('"Calls at once" must be a whole number').waitFor();
  await inspect('bad-setting');
  await sidebar.getByLabel('Calls at once').fill('2');
  await goTo('Answers judged');

  model.behave = (asked) => ({ delayMs: 500, finish: numberOf(asked) === 1 ? 'length' : 'stop' });
  await press('Run');
  await expect.poll(() => workbook.active.shown().slice(0, 6).flat()).toContain('Pass');
  await inspect('progress');
  await press('Stop');
  await sidebar.getByText('did not finish').waitFor();
  await inspect('stopped');

  const callsAtStop = model.calls.length;
  await press('Continue');
  await expect.poll(() => model.calls.length).toBeGreaterThan(callsAtStop);
  await page.getByLabel('Close the sidebar').click();
  await expect.poll(() => desk.emulator.running.size).toBe(0);
  model.behave = (asked) => ({ finish: numberOf(asked) === 1 ? 'length' : 'stop' });
  await page.getByRole('button', { name: 'Open Catchrate' }).click();
  await press('Continue');
  await judgePassed('59 of 60');
  await inspect('results-with-errors');
  await press('Retry 1 failed row');
  // It fails again, and no longer stands in the way.
  await blueButton.getByText('Review 30 answers').waitFor();
  await sidebar.getByText('1 row failed again. The Status column says why.').waitFor();
  model.behave = () => undefined;
  await goTo('Answers judged');
  await press('Run');
  await judgePassed('60 of 60');
  expect(model.calls.filter(({ attempt }) => attempt > 1).map(numberOf)).toEqual([1, 1]);
});

browserTest('selected rows, replacing a labelled answer, and making room', async () => {
  const model = new FakeModel();
  const opened = await open({ file: fileOf(questions(6)), google: { transport: model.transport } });
  const { sidebar, press, inspect, page, workbook, goTo, judgePassed } = opened;
  const sheet = workbook.active;
  await connectOwnServer(opened, 'A model writes them');
  sheet.selection = [{ row: 2, column: 0, rows: 2, columns: 1 }];
  await sidebar.getByText('Advanced').click();
  await sidebar.getByLabel('Only the rows I have selected').check();
  await sidebar.getByText('2 answers and 2 verdicts').waitFor();
  await inspect('more-ways');
  await press('Run');
  await judgePassed('2 of 6');

  await expect.poll(() => sheet.get(0, 7)).toBe('Expert verdict');
  sheet.set(2, 7, 'Fail');
  await goTo('Answers judged');
  await sidebar.getByLabel('Instructions for the chatbot').fill('New');
  await press('Run');
  await sidebar.getByText('This run replaces 1 answer').waitFor();
  await inspect('confirm');
  await sidebar.getByRole('button', { name: 'Replace them' }).click();
  await judgePassed('6 of 6');

  await goTo('Settings');
  await sidebar.getByText('Make room').click();
  const [download] = await Promise.all([page.waitForEvent('download'), press('Export old runs')]);
  expect(readCsv(readFileSync(await download.path(), 'utf8')).length).toBe(1 + 5);
  await inspect('make-room');
  await press('Clear them');
  await sidebar.getByText('Cleared 5 rows').waitFor();
  expect(workbook.byName('Log').lastRow()).toBe(2 + 20);
});

browserTest('labels that she has seen counted are tied to their answers at once', async () => {
  const { press, workbook } = await open();
  await expect.poll(() => workbook.byName('Labels')?.lastRow()).toBe(2 + 31);
  workbook.active.set(1, 5, 'Fail');
  await press('Refresh');
  await expect.poll(() => workbook.byName('Labels').shown().at(-1).slice(0, 2)).toEqual(['Q1', 'Fail']);
});

browserTest('Run, pressed before the sidebar has caught up with a change of tab, runs nothing', async () => {
  const { press, sidebar, workbook, page } = await open({
    google: { costs: { call: 1500, read: 0, flush: 0 } },
  });
  await page.waitForTimeout(2500);
  workbook.activate(workbook.addSheet('Other'));
  await expect.poll(() => workbook.active.data.name).toBe('Other');
  await press('Run');
  await sidebar.getByText('You have moved to another tab').waitFor();
  expect(workbook.byName('Runs')).toBeUndefined();
});

browserTest('Stop gives the sidebar back while a provider hangs, and its late replies are saved', async () => {
  const model = new FakeModel();
  let hanging = null;
  const transport = async (request, signal) => {
    const reply = await model.transport(request, signal);
    await hanging;
    return reply;
  };
  const opened = await open({ withGrid: true, file: fileOf(questions(3)), google: { transport } });
  const { sidebar, press, inspect, workbook, goTo, goHome, blueButton } = opened;
  await connectOwnServer(opened, 'A model writes them');
  let answer = () => {};
  hanging = new Promise((resolve) => {
    answer = resolve;
  });
  model.behave = (asked) => ({ finish: numberOf(asked) === 2 ? 'length' : 'stop' });
  const callsBefore = model.calls.length;
  await press('Run');
  await expect.poll(() => model.calls.length).toBe(callsBefore + 3);
  await sidebar.getByRole('button', { name: 'Stop' }).click();
  await sidebar.getByText('Replies still on their way will be saved').waitFor();
  expect(await blueButton.isDisabled()).toBe(true);
  await inspect('late-replies');
  await goTo('Settings');

  answer();
  await sidebar.getByText('You stopped the run.', { exact: true }).waitFor();
  await sidebar.getByText('Limits and prices').waitFor();
  const cells = workbook.active.shown();
  expect(cells.flat().filter((text) => text.startsWith('Answer to')).length).toBe(2);
  expect(model.calls.length).toBe(callsBefore + 3);
  await goHome();
  await blueButton.getByText('Continue').waitFor();

  const status = `$${columnLetter(cells[0].indexOf('Status'))}2`;
  expect(workbook.active.data.highlights.at(-1)).toMatchObject({
    area: { row: 1, column: 0, columns: cells[0].length },
    value: { formula: expect.stringContaining(`(${status}>"Answer error")`) },
  });
  await inspect('error-row');
});
