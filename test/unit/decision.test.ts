import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/base/random.ts';
import { readTable } from '../../src/cases/table.ts';
import { nextStep } from '../../src/metrics/next-step.ts';
import { parseGoal, showGoal } from '../../src/records/goals.ts';
import { historyOf } from '../../src/records/history.ts';
import { parseSettings } from '../../src/records/setting-table.ts';
import { breakdownBlocks } from '../../src/report/decision-report.ts';
import {
  basisSentence,
  closenessSentence,
  decisionSentence,
  gapsSentence,
} from '../../src/report/decision-sentences.ts';
import { trustSentences } from '../../src/report/judge-sentences.ts';
import { describeNextStep } from '../../src/report/next-step.ts';
import { summarise } from '../../src/report/summary.ts';
import { reviewedRows } from '../../src/results/reviewed-rows.ts';
import { drawRows, frameOf } from '../../src/review/sample.ts';

const HEADERS = [
  'Question',
  'Rubric',
  'Answer',
  'Verdict',
  'Expert verdict',
  'Status',
  'Why',
  'Topic',
  'Group',
  'Expert verdict (Ann)',
  'Expert verdict (Bo)',
];
const NO_ANSWER = { Answer: '', Status: 'Answer error: timed out.' };

/** Each kind of row is how many there are, the judge's verdict, the expert's, and any other cells. */
function dataOf(goals, ...kinds) {
  const rows = kinds
    .flatMap(([amount, Verdict = '', label = '', cells]) =>
      Array(amount).fill({ Verdict, 'Expert verdict': label, ...cells }),
    )
    .map((cells, index) => ({
      Question: `Question ${index}`,
      Rubric: 'Is right',
      Answer: `Answer ${index}`,
      ...cells,
    }));
  return {
    tabName: 'Eval',
    table: readTable([HEADERS, ...rows.map((row) => HEADERS.map((header) => row[header] ?? ''))], {}),
    history: historyOf('eval', [], []),
    ...{ labels: [], challenges: [], documents: [], now: 0 },
    settings: parseSettings({ goals }).settings,
  };
}

const summaryOf = (...args) => summarise(dataOf(...args));
const decisionOf = (...args) => summaryOf(...args).decision;

describe('the rate', () => {
  test('weighs each of the judge’s verdicts by the labels on it, and counts failed calls as not good', () => {
    const summary = summaryOf(
      'Success = 90%',
      ...[
        [6, 'Pass', 'Pass'],
        [4, 'Pass', 'Fail'],
        [60, 'Pass'],
      ],
      ...[
        [2, 'Fail', 'Pass'],
        [8, 'Fail', 'Fail'],
        [10, 'Fail'],
      ],
      [10, '', '', NO_ANSWER],
    );
    expect(summary.decision.passRate.value).toBeCloseTo(0.7 * 0.6 + 0.2 * 0.2, 12);
    expect(decisionSentence(summary.decision)).toBe('Not ready: about 46 in 100 answers are good, and you want 90.');
    expect(gapsSentence(summary)).toBe('Of 100 rows, 10 got no answer (counted as not good).');
    expect([summary.goals[0].status, nextStep(summary)]).toEqual(['missed', 'retry']);
  });

  test('is the expert’s own when every row is labelled, whatever the judge says', () => {
    const decision = decisionOf(
      'Success = 90%',
      [26, 'Pass', 'Pass'],
      [8, 'Pass', 'Fail'],
      [2, 'Fail', 'Pass'],
      [14, 'Fail', 'Fail'],
    );
    expect(decision).toMatchObject({
      status: 'misses',
      basis: 'expert',
      passRate: { value: expect.closeTo(0.56, 12) },
    });
    expect(basisSentence(decision)).toMatch(/^Likely 4\d% to 6\d%\. An expert read all 50 rows\.$/);
  });

  test('needs no judge, and then has the range and the chance of Beta(k+½, n−k+½)', () => {
    const summary = summaryOf(
      'Success = 70%',
      [30, '', 'Pass', { Topic: 'Pay' }],
      [18, '', 'Pass', { Topic: 'Leave' }],
      [12, '', 'Fail', { Topic: 'Leave' }],
    );
    const { passRate, chance, status } = summary.decision;
    // From scipy.stats.beta(48.5, 12.5).
    expect([passRate.value, passRate.low, passRate.high, chance]).toEqual(
      [0.8, 0.686, 0.886, 0.959].map((value) => expect.closeTo(value, 2)),
    );
    expect([status, nextStep(summary), gapsSentence(summary)]).toEqual(['meets', 'share', '']);
    expect(summary.breakdowns[0].groups).toMatchObject([
      { name: 'Leave', good: { k: 18, n: 30 } },
      { name: 'Pay', good: { k: 30, n: 30 } },
    ]);
  });

  test('counts the rows of a Group as one', () => {
    const [apart, together] = [() => ({}), (Group) => ({ Group })].map((cells) =>
      decisionOf('Success = 80%', ...['a', 'b', 'c'].map((name) => [20, 'Pass', 'Pass', cells(name)])),
    );
    expect([apart.status, together.status]).toEqual(['meets', 'tooClose']);
    expect(decisionOf('Success = 50%', [20, 'Pass', 'Pass', { Group: 'a' }], [80, 'Pass']).status).toBe('unconfirmed');
  });

  test('does not depend on the order of the rows', () => {
    const kinds = [
      [9, 'Pass', 'Pass'],
      [1, 'Pass', 'Fail'],
      [50, 'Pass'],
      [6, 'Fail', 'Fail'],
      [3, 'Fail'],
    ];
    expect(decisionOf('Success = 80%', ...kinds)).toEqual(decisionOf('Success = 80%', ...kinds.reverse()));
  });
});

