import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdit } from '../../local/page/edits.ts';
import { mapArea } from '../../local/workbook/areas.ts';
import { formulaOf, plainValue } from '../../local/workbook/cell-values.ts';
import { areasIn } from '../../local/workbook/excel/addresses.ts';
import { readXlsx } from '../../local/workbook/excel/read.ts';
import { allIn, attribute, parseXml } from '../../local/workbook/excel/xml.ts';
import { Workbook } from '../../local/workbook/workbook.ts';
import { toXlsx } from '../../local/workbook/xlsx.ts';
import { sized } from '../support/sizes.ts';
import { partsOf, usersWorkbook } from '../support/users-workbook.ts';

const QUESTIONS = 'xl/worksheets/sheet1.xml';

/** The user's workbook after these edits in the page, which are to its first tab unless they name another. */
async function savedAfter(edits, contents = usersWorkbook()) {
  const workbook = await readXlsx('a', contents);
  for (const { tab = 'Questions', ...edit } of edits)
    applyEdit(workbook, { sheetId: workbook.byName(tab)?.data.id ?? 0, ...edit });
  const bytes = await toXlsx(workbook);
  const [parts, saved] = [partsOf(bytes), await readXlsx('a', bytes)];
  return {
    workbook,
    parts,
    saved,
    found: (path, name, key) =>
      allIn(parseXml(parts[path]), name).map((one) => (key ? attribute(one, key) : one.textContent)),
    formulas: (tab) =>
      saved
        .byName(tab)
        .data.cells.flat()
        .flatMap((cell) => formulaOf(cell ?? '') || []),
  };
}

const splice = (axis, at, change, more = {}) => ({ type: 'splice', axis, at, change, ...more });
const typed = (row, column, cell) => ({ type: 'cells', cells: [[row, column, cell]] });
const changing = (path, from, to) => usersWorkbook((parts) => ({ ...parts, [path]: parts[path].replace(from, to) }));

test('what is on a cell, and all that points at it, moves when rows and columns are inserted', async () => {
  const { found, formulas, saved, parts } = await savedAfter([splice('row', 2, 2), splice('column', 0, 1)]);
  expect(formulas('Questions')).toEqual(['=E2*2', '=E5*2', '=E6*2', '=E7*2']);
  expect(formulas('Totals')).toEqual(['=SUM(Questions!E2:E7)', '=SUM(Cases[Price])', '=Salaries!B1+Questions!E5']);
  expect(found('xl/comments1.xml', 'comment', 'ref')).toEqual(['B5']);
  expect(parts['xl/drawings/vmlDrawing1.vml']).toContain('<x:Row>4</x:Row><x:Column>1</x:Column>');
  expect(found(QUESTIONS, 'dataValidation', 'sqref')).toEqual(['H2:H7']);
  expect(found(QUESTIONS, 'formula')).toEqual(['H2="Yes"']);
  expect(found('xl/charts/chart1.xml', 'f')).toEqual(['Questions!$E$2:$E$7']);
  expect(found('xl/workbook.xml', 'definedName')).toContain('Questions!$E$2:$E$7');
  expect(found('xl/tables/table1.xml', 'autoFilter', 'ref')).toEqual(['B1:I7']);
  expect(['row', 'column'].map((axis) => [...saved.active.hiddenLines(axis)])).toEqual([[5], [8]]);
});

test('a deleted row leaves no text behind, and the formula that it shared lives on', async () => {
  const { found, formulas, parts } = await savedAfter([splice('row', 1, -2)]);
  expect(Object.values(parts).join()).not.toMatch(/Novak|Svoboda|payroll/);
  expect(formulas('Questions')).toEqual(['=D2*2', '=D3*2']);
  expect(formulas('Totals')[2]).toBe('=Salaries!B1+#REF!');
  expect(found(QUESTIONS, 'formula')).toEqual(['G2="Yes"']);
});

