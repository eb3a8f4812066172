import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readTurns } from '../../src/cases/turns.ts';
import { checkFor, isMisunderstood } from '../../src/checks/checks.ts';
import { readCriterion } from '../../src/checks/criterion.ts';
import { figuresIn } from '../../src/checks/figures/figures.ts';
import { scoreSearch } from '../../src/checks/retrieval.ts';
import { scoreTools } from '../../src/checks/tool-calls.ts';
import { describeSteps, readTrace, retriesIn } from '../../src/checks/trace.ts';
import { readRubric } from '../../src/judge/rubric.ts';
import { gradeOf } from '../../src/judge/verdict.ts';
import { sized } from '../support/sizes.ts';

const rowWith = (fields) => ({
  question: 'Q',
  sources: '',
  rubric: '',
  reference: 'Billing | Payments',
  answer: '',
  ...fields,
});

const calling = (toolOrder) => ({ toolOrder, answerModel: '', assistant: '' });

/** True, false, or 'unclear'. */
function outcome(line, answer, decimalMark = '') {
  const row = rowWith({ answer });
  const result = checkFor(`Check: ${line}`, row)(row, { decimalMark, toolOrder: 'any order' });
  return result.problem ? 'unclear' : result.met;
}

describe('checks', () => {
  test.each([
    ['number 180', '60% reach x frequency 3 = 180 GRP', true],
    ['number 180', '1800 GRP', false],
    ['number 180', 'Flight HAT180 costs 18.0', false],
    ['NUMBER 180 GRP.', '60x3=180.', true],
    ['number 12.5 ± 0.1', 'About 12,6', true],
    ['number 12.5 +/- 0.1', 'About 12.7', false],
    ['number 200 ± 5%', '209', true],
    ['number 1234.5', '1,234.5', true],
    ['number 1,234.5', '1.234,5', true],
    ['number 1.234,5', '1 234,5', true],
    ['number 60%', 'a share of 0.6', true],
    ['number 60%', '60 days', false],
    ['number €100k', '100,000 euros', true],
    ['number 2,500,000', '2.5 million', true],
    ['number 5', 'a wall of 5m', true],
    ['number -5', 'from 3-5 days', false],
    ['number -5', 'It is −5 outside', true],
    ['number 1250', '€1,250', true],
    ['number 1234', '1,234', 'unclear'],
    ['number 1,234', '1234', 'unclear'],
    ['number 1,234', '1,234', true],
    ['number 1234', '1,234, which is 2.5 times more', true],
    ['number 7', '7, or 1,234', true],
    ['adds up to 100,000', 'TV €50,000, online €30,000 and radio €15,000 of the €100,000 budget.', false],
    ['adds up to 100,000', 'TV: 50,000\nOnline: 30,000\nRadio: 15,000\nTotal: 100,000', false],
    [
      'adds up to 100,000',
      'For 2027, over 3 channels:\n1. TV 50k (50%)\n2. Online 30k (30%)\n3. Radio 20k (20%)\nTotal: 100k',
      true,
    ],
    ['adds up to 100,000', 'TV 25,000 + online 25,000 = 50,000', 'unclear'],
    ['adds up to 100,000', 'With a budget of €100,000 I would use TV.', 'unclear'],
    ['adds up to 100,000', 'Put €100,000 into TV.', 'unclear'],
    ['adds up to 100%', '€5,000 (60%) and €3,300 (40%)', true],
    ['number 3', '1. Ask\n2. Fill in the form\n3. Wait 10 days', false],
    ['number 25', '25. That is the allowance.', true],
    ['number 25', 'You get 20 days. Updated 2026-12-25, or 25/12/2026.', false],
    ['number 25', 'You get 20 days, to be used by 25 December.', false],
    ['number 25', 'By March 25th, or the 25th of May 2027', false],
    ['number 2027', 'It is 20 days from March 25, 2027', false],
    ['number 25', '20 días hasta el 25 de marzo, bis 25. März, do 25. března', false],
    ['number 5', 'Up to 5 may be carried over to 31 March.', true],
    ['number 25', 'In March 25 people left.', true],
    ['number 25,000', 'March 25,000', true],
    ['adds up to 60', 'January 10, February 20, March 30', true],
    ['number 30', 'It opens at 9:30.', false],
    ['number 9', 'It opens at 9:00.', true],
    ['number $500', 'The allowance is €500.', false],
    ['number $500', '500 dollars', true],
    ['number 2', 'You get 2½ days.', false],
    ['number 2.5', 'You get 2½ days.', true],
    ['adds up to 100,000', 'TV $50,000, radio $30,000, web $15,000.\nRemaining: $5,000', 'unclear'],
    ['adds up to 100,000', 'TV $50,000, radio $45,000. That leaves $5,000 unallocated.', 'unclear'],
    ['adds up to 100,000', 'TV $50,000, radio $30,000 and the remaining $20,000 on the web.', true],
    ['adds up to 100,000', 'TV: $100,000\nRadio: $60,000\nWeb: $40,000', 'unclear'],
    ['adds up to 100,000', 'Budget: $100,000\nRadio: $60,000\nWeb: $40,000', true],
    ['adds up to 100,000', 'Total Rewards programme: $40,000\nTraining: $60,000\nRecruiting: $40,000', false],
    ['adds up to 100,000', 'TV: $60,000\nSearch: $25,000\nSocial: $15,000\nDigital total: $40,000', true],
    ['adds up to 100,000', 'TV: $50,000\nRadio: $30,000\nWeb: $20,000\nTotal: $120,000', false],
    ['adds up to 100,000', 'TV €50,000, radio $30,000, web £20,000', false],
    ['adds up to 25 days', 'Summer: 10 days\nWinter: 14 days\nSpring: 1 day, over 3 trips', true],
    ['adds up to 100', 'Base 70%, bonus 20%, equity 10%.', true],
    [
      'adds up to 100,000',
      '| Item | Qty | Cost |\n| Laptops | 40 | 60,000 |\n| Desks | 80 | 40,000 |\n| Total | 120 | 100,000 |',
      true,
    ],
    ['adds up to 100,000', '- Digital: $60,000\n  - Search: $40,000\n  - Social: $20,000\n- TV: $40,000', true],
    ['adds up to 100,000', '- Digital\n  - Search: $40,000\n  - Social: $20,000\n- TV: $40,000', true],
    ['adds up to 100,000', 'Training: $60,000 (12 people at $5,000 each)\nTravel: $40,000', true],
    ['adds up to 100,000', 'Split the €100,000 between TV (€70,000) and radio (€30,000).', true],
    ['number 25 days', 'You get twenty-five days of leave.', true],
    ['number 25 days', 'Máte nárok na dvacet pět dní od roku 2020.', 'unclear'],
    ['number 25 days', 'You get 25 hours of leave.', false],
    ['number 25 days', 'Sie haben 25 Urlaubstage.', true],
    ['number 25 days', 'We have 25 employees.', 'unclear'],
    ['number 90 minutes', 'It takes 1 hour 30 minutes.', 'unclear'],
    ['number 4', 'See section 4.', 'unclear'],
    ['number 25', 'Total 25: that is all', true],
    ['number 12.5%', 'Oran %12,5 olarak belirlenmiştir.', true],
    ['number 35,000', '予算は3万5000円です。', true],
    ['number 2,500,000', 'Dat is 2,5 miljoen vertoningen.', 'unclear'],
    ['number £0.45', 'You can claim 45p a mile.', 'unclear'],
    ['number 1,250', 'It is 1.25 for each, and that is all.', false],
    ['number 2,040', '2.400 × 0,85 = 2.040', true],
    ['final number 180', 'The rate is 45 a day for 4 days. 45 × 4 = 180.', true],
    ['final number 180', '$$60 \\times 3 = 180$$ So it is $\\boxed{180}$, in 2 steps.', true],
    ['final number 180', 'First 45 × 4 = 180. Then 180 − 30 = 150.', false],
    ['final number 180', 'You are owed 150. Check: 150 + 30 = 180.', 'unclear'],
    ['final number 25 days', 'You get 25 days, not 20.', true],
    ['final number 25 days', 'You get **25 days**, and can carry 5 days over.', true],
    ['final number 25 days', 'It is **25 days**, but you have used 5 days.', 'unclear'],
    ['final number 25 days', 'Normally 25 days; for you it is 4 weeks.', 'unclear'],
    ['final number €500', 'The base is €500, and you add 10% to it.', 'unclear'],
    ['adds up to €50,000', '- Search: €25,000\n- Social: €15,000\n- Video gets the rest', 'unclear'],
    ['adds up to €50,000', '- Search: €35,000\n- Social and video: €15,000 each', 'unclear'],
    ['adds up to €50,000', '- Search: €25,000\n- Social: €25,000\n\nKeep €25,000 in reserve.', 'unclear'],
    ['adds up to €50,000', '- Zoek: € 25.000\n- Social: € 15.000\n- Video: € 5.000\n\nSamen: € 50.000', false],
    ['adds up to €50,000', '- Search: €30,000\n- Social: ~~€25,000~~ €20,000', true],
    ['contains yes', 'I looked yesterday.', false],
    ['contains form', 'It is formal.', 'unclear'],
    ['contains reimburs*', 'Ask for reimbursement.', true],
    ['contains the word refund', 'Refunds take a week.', false],
    ['does not contain guarantee', 'It is guaranteed.', false],
    ['contains HR', '请联系HR部门', true],
    ['contains 是', '不是。', 'unclear'],
    ['contains ΟΔΟΣ', 'η οδος μας', true],
    ['contains €1,000', 'Es sind 1000 €.', true],
    ['at most 8 words', '全职员工每年有二十五天年假', 'unclear'],
    ['contains HR', 'It takes three days.', false],
    ['contains paid', 'It is unpaid.', false],
    ['contains refund', 'Refunds take a week.', true],
    ['contains 休暇', '有給休暇は25日です', true],
    ['contains 25 days', 'You get **25** days.', true],
    ['contains "form" and "manager"', 'Use the form.', false],
    ['contains "form" or "manager"', 'Use the form.', true],
    ['does not contain age', 'Ask your manager.', true],
    ['does not contain "salary" or "bonus"', 'Her salary is 90k.', false],
    ['does not contain "salary", "bonus"', 'Her bonus is 9k.', false],
    ['equals the reference', ' **payments**. ', true],
    ['equals the reference', 'Billing or Access', false],
    ['equals 25', '25.0', true],
    ['contains 25 days', 'You get 25\u00a0DAYS.', true],
    ['contains 25 days', 'You get 125 days.', false],
    ['contains "a.b (c)"', 'see A.B (c)!', true],
    ['does not contain guaranteed', 'It is Guaranteed.', false],
    ['at most 3 words', 'One, two - three.', true],
    ['at most 3 words', 'One two three four', false],
    ['valid JSON with fields name, address.city', '{"Name": "A", "address": {"city": "B"}}', true],
    ['valid JSON with fields name and total', '{"name": "A"}', false],
    ['valid JSON with fields constructor', '{}', false],
    ['valid JSON', '```json\n{}\n```', false],
  ])('%s, on %j: %s', (line, answer, expected) => {
    expect(outcome(line, answer)).toBe(expected);
  });

  test('the Decimal mark setting settles what is unclear, and nothing else', () => {
    expect([
      outcome('number 1234', '1,234', 'point'),
      outcome('number 1234', '1,234', 'comma'),
      outcome('number 1.5', '1,5', 'point'),
    ]).toEqual([true, false, true]);
  });

  test.each([
    'Check: number above 100',
    'Check: number 5 or 6',
    'Check: number',
    'Check: tool calls',
    'Check: at most many words',
    'Check: regex \\d+',
    'Check: does not contain salary, bonus',
    'Check: does not contain any figures',
  ])('%s is neither passed nor failed', (line) => {
    expect(outcome(line.slice('Check: '.length), 'It is 101.')).toBe('unclear');
  });

  test('a marked line in prose goes to the judge', () => {
    const line = 'Check: is polite';
    expect([checkFor(line, rowWith({})), isMisunderstood(line, rowWith({}))]).toEqual([null, true]);
  });

  test('a line without the marker is never a check', () => {
    expect(
      ['contains 25 days', 'Checks: number 5', 'Says to check: number 5'].map((line) => [
        checkFor(line, rowWith({})),
        isMisunderstood(line, rowWith({})),
      ]),
    ).toEqual(Array(3).fill([null, false]));
  });

  test('a check is a criterion of its own, whatever stands above it or below', () => {
    const rubric =
      'A good answer to this question about annual leave must:\n- give the rule\n- Check: contains the\ncheck: at most 50 words\n[facts] names the form';
    expect(readRubric(rubric).slice(1)).toEqual([
      'Check: contains the',
      'check: at most 50 words',
      '[facts] names the form',
    ]);
  });

  test.each([
    ['[Facts] [must] Says 25', { text: 'Says 25', dimension: 'facts', isMust: true }],
    [
      '[brand voice, must] Check: contains [TODO]',
      { dimension: 'brand voice', isMust: true, marked: 'contains [TODO]' },
    ],
    ['Reasoning: explains why (must)', { text: 'explains why', dimension: 'reasoning', isMust: true }],
    ['[must have] Says 25', { dimension: '', isMust: true }],
    ['Must greet [name]', { text: 'Must greet [name]', dimension: '', isMust: false }],
    ['[The policy](https://example.com) is linked', { dimension: '' }],
  ])('the tags of %j', (line, expected) => {
    expect(readCriterion(line)).toMatchObject(expected);
  });

  test.each([
    ['yes yes', 'Pass', 'Pass'],
    ['yes no', 'Partial', 'Fail'],
    ['yes partly', 'Partial', 'Fail'],
    ['no no', 'Fail', 'Fail'],
    ['partly yes', 'Fail', 'Fail'],
  ])('with a must first, %s is %s with partial credit and %s without', (answers, withCredit, without) => {
    const judgments = answers.split(' ').map((word) => ({ met: word === 'yes', isPartly: word === 'partly' }));
    expect([true, false].map((isOn) => gradeOf(['[must] One', 'Two'], judgments, isOn))).toEqual([withCredit, without]);
  });
});

