import { expect } from 'vitest';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { hold } from '../support/hold.ts';
import { questions } from '../support/rig.ts';

browserTest('the first card and the figures are on screen while the calls that write are still out', async () => {
  const grid = questions(9).map((cells, row) => [...cells, row ? 'An answer' : 'Answer']);
  const { page, sidebar, press, settled, inspect, workbook, goTo, startReview, runInPractice } = await open({
    file: scratchFolder().write('Leave.csv', grid),
  });
  const hiddenColumns = () => workbook.sheets[0].data.hiddenColumns.length;
  await runInPractice();
  await goTo('Your check');

  const opening = await hold(page, 'openReview');
  await startReview();
  await sidebar.getByRole('button', { name: 'Pass' }).click();
  expect(hiddenColumns()).toBe(0);
  await opening.end();
  await sidebar.getByText('All saved').waitFor();
  expect(hiddenColumns()).toBeGreaterThan(0);

  const drawing = await hold(page, 'drawBehind');
  await press('Finish');
  await sidebar.getByRole('button', { name: /^Review: 8 of 9 answers left/ }).waitFor();
  await goTo('Results');
  await sidebar.getByText('An expert read 1 of 9 rows').waitFor();
  expect([await sidebar.getByRole('status').last().innerText(), hiddenColumns() > 0]).toEqual([
    'Saving, and updating the summary…',
    true,
  ]);
  await inspect('drawing-behind');
  await drawing.end();
  await settled();
  expect([hiddenColumns(), await sidebar.getByText('Show them').count()]).toEqual([0, 0]);
});
