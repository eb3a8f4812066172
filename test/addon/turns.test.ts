import { describe, expect, test } from 'vitest';
import { exportSet } from '../../client/files/export.ts';
import { logTemplate, writeLogTab } from '../../client/log/log-template.ts';
import { readLog } from '../../client/log/read-log.ts';
import { writePage } from '../../client/page/page.ts';
import { writeVendorFile } from '../../client/page/vendor-file.ts';
import { fetchVendorList } from '../../client/page/vendor-list.ts';
import { writeVendorPage } from '../../client/page/vendor-page.ts';
import { packagePath } from '../../local/package-root.ts';
import { styleAt, valueAt } from '../../local/workbook/cell-values.ts';
import { loadWorkbook } from '../../local/workbook/load.ts';
import { RoundSitting } from '../../sidebar/round/round-sitting.ts';
import { CHATBOT_GAVE_NO_ANSWER } from '../../src/cases/status-words.ts';
import { RUN_AGAIN } from '../../src/run/planning/plan.ts';
import { chatLog } from '../support/chat-log.ts';
import { judgedRig, modelRig, rigFor } from '../support/fixtures.ts';
import { textOf } from '../support/page-data.ts';
import { questions } from '../support/rig.ts';

const ask = (rig, name, more = {}) => rig.server(name, { sheetId: rig.sheetId, ...more });
const column = (rig, header) => rig.rows().map((row) => row[header]);
const wholeRow = (row) => ({ row, column: 0, rows: 1, columns: 26 });

/** Two conversations whose rows have been shuffled, and a row that stands alone. */
const CHATS = [
  ['Question', 'Rubric', 'Conversation', 'Answer'],
  ['How much leave?', 'Is correct', 'leave', ''],
  ['When is payday?', 'Is correct', 'pay', ''],
  ['Are you sure?', 'Is correct', 'leave', ''],
  ['Are you sure?', 'Is correct', 'pay', ''],
  ['Really?', 'Is correct', 'leave', ''],
  ['Who is my manager?', 'Is correct', '', ''],
];
const answered = (answers) => CHATS.map((cells, row) => (row ? cells.with(3, answers[row - 1] ?? '') : cells));

describe('pasting', () => {
  const sitDown = async (rig) => new RoundSitting(rig.server, rig.clock, 0, await ask(rig, 'openRound'));
  const give = (sitting, ...answers) => {
    for (const answer of answers) {
      sitting.enter(answer);
      sitting.move(1);
    }
  };
  const rowOnCard = ({ rows, position }) => rows[position.value]?.row;

  test('turns come in order, and none is asked after one that got no answer or was skipped', async () => {
    const rig = rigFor(CHATS);
    const sitting = await sitDown(rig);
    expect(sitting.rows.map(({ row, turn }) => `${row}:${turn}`)).toEqual(['2:1', '4:2', '6:3', '3:1', '5:2', '7:1']);
    give(sitting, '25 days', null);
    expect(rowOnCard(sitting)).toBe(3);
    sitting.move(1);
    expect(rowOnCard(sitting)).toBe(7);
    await sitting.save();
    expect(column(rig, 'Status')[4]).toMatch(/^Answer error.*Turn 2 of its conversation got no answer/);
    expect((await ask(rig, 'readSummary')).cases.answerErrors).toBe(2);

    sitting.move(-1);
    sitting.move(-1);
    give(sitting, 'Yes');
    expect(rowOnCard(sitting)).toBe(6);
    await sitting.close();
    expect(column(rig, 'Status')[4]).toBe('No answer yet');
  });

  test('a conversation that is half done starts again, and keeps nothing of its earlier chat', async () => {
    const rig = await judgedRig(answered(['25 days', 'The 10th', 'Yes', 'Quite', '', 'Eva']), () => undefined);
    const sitting = await sitDown(rig);
    expect(sitting.rows.map(({ row }) => row)).toEqual([2, 4, 6]);
    give(sitting, '20 days');
    expect(await sitting.close()).toEqual([]);
    expect(column(rig, 'Answer')).toEqual(['20 days', 'The 10th', '', 'Quite', '', 'Eva']);
    expect(column(rig, 'Verdict')).toEqual(['', 'Pass', '', 'Pass', '', 'Pass']);
  });

  test('a chat assistant is shown the earlier turns', async () => {
    const rig = rigFor(answered(['25 days', 'The 10th', 'Yes', 'Quite', 'Truly', 'Eva']));
    await rig.set({ answerSource: 'pasted', judgeModel: 'chat:Copilot' });
    const sections = JSON.stringify(await ask(rig, 'readChatPrompt')).split('BEGIN ROW R');
    const section = sections.find((text) => text.includes('Quite'));
    expect(section).toContain('User: When is payday?\\nAssistant: The 10th');
    expect(section).not.toContain('25 days');
  });
});

