// docs/decide.md has the simulation's full-size figures.
import { describe, expect, test } from 'vitest';
import { seededRandom, shuffled } from '../../src/base/random.ts';
import { readTable } from '../../src/cases/table.ts';
import { periodOf } from '../../src/metrics/period.ts';
import { comparePeriods } from '../../src/metrics/period-change.ts';
import { historyOf } from '../../src/records/history.ts';
import { parseSettings } from '../../src/records/setting-table.ts';
import { changeHeadline, mixSentence } from '../../src/report/change-sentences.ts';
import { differenceOf, pValueOf } from '../../src/stats/independent.ts';
import { monthGrid, replies } from '../support/months.ts';
import { IS_LONG, sized } from '../support/sizes.ts';

const { settings } = parseSettings({});
const period = (some) =>
  periodOf({
    table: readTable(monthGrid('a month', some), {}),
    history: historyOf('eval', [], []),
    labels: [],
    settings,
  });
const change = (before, after) => comparePeriods(period(before), period(after));
const inTwos = (n) => ({ conversation: Math.floor(n / 2) });

test.each([
  [56, 70, 48, 80, 0.0524, 0.3339],
  [9, 10, 3, 10, 0.1705, 0.809],
  [5, 56, 0, 29, -0.0381, 0.1926],
  [10, 10, 0, 20, 0.6791, 1],
])('%i of %i less %i of %i has the range in Newcombe’s table', (k, n, otherK, otherN, low, high) => {
  const [a, b] = [
    { value: otherK / otherN, worth: otherN },
    { value: k / n, worth: n },
  ];
  expect(differenceOf(a, b)).toMatchObject({ low: expect.closeTo(low, 3), high: expect.closeTo(high, 3) });
  expect(pValueOf(a, b) < 0.05).toBe(low > 0);
});

test.each([150, 300])('78% to 89% on %i replies a month is better, and worse the other way round', (total) => {
  const [before, after] = [0.78, 0.888].map((share) => replies(Math.round(share * total), total, inTwos));
  expect(changeHeadline(change(before, after))).toEqual({ text: 'Better: 78% → 89%', tone: 'good' });
  expect(change(after, before).result).toBe('worse');
});

test('conversations that go wrong as a whole count as one', () => {
  const month = (good) =>
    replies(good, 30).flatMap((reply, conversation) => Array(10).fill({ ...reply, conversation }));
  expect(change(month(23), month(27))).toMatchObject({ result: 'tooClose', before: { worth: expect.closeTo(30) } });
});

describe('failed calls', () => {
  const failing = (amount, status) => replies(178, 200, (n) => (n < amount ? { status } : {}));
  test('a reply that never came is not good', () => {
    expect(change(replies(178, 200), failing(30, 'Answer error: no reply.'))).toMatchObject({
      result: 'worse',
      after: { value: 0.76 },
    });
  });
  test.each([
    [18, 'make the finding'],
    [21, 'are over a tenth'],
  ])('%i judge errors %s, so there is none', (amount) => {
    const month = failing(amount, 'Judge error: refused.');
    expect(change(month, replies(178, 200))).toMatchObject({ result: 'undecided', because: 'noVerdicts' });
  });
  test('a few judge errors stay in the denominator', () => {
    expect(change(replies(140, 200), failing(4, 'Judge error: refused.'))).toMatchObject({
      result: 'better',
      after: { value: 0.875 },
    });
  });
});

describe('like with like', () => {
  const readAll = (isGood) => (n, isPassed) => ({ isGood: isGood(n, isPassed) });
  const agreeing = (n, isPassed) => (n < 50 ? { isGood: isPassed } : {});
  test('a month that labels have marked down is not held against the next one’s raw figure', () => {
    const read = replies(
      178,
      200,
      readAll((n, isPassed) => isPassed && n % 4 > 0),
    );
    expect(change(read, replies(178, 200))).toMatchObject({
      result: 'tooClose',
      basis: 'judge',
      difference: { value: 0 },
    });
  });
  test('a gain that the expert does not see is no finding', () => {
    const read = replies(
      178,
      200,
      readAll((n, isPassed) => isPassed && n % 6 > 0),
    );
    expect(change(replies(156, 200), read)).toMatchObject({ result: 'undecided', because: 'labelsOnOneSide' });
  });
  test('labels on both sides outrank the judge, whoever it was', () => {
    const before = period(
      replies(
        156,
        200,
        readAll((_, isPassed) => isPassed),
      ),
    );
    const after = period(
      replies(
        178,
        200,
        readAll((n) => n < 120),
      ),
    );
    expect(comparePeriods(before, { ...after, judge: 'another' })).toMatchObject({
      result: 'worse',
      basis: 'expert',
      after: { value: 0.6 },
    });
  });
  test('a review that bears the judge out keeps its finding', () => {
    expect(change(replies(156, 200, agreeing), replies(178, 200, agreeing)).result).toBe('better');
  });
  test.each([
    [{ judge: 'another' }, 'judgedDifferently'],
    [{ judge: null }, 'judgedDifferently'],
    [{ isPractice: true }, 'practice'],
  ])('%o gives no finding', (differing, because) => {
    expect(comparePeriods(period(replies(100, 200)), { ...period(replies(190, 200)), ...differing })).toMatchObject({
      result: 'undecided',
      because,
    });
  });
});

