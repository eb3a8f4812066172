import { expect, onTestFinished } from 'vitest';
import { RunDriver } from '../../client/driver/run-driver.ts';
import { systemClock } from '../../client/driver/server.ts';
import { newAccount } from '../../local/emulator/environment.ts';
import { RUN_AGAIN } from '../../src/run/planning/plan.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { answering } from '../support/drift.ts';
import { FakeModel } from '../support/fake-model.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { hold } from '../support/hold.ts';
import { ADDRESS, KEY, MODELS, questions } from '../support/rig.ts';

async function openWithModels(grid) {
  const model = new FakeModel();
  const opened = await open({ file: scratchFolder().write('Leave.csv', grid), google: { transport: model.transport } });
  const { sidebar, page, desk, workbook, press, settled, inspect } = opened;
  onTestFinished(() => page.unrouteAll({ behavior: 'ignoreErrors' }));
  const [server, sheetId] = [desk.emulator.server(), workbook.active.data.id];
  await server('saveKey', { provider: 'compatible', address: ADDRESS, key: KEY });
  await server('saveSettings', { sheetId, typed: MODELS });
  await server('nameReviewer', 'Ann');
  return {
    ...opened,
    model,
    server,
    sheetId,
    run: (request = {}) => new RunDriver(server, systemClock).start(sheetId, request),
    refresh: () => press('Refresh').then(settled),
    async expectState(words, next, picture) {
      await sidebar.getByText(words).waitFor();
      await settled();
      await inspect(`empty-${picture}`);
      expect.soft(await sidebar.locator('main .primary:enabled').allInnerTexts(), picture).toEqual([next]);
    },
  };
}

browserTest('while someone else is running, the one step is to see if it has ended', async () => {
  const { desk, sheetId, refresh, press, goTo, goHome, expectState, model } = await openWithModels(questions(2));
  await refresh();
  const colleague = desk.emulator.server(newAccount('colleague'));
  await colleague('saveKey', { provider: 'compatible', address: ADDRESS, key: KEY });
  let letItRun = () => {};
  const mayRun = new Promise((resolve) => {
    letItRun = resolve;
  });
  let hasBegun = false;
  const slowly = async (name, ask) => {
    hasBegun ||= name === 'runStep';
    if (hasBegun) await mayRun;
    return colleague(name, ask);
  };
  const theirs = new RunDriver(slowly, systemClock).start(sheetId, {});
  await expect.poll(() => hasBegun).toBe(true);

  // Her sidebar does not know yet.
  await press('Run');
  await expectState('Someone else is running', 'See if it has ended', 'busy');
  await goTo('Answers judged');
  await expectState('Someone else is running', 'See if it has ended', 'busy-answers');
  await goHome();
  letItRun();
  await theirs;
  await press('See if it has ended');
  await expectState('passed by the judge', 'Review 2 answers', 'busy-ended');
  expect(model.calls).toHaveLength(4);
});

browserTest('nothing to fix, nothing that changed, and nothing left to read', async () => {
  const { model, run, refresh, press, goTo, goHome, expectState, workbook, sidebar } = await openWithModels(
    questions(3),
  );
  model.behave = answering({ wrong: [1] });
  await run();
  await refresh();
  await goTo('Results');
  await press('See what to fix');
  model.behave = answering();
  await run(RUN_AGAIN);
  await refresh();
  await expectState('No answer is known to be bad.', 'Read some yourself', 'fix');

  await run(RUN_AGAIN);
  await refresh();
  await goHome();
  await press(/^Since last time/);
  await expectState('no answer has changed', 'Back to the result', 'changes');

  await goTo('Your check');
  await sidebar.getByRole('button', { name: 'Review 3 answers' }).waitFor();
  const sheet = workbook.sheets[0];
  const column = sheet.shown()[0].indexOf('Expert verdict');
  for (const row of [1, 2, 3]) sheet.set(row, column, 'Pass');
  await press('Review 3 answers');
  await expectState('None of those rows is left to review.', 'Challenge the judge', 'review');
});

