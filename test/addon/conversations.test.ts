import { describe, expect, test } from 'vitest';
import { RUN_AGAIN } from '../../src/run/planning/plan.ts';
import { assistantRig } from '../support/assistant-rig.ts';
import { answerer, overviewOf, tryOut } from '../support/comparing.ts';
import { section } from '../support/fake-model.ts';
import { fakeProduct } from '../support/fake-products.ts';
import { judgedRig, modelRig, rigFor } from '../support/fixtures.ts';

const HEADERS = ['Question', 'Rubric', 'Conversation'];
const GRID = [
  HEADERS,
  ...[
    ['A1', 'a'],
    ['B1', 'b'],
    ['Alone', ''],
    ['A2', 'a'],
    ['B2', 'b'],
    ['A3', 'a'],
  ].map(([question, conversation]) => [question, 'Is right', conversation]),
];
const WIRING = { request: '{"question": "{{question}}", "id": "{{id}}"}', answer: 'reply', sources: '', toolCalls: '' };

/** An assistant that keeps sessions. Each answer gives its session's number and all that was asked in it. */
async function sessionRig(grid = GRID, fault = () => undefined, typed = {}) {
  const sessions = new Map();
  const rig = await assistantRig(
    grid,
    ({ id, question }) => {
      const failed = fault(question);
      if (failed?.status) return failed;
      sessions.set(id, [...(sessions.get(id) ?? []), question]);
      const reply = `${sessions.get(id).join('+')} in ${[...sessions.keys()].indexOf(id)}`;
      return { body: JSON.stringify({ reply }), ...failed };
    },
    WIRING,
    typed,
  );
  return Object.assign(rig, { asked: () => [...sessions.values()].map((said) => said.join('+')).sort() });
}

const column = (rig, header) => rig.rows().map((row) => row[header]);
const judgeCalls = (rig) => rig.model.calls.filter(({ kind }) => kind === 'judge').map(({ body }) => body.messages);
const historyJudged = (rig, question) =>
  judgeCalls(rig)
    .filter(([, { content }]) => section('question', content) === question)
    .map(([, { content }]) => section('history', content));

async function expectOneSessionEach(rig) {
  const answers = column(rig, 'Answer').map((answer) => answer.split(' in '));
  expect(answers.map(([said]) => said)).toEqual(['A1', 'B1', 'Alone', 'A1+A2', 'B1+B2', 'A1+A2+A3']);
  expect(new Set(answers.map(([said, session]) => said.slice(0, 2) + session)).size).toBe(3);
  expect([column(rig, 'Status'), (await overviewOf(rig)).estimate.rows]).toEqual([Array(6).fill('Done'), 0]);
}

const once = (question, fault) => {
  let left = 1;
  return (asked) => (asked === question && left-- > 0 ? fault : undefined);
};

