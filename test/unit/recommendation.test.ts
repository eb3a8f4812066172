import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/base/random.ts';
import { compareSets } from '../../src/compare/comparison.ts';
import { recommend } from '../../src/compare/recommendation.ts';
import { adviceOn, priceWords } from '../../src/compare/recommendation-sentences.ts';
import { remarksOn } from '../../src/compare/sentences.ts';
import { NO_SPEND } from '../../src/records/runs.ts';
import { sized } from '../support/sizes.ts';

const OUTCOMES = { '+': 'passed', '-': 'failed', x: 'answerError', '?': 'judgeError', '.': 'notRun' };
const MUST = { measure: 'success', category: { column: 'Type', value: 'safety' }, target: 1 };
const MAKING = {
  rubric: 'r',
  model: 'm',
  server: '',
  instructions: '',
  limits: '',
  judgeModel: 'j',
  judge: 'j',
  scoring: '',
};

/** A mark for each case. `each` adds to a case, by its place. */
function side(name, marks, { cost = null, seconds = 0, goal = null, trust = 'trusted', each = () => ({}) } = {}) {
  return {
    name,
    goal,
    costPer1000: cost,
    responseTime: seconds ? { timed: 8, median: seconds, slowest5Percent: seconds, timedOut: 0 } : null,
    spend: { answer: { ...NO_SPEND, calls: marks.length }, judge: NO_SPEND },
    tabCheck: { trust, judges: ['j'] },
    trustTarget: 0.8,
    cases: [...marks].map((mark, n) => ({
      ...{ key: `k${n}`, id: `Q${n}`, row: n + 2, question: `Question ${n}`, answer: name, said: name, why: '' },
      ...{ answered: mark !== 'x', outcome: OUTCOMES[mark], label: null, failure: '', group: '' },
      ...{ dimensions: {}, criteria: {}, categories: {}, musts: [] },
      making: { ...MAKING, asked: `q${n}`, input: `q${n}` },
      ...each(n),
    })),
  };
}

const passing = (passes, cases = 100, rest = '-') => '+'.repeat(passes).padEnd(cases, rest);
const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item) => orders(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));
const adviceFor = (sets) => {
  const { headline, caveats } = adviceOn(compareSets(sets));
  return `${headline} ${caveats}`.trim();
};
const lastIsMust = { each: (n) => ({ musts: n === 99 ? [MUST] : [] }) };

test('a lead that an outage gave is only for now, and one that failed calls cannot explain is sure', () => {
  const failing = { each: () => ({ failure: 'Service unavailable.' }) };
  const against = (marks) => compareSets([side('sol', passing(23, 24)), side('terra', marks, failing)]);
  const outage = against(`${passing(14, 23, 'x')}-`);
  expect(recommend(outage)).toMatchObject({ choice: 0, isSure: false, hindered: [1] });
  expect(adviceOn(outage)).toMatchObject({
    headline: 'Choose sol for now: the best score.',
    caveats: expect.stringMatching(/Retry the failed calls first: without them, terra could do as well\./),
  });
  expect(recommend(against(`${passing(14, 23)}x`))).toMatchObject({ choice: 0, isSure: true, hindered: [] });
});

test('every price that is lacking is named, the judge’s too', () => {
  const unpricedJudge = (set) => ({ ...set, spend: { ...set.spend, judge: { ...NO_SPEND, tokensIn: 9, cost: null } } });
  const each = (n) => ({ making: { ...MAKING, judgeModel: 'openai:new', asked: `q${n}`, input: `q${n}` } });
  const sets = [
    side('a', passing(90), { each }),
    side('b', passing(89), { cost: 1, each }),
    side('c', passing(9), { each }),
  ];
  expect(adviceFor(sets)).toMatch(/No price is known for a and c\.$/);
  expect(adviceFor(sets.map(unpricedJudge))).toMatch(/No price is known for a and c, or for the judge\.$/);
});

test('an unchecked judge is named without brackets in brackets, and a few timed answers are explained', () => {
  const each = (n) => ({ making: { ...MAKING, judgeModel: 'openai:gpt-6-luna', asked: `q${n}`, input: `q${n}` } });
  const { notices, uncheckedJudges, sides } = compareSets(
    ['a', 'b'].map((name) => side(name, passing(9, 10), { each, trust: 'unchecked', seconds: 2 })),
  );
  expect(notices).toEqual(['Nobody has checked the judge, gpt-6-luna (OpenAI). Its verdicts may be wrong.']);
  expect(uncheckedJudges).toEqual(notices);
  expect(remarksOn(sides[0])).toBe('Of the 8 answers that could be timed, half came within 2.0 s.');
});

