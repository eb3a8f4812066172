import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { allIn, attribute, childrenOf, markupOf, parseXml } from '../../local/workbook/excel/xml.ts';
import { loadWorkbook } from '../../local/workbook/load.ts';
import { FakeBatches } from '../support/fake-batches.ts';
import { FakeModel } from '../support/fake-model.ts';
import { catchrate, scratchFolder } from '../support/fixtures.ts';
import { findLibreOffice, openInLibreOffice } from '../support/libreoffice.ts';
import { serve } from '../support/loopback.ts';
import { KEY } from '../support/rig.ts';
import { IS_LONG } from '../support/sizes.ts';
import { partsOf, usersWorkbook } from '../support/users-workbook.ts';

const load = (path) => loadWorkbook(path, () => {});

/** Runs the user's workbook, and then each result in turn. */
async function runOver(times, contents = usersWorkbook()) {
  const files = scratchFolder();
  const paths = [files.write('0.xlsx', contents)];
  for (let run = 1; run <= times; run++) {
    paths.push(files.path(`${run}.xlsx`));
    const { code, stderr } = await catchrate(['run', paths[run - 1], '--out', paths[run], '--rejudge']);
    expect(code, stderr).toBe(0);
  }
  return paths;
}

test('a workbook comes back as it was, with results added, however often it is run', async () => {
  const paths = await runOver(3);
  const [before, , second, third] = paths.map((path) => partsOf(readFileSync(path)));
  const untouched = Object.keys(before).filter((path) => /sheet[23]|chart|drawing|comments|Strings/.test(path));
  expect(untouched.map((path) => third[path])).toEqual(untouched.map((path) => before[path]));

  const [original, result] = [await load(paths[0]), await load(paths[3])];
  const questions = result.byName('Questions');
  expect(questions.data.cells.map((line) => line.slice(0, 8))).toEqual(original.byName('Questions').data.cells);
  expect([3, 4, 5].map((column) => questions.get(2, column))).toMatchObject([
    { value: 200, shown: '200 Kč' },
    { value: Date.UTC(2027, 3, 1), shown: '1.4.' },
    { value: 400, formula: '=D3*2' },
  ]);
  const [headers, ...rows] = questions.shown();
  expect(rows.map((row) => row[headers.indexOf('Verdict')])).toEqual(['Pass', 'Fail', 'Pass', 'Pass']);

  // Sorting the table must take the results along.
  const table = parseXml(third['xl/tables/table1.xml']);
  expect(allIn(table, 'tableColumn').map((column) => attribute(column, 'name'))).toEqual(headers);
  expect(Object.keys(third).filter((path) => path.includes('calcChain'))).toEqual([]);
  expect(third['[Content_Types].xml']).not.toContain('calcChain');
  const rules = (parts) => parts['xl/worksheets/sheet1.xml'].split('</sheetData>')[1];
  expect(rules(third)).toBe(rules(second));
});

test('hidden tabs, rows and columns stay hidden, and so do Catchrate’s own tabs when a second run leaves them alone', async () => {
  const labelled = usersWorkbook((parts) => ({
    ...parts,
    ...Object.fromEntries(
      ['xl/sharedStrings.xml', 'xl/tables/table1.xml'].map((path) => [
        path,
        parts[path].replace('Urgent', 'Expert verdict'),
      ]),
    ),
  }));
  const paths = await runOver(2, labelled);
  const { sheets } = await load(paths[2]);
  const hidden = sheets.filter(({ data }) => data.hidden).map(({ data }) => data.name);
  expect(hidden.sort()).toEqual(['Labels', 'Log', 'Salaries']);
  expect(['row', 'column'].map((axis) => [...sheets[0].hiddenLines(axis)])).toEqual([[3], [7]]);
  expect(partsOf(readFileSync(paths[2]))['xl/workbook.xml']).toContain('state="veryHidden"');
});