describe('rows that nothing speaks for', () => {
  test('leave a judge that passes everything unconfirmed, with its rate shown as its own', () => {
    const summary = summaryOf('Success = 80%', [200, 'Pass']);
    expect(summary).toMatchObject({ decision: { status: 'unconfirmed', chance: 0 }, goals: [{ status: 'tooFew' }] });
    expect(decisionSentence(summary.decision)).toBe(
      'Not confirmed yet: the judge passed 100 in 100 answers, and you want 80.',
    );
    expect(nextStep(summary)).toBe('review');
  });

  test.each([
    [4, 'unconfirmed'],
    [5, 'meets'],
  ])('with %i labels on its passes, a goal of half is %s', (labels, status) => {
    expect(decisionOf('Success = 50%', [labels, 'Pass', 'Pass'], [100, 'Pass']).status).toBe(status);
  });

  test('cannot save a goal that failed calls have lost', () => {
    expect(decisionOf('Success = 90%', [70, 'Pass'], [30, '', '', NO_ANSWER]).status).toBe('misses');
  });

  test('include those not yet answered, and practice mode’s', () => {
    const waiting = decisionOf('Success = 80%', [40, 'Pass', 'Pass'], [60, '', '', { Answer: '' }]);
    expect([waiting.passRate.value, decisionSentence(waiting)]).toEqual([
      0.4,
      'No result yet: 60 of 100 rows have no verdict.',
    ]);
    const practice = { Status: 'Done in practice mode (not an AI model)' };
    expect(decisionOf('Success = 50%', [100, 'Pass', 'Pass', practice])).toMatchObject({
      status: 'unconfirmed',
      basis: 'practice',
    });
  });

  test('do not include those decided in code, unless the expert disagrees', () => {
    const checked = { Rubric: 'Check: contains Answer', Why: '✓ Check: contains Answer — It does.' };
    expect(decisionOf('Success = 80%', [60, 'Pass', '', checked])).toMatchObject({ status: 'meets', basis: 'checks' });
    expect(decisionOf('', [45, 'Pass', '', checked], [15, 'Pass', 'Fail', checked])).toMatchObject({
      ...{ goal: null, status: null, chance: null },
      passRate: { value: 0.75 },
    });
  });
});