describe('an assistant that keeps sessions', () => {
  test('is asked each conversation in order, and each turn is judged with those before it', async () => {
    const rig = await sessionRig();
    const driver = rig.driver();
    await driver.start(rig.sheetId, {});
    await expectOneSessionEach(rig);
    const [first, , , second] = column(rig, 'Answer');
    expect(historyJudged(rig, 'A3')).toEqual([`User: A1\nAssistant: ${first}\nUser: A2\nAssistant: ${second}`]);
    const allowing = judgeCalls(rig).filter(([{ content }]) => content.includes('asks for just what is missing'));
    expect([rig.asked(), allowing.length, driver.progress.done]).toEqual([['A1+A2+A3', 'Alone', 'B1+B2'], 5, 6]);
    const cells = JSON.stringify(rig.workbook.sheets.map((sheet) => sheet.shown()));
    expect(rig.assistant.requests.filter(({ asked }) => cells.includes(asked.id))).toEqual([]);
  });

  test('is not asked past a turn that fails, and Retry starts again', async () => {
    const rig = await sessionRig(GRID, once('A2', { status: 500 }));
    const { summary } = await rig.run();
    expect(column(rig, 'Status')[5]).toBe('Answer error: turn not run. Turn 2 of its conversation got no answer.');
    expect(summary.cases).toMatchObject({ planned: 6, passed: 4, answerErrors: 2 });
    await rig.run({ failedRows: true });
    await expectOneSessionEach(rig);
    expect(rig.asked()).toEqual(['A1', 'A1+A2+A3', 'Alone', 'B1+B2']);
  });

  test('gets a fresh session when the driver tries a turn again', async () => {
    const rig = await sessionRig(GRID, once('A3', { status: 503 }));
    await rig.run();
    await expectOneSessionEach(rig);
    expect(rig.asked()).toEqual(['A1+A2', 'A1+A2+A3', 'Alone', 'B1+B2']);
  });

  test.each(['A2', 'A3'])('never has %s twice in a session when a worker’s reply is lost', async (question) => {
    const rig = await sessionRig();
    let drops = 1;
    const lossy = async (name, ask) => {
      const reply = await rig.server(name, ask);
      if (ask?.items?.some((item) => item.question === question) && drops-- > 0) throw new Error('Lost');
      return reply;
    };
    await rig.driver(lossy).start(rig.sheetId, {});
    await expectOneSessionEach(rig);
    expect(rig.asked()).toEqual([...(question === 'A2' ? ['A1+A2'] : []), 'A1+A2+A3', 'Alone', 'B1+B2']);
  });

  test('starts again on Continue, and may take longer than an execution', async () => {
    const rig = await sessionRig(GRID, () => ({ delayMs: 150_000 }), { timeoutSeconds: '200' });
    await rig.runUntilClosed(() => rig.asked().includes('A1+A2'));
    await rig.idle();
    await rig.clock.sleep(600_000);
    await rig.driver().continue(rig.sheetId, 1);
    await expectOneSessionEach(rig);
    expect(rig.asked().filter((said) => said.startsWith('A1'))).toEqual(['A1+A2', 'A1+A2+A3']);
  });

  test('is asked from the start after an edit, and only with leave in the place of a typed answer', async () => {
    const rig = await sessionRig();
    await rig.run();
    rig.type(4, 'Answer', 'Typed');
    expect((await overviewOf(rig)).summary.cases.outOfDate).toBe(2);
    await expect(rig.run()).rejects.toThrow('replaces what you entered in 1 row');
    await rig.run({ replaceLabelled: true });
    await expectOneSessionEach(rig);
    rig.type(2, 'Question', 'C1');
    await rig.run();
    expect(rig.asked()).toEqual(['A1+A2+A3', 'A1+A2+A3', 'Alone', 'B1+B2', 'C1+B2']);
  });

  test('is not asked again when only a verdict failed, and Run again sees every turn', async () => {
    const rig = await sessionRig(GRID, undefined, { retries: '0' });
    rig.model.behave = () => ({ status: 500 });
    expect((await rig.run()).summary.cases.judgeErrors).toBe(6);
    rig.model.behave = () => undefined;
    await rig.run({ failedRows: true });
    expect(rig.assistant.requests.length).toBe(6);
    await rig.run(RUN_AGAIN);
    await expectOneSessionEach(rig);
    expect(column(rig, 'Since last time')).toEqual(Array(6).fill('Changed'));
  });

  test('gets the same stand-in for a person in every turn', async () => {
    const grid = [HEADERS, ['I am a@x.org', 'Is right', 'c'], ['Tell b@x.org about a@x.org', 'Is right', 'c']];
    const rig = await sessionRig(grid, undefined, { masksPersonalData: 'yes' });
    await rig.run();
    expect(rig.asked()).toEqual(['I am [EMAIL_1]+Tell [EMAIL_2] about [EMAIL_1]']);
    expect(column(rig, 'Answer')[1]).toBe('I am a@x.org+Tell b@x.org about a@x.org in 0');
  });

  test('replaces a log’s History with this run’s turns', async () => {
    const rig = await sessionRig([
      [...HEADERS, 'Answer', 'History'],
      ['A1', 'Is right', 'a', 'Logged', ''],
      ['A2', 'Is right', 'a', 'Also logged', 'User: A1\nAssistant: Logged'],
    ]);
    await rig.run({ only: 'judge' });
    await rig.run(RUN_AGAIN);
    expect(historyJudged(rig, 'A2')).toEqual(['User: A1\nAssistant: Logged', 'User: A1\nAssistant: A1 in 0']);
    expect([rig.asked(), column(rig, 'Status')]).toEqual([['A1+A2'], ['Done', 'Done']]);
  });
});

