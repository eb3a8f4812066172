import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readXlsx } from '../../local/workbook/excel/read.ts';
import { Workbook } from '../../local/workbook/workbook.ts';
import { toXlsx } from '../../local/workbook/xlsx.ts';
import { sized } from '../support/sizes.ts';
import { partsOf } from '../support/users-workbook.ts';

const LOG = 'xl/worksheets/sheet2.xml';
const TEXTS = ['a < b & "c"', ' two\r\nlines ', '✓ 日本語 😀', '_x000D_', '\u0001', '</row>', '007', ''];
const ROWS = 700;

function withLog() {
  const rows = Array.from({ length: ROWS }, (_, n) => [`Row ${n}`, TEXTS[n % TEXTS.length], (n - 9) * 1e-8, n % 2 > 0]);
  rows[300] = [];
  rows[301][1] = 'Too long for a block. '.repeat(2000);
  rows[450].push('', 'A note beside the headers');
  const workbook = Workbook.from('a', [
    ['Questions', [['Question'], ['Why?']]],
    ['Log', [['Catchrate Log (format 1)'], ['Name', 'Text', 'Cost', 'Flag'], ...rows]],
  ]);
  workbook.byName('Log').data.hidden = true;
  return workbook;
}

const logOf = async (bytes) => (await readXlsx('a', bytes)).byName('Log');
const valuesOf = (sheet) => sheet.shown().map((line, row) => line.map((_, column) => sheet.get(row, column)));

async function rewritten(change) {
  const parts = change(partsOf(await toXlsx(withLog())));
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([path, text]) => [path, strToU8(text)]))));
}

test('rows of the Log that nothing asks for are not parsed, and are saved as they were', async () => {
  const bytes = await toXlsx(withLog());
  const workbook = await readXlsx('a', bytes);
  const log = workbook.byName('Log');
  log.set(log.lastRow(), 0, 'A new row');
  const saved = partsOf(await toXlsx(workbook))[LOG];
  expect(log.unread.map(({ row }) => row)).toEqual([1, 201]);
  expect(saved).toContain(/<sheetData>(.*)<\/sheetData>/s.exec(partsOf(bytes)[LOG])[1]);
  expect(saved).toContain('A new row');
});

test('any change to such a Log gives what it would in one that was read whole', async () => {
  const bytes = await toXlsx(withLog());
  const row = fc.integer({ min: 1, max: ROWS + 5 });
  const edit = fc.oneof(
    fc.tuple(fc.constant('set'), row, fc.nat(6), fc.constantFrom(...TEXTS, 3)),
    fc.tuple(fc.constant('get'), row, fc.nat(6)),
    fc.tuple(fc.constant('splice'), fc.constant('row'), row, fc.constantFrom(-250, -1, 2)),
    fc.tuple(fc.constant('splice'), fc.constant('column'), fc.constantFrom(1, 26), fc.constant(1)),
    fc.tuple(
      fc.constant('setHidden'),
      fc.constant('row'),
      fc.tuple(fc.integer({ min: 1, max: 100 })),
      fc.constant(true),
    ),
    fc.constant(['changeLayout', (data) => Object.assign(data, { hidden: false })]),
  );
  for (const edits of fc.sample(fc.array(edit, { maxLength: 3 }), { seed: 1, numRuns: sized(6, 20) })) {
    const workbook = await readXlsx('a', bytes);
    const [log, whole] = [workbook.byName('Log'), withLog().byName('Log')];
    for (const [method, ...args] of edits) expect(log[method](...args)).toEqual(whole[method](...args));
    const saved = await logOf(await toXlsx(workbook));
    for (const sheet of [saved, log])
      expect([valuesOf(sheet), sheet.hiddenLines('row')]).toEqual([valuesOf(whole), whole.hiddenLines('row')]);
  }
});

test('a Log that Excel has saved, with shared text, a formula and a hidden row, reads the same', async () => {
  const strings = [];
  const bytes = await rewritten((parts) => ({
    ...parts,
    [LOG]: parts[LOG]
      .replace(/t="inlineStr"><is>(.*?)<\/is>/gs, (_, text) => `t="s"><v>${strings.push(text) - 1}</v>`)
      .replace(/<row r="\d+"/g, '$& spans="1:4" x14ac:dyDescent="0.25"')
      .replace('<row r="20"', '$& hidden="1"')
      .replace('<c r="C30">', '$&<f>1+1</f>'),
    'xl/sharedStrings.xml': `<sst>${strings.map((text) => `<si><r>${text}</r><rPh><t>ruby</t></rPh></si>`).join('')}</sst>`,
    'xl/_rels/workbook.xml.rels': parts['xl/_rels/workbook.xml.rels'].replace(
      '</Relationships>',
      '<Relationship Id="shared" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/sharedStrings" Target="sharedStrings.xml"/>$&',
    ),
  }));
  const workbook = await readXlsx('a', bytes);
  expect(workbook.byName('Log').unread.length).toBeGreaterThan(1);
  workbook.byName('Log').set(ROWS + 2, 0, 'A new row');
  const expected = withLog().byName('Log');
  expected.set(ROWS + 2, 0, 'A new row');
  const log = await logOf(await toXlsx(workbook));
  expect([log.shown(), log.get(29, 2).formula, [...log.hiddenLines('row')]]).toEqual([expected.shown(), '=1+1', [19]]);
});

test('a Log whose rows are out of order is refused', async () => {
  const bytes = await rewritten((parts) => ({ ...parts, [LOG]: parts[LOG].replace('<row r="500"', '<row r="5"') }));
  await expect(readXlsx('a', bytes)).rejects.toThrow('row 5 is out of place');
});