describe('search', () => {
  const expectedSource = 'Full-time staff get 25 days of paid leave each year, counted from their first day at work.';
  test.each([
    [`[1] Parking is free.\n[2] Leave. ${expectedSource.toUpperCase()}`, { isFound: true, passages: 2, ballast: 1 }],
    [
      JSON.stringify([
        { title: 'Leave', text: 'Full-time staff get 25 days of paid leave' },
        'each year, counted from their first day at work.',
      ]),
      { isFound: true, ballast: 0 },
    ],
    [expectedSource.replace('25', '20'), { isFound: false, ballast: 1 }],
    ['Staff get leave.\n\nWork starts at 9.', { isFound: false, passages: 2, ballast: 2 }],
    ['(nothing was retrieved)', { isFound: false, passages: 0 }],
    [expectedSource.replace('paid', 'unpaid'), { isFound: false }],
    [expectedSource.replace('staff get', 'staff never get'), { isFound: false }],
    [expectedSource.replace('Full', 'Part'), { isFound: false }],
    [
      '[1] Leave · Full-time staff get 25 days of paid leave each · a.md\n[2] Leave · paid leave each year, counted from their first day at work. More.',
      { isFound: true },
    ],
  ])('in %j', (retrieved, expected) => {
    expect(scoreSearch(rowWith({ expectedSource, retrieved }))).toMatchObject(expected);
  });

  test('a file’s name must be there whole', () => {
    expect(
      ['doc-1', 'doc-12'].map(
        (name) => scoreSearch(rowWith({ expectedSource: name, retrieved: '["doc-12", "doc-7"]' })).isFound,
      ),
    ).toEqual([false, true]);
  });
});