describe('in every order of the sides', () => {
  test.each([
    [
      'a clear winner, with its weakest category',
      [
        side('small', passing(50), { cost: 1 }),
        side('medium', passing(95), { cost: 2, each: (n) => ({ categories: { Type: n < 80 ? 'fact' : 'sum' } }) }),
        side('large', passing(80), { cost: 10 }),
      ],
      'Choose medium: the best score, at a fifth of large’s price. It still fails 5 of 20 on “Type: sum”.',
    ],
    [
      'a clear winner that costs more, with the criterion behind its failures',
      [
        side('small', passing(50), { cost: 1 }),
        side('large', passing(90), { cost: 7, each: (n) => ({ criteria: { 'Is right': n < 99, 'Is kind': n < 91 } }) }),
      ],
      'Choose large: the best score, but at 7 times small’s price. It still fails 9 of 100 on “Is kind”.',
    ],
    [
      'level, so the cheaper',
      [side('small', passing(88), { cost: 1, seconds: 9 }), side('large', passing(90), { cost: 4, seconds: 1 })],
      'Choose small: nearly the same score as large, at a quarter of its price. It still fails 12 of 100.',
    ],
    [
      'level at one price, so the faster',
      [side('slow', passing(100), { cost: 1, seconds: 6 }), side('quick', passing(100), { cost: 1.1, seconds: 2 })],
      'Choose quick: the same score as slow, in 2.0 s an answer against 6.0 s.',
    ],
    [
      'level on too few rows',
      [side('small', '+++', { cost: 1 }), side('large', '+++', { cost: 2 })],
      'Choose small for now: the same score as large, at half its price. More rows could show a difference.',
    ],
    [
      'a lead too small to be sure of',
      [side('small', passing(16, 20), { cost: 1 }), side('large', passing(18, 20), { cost: 5 })],
      'Choose large for now: the best score, but at 5 times small’s price. It still fails 2 of 20. Its lead over small could be luck.',
    ],
    [
      'an unknown price is not a low one',
      [side('own', passing(99)), side('large', passing(100), { cost: 5 })],
      'Choose large for now: the best score. Its lead over own could be luck. No price is known for own.',
    ],
    [
      'a tie',
      [side('one', passing(90), { cost: 1, seconds: 0.1 }), side('two', passing(90), { cost: 1.1, seconds: 0.3 })],
      'Nothing here tells one and two apart: they have the same score. More rows could show a difference.',
    ],
    [
      'none reaches the goal',
      [side('small', passing(40), { goal: 0.9 }), side('large', passing(70))],
      'None reaches your goal of 90%. If you must, choose large: the best score. It still fails 30 of 100.',
    ],
    [
      'a price does not take the choice under the goal',
      [side('small', passing(89), { cost: 1, goal: 0.9 }), side('large', passing(90), { cost: 2, goal: 0.9 })],
      'Choose large for now: the best score, but at 2 times small’s price. It still fails 10 of 100. Its lead over small could be luck.',
    ],
    [
      'a missed goal of 100%',
      [
        side('large', passing(99), lastIsMust),
        side('safe', `${passing(89, 99)}+`),
        side('poor', `${passing(50, 99)}+`),
      ],
      'Choose safe: the best score of those not ruled out. It still fails 10 of 100. Ruled out: large, which misses 100% on “Type: safety”.',
    ],
    [
      'all miss it, one by giving no answer',
      [side('one', passing(99), lastIsMust), side('two', passing(99, 100, 'x'))],
      expect.stringMatching(/^No recommendation: each one misses a goal of 100%\. Ruled out: one.*Ruled out: two/),
    ],
    [
      'failed calls count against their side',
      [side('flaky', passing(70, 100, 'x'), { cost: 1 }), side('steady', passing(98, 100, 'x'), { cost: 1 })],
      'Choose steady: the best score. It still fails 2 of 100. 2 of its calls gave no answer.',
    ],
    [
      'one gave no answer at all',
      [side('down', 'x'.repeat(10)), side('up', passing(10, 10))],
      'Choose up: the best score.',
    ],
    [
      'practice mode',
      [side('one', passing(10), { each: () => ({ isPractice: true }) }), side('two', passing(90))],
      'No recommendation: practice mode answered or judged.',
    ],
    [
      'a judge that is not to be trusted',
      [side('one', passing(10), { trust: 'unreliable' }), side('two', passing(90))],
      'No recommendation: you have overruled the judge too often.',
    ],
    [
      'the judge failed on many',
      [side('one', passing(80, 100, '?')), side('two', passing(85))],
      'No recommendation: too many answers have no verdict yet.',
    ],
    [
      'labels on one side only',
      [
        side('read', passing(20, 20), { each: (n) => ({ label: n < 8 ? 'failed' : null }) }),
        side('unread', passing(20, 20)),
      ],
      'No recommendation: the lead rests on labels that only one of them has.',
    ],
    [
      'a better score that comes from easier questions',
      [side('short', passing(10, 20)), side('long', '-'.repeat(20) + passing(80, 80))],
      'No recommendation: the lead depends on which questions each was asked.',
    ],
    [
      'nothing passes',
      [side('one', '---'), side('two', '---')],
      'No recommendation: none that may be chosen passed a row.',
    ],
  ])('%s', (_, sets, expected) => {
    for (const order of orders(sets)) expect(adviceFor(order)).toEqual(expected);
  });
});

