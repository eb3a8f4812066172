import { readFileSync, rmSync } from 'node:fs';
import { expect } from 'vitest';
import { readXlsx } from '../../local/workbook/excel/read.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { scratchFolder } from '../support/fixtures.ts';
import { partsOf, usersWorkbook } from '../support/users-workbook.ts';

async function download(page) {
  const [saved] = await Promise.all([page.waitForEvent('download'), page.getByText('Download as .xlsx').click()]);
  const bytes = readFileSync(await saved.path());
  return { parts: partsOf(bytes), workbook: await readXlsx('a', bytes) };
}

browserTest(
  'the download is the user’s workbook with results, also after a restart when the file has gone',
  async () => {
    const files = scratchFolder();
    const options = { withGrid: true, file: files.write('a.xlsx', usersWorkbook()), home: files.path('home') };
    const first = await open(options);
    expect(await first.univer('sheet.getRange("D2:F2").getDisplayValues()')).toEqual([
      ['1,235 Kč', '31.3.', '2469.12'],
    ]);
    await first.press('Run');
    await first.sidebar.getByText('pass their checks').first().waitFor();
    await first.close();
    rmSync(options.file);

    const { parts, workbook } = await download((await open(options)).page);
    const original = await readXlsx('a', usersWorkbook());
    const questions = workbook.byName('Questions');
    expect(questions.data.cells.map((line) => line.slice(0, 8))).toEqual(original.active.data.cells);
    expect(questions.shown()[2]).toContain('Fail');
    for (const path of ['xl/worksheets/sheet2.xml', 'xl/comments1.xml', 'xl/charts/chart1.xml'])
      expect(parts[path]).toBe(partsOf(usersWorkbook())[path]);
    expect(parts['xl/worksheets/sheet1.xml']).toContain('<col min="1" max="1" width="33"');
  },
);

browserTest('edits, moves and Undo in the page keep the file’s formulas, formats, notes and hidden rows', async () => {
  const {
    page,
    univer,
    workbook: live,
  } = await open({ withGrid: true, file: scratchFolder().write('a.xlsx', usersWorkbook()) });
  const questions = () => live.sheets[0].shown().map(([question]) => question);
  await univer('void sheet.deleteRows(2, 2)');
  await expect.poll(questions).toHaveLength(3);
  await univer('void (await book.undo())');
  await expect.poll(questions).toHaveLength(5);
  await univer('void sheet.moveRows(sheet.getRange("3:3"), 5)');
  await univer('void sheet.insertColumnBefore(0)');
  await univer('void sheet.getRange("E5").setValue(1000.4)');
  await univer('void sheet.hideColumns(2, 1)');
  await univer('void sheet.setName("My set")');
  await expect
    .poll(() => [live.sheets[0].data.name, live.byName('Totals').shown()[2][1]])
    .toEqual(['My set', '91000.4']);

  const { parts, workbook } = await download(page);
  const [set, totals] = workbook.sheets;
  expect([1, 4, 5, 6].map((column) => set.get(4, column))).toMatchObject([
    'Until when?',
    { value: 1000.4, shown: '1,000 Kč' },
    { value: Date.UTC(2027, 3, 1), shown: '1.4.' },
    { value: 2000.8, formula: '=E5*2' },
  ]);
  expect([1, 2].map((row) => totals.get(row, 1).formula)).toEqual(['=SUM(Cases[Price])', "=Salaries!B1+'My set'!E5"]);
  // As in Excel, the row that was moved past the end of a range has left it.
  expect(totals.get(0, 1).formula).toBe("=SUM('My set'!E2:E4)");
  expect(totals.get(1, 1).value).toBeTypeOf('number');
  expect(parts['xl/comments1.xml']).toContain('ref="B5"');
  expect(['row', 'column'].map((axis) => [...set.hiddenLines(axis)])).toEqual([[2], [2, 8]]);
});