describe('the mix of topics', () => {
  const month = (leave, pay) => [
    ...replies(...leave, () => ({ topic: 'Leave' })),
    ...replies(...pay, () => ({ topic: 'Pay' })),
  ];
  test('explains a rise when each topic stayed as it was', () => {
    const found = change(month([95, 100], [120, 200]), month([228, 240], [36, 60]));
    expect([changeHeadline(found), mixSentence(found)]).toEqual([
      { text: 'Better: 72% → 88%', tone: 'caution' },
      'The mix of topics explains this. Topic for topic there is no clear change: 80% → 80%.',
    ]);
    expect(found.topics[0]).toMatchObject({ name: 'Leave', before: { k: 95, n: 100 }, after: { k: 228, n: 240 } });
  });
  test('lists the questions that got no answer, which have no topic', () => {
    const unanswered = (length) => Array(length).fill({ status: 'Answer error: none given' });
    const { topics } = change(
      [...month([9, 10], [8, 10]), ...unanswered(4)],
      [...month([9, 10], [8, 10]), ...unanswered(7)],
    );
    expect(topics[2]).toMatchObject({ name: 'No topic', before: { k: 0, n: 4 }, after: { k: 0, n: 7 } });
  });
  test('turns a fall in every topic into a rise, and a rise into a fall', () => {
    const months = [month([196, 200], [480, 800]), month([704, 800], [90, 200])];
    expect(change(...months)).toMatchObject({ result: 'better', sameMix: { result: 'worse', effect: 'explains' } });
    expect(change(...months.reverse())).toMatchObject({
      result: 'worse',
      sameMix: { result: 'better', effect: 'explains' },
    });
  });
  test('hides a rise in every topic', () => {
    expect(change(month([170, 200], [40, 100]), month([97, 100], [116, 200]))).toMatchObject({
      result: 'tooClose',
      sameMix: { result: 'better', effect: 'hides' },
    });
  });
  test('explains neither a real rise nor replies that never came, which have no topic', () => {
    const steady = month([135, 150], [120, 150]);
    expect(change(month([120, 150], [100, 150]), steady).sameMix).toMatchObject({ result: 'better', effect: null });
    const silent = Array(60).fill({ status: 'Answer error: no reply.' });
    expect(change(steady, [...steady, ...silent]).sameMix).toMatchObject({ result: 'worse', effect: null });
  });
});

describe('simulated months, whose replies go wrong by the conversation', () => {
  const PAIRS = sized(40, 600);
  const PERFECT = { catches: 1, letsThrough: 1 };
  const LENIENT = { catches: 0.6, letsThrough: 0.97 };

  /** Conversations have one to six replies. `together` is the chance that all of one share their fate. */
  function month(random, size, truth, { together, judge, labels }) {
    const made = [];
    for (let conversation = 0; made.length < size; conversation++) {
      const fate = random() < together ? random() < truth : null;
      for (let left = 1 + Math.floor(6 * random() ** 2); left > 0; left--) {
        const isTrulyGood = fate ?? random() < truth;
        const isPassed = isTrulyGood ? random() < judge.letsThrough : random() >= judge.catches;
        made.push({ conversation, isPassed, isTrulyGood });
      }
    }
    const drawn = (isPassed, amount) =>
      shuffled(
        made.filter((reply) => reply.isPassed === isPassed),
        random,
      ).slice(0, amount);
    for (const reply of [...drawn(false, labels / 3), ...drawn(true, (2 * labels) / 3)])
      reply.isGood = reply.isTrulyGood;
    return made;
  }

  function simulate(size, [before, after], { together, judge, labels }) {
    const random = seededRandom(Math.round(size + 1000 * (after + together)) + labels[1]);
    const changes = Array.from({ length: PAIRS }, () =>
      change(
        ...[before, after].map((truth, place) =>
          month(random, size, truth, { together, judge, labels: labels[place] }),
        ),
      ),
    );
    const found = changes.filter(({ result }) => result !== 'undecided');
    // The judge's own figure moves by less than the truth, as far as it errs.
    const truthFor = (basis) => (after - before) * (basis === 'judge' ? judge.catches + judge.letsThrough - 1 : 1);
    const holds = ({ basis, difference: { low, high } }) => low <= truthFor(basis) && truthFor(basis) <= high;
    const share = (result) => changes.filter((one) => one.result === result).length / PAIRS;
    const figures = {
      better: share('better'),
      worse: share('worse'),
      undecided: share('undecided'),
      held: found.filter(holds).length / found.length,
    };
    if (process.env.SHOW_SIMULATION) console.log(JSON.stringify({ size, before, after, together, labels, ...figures }));
    return figures;
  }

  const WAYS = [
    { together: 0.3, judge: PERFECT, labels: [0, 0] },
    { together: 0.3, judge: LENIENT, labels: [45, 45] },
    ...sized(
      [],
      [
        { together: 0, judge: PERFECT, labels: [0, 0] },
        { together: 1, judge: PERFECT, labels: [0, 0] },
        { together: 0.3, judge: LENIENT, labels: [45, 0] },
      ],
    ),
  ];
  const cases = [...WAYS.map((way) => [150, way]), ...sized([], [[300, WAYS[0]]])];

  test.each(cases)('%i replies, %j: few false alarms, and the range holds the truth', (size, way) => {
    const [still, risen] = [0.78, 0.89].map((after) => simulate(size, [0.78, after], way));
    expect(still.better + still.worse).toBeLessThanOrEqual(IS_LONG ? 0.08 : 0.15);
    expect(Math.min(still.held, risen.held)).toBeGreaterThanOrEqual(IS_LONG ? 0.92 : 0.85);
    expect(risen.better).toBeGreaterThan(3 * still.better + 0.1);
  });
});
