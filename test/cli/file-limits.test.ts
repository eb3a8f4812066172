import { readFileSync } from 'node:fs';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Workbook } from '../../local/workbook/workbook.ts';
import { toXlsx } from '../../local/workbook/xlsx.ts';
import { catchrate, scratchFolder } from '../support/fixtures.ts';
import { sized } from '../support/sizes.ts';

const GRID = [
  ['Question', 'Rubric', 'Answer'],
  ['Fee?', 'Check: number 9', '9 euros'],
];

async function run(name, contents) {
  const files = scratchFolder();
  // A heap of its own needs a process of its own.
  const env = sized({}, { NODE_OPTIONS: '--max-old-space-size=512' });
  const out = files.path('out.xlsx');
  return { out, ...(await catchrate(['run', files.write(name, contents), '--json', '--out', out], { env })) };
}

/** A small workbook, with `inside` after its rows and `after` after those. */
async function workbookWith(inside, after = '') {
  const parts = unzipSync(await toXlsx(Workbook.from('a', [['Set', GRID]])));
  const path = Object.keys(parts).find((name) => /worksheets\/[^/]+\.xml$/.test(name));
  const xml = Buffer.from(parts[path]).toString();
  return zipSync(
    { ...parts, [path]: strToU8(xml.replace('</sheetData>', `${inside}</sheetData>${after}`)) },
    { level: 1 },
  );
}

const cellAt = (column, row, inside = '<v>1</v>') => `<row r="${row}"><c r="${column}${row}">${inside}</c></row>`;
const merges = (...areas) => `<mergeCells>${areas.map((area) => `<mergeCell ref="${area}"/>`).join('')}</mergeCells>`;

test.each([
  ['a cell at XFD3000', () => workbookWith(cellAt('XFD', 3000)), /"Set" reaches as far as XFD3000/],
  ['a cell at XFD1048576', () => workbookWith(cellAt('XFD', 1_048_576)), /as far as XFD1048576/],
  ['a formula at Z300000', () => workbookWith(cellAt('Z', 300_000, '<f>1+1</f>')), /as far as Z300000/],
  ['a row that Excel does not have', () => workbookWith('<row r="4000000000"/>'), /damaged/],
  ['60 MB of spaces', () => workbookWith(' '.repeat(60 * 2 ** 20)), /unpacks to over 60 MB/],
  [
    'an enormous merge',
    () => workbookWith('', merges('E3:XFD999')),
    /merged cells, and Catchrate takes up to 2,000,000/,
  ],
  ['a flood of elements', () => workbookWith('', '<a/>'.repeat(400_000)), /over 300,000 styles, merges, links/],
])('a workbook with %s is refused', async (_kind, make, message) => {
  expect(await run('a.xlsx', await make())).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test.each([
  ['a far cell that is only formatted', () => workbookWith('<row r="1048576"><c r="XFD1048576" s="0"/></row>')],
  [
    'a dimension and a merge of the whole grid',
    () => workbookWith('', `<dimension ref="A1:XFD1048576"/>${merges('A5:XFD1048576')}`),
  ],
  ['a note far to the right, within the limit', () => workbookWith(cellAt('ALL', 50))],
])('a workbook with %s is run', async (_kind, make) => {
  const { json, stderr } = await run('a.xlsx', await make());
  expect(json?.cases, stderr).toMatchObject({ planned: 1, passed: 1 });
});

test('a workbook’s text that is too long for a cell, and not used, comes back whole', async () => {
  const long = 'x'.repeat(60_000);
  const grid = [
    [...GRID[0], 'Debug'],
    [...GRID[1], long],
  ];
  const { out, stderr } = await run('a.xlsx', await toXlsx(Workbook.from('a', [['Set', grid]])));
  expect(stderr).toContain('D2 was cut short');
  expect(Object.values(unzipSync(readFileSync(out))).some((part) => Buffer.from(part).includes(long))).toBe(true);
});

const nested = (depth) =>
  `{"question":"Fee?","rubric":"Check: number 9","answer":"9","x":${'['.repeat(depth)}${']'.repeat(depth)}}\n`;

test('JSON is read to a depth of 200, and refused beyond it', async () => {
  expect((await run('a.jsonl', nested(199))).json.cases).toMatchObject({ passed: 1 });
  expect(await run('a.jsonl', nested(1) + nested(20_000))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Line 2 has brackets inside brackets more than 200 deep'),
  });
});

test.each([
  ['a.jsonl', Array.from({ length: 20_000 }, (_, line) => `{"field ${line}":1}\n`).join('')],
  ['a.csv', `Question${','.repeat(20_000)}\n${'q\n'.repeat(20_000)}`],
])('a small %s that would be an enormous table is refused', async (name, text) => {
  expect(await run(name, text)).toMatchObject({ code: 2, stderr: expect.stringContaining('10 million cells') });
});
