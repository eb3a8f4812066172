import { describe, expect, test } from 'vitest';
import { newAccount } from '../../local/emulator/environment.ts';
import { batchRig } from '../support/batch-rig.ts';
import { answerer, tryOut } from '../support/comparing.ts';
import { numberOf } from '../support/fixtures.ts';
import { ADDRESS, KEY, questions } from '../support/rig.ts';
import { sized } from '../support/sizes.ts';

const MINUTE = 60_000;
const isCreation = (method, path) => method === 'POST' && path.endsWith('/batches');

const sizes = (vendor) => vendor.batches.map(({ requests }) => requests.length);

describe.each(['openai', 'anthropic'])('%s', (provider) => {
  test('answers go first and verdicts next, and the tab, Log and summary are a live run’s at half the price', async () => {
    const grid = [
      ...questions(9),
      ['Žluťoučký "kůň"\n=1+1 🙂 10', 'Is correct'],
      ['Question 11', 'Check: contains Answer'],
    ];
    const behave = (asked) =>
      asked.kind === 'answer' && numberOf(asked) === 2
        ? { text: 'A wrong answer' }
        : numberOf(asked) === 3
          ? { finish: 'length' }
          : undefined;
    const live = await batchRig('openai', grid, { retries: '0' });
    live.rig.model.behave = behave;
    const { summary: expected } = await live.rig.run();

    const { rig, vendor, send, visit, summary } = await batchRig(provider, grid);
    rig.model.behave = behave;
    expect((await send()).progress.steps).toMatchObject({ answer: { out: 11, back: 0 }, judge: { out: 0 } });
    expect((await summary()).cases).toMatchObject({ planned: 11, notRun: 11 });
    await vendor.endAll();
    expect((await visit()).progress.steps).toMatchObject({ answer: { out: 0, back: 11 }, judge: { out: 9 } });
    expect(rig.rows()[0]).toMatchObject({ Answer: 'Answer to Question 1', Verdict: '' });
    await vendor.endAll();
    expect((await visit()).progress).toBe(null);

    const { cases, rates, errors, effort } = await summary();
    expect({ cases, rates, errors }).toEqual({ cases: expected.cases, rates: expected.rates, errors: expected.errors });
    expect(cases).toMatchObject({ passed: 9, failed: 1, answerErrors: 1 });
    expect(effort.cost).toBeCloseTo(expected.effort.cost / 2, 10);
    expect(rig.rows()).toEqual(live.rig.rows());
    const log = (of) =>
      of
        .rows('Log')
        .map((step) => [step['Case ID'], step.Kind, step.Status, step.Text, step.Input].join())
        .sort();
    expect(log(rig)).toEqual(log(live.rig));
    expect(rig.rows('Runs')).toMatchObject([{ Transport: 'batch', State: 'finished', Passed: '9', Calls: '20' }]);
    expect(JSON.stringify(rig.tab('Summary').shown())).toContain('Sent as a batch');
    expect(JSON.stringify(rig.workbook)).not.toContain(KEY);
    expect(vendor.calls.filter(({ url }) => !url.startsWith(ADDRESS))).toEqual([]);
  });

  test('expired, failed and missing requests are errors of their own step, and a retry sends only them', async () => {
    const { rig, vendor, send, toTheEnd, summary } = await batchRig(provider, questions(10));
    const fates = { answer: { 1: 'expired', 2: 'missing' }, judge: { 5: 'expired', 6: 'missing' } };
    const faults = { answer: { 3: { status: 500 }, 4: { status: 429 } }, judge: { 7: { text: 'No idea' } } };
    vendor.fate = (question, kind) => fates[kind][numberOf({ question })];
    rig.model.behave = (asked) => faults[asked.kind][numberOf(asked)];
    await send();
    await toTheEnd();
    expect(await summary()).toMatchObject({
      cases: { planned: 10, passed: 3, answerErrors: 4, judgeErrors: 3, notRun: 0 },
      errors: {
        answer: { timedOut: 1, providerError: 2, rateLimited: 1 },
        judge: { timedOut: 1, providerError: 1, unreadable: 1 },
      },
    });
    expect(rig.rows()[0].Status).toMatch(/^Answer error: timed out\. .* 24 hours/);
    expect(rig.rows()[5].Status).toMatch(/^Judge error: provider error\. .* no result for this row/);

    [vendor.fate, rig.model.behave] = [() => undefined, () => undefined];
    await send({ failedRows: true });
    await toTheEnd();
    expect([sizes(vendor), (await summary()).cases.passed]).toEqual([[10, 6, 4, 3, 4], 10]);
  });

  test('submitting or collecting twice, even at the same moment, does nothing twice', async () => {
    const { rig, vendor, send, visit } = await batchRig(provider, questions(6));
    rig.emulator.environment.costs = { call: 500, read: 300, flush: 300 };
    await Promise.all([send(), send(), send()]);
    await send();
    for (let step = 0; step < 2; step++) {
      await vendor.endAll();
      await Promise.all([visit(), visit(), visit()]);
      await visit();
    }
    expect([sizes(vendor), rig.rows('Log').length]).toEqual([[6, 6], 18]);
    expect(rig.rows('Runs')).toMatchObject([{ State: 'finished', Passed: '6', Calls: '12' }]);
    expect(await rig.server('startBatch', { sheetId: rig.sheetId, request: {} })).toBe(null);
  });

  test('a batch that arrived unconfirmed is found again among the account’s others', async () => {
    const { rig, vendor, send, visit, toTheEnd, summary } = await batchRig(provider, questions(3));
    const strangers = () => {
      const line = (id) => ({
        custom_id: `other-${id}`,
        method: 'POST',
        url: '/x',
        body: { messages: [] },
        params: { messages: [] },
      });
      const requests = [1, 2, 3].map(line);
      vendor.files.set('theirs', requests);
      vendor.create(provider, KEY, { requests, input_file_id: 'theirs', endpoint: '/x', completion_window: '24h' });
    };
    vendor.pageSize = 1;
    vendor.intercept = (method, path) => (isCreation(method, path) ? 'unconfirmed' : undefined);
    expect((await send()).problem).toMatchObject({
      message: expect.stringContaining('may have arrived'),
      mayPass: true,
    });
    vendor.intercept = () => undefined;
    strangers();
    strangers();
    await rig.clock.sleep(20 * MINUTE);
    await visit();
    expect(vendor.batches.length).toBe(3);
    await toTheEnd();
    expect([vendor.batches.length, (await summary()).cases.passed]).toEqual([4, 3]);
  });

  test('one that never arrived is sent again, but only once its sender must have gone', async () => {
    const { rig, vendor, send, visit } = await batchRig(provider, questions(3));
    vendor.intercept = (method, path) => (isCreation(method, path) ? { status: 503 } : undefined);
    await send();
    vendor.intercept = () => undefined;
    await visit();
    expect(sizes(vendor)).toEqual([]);
    await rig.clock.sleep(8 * MINUTE);
    await visit();
    expect(sizes(vendor)).toEqual([3]);
  });

  test('whichever service call an execution is killed at, nothing is bought twice or lost', async () => {
    const { rig, vendor, visit, summary } = await batchRig(provider, questions(3));
    await rig.server('startBatch', { sheetId: rig.sheetId, request: {} });
    // Each pass gets a little further than the one before it, until one moves the run on.
    let [allowed, kills, furthest] = [1, 0, 0];
    rig.emulator.onServiceCall = (execution) => execution.usage.serviceCalls > allowed && execution.end('Killed');
    for (let progress = true; progress; ) {
      try {
        ({ progress } = await rig.server('advanceBatch', { sheetId: rig.sheetId }));
        const reached = vendor.batches.length + rig.rows('Log').length;
        if (reached > furthest) [allowed, furthest] = [1, reached];
      } catch {
        [allowed, kills] = [allowed + sized(13, 3), kills + 1];
      }
      await rig.clock.sleep(8 * MINUTE);
      await vendor.endAll();
    }
    rig.emulator.onServiceCall = undefined;
    await visit();
    expect(kills).toBeGreaterThan(sized(10, 50));
    expect([sizes(vendor), (await summary()).cases.passed, rig.rows('Runs')[0].Calls]).toEqual([[3, 3], 3, '6']);
  });

  test('cancelling keeps what was done, and the rest is not run', async () => {
    const { rig, vendor, send, visit, summary } = await batchRig(provider, questions(6));
    await send();
    await rig.server('cancelBatch', { sheetId: rig.sheetId });
    await visit();
    expect(await visit()).toMatchObject({ progress: null, notices: ['The batch run was cancelled.'] });
    expect([sizes(vendor), (await summary()).cases]).toMatchObject([[6], { answered: 3, notRun: 6, answerErrors: 0 }]);
    expect(await rig.server('overview', {})).toMatchObject({
      batch: null,
      unfinished: null,
      estimate: { answers: 3, judgments: 6 },
    });
  });

  test('a refused key stops it with every row not run; another account’s key collects nothing and spoils nothing', async () => {
    const { rig, vendor, send, visit, toTheEnd, summary } = await batchRig(provider, questions(2));
    vendor.intercept = () => ({ status: 401 });
    expect(await send()).toMatchObject({
      progress: null,
      notices: [expect.stringContaining('did not accept the key')],
    });
    expect(rig.rows('Runs')).toMatchObject([{ State: 'stopped', 'Not run': '2' }]);

    vendor.intercept = () => undefined;
    await send();
    const colleague = rig.emulator.server(newAccount('colleague'));
    await expect(visit(colleague)).rejects.toThrow('no key saved');
    await colleague('saveKey', { provider, address: ADDRESS, key: 'another-key-456' });
    expect((await visit(colleague)).problem).toMatchObject({
      message: expect.stringContaining('account and project that sent it'),
    });
    await toTheEnd();
    expect((await summary()).cases.passed).toBe(2);
  });

  test('results that are not found, or break off, are asked for again; once they are no longer kept, they are errors', async () => {
    const { rig, vendor, send, visit, summary } = await batchRig(provider, questions(2));
    await send();
    await vendor.endAll();
    for (const fault of [{ status: 404 }, 'cutOff']) {
      vendor.intercept = (_, path) => (/content|results/.test(path) ? fault : undefined);
      expect((await visit()).problem).toMatchObject({
        message: expect.stringContaining('not hand over'),
        mayPass: true,
      });
    }
    vendor.intercept = () => undefined;
    await visit();
    await vendor.endAll();
    vendor.files.clear();
    await rig.clock.sleep(30 * 24 * 60 * MINUTE);
    await visit();
    expect((await summary()).cases).toMatchObject({ answered: 2, judgeErrors: 2, notRun: 0 });
  });

  test('only the key that sent an unconfirmed batch can conclude that it never arrived', async () => {
    const { rig, vendor, send, visit, toTheEnd } = await batchRig(provider, questions(3));
    vendor.intercept = (method, path) => (isCreation(method, path) ? 'unconfirmed' : undefined);
    await send();
    vendor.intercept = () => undefined;
    await rig.clock.sleep(20 * MINUTE);
    const colleague = rig.emulator.server(newAccount('colleague'));
    await colleague('saveKey', { provider, address: ADDRESS, key: 'another-key-456' });
    expect((await visit(colleague)).problem.message).toContain('account and project that sent it');
    await toTheEnd();
    expect(sizes(vendor)).toEqual([3, 3]);
  });

  test('a batch whose sending meets Google’s own limit is looked for, and not blamed on the provider', async () => {
    const { rig, vendor, send, toTheEnd } = await batchRig(provider, questions(3));
    // OpenAI takes the requests as a file first, and the batch is the call after that.
    let callsLeft = provider === 'openai' ? 1 : 0;
    rig.emulator.onServiceCall = (_, name) => {
      if (name.startsWith('UrlFetchApp.') && callsLeft-- === 0) throw new Error('Bandwidth quota exceeded');
    };
    expect((await send()).problem.message).toMatch(/^Google is limiting .* may have arrived/);
    await rig.clock.sleep(8 * MINUTE);
    await toTheEnd();
    expect(sizes(vendor)).toEqual([3, 3]);
  });
});

