import { expect, test } from 'vitest';
import { fetchLog, logTemplate, refuseHiddenRows, writeLogTab } from '../../client/log/log-template.ts';
import { logLines } from '../../src/report/log-sentences.ts';
import { chatLog } from '../support/chat-log.ts';
import { Rig } from '../support/rig.ts';
import { IS_LONG } from '../support/sizes.ts';

const HEADERS = ['Conversation', 'Question', 'Answer', 'Verdict', 'Expert verdict', 'Status'];

function summaryOf(grid) {
  const { server, sheet } = new Rig(grid);
  return server('readSummary', { sheetId: sheet.data.id });
}

test('a conversation is good when no reply is wrong, missing or unjudged, and a label outranks a verdict', async () => {
  const summary = await summaryOf([
    HEADERS,
    ['a', 'Q1?', 'A', 'Pass', '', ''],
    ['a', 'Q2?', 'A', 'Fail', 'Pass', ''],
    ['A', 'Q3?', 'A', 'Pass', 'Fail', ''],
    ['b', 'Q4?', 'A', 'Pass', '', ''],
    ['b', 'Q5?', '', '', '', 'Answer error: none given.'],
    ['c', 'Q6?', 'A', 'Pass', '', ''],
    ['c', 'Q7?', 'A', '', '', 'Judge error: timed out.'],
    ['', 'Q8?', 'A', 'Pass', '', ''],
  ]);
  expect(summary.conversations).toMatchObject({ k: 2, n: 5, value: 0.4 });
  // Kish: 8² / (2² + 1 + 2² + 2² + 1).
  expect([summary.independentCases, summary.consistency, summary.breakdowns]).toEqual([64 / 14, null, []]);
});

test('a lenient judge does not flatter the conversations', async () => {
  const rows = Array.from({ length: 100 }, (_, row) => {
    const label = row < 20 && row % 2 === 0 ? ['Pass', 'Fail'][(row / 2) % 2] : '';
    return [`c${Math.floor(row / 2)}`, `Q${row}?`, 'A', 'Pass', label, ''];
  });
  const summary = await summaryOf([HEADERS, ...rows]);
  // Half of the labels are passes: 5 conversations have one reply in doubt, and 40 have two.
  expect(summary.conversations.value).toBeCloseTo((5 * 0.5 + 40 * 0.25) / 50);
  expect(summary.conversations.low).toBeLessThan(0.1);
  expect(summary.conversations.high).toBeGreaterThan(0.45);
  expect(logLines(summary)[0]).toMatch(/^Going by what the expert read, about 13 of 50 conversations/);
});

test('a column headed Conversation that holds what was said is not taken for the conversation’s name', async () => {
  const rows = [1, 2, 3].map((row) => ['User: Hello\nAssistant: Hi', `Q${row}?`, 'A', 'Pass', '', '']);
  const { conversations, independentCases, columns } = await summaryOf([HEADERS, ...rows]);
  expect([conversations, independentCases, columns.conversation]).toEqual([null, 3, undefined]);
});

test('a tab that holds a log cannot be run, and a long one is read and written a page at a time', async () => {
  const grid = chatLog(50).map((cells) =>
    cells.map((text) => text.replace('25 days', 'long '.repeat(9000)).replace('five days', 'five '.repeat(9000))),
  );
  const rig = new Rig(grid);
  await expect(rig.run()).rejects.toThrow('is a chat log');
  const calls = [];
  // Each further page is sent twice, as after a reply that was lost.
  const server = async (name, ask) => {
    calls.push(name);
    if (name === 'appendRows') await rig.server(name, ask);
    return rig.server(name, ask);
  };
  const { template } = logTemplate(await fetchLog(server, rig.sheet.data.id), 'HR Bot', 'Log');
  await writeLogTab(server, rig.sheet.data.id, template);
  expect(calls).toEqual(['readLogRows', 'readLogRows', 'createTable', 'appendRows']);
  expect(JSON.stringify(rig.tab('Log replies').shown()) === JSON.stringify(template.grid)).toBe(true);
});

test.runIf(IS_LONG)(
  'a tab with more questions and replies than a table may have is still offered as a log',
  async () => {
    const rows = Array.from({ length: 24_000 }, (_, row) => [`s${Math.floor(row / 3)}`, `Q${row}?`, 'A']);
    const { server, sheet } = new Rig([['Session ID', 'User message', 'Bot reply'], ...rows]);
    expect((await server('overview', { sheetId: sheet.data.id })).shape).toBe('log');
  },
);

test.each([
  [[['Conversation', 'Time', 'Sender', 'Message']], 'the export holds no messages'],
  [
    [
      ['Conversation', 'Time', 'Sender'],
      ['1', '10:00', 'Bot'],
    ],
    'a column headed Message',
  ],
  [
    [
      ['Conversation', 'Time', 'Message'],
      ['1', '10:00', 'Leave?'],
    ],
    'a column headed Sender',
  ],
  [
    [
      ['Conversation', 'Sender', 'Message'],
      ['1', 'user', 'Leave?'],
    ],
    'the messages of both sides',
  ],
])('what is nearly a log is told what it lacks (%#)', (grid, cause) =>
  expect(new Rig(grid).run()).rejects.toThrow(cause),
);

test('a log’s hidden row stops it from being copied to a tab that would show it', async () => {
  const rig = new Rig(chatLog(3));
  const check = () => refuseHiddenRows(rig.server, rig.sheet.data.id);
  await check();
  rig.sheet.setHidden('row', [rig.sheet.shown().length - 1], true);
  await expect(check()).rejects.toThrow(`Row ${rig.sheet.shown().length} of this log is hidden`);
});