describe('rows that are no sample of the others', () => {
  const nextFor = (summary) => describeNextStep(nextStep(summary), summary);
  const votes = (ann, bo) => ({ 'Expert verdict (Ann)': ann, 'Expert verdict (Bo)': bo });

  test('those that the expert is unsure of are not taken to be as good as the rest', () => {
    const summary = summaryOf('Success = 80%', [30, 'Pass', 'Pass'], [20, 'Pass', 'ask legal']);
    expect([summary.decision.status, nextFor(summary)]).toEqual([
      'unconfirmed',
      'Put Pass or Fail in the 20 rows where the expert’s label is neither.',
    ]);
  });

  test('nor are those that two experts differ on, for which only a tie that was broken speaks', () => {
    const [agreed, split] = [[60, '', '', votes('Pass', 'Pass')], votes('Pass', 'Fail')];
    const tied = summaryOf('Success = 80%', agreed, [40, '', '', split]);
    expect([tied.decision.status, nextStep(tied)]).toEqual(['unconfirmed', 'review']);
    const broken = decisionOf(
      'Success = 80%',
      agreed,
      [30, '', '', split],
      [2, '', 'Pass', split],
      [8, '', 'Fail', split],
    );
    expect(broken.passRate.value).toBeCloseTo(0.6 + 0.4 * 0.2, 12);
  });

  test('a blank that the expert failed is one bad row, and needs no run', () => {
    const summary = summaryOf('Success = 80%', [10, '', 'Fail', { Answer: '' }], [20, '', 'Pass'], [30]);
    expect([summary.decision.passRate.value, nextStep(summary)]).toEqual([expect.closeTo(50 / 60, 12), 'review']);
  });

  test('after a whole sitting with nothing bad, the next step is never to fix', () => {
    const inGroups = [...'abc'].flatMap((Group) => [
      [20, 'Pass', 'Pass', { Group }],
      [20, 'Pass', '', { Group }],
    ]);
    expect(nextFor(summaryOf('Success = 80%', ...inGroups))).toMatch(/^The rows of a Group/);
    expect(nextFor(summaryOf('Success = 100%', [60, '', 'Pass'], [10]))).toMatch(/Have a judge grade the 10 rows left/);
    const high = summaryOf('Success = 99%', [60, '', 'Pass'], [100]);
    expect([closenessSentence(high.decision), nextStep(high)]).toEqual([
      'No bad answer was found, but one sitting cannot confirm so high a goal.',
      'share',
    ]);
  });
});

describe('goals', () => {
  test('a rate is never rounded up to one that it misses', () => {
    expect(decisionSentence(decisionOf('Success = 99%', [986, '', 'Pass'], [14, '', 'Fail']))).toBe(
      'Probably not ready: about 98 in 100 answers are good, and you want 99.',
    );
  });

  test('no topic is shown to meet one on the word of a judge that the expert has overruled', () => {
    const { breakdowns, decision } = summaryOf(
      'Success = 80%',
      ...['Pay', 'Leave'].flatMap((Topic) => [
        [5, 'Pass', 'Pass', { Topic }],
        [5, 'Pass', 'Fail', { Topic }],
        [90, 'Pass', '', { Topic }],
      ]),
    );
    const [, table, remark] = breakdownBlocks(breakdowns[0], decision);
    expect([decision.passRate.value, table.header[1], table.rows[0][4]]).toEqual([
      0.5,
      'Passed',
      { bar: 0.95, goal: 0.8 },
    ]);
    expect(remark.text).toMatch(/so they are too high/);
  });

  test('one of 100% goes by count, and overrides the headline when it is missed', () => {
    const goals = 'Success = 80%\nTopic: Distress = 100%';
    const ordinary = [90, 'Pass', 'Pass', { Topic: 'Leave' }];
    expect(summaryOf(goals, ordinary, [3, 'Fail', 'Pass', { Topic: 'Distress' }]).goals).toMatchObject([
      { status: 'met' },
      { status: 'met' },
    ]);
    const { decision } = summaryOf(
      goals,
      ordinary,
      [2, 'Pass', '', { Topic: 'Distress' }],
      [1, 'Pass', 'Fail', { Topic: 'Distress' }],
    );
    expect([decision.status, decisionSentence(decision)]).toEqual([
      'misses',
      'Not ready: 1 answer under “Distress” is not good. None may fail.',
    ]);
  });

  test('a topic’s goes by its own rows and labels', () => {
    const { goals } = summaryOf(
      'Topic: Pay = 70%\nTopic: Leave = 70%',
      [30, 'Pass', 'Pass', { Topic: 'Leave' }],
      [30, 'Pass', '', { Topic: 'Pay' }],
    );
    expect(goals.map(({ status }) => status)).toEqual(['tooFew', 'met']);
  });

  test('availability needs no labels', () => {
    const { goals } = summaryOf('Availability = 90%\nAvailability = 99.9%', [196, 'Fail'], [4, '', '', NO_ANSWER]);
    expect(goals).toMatchObject([{ status: 'met', rate: { k: 196, n: 200 } }, { status: 'missed' }]);
  });

  test.each([0, 0.005, 0.01, 0.8, 0.995, 1])('one of %f is read back as it was saved', (target) => {
    expect(parseGoal(showGoal({ measure: 'success', category: null, target })).target).toBe(target);
  });

  test.each([
    [
      17,
      3,
      'That is 5 points above your goal, which could be luck. Each question that you add helps, and about 100 in all would probably settle it.',
      'addQuestions',
    ],
    [
      48,
      12,
      'That is right at your goal, which could be luck. More questions are unlikely to settle it: fix what failed, and check again.',
      'fix',
    ],
  ])(
    'with %i good and %i bad, it says how close it is and whether more questions would help',
    (good, bad, sentence, step) => {
      const summary = summaryOf('Success = 80%', [good, '', 'Pass'], [bad, '', 'Fail']);
      expect([closenessSentence(summary.decision), nextStep(summary)]).toEqual([sentence, step]);
    },
  );
});