test.each([0, 1])('a header renamed while step %i is out loses nothing and buys nothing', async (step) => {
  const grid = questions(6).map((cells, row) => [...cells, row ? 'The handbook' : 'Sources']);
  const { rig, vendor, send, visit, toTheEnd, summary } = await batchRig('openai', grid);
  await send();
  if (step === 1) await vendor.endAll().then(() => visit());
  const column = rig.sheet.shown()[0].indexOf('Sources');
  rig.sheet.set(0, column, 'Something else');
  for (let time = 0; time < 2; time++) {
    expect((await visit()).problem.message).toContain('If a header was renamed');
    await vendor.endAll();
  }
  rig.sheet.set(0, column, 'Sources');
  await toTheEnd();
  expect([sizes(vendor), (await summary()).cases.passed]).toEqual([[6, 6], 6]);
});

test('one batch that the provider has lost does not hold up the others', async () => {
  const { vendor, send, visit, summary } = await batchRig('openai', questions(1002));
  await send();
  await vendor.endAll();
  vendor.batches[0].owner = 'nobody';
  expect((await visit()).problem.message).toContain('does not know this batch');
  expect((await summary()).cases.answered).toBe(2);
});

test('results find their rows after a sort, and a row that was edited meanwhile gets none', async () => {
  const { rig, vendor, send, visit, summary } = await batchRig('openai', questions(5));
  await send();
  rig.type(1, 'Question', 'Question 1, reworded');
  rig.sort((rows) => rows.reverse());
  await vendor.endAll();
  expect((await visit()).notices).toEqual([expect.stringContaining('1 row was changed')]);
  rig.type(1, 'Answer', 'Her own');
  await vendor.endAll();
  await visit();
  expect(rig.rows().map(({ Answer, Verdict }) => [Answer, Verdict])).toEqual([
    ['Her own', ''],
    ['Answer to Question 4', 'Pass'],
    ['Answer to Question 3', 'Pass'],
    ['Answer to Question 2', 'Pass'],
    ['', ''],
  ]);
  expect(rig.rows('Log').map(({ Text }) => Text)).toContain('Answer to Question 1');
  expect([(await summary()).cases.notRun, rig.rows('Runs')[0].Calls]).toEqual([2, '9']);
});