test('a moved row takes its note, colour, number and formula along', async () => {
  const { found, formulas, saved, parts } = await savedAfter([{ type: 'move', axis: 'row', at: 2, count: 1, to: 5 }]);
  expect([saved.active.get(4, 0), saved.active.get(4, 3)]).toMatchObject([
    'Until when?',
    { value: 200, shown: '200 Kč' },
  ]);
  expect(found('xl/comments1.xml', 'comment', 'ref')).toEqual(['A5']);
  expect(parts[QUESTIONS]).toContain('<c r="A5" s="3"');
  expect(formulas('Totals')).toEqual(['=SUM(Questions!D2:D5)', '=SUM(Cases[Price])', '=Salaries!B1+Questions!D5']);
});

test('a renamed tab or table column is renamed wherever it is used, in a form that Excel takes', async () => {
  const { found, formulas } = await savedAfter([typed(0, 3, 'Cost'), { type: 'changeTab', name: 'Set 1/2' }]);
  expect(formulas('Totals').slice(0, 2)).toEqual(["=SUM('Set 12'!D2:D5)", '=SUM(Cases[Cost])']);
  expect(found('xl/charts/chart1.xml', 'f')).toEqual(["'Set 12'!$D$2:$D$5"]);
});

test('a deleted tab takes its parts with it, and names that belong to other tabs stay with them', async () => {
  const { found, formulas, parts } = await savedAfter([{ type: 'removeTab' }]);
  expect(Object.values(parts).join()).not.toMatch(/Novak|payroll|table1|comments1/);
  expect(formulas('Totals')).toEqual(['=SUM(#REF!)', '=SUM(#REF!)', '=Salaries!B1+#REF!']);
  expect(found('xl/workbook.xml', 'definedName', 'localSheetId')).toEqual(['0', '']);
  expect(found('xl/workbook.xml', 'workbookView', 'activeTab')).toEqual(['0']);
});

test('a formula that Excel could not read is saved as text', async () => {
  const { saved } = await savedAfter([typed(7, 0, { value: '#NAME?', shown: '#NAME?', formula: '=SUM(1,' })]);
  expect(saved.active.get(7, 0)).toBe('=SUM(1,');
});

test('a newer function typed in the page is saved under the name that a file gives it', async () => {
  const formula = '=xlookup("SORT(",A:A,_xlfn._xlws.SORT(B:B))';
  const { formulas } = await savedAfter([{ tab: 'Salaries', ...typed(7, 0, { value: 1, shown: '1', formula }) }]);
  expect(formulas('Salaries')).toEqual(['=_xlfn.XLOOKUP("SORT(",A:A,_xlfn._xlws.SORT(B:B))']);
});

test('a date typed in a workbook that counts from 1904 is the same day when it is saved', async () => {
  const from1904 = changing('xl/workbook.xml', '<bookViews>', '<workbookPr date1904="1"/><bookViews>');
  const { saved } = await savedAfter(
    [typed(7, 0, { value: 46_477, shown: '2027-03-31', format: 'yyyy-mm-dd' })],
    from1904,
  );
  expect(saved.active.get(7, 0)).toMatchObject({ value: Date.UTC(2027, 2, 31) });
});

test('a filter takes in the columns added beside it, which are shown though the blank ones were hidden', async () => {
  const filtered = usersWorkbook((parts) => ({
    ...parts,
    'xl/worksheets/sheet3.xml': parts['xl/worksheets/sheet3.xml']
      .replace('<sheetData>', '<cols><col min="3" max="16384" width="9" hidden="1"/></cols><sheetData>')
      .replace('</sheetData>', '</sheetData><autoFilter ref="A1:B9"/>'),
  }));
  const { found } = await savedAfter([{ tab: 'Salaries', ...typed(0, 2, 'Verdict') }], filtered);
  expect(found('xl/worksheets/sheet3.xml', 'autoFilter', 'ref')).toEqual(['A1:C9']);
  expect(['min', 'hidden'].map((key) => found('xl/worksheets/sheet3.xml', 'col', key))).toEqual([
    ['3', '4'],
    ['', '1'],
  ]);
});