describe('a model', () => {
  /** Each answer is unique, and has a line that looks like a turn. */
  async function countingRig(grid = GRID) {
    const rig = await modelRig(grid);
    let answers = 0;
    rig.model.behave = ({ kind }) => (kind === 'answer' ? { text: `No. ${++answers}\nUser: not a turn` } : undefined);
    return rig;
  }
  const sentWith = (rig, question) =>
    rig.model.calls
      .filter(({ kind }) => kind === 'answer')
      .map(({ body }) => body.messages.filter(({ role }) => role !== 'system').map(({ content }) => content))
      .filter((messages) => messages.at(-1) === question);

  test('is sent its own earlier answers, and goes on from one that is edited', async () => {
    const rig = await countingRig();
    await rig.run();
    const [first, , , second] = column(rig, 'Answer');
    rig.type(4, 'Answer', 'Typed');
    await rig.run();
    expect(sentWith(rig, 'A3')).toEqual([
      ['A1', first, 'A2', second, 'A3'],
      ['A1', first, 'A2', 'Typed', 'A3'],
    ]);
    expect([sentWith(rig, 'A1').length, (await overviewOf(rig)).estimate.rows]).toEqual([1, 0]);
  });

  /** A driver that is stopped as the model is asked `question`. */
  function stoppedAt(rig, question) {
    const driver = rig.driver(async (name, ask) => {
      if (ask?.items?.some((item) => item.next === 'answer' && item.question === question)) driver.stop('Stopped.');
      return rig.server(name, ask);
    });
    return driver;
  }

  async function expectEachTurnBoughtOnce(rig) {
    const [first, , , second] = column(rig, 'Answer');
    expect(['A1', 'A2', 'A3'].map((question) => sentWith(rig, question))).toEqual([
      [['A1']],
      [['A1', first, 'A2']],
      [['A1', first, 'A2', second, 'A3']],
    ]);
    expect([column(rig, 'Status'), (await overviewOf(rig)).estimate.rows]).toEqual([Array(6).fill('Done'), 0]);
    expect(judgeCalls(rig).length).toBe(6);
  }

  test.each([
    ['Continue', {}, (rig) => rig.driver().continue(rig.sheetId, 1)],
    ['Run', {}, (rig) => rig.run()],
    ['Continue of Run again', RUN_AGAIN, (rig) => rig.driver().continue(rig.sheetId, 2)],
  ])('keeps its finished turns at Stop, and %s goes on from them', async (_, request, goOn) => {
    const rig = await countingRig();
    if (request.askAgain) await rig.run();
    rig.model.calls.length = 0;
    await stoppedAt(rig, 'A2').start(rig.sheetId, request);
    expect([column(rig, 'Answer')[3], sentWith(rig, 'A3')]).toEqual([expect.stringContaining('No.'), []]);
    await goOn(rig);
    await expectEachTurnBoughtOnce(rig);
  });

  test('goes on from an answer that is edited after Stop', async () => {
    const rig = await countingRig();
    await stoppedAt(rig, 'A2').start(rig.sheetId, {});
    rig.type(4, 'Answer', 'Typed');
    await rig.driver().continue(rig.sheetId, 1);
    expect(sentWith(rig, 'A3')).toEqual([['A1', column(rig, 'Answer')[0], 'A2', 'Typed', 'A3']]);
  });

  test.each(['A1', 'A2', 'A3'])('is not asked again when the worker’s reply for %s is lost twice', async (question) => {
    const rig = await countingRig();
    let drops = 2;
    const driver = rig.driver(async (name, ask) => {
      const reply = await rig.server(name, ask);
      if (ask?.items?.some((item) => item.question === question) && drops-- > 0) throw new Error('Lost');
      return reply;
    });
    await driver.start(rig.sheetId, {});
    await expectEachTurnBoughtOnce(rig);
    expect(driver.progress.done).toBe(6);
  });

  test('goes on from the finished turns of a comparison that was stopped', async () => {
    const rig = await countingRig();
    await rig.run();
    rig.model.calls.length = 0;
    const side = { kind: 'setup', answerer: answerer('other') };
    await stoppedAt(rig, 'A2').startTrial(rig.sheetId, { task: 'side', side });
    expect(sentWith(rig, 'A3')).toEqual([]);
    const { sides } = await tryOut(rig, [answerer('other')]);
    await rig.server('adoptSide', { sheetId: rig.sheetId, side: sides[1] });
    await expectEachTurnBoughtOnce(rig);
  });

  test('is asked a selected turn with its whole conversation', async () => {
    const rig = await countingRig();
    rig.sheet.selection = [{ row: 4, column: 0, rows: 1, columns: 1 }];
    await rig.run({ selectedRows: true });
    expect(column(rig, 'Verdict')).toEqual(['Pass', '', '', 'Pass', '', 'Pass']);
  });

  test('keeps each side and repeat of a comparison apart', async () => {
    const rig = await countingRig();
    await rig.run();
    const { comparison, sides } = await tryOut(rig, [answerer('other')], 2);
    const third = sentWith(rig, 'A3');
    expect(third.map((sent) => sent.slice(0, 3)).sort()).toEqual(sentWith(rig, 'A2').sort());
    expect([third.length, new Set(third.map(([, first]) => first)).size]).toEqual([4, 4]);
    expect(new Set(historyJudged(rig, 'A3')).size).toBe(4);
    expect(comparison.sides.map(({ cases }) => cases.passed)).toEqual([12, 12]);
    const calls = rig.model.calls.length;
    await tryOut(rig, [answerer('other')], 2);
    await rig.server('adoptSide', { sheetId: rig.sheetId, side: sides[1] });
    expect([rig.model.calls.length, (await overviewOf(rig)).estimate.rows]).toEqual([calls, 0]);
    const [first, , , second] = column(rig, 'Answer');
    expect(third.slice(1)).toContainEqual(['A1', first, 'A2', second, 'A3']);
  });

  test('is estimated with the growing history, and is not asked in a batch', async () => {
    const typed = { answerModel: 'openai:gpt-6-luna', judgeModel: 'openai:gpt-6-luna' };
    const [linked, apart] = [
      await modelRig(GRID, typed),
      await modelRig(
        GRID.map((row) => row.slice(0, 2)),
        typed,
      ),
    ];
    expect((await overviewOf(linked)).estimate.cost).toBeGreaterThan((await overviewOf(apart)).estimate.cost);
    await expect(linked.server('startBatch', { sheetId: linked.sheetId, request: {} })).rejects.toThrow(
      'A batch cannot ask conversations',
    );
  });
});

