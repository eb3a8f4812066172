import { describe, expect, test } from 'vitest';
import { newAccount } from '../../local/emulator/environment.ts';
import { modelRig } from '../support/fixtures.ts';
import { ADDRESS, questions } from '../support/rig.ts';
import { sized } from '../support/sizes.ts';

const slowly = () => ({ delayMs: 8000 });
const saved = (rig, kind) => rig.rows('Log').filter(({ Kind }) => Kind === kind).length;
const repeats = (rig) => rig.model.calls.filter(({ attempt }) => attempt > 1).length;

async function continued(rig, server = rig.server) {
  const { unfinished } = await server('overview', {});
  return rig.driver(server).continue(rig.sheetId, unfinished.run);
}

test('c2: the sidebar closes after row 60 of 200, and continuing buys only the rest', async () => {
  const rig = await modelRig(questions(200));
  rig.model.behave = slowly;
  await rig.runUntilClosed(() => saved(rig, 'judge') >= 60);
  await rig.idle();
  const done = saved(rig, 'judge');
  expect((await rig.server('overview', {})).unfinished).toMatchObject({ run: 1, estimate: { rows: 200 - done } });
  expect(done).toBeLessThan(200);

  expect((await continued(rig)).summary.cases.passed).toBe(200);
  expect([rig.model.calls.length, rig.rows('Runs')]).toMatchObject([
    400,
    [{ State: 'finished', Passed: '200', Calls: '400' }],
  ]);
});

test('continuing at once, while the old workers are still out, waits for them and buys nothing twice', async () => {
  const rig = await modelRig(questions(3), { concurrency: '3' });
  rig.model.behave = (asked) => ({ delayMs: asked.attempt === 1 ? 8000 : 60_000 });
  await rig.runUntilClosed(() => rig.model.calls.length >= 3);
  await rig.set({ concurrency: '1' });
  expect((await continued(rig)).summary.cases.passed).toBe(3);
  expect(repeats(rig)).toBe(0);
  expect(rig.rows('Runs')).toMatchObject([{ Planned: '3', Passed: '3' }]);
});

test('a new run in place of a closed one buys nothing twice, and closes its books', async () => {
  const rig = await modelRig(questions(100));
  rig.model.behave = slowly;
  await rig.runUntilClosed(() => saved(rig, 'judge') >= 5);
  await rig.idle();
  const done = saved(rig, 'judge');
  await rig.run();
  expect([repeats(rig), rig.rows('Runs')]).toMatchObject([
    0,
    [
      { State: 'stopped', Passed: String(done) },
      { State: 'finished', Passed: '100' },
    ],
  ]);
});

test('Stop saves the answers under way, starts no judging, and the run can be continued', async () => {
  const rig = await modelRig(questions(30));
  const driver = rig.driver();
  rig.model.behave = () => (rig.model.calls.length === 8 && driver.stop('Stopped.')) || slowly();
  expect(await driver.start(0, {})).toMatchObject({
    stopReason: 'Stopped.',
    summary: { cases: { answered: 8, judged: 0, notRun: 30 } },
  });
  expect(rig.rows()[0]).toMatchObject({ Answer: 'Answer to Question 1', Status: 'Answered, not judged' });
  expect([(await continued(rig)).summary.cases.passed, repeats(rig)]).toEqual([30, 0]);
});

test.each(['startRun', 'runStep', 'deliver', 'finishRun'])(
  'a dropped reply to %s does nothing twice',
  async (dropped) => {
    const rig = await modelRig(questions(30));
    rig.model.behave = slowly;
    let drops = 0;
    const flaky = async (name, ask) => {
      const reply = await rig.server(name, ask);
      if (name === dropped && drops++ < 2) throw new Error('NetworkError: Connection failure due to HTTP 0');
      return reply;
    };
    expect((await rig.driver(flaky).start(0, {})).summary.cases.passed).toBe(30);
    expect([drops > 1, repeats(rig), rig.rows('Log').length, rig.rows('Runs').length]).toEqual([true, 0, 90, 1]);
  },
);

test.each(['UrlFetchApp.fetchAll', 'Lock.tryLock', 'Range.setValues', 'Lock.releaseLock'])(
  'a worker killed at %s costs at most its own unsaved calls',
  async (moment) => {
    const rig = await modelRig(questions(20));
    let kills = 0;
    rig.emulator.onServiceCall = (execution, name) =>
      execution.args[0] === 'runStep' && name === moment && kills++ === 0 && execution.end('Killed');
    expect((await rig.run()).summary.cases.passed).toBe(20);
    expect(repeats(rig)).toBe(['Lock.tryLock', 'Range.setValues'].includes(moment) ? 2 : 0);
  },
);