test('a batch that is sent and collected, and a comparison, give the workbook back too', async () => {
  const vendor = new FakeBatches(new FakeModel());
  const { origin, close } = await serve(vendor.transport);
  onTestFinished(close);
  const files = scratchFolder();
  const judged = (parts) => ({
    ...parts,
    'xl/sharedStrings.xml': parts['xl/sharedStrings.xml'].replaceAll('Check: contains', 'Says'),
  });
  const input = files.write('set.xlsx', usersWorkbook(judged));
  const give = async (command) => {
    const args = [...command.split(' '), '--base-url', `${origin}/v1`];
    const { code, stderr } = await catchrate(args, { cwd: files.folder, env: { OPENAI_API_KEY: KEY } });
    expect(code, stderr).toBe(0);
  };
  await give('run set.xlsx --batch --judge-model openai:large');
  await vendor.endAll();
  await give('collect set-batch.xlsx');
  await give('compare set-results.xlsx --try openai:small --judge-model openai:large --out compared.xlsx');

  const compared = await load(files.path('compared.xlsx'));
  expect(compared.byName('Compare')).toBeDefined();
  expect(compared.sheets[0].data.cells.map((line) => line.slice(0, 8))).toEqual((await load(input)).active.data.cells);
  expect(partsOf(readFileSync(files.path('compared.xlsx')))['xl/comments1.xml']).toContain('Check with payroll');
  expect(readdirSync(files.folder).filter((name) => name.includes('earlier'))).toEqual([]);
});

test('a CSV, which would show hidden rows and columns, is refused before anything is run', async () => {
  const files = scratchFolder();
  const { code, stderr } = await catchrate([
    'run',
    files.write('a.xlsx', usersWorkbook()),
    '--out',
    files.path('a.csv'),
  ]);
  expect([code, existsSync(files.path('a.csv'))]).toEqual([2, false]);
  expect(stderr).toContain('column H, and row 4. Give --out a name that ends in .xlsx');
});

test.runIf(IS_LONG && findLibreOffice())(
  'LibreOffice finds the formulas, dropdown, note, chart and hidden parts in the results',
  async () => {
    const root = parseXml(await openInLibreOffice((await runOver(2))[2]));
    const tab = (name) => allIn(root, 'table').find((table) => attribute(table, 'table:name') === name);
    const styleOf = (element) =>
      markupOf(
        allIn(root, 'style').find((style) => attribute(style, 'style:name') === attribute(element, 'table:style-name')),
      );
    const rows = allIn(tab('Questions'), 'table-row');
    const cell = (row, column) => childrenOf(rows[row])[column];
    const formulasIn = (name) =>
      allIn(tab(name), 'table-cell').flatMap((cell) => attribute(cell, 'table:formula') || []);

    expect(formulasIn('Questions')).toEqual([2, 3, 4, 5].map((row) => `of:=[.D${row}]*2`));
    expect(formulasIn('Totals')).toHaveLength(3);
    expect([attribute(cell(1, 3), 'office:value'), cell(1, 3).textContent.trim()]).toEqual(['1234.56', '1,235 Kč']);
    expect([attribute(cell(1, 4), 'office:date-value'), cell(1, 4).textContent.trim()]).toEqual([
      '2027-03-31',
      '31.3.',
    ]);
    const dropdowns = allIn(root, 'content-validation');
    const rule = dropdowns.find(
      (one) => attribute(one, 'table:name') === attribute(cell(1, 6), 'table:content-validation-name'),
    );
    expect(attribute(rule, 'table:condition')).toContain('"Yes";"No"');
    expect(allIn(cell(2, 0), 'annotation')[0].textContent).toContain('Check with payroll');
    expect(styleOf(cell(2, 0))).toContain('background-color="#ffff00"');
    expect(
      allIn(tab('Totals'), 'series').map((series) => attribute(series, 'chart:values-cell-range-address')),
    ).toEqual(['Questions.D2:Questions.D5']);
    expect(attribute(rows[3], 'table:visibility')).toMatch(/collapse|filter/);
    expect(
      allIn(tab('Questions'), 'table-column').filter((column) => attribute(column, 'table:visibility')),
    ).toHaveLength(1);
    expect(['Salaries', 'Log', 'Summary'].map((name) => styleOf(tab(name)).includes('display="false"'))).toEqual([
      true,
      true,
      false,
    ]);
    expect(rows[2].textContent).toContain('Fail');
  },
);