test('a follow-up leaves a verdict standing, unless the answer may be a clarifying question', async () => {
  const rig = await judgedRig([
    [...HEADERS, 'Answer'],
    ['A1', 'Is right', 'a', '25 days.'],
    ['B1', 'Is right', 'b', 'In which country?'],
    ['A2', 'Is right', '', 'Yes.'],
    ['B2', 'Is right', '', '20 days.'],
  ]);
  rig.type(3, 'Conversation', 'a');
  rig.type(4, 'Conversation', 'b');
  await rig.run();
  expect(['A1', 'B1', 'B2'].map((question) => historyJudged(rig, question))).toEqual([
    [''],
    ['', ''],
    ['', 'User: B1\nAssistant: In which country?'],
  ]);
});

test('practice mode answers and judges every turn', async () => {
  const rig = rigFor(GRID);
  await rig.set({ answerModel: 'practice', judgeModel: 'practice' });
  await rig.run();
  expect(column(rig, 'Status')).toEqual(Array(6).fill('Done in practice mode (not an AI model)'));
});

const category = (rows, header) => [
  ['Question', 'Rubric', header],
  ...Array.from({ length: rows }, (_, place) => [`Q${place}`, 'Is right', 'Leave']),
];

test('a conversation of over 20 turns is refused before any call', async () => {
  const rig = await modelRig(category(21, 'Conversation'));
  await expect(rig.run()).rejects.toThrow('up to 20 turns');
  expect(rig.model.calls).toEqual([]);
});

