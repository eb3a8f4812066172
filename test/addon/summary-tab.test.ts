import { describe, expect, test } from 'vitest';
import { mapArea } from '../../local/workbook/areas.ts';
import { styleAt, valueAt } from '../../local/workbook/cell-values.ts';
import { linesOf } from '../../src/base/text-fit.ts';
import { barText } from '../../src/report/bar.ts';
import { modelRig, numberOf, reviewAll, rigFor } from '../support/fixtures.ts';
import { questions } from '../support/rig.ts';

test('what is typed on the Summary tab outlasts every rebuild, and nothing of an earlier report does', async () => {
  const rig = await modelRig(questions(2));
  await rig.run();
  const summary = rig.tab('Summary');
  const typed = () =>
    summary
      .shown()
      .map(([text]) => text)
      .join('\n')
      .split('Typed on this tab\n')[1]
      ?.split('\n');
  summary.set(3, 0, 'Ask the vendor about this');
  summary.set(5, 4, 12);
  summary.set(summary.lastRow() + 1, 1, { value: 2, shown: '2', formula: '=B9*2' });

  for (const answer of ['A wrong answer', 'A better answer']) {
    rig.type(1, 'Answer', answer);
    await rig.run();
    expect(typed()).toEqual(['Ask the vendor about this', '12', '=B9*2']);
  }
  for (const _ of typed()) summary.set(summary.lastRow() - 1, 0, '');
  await rig.server('summarise', { sheetId: 0 });
  expect(summary.shown().flat()).not.toContain('Typed on this tab');
});

const times = (amount, row) => Array.from({ length: amount }, () => row);
const HEADERS = ['Question', 'Answer', 'Verdict', 'Expert verdict', 'Topic'];

/** The lines of the Summary of a table, under its first row. */
async function summaryOf(grid, typed = {}) {
  const rig = rigFor(grid.map((cells, row) => (row === 0 ? cells : [`${cells[0]} ${row}`, ...cells.slice(1)])));
  await rig.set(typed);
  await rig.server('sayHowPicked', { sheetId: 0, how: 'fairly' });
  const lines = rig.tab('Summary').shown().slice(1);
  return { rig, lines: lines.map((cells) => cells.filter(Boolean).join(' | ')) };
}

test('the first screen has the decision, the figure, the judge and the topics, with labels before verdicts', async () => {
  const { rig, lines } = await summaryOf(
    [
      HEADERS,
      ...times(40, ['Q', 'A', 'Pass', '', 'Pay']),
      ...times(8, ['Q', 'A', 'Pass', 'Pass', 'Pay']),
      ...times(2, ['Q', 'A', 'Pass', 'Fail', 'Leave']),
      ...times(9, ['Q', 'A', 'Fail', 'Fail', 'Leave']),
      ['Q', 'A', 'Fail', 'Pass', 'Leave'],
    ],
    { goals: 'Success = 90%' },
  );
  // Of 50 passes 40 are good, and of 10 fails 1: 41 of 60. So it catches 9 of 19, passes 40 of 41, and agrees on 49 of 60.
  expect(lines.slice(0, 18).join('\n')).toMatch(
    new RegExp(
      [
        '^Not ready: about 68 in 100 answers are good, and you want 90',
        '68% . ■{34}□{11}│□{5}\n',
        'Can the judge be believed. . Weighted',
        'Catch rate . 47% . 9 of 11',
        'Pass-through . 98% . 8 of 9',
        'Agreement . 82% . 17 of 20',
        'By Topic, weakest first',
        'Leave: 20% of questions . 8% . 1 of 12',
        'Pay: 80% of questions . 100% . 48 of 48',
      ].join('[\\s\\S]*'),
    ),
  );
  for (const name of ['Catch rate', 'Pass-through', 'Agreement |'])
    expect(lines.filter((line) => line.toLowerCase().includes(name.toLowerCase()))).toHaveLength(1);
  expect(lines.join()).not.toMatch(/Corrected| 0 of 60/);
  const { styles, merges } = rig.tab('Summary').data;
  expect([styleAt(styles, 0, 0).ink, styleAt(styles, 0, 4).ink, merges]).toEqual(['#ffffff', '#ffffff', []]);
});