test('a connection that stays down stops the run with a reason, and it can be continued', async () => {
  const rig = await modelRig(questions(20));
  const offline = (name, ask) =>
    name === 'runStep' ? Promise.reject(new Error('NetworkError')) : rig.server(name, ask);
  expect((await rig.driver(offline).start(0, {})).stopReason).toMatch(/Check your connection/);
  expect((await continued(rig)).summary.cases.passed).toBe(20);
});

test('when time is short a worker saves its answers, and another judges them', async () => {
  const rig = await modelRig(questions(2), { timeoutSeconds: '300' });
  rig.model.behave = () => ({ delayMs: 250_000 });
  expect([(await rig.run()).summary.cases.passed, repeats(rig)]).toEqual([2, 0]);
});

test('results that cannot be saved are held and saved later, not bought again', async () => {
  const rig = await modelRig(questions(4));
  rig.model.behave = () => {
    if (rig.model.calls.length > 1) return undefined;
    const { data } = rig.tab('Log');
    data.protections = [{ area: { row: 0, column: 0, rows: 1000, columns: 23 }, value: [] }];
    void rig.clock.sleep(10_000).then(() => data.protections.pop());
    return undefined;
  };
  expect([(await rig.run()).summary.cases.passed, repeats(rig), rig.rows('Runs')[0].Calls]).toEqual([4, 0, '8']);
});

test('no lock is held during a model call, and what a worker reads does not grow with the sheet', async () => {
  const heaviestWorker = async (rows) => {
    const rig = await modelRig(questions(rows));
    const [workers, holders] = [new Set(), new Set()];
    rig.emulator.onServiceCall = (execution, name) => {
      if (execution.args[0] === 'runStep') workers.add(execution);
      if (name === 'Lock.tryLock') holders.add(execution);
      if (name === 'UrlFetchApp.fetchAll' && holders.has(execution)) execution.end('Fetched after locking');
    };
    expect((await rig.run()).summary.cases.passed).toBe(rows);
    return Math.max(...[...workers].map(({ usage }) => usage.cellsRead));
  };
  expect(await heaviestWorker(sized(60, 400))).toBe(await heaviestWorker(20));
});

test('a run too large for one reply is handed over in pages', async () => {
  const rig = await modelRig([
    ['Question', 'Rubric', 'Sources'],
    ...questions(120)
      .slice(1)
      .map((row) => [...row, 'x'.repeat(40_000)]),
  ]);
  const asked = [];
  const watched = (name, ask) => asked.push(name) && rig.server(name, ask);
  expect((await rig.driver(watched).start(0, {})).summary.cases.passed).toBe(120);
  expect([asked.filter((name) => name === 'continueRun').length, repeats(rig)]).toEqual([1, 0]);
});

describe('the lease', () => {
  test("a colleague can take over only after seven minutes' silence", async () => {
    const rig = await modelRig(questions(100));
    const colleague = rig.emulator.server(newAccount('colleague'));
    await colleague('saveKey', { provider: 'compatible', address: ADDRESS, key: 'another-key-456' });
    rig.model.behave = slowly;
    await rig.runUntilClosed(() => saved(rig, 'judge') > 0);
    await rig.idle();
    await rig.clock.sleep(6 * 60_000);
    expect((await colleague('overview', {})).busy).toMatch(/Someone else is running this tab/);
    await expect(rig.driver(colleague).start(0, {})).rejects.toMatchObject({ code: 'busy' });
    await rig.clock.sleep(61_000);
    expect((await continued(rig, colleague)).summary.cases.passed).toBe(100);
  });

  test('a sidebar whose run is continued in another window gives way', async () => {
    const rig = await modelRig(questions(200));
    rig.model.behave = slowly;
    const first = rig.run();
    await rig.clock.sleep(20_000);
    const second = continued(rig);
    expect((await first).stopReason).toMatch(/taken over in another window/);
    expect(await second).toMatchObject({ stopReason: null, summary: { cases: { passed: 200 } } });
    expect(rig.rows('Runs')).toMatchObject([{ State: 'finished', Passed: '200' }]);
  });
});

test('a connection that drops while its workers are still at work buys nothing twice', async () => {
  const rig = await modelRig(questions(8));
  rig.model.behave = slowly;
  let drops = 0;
  const blip = (name, ask) => {
    const reply = rig.server(name, ask);
    return name === 'runStep' && drops++ < 8 ? Promise.reject(new Error('NetworkError')) : reply;
  };
  expect([(await rig.driver(blip).start(0, {})).summary.cases.passed, rig.model.calls.length]).toEqual([8, 16]);
});