describe('the draw', () => {
  function drawn(...args) {
    const data = dataOf(...args);
    return drawRows(frameOf(reviewedRows(data), data), seededRandom(1)).map(({ stratum }) => stratum);
  }
  const among = (strata, name) => strata.filter((stratum) => stratum === name).length;

  test('takes half of the first 20 from the judge’s fails, then goes by size, up to 60', () => {
    const strata = drawn('Success = 80%', [160, 'Pass'], [40, 'Fail']);
    expect([0, 10, 20, 30, 40, 50].map((from) => among(strata.slice(from, from + 10), 'failed'))).toEqual([
      5, 5, 2, 2, 2, 2,
    ]);
    expect([strata.length, drawn('', [160, 'Pass'], [40, 'Fail']).length]).toEqual([60, 30]);
  });

  test('reaches the answers that have no verdict, however few they are', () => {
    expect(among(drawn('Success = 80%', [300, 'Pass'], [40, 'Fail'], [8]).slice(0, 30), 'unjudged')).toBe(5);
  });

  test('counts the labels that there are, and never asks for a second sitting', () => {
    expect(drawn('Success = 80%', [160, 'Pass'], [70, 'Fail', 'Fail'])).toEqual(Array(38).fill('passed'));
    const read = summaryOf('Success = 80%', [48, 'Pass', 'Pass'], [12, 'Pass', 'Fail'], [900, 'Pass']);
    expect([read.decision.status, read.decision.labelsLeft, nextStep(read)]).toEqual(['tooClose', 0, 'fix']);
  });
});

describe('what the judge is good for', () => {
  test.each([
    [[[1, 'Pass', 'Fail']], 'inconclusive', '1 label is too few to say how good the judge is.'],
    [
      [
        [5, 'Pass', 'Fail'],
        [5, 'Fail', 'Pass'],
      ],
      'inconclusive',
      '10 labels are too few to say how good the judge is.',
    ],
    [
      [
        [14, 'Fail', 'Fail'],
        [1, 'Fail', 'Pass'],
        [11, 'Pass', 'Pass'],
        [4, 'Pass', 'Fail'],
      ],
      'inconclusive',
      'Believe the judge’s fails (14 of 15 were right). It misses some bad answers, and the share of good answers allows for that.',
    ],
    [
      [
        [5, 'Fail', 'Fail'],
        [20, 'Fail', 'Pass'],
        [15, 'Pass', 'Pass'],
      ],
      'unreliable',
      'Read the judge’s fails before you act on them (5 of 25 were right). No bad answer was among the 15 passes that were read.',
    ],
  ])('%j', (kinds, trust, sentences) => {
    const summary = summaryOf('', ...kinds);
    expect([summary.calibration.trust, trustSentences(summary)]).toEqual([trust, sentences]);
  });
});