describe('an agent’s steps', () => {
  const args = { days: 3 };
  const text = JSON.stringify(args);
  test.each([
    ['plain', [{ tool: 'book', args, error: 'Full' }]],
    [
      'OpenAI chat',
      [
        {
          role: 'assistant',
          content: null,
          tool_calls: [{ id: '1', type: 'function', function: { name: 'book', arguments: text } }],
        },
        { role: 'tool', tool_call_id: '1', content: 'Error: Full' },
      ],
    ],
    [
      'OpenAI responses',
      {
        output: [
          { type: 'function_call', call_id: '1', name: 'book', arguments: text },
          { type: 'function_call_output', call_id: '1', output: '{"error": "Full"}' },
        ],
      },
    ],
    [
      'Anthropic',
      [
        {
          role: 'assistant',
          content: [
            { type: 'text', text: 'On it.' },
            { type: 'tool_use', id: '1', name: 'book', input: args },
          ],
        },
        {
          role: 'user',
          content: [
            { type: 'tool_result', tool_use_id: '1', is_error: true, content: [{ type: 'text', text: 'Full' }] },
          ],
        },
      ],
    ],
    [
      'Gemini',
      {
        contents: [
          { role: 'model', parts: [{ functionCall: { name: 'book', args } }] },
          { role: 'user', parts: [{ functionResponse: { name: 'book', response: { error: 'Full' } } }] },
        ],
      },
    ],
    [
      'Gemini interactions',
      {
        steps: [
          { type: 'function_call', id: '1', name: 'book', arguments: args },
          { type: 'function_result', call_id: '1', result: { status: 'error', why: 'Full' } },
        ],
      },
    ],
  ])('are read from the %s shape', (_, steps) => {
    expect(readTrace(JSON.stringify(steps)).calls).toEqual([
      { name: 'book', args, hasFailed: true, result: expect.stringContaining('Full') },
    ]);
  });

  const score = (expectedTools, toolCalls, order = 'any order') => {
    const { tools, args: given, problem } = scoreTools({ expectedTools, toolCalls }, calling(order));
    return problem ?? [tools.met, given?.met ?? null];
  };

  test('are held to the expected ones in any order, in order, or exactly', () => {
    const orders = ['any order', 'in order', 'exactly'];
    expect(orders.map((order) => score('find, book', 'book, find', order)[0])).toEqual([true, false, false]);
    expect(orders.map((order) => score('find, book', 'find, think, book', order)[0])).toEqual([true, true, false]);
    expect(orders.map((order) => score('[]', 'book', order)[0])).toEqual([true, true, false]);
    expect([
      score('book({"days": 3})', 'book {"days": 5}'),
      score('book', 'book({"days": 5})'),
      score('book', ''),
    ]).toEqual([
      [true, false],
      [true, true],
      [false, null],
    ]);
    expect(score('book', JSON.stringify([{ name: 'book', arguments: '{"days": ' }]))).toEqual([true, false]);
    expect([score('[{"name": ', 'book'), score('book', 'It booked the leave')]).toEqual([
      expect.stringContaining('Expected tool calls cannot'),
      expect.stringContaining('Transcript cannot'),
    ]);
  });

  test('count a call after its own failure as a retry', () => {
    expect(
      retriesIn(
        readTrace(
          JSON.stringify([
            { name: 'a', error: 'x' },
            { name: 'b', result: 1 },
            { name: 'a', result: 1 },
            { name: 'a', result: 1 },
          ]),
        ),
      ),
    ).toBe(1);
  });
});