test('a verdict that an earlier version coloured loses the colour when it changes', async () => {
  const earlier = Workbook.from('a', [['Questions', [['Verdict'], ['Pass']]]]);
  earlier.active.paint({ row: 1, column: 0, rows: 1, columns: 1 }, { fill: '#e6f4ea' });
  const { found } = await savedAfter([typed(1, 0, 'Fail')], await toXlsx(earlier));
  expect(found('xl/styles.xml', 'xf', 'fillId').slice(1)[Number(found(QUESTIONS, 'c', 's')[1])]).toBe('0');
});

test('a bare workbook with prefixed names, no styles and a tab that is a chart is saved too', async () => {
  const bare = usersWorkbook(({ 'xl/styles.xml': _, ...parts }) => ({
    ...parts,
    ...Object.fromEntries(
      [1, 2]
        .map((number) => `xl/worksheets/sheet${number}.xml`)
        .map((path) => [
          path,
          parts[path]
            .replace(/ s="\d"/g, '')
            .replace(/<(\/?)(?=\w)/g, '<$1x:')
            .replace('xmlns=', 'xmlns:x='),
        ]),
    ),
    'xl/_rels/workbook.xml.rels': parts['xl/_rels/workbook.xml.rels']
      .replace(/<Relationship [^>]*styles.xml"\/>/, '')
      .replace('worksheet" Target="worksheets/sheet3', 'chartsheet" Target="worksheets/sheet3'),
  }));
  const { saved, parts, found } = await savedAfter([typed(0, 8, 'Verdict')], bare);
  expect(saved.active.get(0, 8)).toBe('Verdict');
  expect(parts[QUESTIONS]).not.toMatch(/<\/?(?!x:)\w/);
  expect(found('xl/workbook.xml', 'sheet', 'name')).toEqual(['Questions', 'Totals', 'Salaries']);
});

test('any series of edits gives a file that holds what the page shows, and whose parts agree', async () => {
  const [axis, line] = [fc.constantFrom('row', 'column'), fc.nat(8)];
  const edit = fc.oneof(
    fc.tuple(axis, line, fc.constantFrom(-3, -1, 1, 2)).map((args) => splice(...args)),
    fc.record({ type: fc.constant('move'), axis, at: line, count: fc.constantFrom(1, 2), to: line }),
    fc.tuple(line, line, fc.constantFrom('', 'Price', true, 'a\u0001<b>')).map((args) => typed(...args)),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { maxLength: 6 }), async (edits) => {
      const { workbook, saved, parts, found } = await savedAfter(edits);
      const [table] = parts['xl/tables/table1.xml']
        ? areasIn(attribute(parseXml(parts['xl/tables/table1.xml']), 'ref'))
        : [];
      const body = (sheet) =>
        mapArea(
          { row: 0, column: 0, rows: 25, columns: 25 },
          (row, column) => row === table?.row || plainValue(sheet.get(row, column)),
        );
      expect(body(saved.active)).toEqual(body(workbook.active));
      if (table) {
        const names = found('xl/tables/table1.xml', 'tableColumn', 'name').map((name) =>
          name.replace('_x0001_', '\u0001'),
        );
        expect(saved.active.data.cells[table.row].slice(table.column, table.column + table.columns)).toEqual(names);
        expect([new Set(names).size, table.rows > 1]).toEqual([table.columns, true]);
      }
      expect(found(QUESTIONS, 'tablePart')).toHaveLength(table ? 1 : 0);
      for (const path of Object.keys(parts).filter((name) => name.endsWith('.rels')))
        for (const target of found(path, 'Relationship', 'Target'))
          expect(parts).toHaveProperty([posix.join(path, '../..', target)]);
    }),
    { seed: 1, numRuns: sized(10, 60) },
  );
});