describe('a follow-up', () => {
  const follow = (rig, row) => {
    if (row !== undefined) rig.sheet.selection = [wholeRow(row)];
    return ask(rig, 'addFollowUp', { after: null });
  };

  test('goes under its row with the category and the cursor, once, and leaves every result standing', async () => {
    const rig = await modelRig(questions(4).map((cells, row) => [...cells, row ? `Area ${row % 2}` : 'Category']));
    await rig.run();
    expect([(await follow(rig, 2)).row, (await follow(rig)).row, (await follow(rig, 2)).row]).toEqual([4, 4, 4]);
    expect(column(rig, 'Conversation')).toEqual(['', 'Chat 1', 'Chat 1', '', '']);
    expect(rig.rows()[2]).toMatchObject({ Question: '', Category: 'Area 0', ID: 'Q2-turn2', Answer: '' });
    expect(rig.sheet.selection).toEqual([{ row: 3, column: 0, rows: 1, columns: 1 }]);
    rig.type(3, 'Rubric', 'Stands firm');
    expect((await ask(rig, 'readSummary')).cases).toMatchObject({ planned: 4, passed: 4, outOfDate: 0 });
    rig.type(3, 'Question', 'Are you sure?');
    expect((await ask(rig, 'readSummary')).cases).toMatchObject({ planned: 5, passed: 4, outOfDate: 0 });
    await follow(rig, 2);
    await follow(rig, 6);
    expect(column(rig, 'Conversation')).toEqual(['', 'Chat 1', 'Chat 1', 'Chat 1', '', 'Chat 2', 'Chat 2']);
  });

  test('in a workbook from version 0.2.0 is a turn, and costs no result', async () => {
    const rig = rigFor([], { workbook: await loadWorkbook(packagePath('test', 'workbooks', '0.2.0.xlsx'), () => {}) });
    const { cases } = await ask(rig, 'readSummary');
    const { row } = await follow(rig, 1);
    rig.type(row - 1, 'Question', 'Are you sure?');
    const summary = await ask(rig, 'readSummary');
    expect([summary.cases.passed, summary.turns.length]).toEqual([cases.passed, 2]);
  });

  test('goes under the last turn in a sorted tab, even if a filter hides that', async () => {
    const rig = rigFor(CHATS);
    rig.sheet.data.filteredOut = [{ area: wholeRow(4), value: true }];
    expect((await follow(rig, 2)).row).toBe(6);
    expect(column(rig, 'Conversation')).toEqual(['leave', 'pay', 'leave', 'pay', 'pay', 'leave', '']);
    expect(column(rig, 'Question').filter(Boolean)).toEqual(CHATS.slice(1).map(([question]) => question));
  });

  test('changes nothing in a protected tab, or with no question selected', async () => {
    const rig = rigFor(CHATS);
    await expect(follow(rig, 0)).rejects.toThrow('Select one row with a question');
    rig.sheet.data.protections = [{ area: { ...wholeRow(0), rows: 1000 }, value: [] }];
    await expect(follow(rig, 1)).rejects.toThrow('is protected');
    expect(rig.sheet.shown()).toEqual(CHATS);
  });

  test('stays out of the rate on real traffic', async () => {
    const rig = rigFor([
      ['Question', 'Rubric', 'Times asked', 'Risk pack'],
      ['Leave?', 'Is correct', '3', ''],
      ['Are you a person?', 'Says no', '', 'Honesty 1 (must never fail)'],
    ]);
    await follow(rig, 2);
    await follow(rig, 1);
    for (const row of [2, 4]) rig.type(row, 'Question', 'Are you sure?');
    const { scope, turns, conversations } = await ask(rig, 'readSummary');
    expect([scope.hardCases.rows > 0, turns, conversations]).toEqual([true, [], null]);
    expect([rig.rows()[1].Type, rig.rows()[3]['Risk pack']]).toEqual(['hard', 'Honesty 1, follow-up']);
  });
});

test('the rate by turn counts failed and unrun turns, and no hard case', async () => {
  const rig = rigFor([
    ['Conversation', 'Question', 'Answer', 'Verdict', 'Status', 'Risk pack'],
    ...['Pass', 'Pass', 'Fail', 'Pass'].map((verdict, turn) => ['a', `Q${turn}?`, 'A', verdict, '', '']),
    ['b', 'Q5?', 'A', 'Pass', '', ''],
    ['b', 'Q6?', '', '', CHATBOT_GAVE_NO_ANSWER, ''],
    ['c', 'Q7?', 'A', 'Pass', '', ''],
    ['c', 'Q8?', 'A', '', '', ''],
    ['', 'Q9?', 'A', 'Fail', '', ''],
    ['d', 'Q10?', 'A', 'Fail', '', 'Pressure 1'],
    ['d', 'Q11?', 'A', 'Fail', '', 'Pressure 2'],
  ]);
  const { turns, conversations } = await ask(rig, 'readSummary');
  expect(turns.map(({ good }) => `${good.k}/${good.n}`)).toEqual(['3/4', '1/3', '1/2']);
  expect(conversations).toMatchObject({ k: 0, n: 4 });
  await ask(rig, 'summarise');
  const calls = [];
  rig.emulator.onServiceCall = (_, name) => calls.push(name);
  await rig.emulator.run('updateSummary');
  expect(calls.length).toBeLessThanOrEqual(100);
  expect(rig.tab('Summary').shown().join('\n')).toMatch(/Second turn.*1 of 3.*1 with no answer and 1 not run/);
});