test('a History is read as turns, from lines or from JSON', () => {
  const turns = [
    { role: 'user', text: 'Hi\nthere' },
    { role: 'assistant', text: 'Hello' },
  ];
  expect([
    readTurns('USER: Hi\nthere\n\nagent: Hello'),
    readTurns(JSON.stringify(turns.map(({ role, text }) => ({ role, content: text })))),
  ]).toEqual([turns, turns]);
});

test('any text gives a result, never a crash or a number that is not one', () => {
  const pieces = fc
    .array(
      fc.oneof(
        fc.constantFrom('1', '000', ',', '.', ' ', '€', '%', 'k', '-', '±', '[', ']', 'must', '\n'),
        fc.string(),
      ),
      { maxLength: 12 },
    )
    .map((parts) => parts.join(''));
  const property = fc.property(fc.oneof(pieces, fc.json()), pieces, (one, other) => {
    expect(
      figuresIn(one)
        .flatMap(({ value }) => Object.values(value))
        .filter(Number.isNaN),
    ).toEqual([]);
    const row = rowWith({ answer: one, expectedTools: other, toolCalls: one, expectedSource: other, retrieved: one });
    for (const form of ['number', 'adds up to', 'contains', 'valid JSON with', 'equals'])
      checkFor(`Check: ${form} ${other}`, row)?.(row, { decimalMark: '', ...calling('any order') });
    expect(typeof describeSteps(row)).toBe('string');
    expect([scoreTools(row, calling('exactly')), scoreSearch(row), readCriterion(other), readTurns(one)]).not.toContain(
      undefined,
    );
  });
  fc.assert(property, { seed: 7, numRuns: sized(300, 1500) });
});

