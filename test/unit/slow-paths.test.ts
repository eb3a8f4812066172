// Repetitive texts that once took time by the square of their length. `npm run fuzz` prints new ones in this form.
import { expect, test } from 'vitest';
import { countWork } from '../support/count-work.ts';

const { parse, stretched } = await import('../support/parsers.ts');
const { readTable } = await import('../../src/cases/table.ts');
const { historyOf } = await import('../../src/records/history.ts');
const { parseSettings } = await import('../../src/records/setting-table.ts');
const { activeSetups } = await import('../../src/records/settings.ts');
const { planRow } = await import('../../src/run/planning/plan-rows.ts');
const { resultEdits } = await import('../../src/run/tab/tab-edits.ts');

const FOUND: [parser: Parameters<typeof parse>[0], before: string, repeated: string, after: string][] = [
  ['rubric', '', ':\n', 'It must not:'],
  ['rubric', '- Is', ' kind\n', ''],
  ['criterion', 'Is kind', ' [must]', ''],
  ['passages', '', 'you get leave\n', ''],
  ['passages', '', '1', '\t'],
  ['retrieved', 'Leave', '\n', 'days'],
  ['expectedSource', 'Leave', ' ', 'days'],
  ['masking', '', '<a-abcdef>\n', ''],
  ['chatReply', '', '{“row”: “RABC123”, ', ''],
  ['chatReply', '{"row":"RABC123",', ' ', '"'],
  ['chatReply', '', 'BEGIN ROW RABC123 (keys', 'END ROW RABC123'],
  ['explanation', 'It says', ' ', 'so'],
  ['why', '✓ Check: claims are supported — Supported: 1 of 2 claims. Not supported: ', '«', ''],
  ['trace', 'find', ' ', 'book'],
  ['trace', '', 't§,', ''],
  ['expectedCalls', '', 't§,', ''],
  ['cells', '31', ' ', 'March'],
];

test.each(FOUND)('the work of %s grows in line with %j, many of %j, and %j', async (parser, ...repetition) => {
  const work = (characters: number): Promise<number> => {
    const text = stretched(repetition, characters);
    return countWork(() => parse(parser, text));
  };
  // The first also pays for whatever is worked out once and kept.
  await work(1);
  const [short, middling, long] = [await work(1000), await work(1380), await work(1760)];
  // By the square, the second step would add a third more than the first.
  expect(long - middling).toBeLessThanOrEqual(1.1 * (middling - short) + 100);
});

test('the count sees a square in a regular expression, and a straight line where there is one', async () => {
  const growth = async (pattern: RegExp): Promise<number> =>
    (await countWork(() => ' '.repeat(400).split(pattern))) / (await countWork(() => ' '.repeat(100).split(pattern)));
  expect(await growth(/\s*,/)).toBeCloseTo(16, 0);
  expect(await growth(/,\s*/)).toBeCloseTo(4, 0);
});

test('the work of putting results in rows that share one ID grows in line with the rows', async () => {
  const work = (rows: number): Promise<number> => {
    const grid = Array.from({ length: rows }, (_, row) => ['same', `Question ${row}`, 'Is right']);
    const table = readTable([['ID', 'Question', 'Rubric', 'Answer'], ...grid], {});
    const origins = { answer: 'call', judge: 'call', outcome: 'notRun', answered: false } as const;
    const steps = table.cases.flatMap((row) => {
      const plan = planRow(row, origins, { evalKey: 'e', run: 1, started: '' });
      return [plan, { ...plan, kind: 'answer', status: 'done', text: 'Yes', plan: null } as const];
    });
    const setups = activeSetups(parseSettings({}).settings);
    return countWork(() =>
      expect(resultEdits(table, table.cases, historyOf('e', [], steps), [1], setups)).toHaveLength(rows),
    );
  };
  expect(await work(400)).toBeLessThan(4.4 * (await work(100)));
});