test.each([3, 21])('%i rows that 0.2.0 ran under one Conversation stay apart, and keep their results', async (rows) => {
  const rig = await modelRig(category(rows, 'Kind'), { headerWords: 'all' });
  await rig.run();
  rig.type(0, 'Kind', 'Conversation');
  const settings = rig.tab('Settings');
  settings.splice(
    'row',
    settings.shown().findIndex(([label]) => label === 'Themes'),
    -1,
  );
  expect((await overviewOf(rig)).estimate.rows).toBe(0);
  await rig.run(RUN_AGAIN);
  expect([(await overviewOf(rig)).estimate.rows, historyJudged(rig, 'Q2').join('')]).toEqual([0, '']);
  expect(settings.shown().some(([label]) => label === 'Themes')).toBe(true);
});

describe('what a product is paid', () => {
  async function paidRig(preset, script, typed = {}, request = {}) {
    const rig = rigFor([HEADERS, ...['A1', 'A2', 'A3'].map((question) => [question, 'Check: contains Yes', 'a'])]);
    const bot = fakeProduct(preset, script);
    rig.emulator.environment.transport = bot.transport;
    const address = 'https://bot.example/v1';
    await rig.set({
      answerSource: 'assistant',
      assistant: JSON.stringify({ preset, address, request }),
      judgeModel: '',
      ...typed,
    });
    await rig.server('saveAssistantKey', { address, header: '', key: bot.key });
    const driver = rig.driver();
    const spent = async () => {
      const { stopReason } = await driver.start(rig.sheetId, {});
      return { stopReason, asked: bot.requests.length, cost: driver.progress.spend.cost };
    };
    return { driver, spent };
  }

  test('is counted when Stop comes between two turns', async () => {
    const { driver, spent } = await paidRig('dify', (question) => {
      if (question === 'A2') driver.stop('Stopped.');
      return { text: 'Yes', cost: 0.25 };
    });
    expect(await spent()).toEqual({ stopReason: 'Stopped.', asked: 2, cost: 0.5 });
  });

  test('keeps within a spending cap from turn to turn', async () => {
    const { spent } = await paidRig('dify', () => ({ text: 'Yes', cost: 0.25 }), { spendingCap: '0.6' });
    expect(await spent()).toEqual({ stopReason: expect.stringContaining('spending cap'), asked: 2, cost: 0.5 });
  });

  test.each([
    ['dify', { text: '', cost: 0.001 }],
    ['responses', { text: '' }],
    ['responses', { text: 'Half', fault: 'cut' }],
  ])('is counted when %s replies %j', async (preset, reply) => {
    const { spent } = await paidRig(preset, () => reply);
    expect((await spent()).cost).toBeCloseTo(0.001, 6);
  });

  test('is not taken as nothing under a cap when its model has no known price', async () => {
    const { spent } = await paidRig('responses', () => 'Yes', { spendingCap: '1' }, { model: 'unlisted' });
    await expect(spent()).rejects.toThrow('Type the price in Settings');
  });

  test('goes by the price that the user typed for its model', async () => {
    const typed = { spendingCap: '1', prices: 'unlisted = 2 / 10' };
    const { spent } = await paidRig('responses', () => 'Yes', typed, { model: 'unlisted' });
    // Twenty times the price of the default model, whose reply costs 0.001.
    expect(await spent()).toEqual({ stopReason: null, asked: 3, cost: expect.closeTo(0.06, 6) });
  });
});

test('a pick on a log’s later turn is not shown one side’s earlier answer', async () => {
  const rig = await modelRig([
    [...HEADERS, 'Answer', 'History'],
    ['A1', 'Is right', 'a', 'Logged', ''],
    ['A2', 'Is right', 'a', 'Also logged', 'User: A1\nAssistant: Logged'],
  ]);
  await rig.run({ only: 'judge' });
  const { sides } = await tryOut(rig, [answerer('other')]);
  rig.model.calls.length = 0;
  await rig.driver().startTrial(rig.sheetId, { task: 'pairwise', sides });
  const histories = rig.model.calls.map(({ body }) => section('history', body.messages[1].content));
  expect(histories.filter(Boolean)).toEqual(['User: A1', 'User: A1']);
});