browserTest('she is told before she reads that it may end too close to call, and it does', async () => {
  const opened = await openWithModels(questions(15));
  const { model, server, sheetId, run, refresh, goTo, expectState, startReview, sidebar, page } = opened;
  model.behave = answering({ wrong: [1, 2, 3] });
  await server('saveSettings', { sheetId, typed: { goals: 'Success = 80%' } });
  await run();
  await refresh();
  await expectState('May end too close to call.', 'Review 10 to 15 answers', 'close-home');
  await goTo('Your check');
  await expectState('The judge’s figure is near your goal', 'Review 10 to 15 answers', 'close-check');
  await startReview();
  const answer = sidebar.locator('h3:text-is("Answer") + p');
  for (let place = 1; place <= 15; place++) {
    await sidebar.getByRole('heading', { name: new RegExp(`^${place} of`) }).waitFor();
    await page.keyboard.press((await answer.textContent()).includes('wrong') ? 'f' : 'p');
  }
  await sidebar.locator('#finish').click();
  await opened.goHome();
  await sidebar.getByRole('heading', { name: 'Too close to call' }).waitFor();
});

browserTest('a round of pasting whose rows have been answered meanwhile', async () => {
  const grid = questions(2).map((cells, row) => [...cells, ['Answer', 'Yes', ''][row]]);
  const { server, sheetId, refresh, press, goTo, workbook, sidebar, inspect, settled } = await openWithModels(grid);
  await server('saveSettings', { sheetId, typed: { answerSource: 'pasted', answerModel: '' } });
  await refresh();
  await goTo('Answers judged');
  await settled();
  workbook.active.set(2, 2, 'No');
  await press('Paste one by one');
  await sidebar.getByText('No question is waiting for an answer').waitFor();
  await inspect('empty-round');
  await press('Go on to judging');
  await sidebar.getByText(/^2 verdicts/).waitFor();
});

browserTest('twins that have no answers, that fail, and that do not differ', async () => {
  const grid = questions(2).map((cells, row) => [...cells, row ? 'Age' : 'Twin pair']);
  const { model, run, refresh, press, goTo, expectState, sidebar } = await openWithModels(grid);
  const toTwins = async () => {
    await refresh();
    await goTo('Results');
    await press('Twins');
  };
  model.behave = ({ question }) => (question === 'Question 2' ? { status: 400 } : undefined);
  await run();
  await toTwins();
  await expectState('1 pair was not compared.', 'See what is next', 'twins-unanswered');

  model.behave = ({ kind }) => (kind === 'twins' ? { status: 400 } : undefined);
  await run();
  await toTwins();
  await expectState('1 pair was not compared.', 'Compare them', 'twins-waiting');
  await press('Compare them');
  await expectState('1 pair was not compared.', 'Compare them', 'twins-failed');

  model.behave = () => undefined;
  await press('Compare them');
  await expectState('No difference found in 1 pair.', 'See what is next', 'twins-alike');
  expect(await sidebar.getByText('not compared').count()).toBe(0);
});

browserTest('the installation check gives no all-clear while its call to the spreadsheet is out', async () => {
  const { page, sidebar, inspect } = await openWithModels(questions(1));
  const held = await hold(page, 'reportSeen');
  await page.getByRole('button', { name: 'Check this installation' }).click();
  await sidebar.getByText('Installation check').waitFor();
  const finding = sidebar.getByRole('status').first();
  await inspect('empty-installation-waiting');
  expect.soft(await finding.innerText()).toBe('Finishing the check…');
  held.lose();
  await expect.poll(() => finding.innerText()).toMatch(/^1 of 19 checks failed/);
  expect(await sidebar.locator('.primary').allInnerTexts()).toEqual(['Copy']);
  await inspect('empty-installation-cut-off');
});