describe('cells as people fill them', () => {
  test('“none” forbids every call, and arguments outside "arguments" are not passed over', () => {
    const score = (expectedTools) =>
      scoreTools({ expectedTools, toolCalls: 'book({"days": 30})' }, calling('any order'));
    expect(['none', 'None.', '[]'].map((cell) => score(cell).tools.met)).toEqual([false, false, true]);
    expect(score('[{"name": "book", "days": 3}]')).toHaveProperty('problem');
  });

  test.each([
    [{ status: 500, message: 'Internal Server Error' }, true],
    ['Error: no such user', true],
    ['Error fetching the user', true],
    ['Error rate is 0. Booked', false],
    [{ status: 200 }, false],
  ])('the result %j is a failure: %s', (result, hasFailed) => {
    expect(readTrace(JSON.stringify([{ name: 'book', result }])).calls[0].hasFailed).toBe(hasFailed);
  });

  test.each([
    ['leave.pdf', '[1] sick-leave.pdf · Text', false],
    ['leave.pdf', '[1] docs/Leave.pdf · Text', true],
    ['leave.pdf, pay.pdf', '[1] pay.pdf\n[2] leave.pdf', true],
    ['leave.pdf\npay.pdf', '[1] pay.pdf', false],
    ['N/A', '[1] pay.pdf', undefined],
  ])('%j among %j: %s', (expectedSource, retrieved, isFound) => {
    expect(scoreSearch(rowWith({ expectedSource, retrieved }))?.isFound).toBe(isFound);
  });

  test('a history in another tool’s shape keeps its turns, and one in no known shape keeps its text', () => {
    const turns = [
      { role: 'user', text: 'hi' },
      { role: 'assistant', text: 'hello' },
    ];
    expect(readTurns('[{"question": "hi", "answer": "hello"}]')).toEqual(turns);
    expect(readTurns('[{"sender": "user", "text": "hi"}, {"sender": "bot", "message": "hello"}]')).toEqual(turns);
    expect(readTurns('[{"said": "hi"}]')).toEqual([{ role: 'user', text: '[{"said": "hi"}]' }]);
  });
});