test('the judge’s picks decide between two that are level, or have no verdicts, and never outweigh a real lead', () => {
  const withPicks = (a, b) =>
    recommend({ ...compareSets([side('a', a), side('b', b)]), pairwise: { result: 'better', judgeModel: 'j' } });
  expect([
    withPicks(passing(91), passing(90)),
    withPicks('...', '...'),
    withPicks(passing(90), passing(60)),
  ]).toMatchObject([
    { choice: 1, reason: 'picks' },
    { choice: 1, reason: 'picks' },
    { choice: 0, reason: 'score', isSure: false },
  ]);
});

test('prices keep the digits that tell them apart', () => {
  const prices = [0, 0.0004, 0.0028, 0.196, 1234.5, null].map((costPer1000) => priceWords({ costPer1000 }));
  expect(prices).toEqual(['$0.00', '$0.00040', '$0.0028', '$0.20', '$1,235', '–']);
});

// The hardest case for the rule: the cheapest of three is truly 15 points worse, and the three err independently.
test.each([
  [12, 0.2],
  [30, 0.06],
  [100, 0.02],
])('with %i rows, it is seldom sure of a set-up that is much worse', (cases, mostForNow) => {
  const [random, sets] = [seededRandom(cases), sized(cases < 100 ? 100 : 30, 1000)];
  const drawn = (share) => Array.from({ length: cases }, () => (random() < share ? '+' : '-')).join('');
  const tally = { sureOfWorse: 0, worseForNow: 0, sure: 0 };
  for (let set = 0; set < sets; set++) {
    const sides = [
      side('small', drawn(0.7), { cost: 1 }),
      side('medium', drawn(0.85), { cost: 5 }),
      side('large', drawn(0.85), { cost: 25 }),
    ];
    const { choice, isSure } = recommend(compareSets(sides));
    if (isSure) tally.sure++;
    if (choice === 0) tally[isSure ? 'sureOfWorse' : 'worseForNow']++;
    if (set < 10) expect(adviceFor([...sides].reverse())).toBe(adviceFor(sides));
  }
  if (process.env.SHOW_SIMULATION) console.log(cases, sets, tally);
  expect(tally.sureOfWorse / sets).toBeLessThanOrEqual(sized(0.05, 0.025));
  expect(tally.worseForNow / sets).toBeLessThan(mostForNow);
  if (cases === 100) expect(tally.sure / sets).toBeGreaterThan(0.2);
});

test('a side that reaches the goal once hard questions are left out is named, though another scores more', () => {
  const comparison = compareSets([side('broad', passing(85)), side('narrow', passing(70))]);
  comparison.sides[1].goalScore = 0.95;
  expect(adviceOn({ ...comparison, goal: 0.9 }).headline).toMatch(/^Only narrow reaches your goal of 90%\. /);
});

describe('a leader that was its own judge', () => {
  const by = (model, labelOf = () => null) => ({
    each: (n) => ({
      label: labelOf(n),
      making: { ...MAKING, model, judgeModel: 'openai:big', asked: `q${n}`, input: `q${n}` },
    }),
  });
  const small = side('small', passing(10, 40), by('openai:small'));
  const big = (labelOf, passes = 36) => side('big', passing(passes, 40), by('openrouter:openai/big', labelOf));
  const reading = (read, overruled) => (n) => (n < overruled ? 'failed' : n < read ? 'passed' : null);

  test('is not recommended, in any order or by any route to the model', () => {
    for (const sets of orders([small, big(), side('mid', passing(20, 40), by('openai:mid'))]))
      expect(adviceOn(compareSets(sets))).toMatchObject({
        headline: 'No recommendation yet: big comes out best, but it judged its own answers.',
        remedy: 'To settle it, have them judged by a model that is not among them.',
      });
  });

  test.each([
    ['nine of its passes are read', [small, big(reading(9, 0))], null],
    ['ten are read and one overruled', [small, big(reading(10, 1))], 1],
    ['ten are read and two overruled', [small, big(reading(10, 2))], null],
    ['all are read', [small, big(reading(36, 5))], 1],
    ['it loses all the same', [small, big(undefined, 2)], 0],
    ['its rival is itself with other instructions', [side('old', passing(10, 40), by('openai:big')), big()], 1],
    ['its rival was pasted', [side('pasted', passing(10, 40), by('')), big()], null],
    [
      'it wins on price alone',
      [
        { ...side('dear', passing(36, 40), by('openai:dear')), costPer1000: 9 },
        { ...big(), costPer1000: 1 },
      ],
      null,
    ],
  ])('when %s', (_, sets, choice) => {
    const found = recommend(compareSets(sets));
    expect([found.choice, found.reason === 'ownJudge']).toEqual([choice, choice === null]);
  });

  test('nor do its own picks choose it, until she has borne them out', () => {
    const unjudged = compareSets([side('small', '....', by('openai:small')), side('big', '....', by('openai:big'))]);
    const reasonWith = (judgeModel, expert = null) =>
      recommend({ ...unjudged, pairwise: { result: 'better', judgeModel, orderChangedPick: { n: 30 }, expert } })
        .reason;
    expect([
      reasonWith('openai:big'),
      reasonWith('openai:big', { agreement: { k: 10, n: 10 } }),
      reasonWith('openai:other'),
    ]).toEqual(['ownJudge', 'picks', 'picks']);
  });
});