test('an option that the model refuses is left out, and the batch goes again', async () => {
  const { rig, vendor, send, toTheEnd, summary } = await batchRig('openai', questions(3));
  const refusal = { status: 400, json: { error: { message: 'json_schema is not supported by this model.' } } };
  rig.model.behave = ({ body }) => (body.response_format?.type === 'json_schema' ? refusal : undefined);
  await send();
  await toTheEnd();
  expect([sizes(vendor), (await summary()).cases.passed]).toEqual([[3, 3, 3], 3]);
});

test('a full queue is no error: batches get smaller and go one at a time', async () => {
  const { vendor, send, toTheEnd, summary } = await batchRig('openai', questions(50), { judgeModel: 'practice' });
  vendor.queueLimit = 20;
  await send();
  await toTheEnd();
  expect([sizes(vendor), (await summary()).cases.judged]).toEqual([[50, 25, 13, 13, 13, 11], 50]);

  const none = await batchRig('openai', questions(15));
  none.vendor.queueLimit = 0;
  await none.send();
  expect((await none.toTheEnd()).notices).toEqual([expect.stringContaining('no room')]);
  expect((await none.summary()).cases).toMatchObject({ notRun: 15, answerErrors: 0 });
});

test('once the queue has room again, batches grow back', async () => {
  const { vendor, send, visit, toTheEnd } = await batchRig('openai', questions(160), { judgeModel: 'practice' });
  vendor.queueLimit = 20;
  await send();
  while (sizes(vendor).at(-1) > 20) await visit();
  vendor.queueLimit = 1000;
  await toTheEnd();
  expect(sizes(vendor)).toEqual([160, 80, 40, 20, 20, 20, 40, 40, 20]);
});