test('a table with only the expert’s labels is a whole eval', async () => {
  const { lines } = await summaryOf(
    [HEADERS, ...times(57, ['Q', 'A', '', 'Pass', 'Pay']), ...times(3, ['Q', 'A', '', 'Fail', 'Leave'])],
    { goals: 'Success = 80%' },
  );
  expect(lines[0]).toBe('Ready: about 95 in 100 answers are good, and you want 80.');
  expect(lines.join('\n')).toMatch(/Leave: 5% of questions \| 0% \| 0 of 3[\s\S]*Bad answers on Leave \(3 answers/);
  expect(lines.join()).not.toMatch(/judge|confirmed success|not run|rubric|kappa/i);
});

test('a hidden row is named, and not quoted', async () => {
  const rig = rigFor([HEADERS, ['Secret one', 'Secret', 'Fail'], ['Secret two', 'Secret', 'Fail', 'Pass']]);
  rig.sheet.setHidden('row', [1, 2], true);
  await rig.server('summarise', { sheetId: 0 });
  const cells = rig.tab('Summary').shown().flat();
  expect(cells.filter((cell) => /Secret|hidden/.test(cell))).toEqual(['Row 2 (hidden)', 'Row 3 (hidden)']);
});

test.each([
  [0.5, null, '■■■■■□□□□□'],
  [0.89, 0.9, '■■■■■■■■□│□'],
  [0.9, 0.9, '■■■■■■■■■│□'],
  [0.999, 1, '■■■■■■■■■□│'],
  [0.001, null, '■□□□□□□□□□'],
])('the bar of %d against %s is %s', (bar, goal, text) => expect(barText({ bar, goal }, 10)).toBe(text));

test.each([
  ['One two. Three four five. Six.', ['One two.', 'Three four five. Six.']],
  ['Aaaaaa bbbbbb cccccc dddddd', ['Aaaaaa bbbbbb', 'cccccc dddddd']],
  ['休'.repeat(12), ['休'.repeat(9), '休'.repeat(3)]],
])('%s is broken into lines that fit', (text, lines) =>
  expect(linesOf(text, { size: 10, bold: false }, 125)).toEqual(lines),
);

/** All that can be seen of a report under its first row, apart from the time at which it was made. */
function looksOf(sheet) {
  const { styles, heights, widths, merges, charts } = sheet.data;
  const area = { ...sheet.usedArea(), row: 1 };
  return {
    texts: sheet.shown(area).map((cells) => cells.join('|').replace(/\d+ \w+ \d{4}, \d\d:\d\d/, '')),
    styles: mapArea(area, (row, column) => styleAt(styles, row, column)),
    sizes: mapArea(area, (row, column) => [valueAt(heights, row, 0) || null, valueAt(widths, 0, column)].join()),
    merges: merges.map((merge) => JSON.stringify(merge.area, Object.keys(merge.area).sort())).sort(),
    charts: charts.map((chart) => ({ ...chart, value: { ...chart.value, id: 0 } })),
  };
}

describe('a Summary that is drawn again', () => {
  function reviewWithFalseAlarms(rig, sample) {
    let left = 2;
    const labelOf = ({ ruling: { verdict } }) => (verdict === 'Fail' && left-- > 0 ? 'Pass' : verdict);
    return reviewAll(rig, { name: 'sample', sample }, labelOf);
  }

  async function reviewedRig() {
    const grid = questions(30).map(([question, rubric], row) => [question, row ? `Is right ${row >> 2}` : rubric]);
    const rig = await modelRig(grid, { sampleSize: '20', summaryNote: 'For the board.' });
    rig.model.behave = (asked) => (asked.kind === 'judge' && numberOf(asked) % 2 === 0 ? { verdict: 'no' } : {});
    await rig.run();
    await reviewWithFalseAlarms(rig, 1);
    return rig;
  }

  async function callsToUpdate(rig) {
    const calls = [];
    rig.emulator.onServiceCall = (_, name) => calls.push(name);
    await rig.emulator.run('updateSummary');
    return calls;
  }

  const CHANGES = {
    'no change': () => {},
    'a longer note': (rig) => rig.set({ summaryNote: 'For the board. '.repeat(30) }),
    'an added question': (rig) => rig.type(31, 'Question', 'A question that has not been run'),
    'a second check': async (rig) => {
      const judging = rig.model.behave;
      rig.model.behave = (asked) => (asked.kind === 'answer' ? { text: `New for ${asked.question}` } : judging(asked));
      await rig.run({ askAgain: 'all', replaceLabelled: true });
      await reviewWithFalseAlarms(rig, 2);
      expect(rig.tab('Summary').get(1, 0)).toMatch(/^Since last time: .* changed$/);
    },
    'an inserted row and column': (rig) => {
      rig.tab('Summary').splice('row', 6, 1);
      rig.tab('Summary').splice('column', 2, 1);
    },
    'the merges, heights and chart of an earlier release': (rig) => {
      const [sheet, area] = [rig.tab('Summary'), { row: 3, column: 0, rows: 1, columns: 5 }];
      sheet.resize('row', 3, 4, 6);
      sheet.resize('column', 0, 1, 210);
      sheet.data.merges.push({ area, value: true });
      sheet.data.charts.push({ area, value: { id: 1, options: {} } });
    },
  };
  test('loses its merges if it was emptied and is taken up again', async () => {
    const rig = await reviewedRig();
    const sheet = rig.tab('Summary');
    mapArea(sheet.usedArea(), (row, column) => sheet.set(row, column, ''));
    CHANGES['the merges, heights and chart of an earlier release'](rig);
    sheet.data.charts.pop();
    await rig.server('summarise', { sheetId: 0 });
    expect([sheet.data.merges, sheet.get(1, 0)]).toEqual([[], expect.stringContaining('in 100 answers')]);
  });

  test.each(Object.keys(CHANGES))('looks as a new one does after %s, in at most 100 service calls', async (change) => {
    const rig = await reviewedRig();
    await CHANGES[change](rig);
    const again = await callsToUpdate(rig);
    const redrawn = looksOf(rig.tab('Summary'));
    rig.workbook.activate(rig.sheet);
    rig.workbook.removeSheet(rig.tab('Summary'));
    const first = await callsToUpdate(rig);
    expect(redrawn).toEqual(looksOf(rig.tab('Summary')));
    // The longest that the lists get: seven themes and a remainder, three with an example, and two rows to read.
    expect(first.filter((name) => name === 'Sheet.isRowHiddenByUser')).toHaveLength(5);
    expect(rig.tab('Summary').selection).toMatchObject([{ row: 1, column: 0 }]);
    expect(Math.max(again.length, first.length)).toBeLessThanOrEqual(100);
  });
});