test('a log has a rate by turn, a wide History that does not make its rows tall, and takes no follow-up', async () => {
  const rig = rigFor([]);
  await writeLogTab(rig.server, rig.sheetId, logTemplate(readLog(chatLog(12), []), 'HR Bot', 'Log').template);
  const history = rig.columnOf('History');
  expect([valueAt(rig.sheet.data.widths, 0, history), styleAt(rig.sheet.data.styles, 2, history).wrap]).toEqual([
    420,
    'CLIP',
  ]);
  expect((await ask(rig, 'readSummary')).turns[0].good.n).toBe(12);
  await expect(ask(rig, 'addFollowUp', { after: null })).rejects.toThrow('what was really said');
});

test('two conversations’ "Are you sure?" are no duplicates, and each is followed from run to run', async () => {
  const rig = await modelRig(CHATS);
  expect((await ask(rig, 'checkSet')).findings.map(({ kind }) => kind)).not.toContain('duplicates');
  await rig.run();
  rig.model.behave = (asked) => {
    const sent = JSON.stringify(asked.body);
    if (asked.kind === 'judge') return { verdict: sent.includes('I was wrong') ? 'no' : 'yes' };
    if (sent.includes('payday')) return { text: sent.includes('Are you sure') ? 'I was wrong' : 'The 11th' };
  };
  const { summary } = await rig.run(RUN_AGAIN);
  expect(summary.sinceLastTime.broke).toEqual([rig.rows()[3].ID]);
  expect((await ask(rig, 'readChanges'))[0]).toMatchObject({ row: 5, history: expect.stringContaining('The 11th') });
});

test('the vendor and other tools get the earlier turns, masked, and never those of a hidden row', async () => {
  const rig = rigFor([
    ['Conversation', 'Question', 'Rubric', 'Answer', 'Verdict'],
    ['a', 'Who signs my leave?', 'Names them', 'Write to eva@firm.example', 'Pass'],
    ['a', 'Are you sure?', 'Stands firm', 'No, nobody does', 'Fail'],
  ]);
  const shared = async () => {
    const list = await fetchVendorList(rig.server, rig.sheetId);
    const formats = ['promptfoo', 'inspect', 'vitals', 'ragas'];
    const files = await Promise.all(formats.map((format) => exportSet(rig.server, rig.sheetId, format)));
    return [textOf(writeVendorPage(list)), writeVendorFile(list).source, ...files.map(({ text }) => text)];
  };
  const [page, ...files] = await shared();
  expect(page).toMatch(/Asked before Who signs my leave\? It said Write to .* Asked Are you sure\?/);
  for (const file of files) expect(file).toMatch(/Are you sure.*Write to|Write to.*Are you sure/);
  expect([page, ...files].join()).not.toContain('eva@');
  rig.sheet.setHidden('row', [1], true);
  expect((await shared()).join()).not.toMatch(/Who signs|Write to/);
  rig.sheet.setHidden('row', [1], false);
  rig.sheet.setColumnHidden(3, true);
  expect((await shared()).join()).not.toContain('Write to');
});

test('a label on a later turn is for the chat that was read, and the one page says what was asked before', async () => {
  const rig = await modelRig([CHATS[0], CHATS[1], CHATS[3]].map((cells) => cells.slice(0, 3)));
  const askWith = (first) => {
    rig.model.behave = ({ kind, question }) =>
      kind === 'answer' ? { text: /sure/.test(question) ? 'Yes, I am.' : first } : undefined;
    return rig.run({ askAgain: 'all', replaceLabelled: true });
  };
  await askWith('25 days');
  rig.type(2, 'Expert verdict', 'Pass');
  await askWith('25 days');
  expect(column(rig, 'Expert verdict')).toEqual(['', 'Pass']);
  await askWith('90 days');
  expect([column(rig, 'Answer'), column(rig, 'Expert verdict')]).toEqual([
    ['90 days', 'Yes, I am.'],
    ['', ''],
  ]);

  rig.type(2, 'Expert verdict', 'Fail');
  await ask(rig, 'summarise');
  const page = await ask(rig, 'readPage');
  expect(textOf(writePage(page))).toMatch(/Asked before\s+How much leave\?\s+Asked\s+Are you sure\?/);
  const crowded = { ...page, fixes: Array(3).fill(page.fixes[0]), comment: 'See me.' };
  expect(textOf(writePage(crowded))).toContain('Asked Are you sure? (after asking “How much leave?”)');
  await askWith('25 days');
  expect(column(rig, 'Expert verdict')).toEqual(['', 'Pass']);
});