test('answers and verdicts from one model share its queue', async () => {
  const { vendor, send, toTheEnd, summary } = await batchRig('openai', questions(30), { judgeModel: 'openai:small' });
  vendor.queueLimit = 8;
  await send();
  expect([(await toTheEnd()).notices, (await summary()).cases.passed]).toEqual([[], 30]);
});

test('long rows are split to fit a fetch', async () => {
  const rows = sized(130, 400);
  const sources = '語'.repeat(45_000);
  const grid = [
    ['Question', 'Sources', 'Rubric'],
    ...Array.from({ length: rows }, (_, row) => [`Question ${row}`, sources, 'Is correct']),
  ];
  const { vendor, send } = await batchRig('anthropic', grid);
  expect((await send()).progress.steps.answer.out).toBe(rows);
  const sent = vendor.calls.map(({ sent }) => sent);
  expect(sent.reduce((total, bytes) => total + bytes)).toBeGreaterThan(sized(16, 50) * 2 ** 20);
  expect(Math.max(...sent)).toBeLessThan(16_000_000);
});

test('while a batch is out no other run starts, until it is given up', async () => {
  const { rig, send } = await batchRig('openai', questions(2));
  const { sheetId } = rig;
  await send();
  await expect(rig.run()).rejects.toThrow('Run 1 is a batch that has not been collected yet');
  await expect(rig.server('startRound', { sheetId, chatbot: 'Acme', round: 2 })).rejects.toThrow('is a batch');
  await expect(rig.driver().continue(sheetId, 1)).rejects.toThrow('can no longer be continued');
  await rig.server('cancelBatch', { sheetId, givesUp: true });
  expect((await rig.run()).summary.cases.passed).toBe(2);
});

test('with the Batches tab deleted, nothing is sent again unasked', async () => {
  const { rig, vendor, send, visit } = await batchRig('openai', questions(2));
  await send();
  rig.workbook.removeSheet(rig.tab('Batches'));
  expect([await visit(), sizes(vendor)]).toMatchObject([
    { progress: null, notices: [expect.stringContaining('was deleted')] },
    [2],
  ]);
});

test.each([
  [{ judgeModel: 'gemini:large' }, 'Only OpenAI and Anthropic take batches, and the judge is large (Google Gemini)'],
  [{ answerModel: 'practice', judgeModel: 'practice' }, 'calls no model'],
  [{ spendingCap: '0.01' }, 'the spending cap is $0.01'],
])('a run that cannot go as a batch is refused untouched: %j', async (typed, message) => {
  const { rig, send } = await batchRig('openai', questions(40), typed);
  await expect(send()).rejects.toThrow(message);
  expect([rig.sheet.shown(), rig.workbook.byName('Runs')]).toEqual([questions(40), undefined]);
});

test('answers that cost more than was guessed, and reach the cap, are not sent on to the judge', async () => {
  const { rig, vendor, send, toTheEnd } = await batchRig('openai', questions(2), { spendingCap: '0.5' });
  const usage = { prompt_tokens: 1_000_000, completion_tokens: 0 };
  rig.model.behave = () => ({ json: { choices: [{ finish_reason: 'stop', message: { content: 'Long' } }], usage } });
  await send();
  expect([(await toTheEnd()).notices, sizes(vendor)]).toEqual([[expect.stringContaining('spending cap')], [2]]);
});

test('against a batch run, a failed live call is not put down to other limits', async () => {
  const { rig, send, toTheEnd } = await batchRig('openai', questions(4), { judgeModel: 'practice', retries: '0' });
  await send();
  await toTheEnd();
  rig.model.behave = (asked) => (numberOf(asked) === 1 ? { status: 400 } : undefined);
  await rig.set({ retries: '1' });
  const { comparison } = await tryOut(rig, [{ ...answerer('small', 'Be brief.'), answerModel: 'openai:small' }]);
  expect([comparison.sides[1].cases.answerErrors, comparison.sides[1].changes]).toEqual([1, ['the instructions']]);
});
