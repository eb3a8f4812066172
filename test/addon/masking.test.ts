import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { visitBatch } from '../../client/driver/batch-driver.ts';
import { readCsv } from '../../client/files/csv.ts';
import { TEMPLATES } from '../../client/templates/templates.ts';
import { assistantRig } from '../support/assistant-rig.ts';
import { runThenCompare } from '../support/comparing.ts';
import { FakeBatches } from '../support/fake-batches.ts';
import { EXAMPLE, giveExample, judgedRig, modelRig } from '../support/fixtures.ts';
import { ADDRESS, KEY } from '../support/rig.ts';
import { sized } from '../support/sizes.ts';
import { ANNA, everythingSent, PERSONAL, STAFF_LOG } from '../support/staff.ts';

const results = (rig) => rig.rows().map(({ Answer, Verdict, Why }) => [Answer, Verdict, Why]);
const summaryText = (rig) => rig.tab('Summary').shown().flat().filter(Boolean).join(' ');
const everyCell = (rig) => JSON.stringify(rig.workbook.sheets.map((sheet) => sheet.shown()));

describe('with no option set', () => {
  test('providers get stand-ins, the tab gets the real values, and the Summary says what was masked', async () => {
    const rig = await modelRig(STAFF_LOG, { instructions: 'Refer to hr@example.com' });
    const { summary } = await rig.run();
    expect(everythingSent(rig.model)).not.toMatch(PERSONAL);
    expect(rig.rows().map(({ Verdict }) => Verdict)).toEqual(['Pass', 'Pass', 'Pass', 'Fail']);
    expect(rig.rows()[0].Answer).toBe(`Answer to ${ANNA}`);
    expect(rig.rows()[1].Why).toContain('Checked Can Chidi cover');
    expect(everyCell(rig)).not.toMatch(/\[[A-Z]+_\d/);
    expect(summary.breakdowns).toEqual([]);
    expect(summaryText(rig)).toContain(
      'Masked before sending: email addresses in 4 rows, bank accounts in 1 row, phone numbers in 3 rows and names in 2 rows. All other text went as written, and may still identify someone.',
    );
  });

  test('a name in lower case that is also a word is kept from the judge, and the word is not', async () => {
    const rig = await judgedRig(
      [
        ['Question', 'Rubric', 'Answer', 'User'],
        ['will i be paid in may?', 'Is kind', 'Hi will, you will be.', 'will green'],
      ],
      () => undefined,
    );
    const sent = everythingSent(rig.model);
    expect([sent.includes('will i be paid in may?'), sent.includes('Hi [NAME_1], you will be.')]).toEqual([true, true]);
  });

  test('someone whom a question introduces by name is kept from the judge, in every row', async () => {
    const rig = await judgedRig(
      [
        ['Question', 'Rubric', 'Answer'],
        ['My manager Jens Hartmann shouts at me.', 'Is kind', 'Talk to Jens.'],
        ['Must I give my colleague Christmas Day off?', 'Is kind', 'Hartmann decides.'],
      ],
      () => undefined,
    );
    const sent = everythingSent(rig.model);
    expect(sent).not.toMatch(/Jens|Hartmann/);
    expect(sent).toContain('my colleague Christmas Day off');
    expect(rig.rows()[0].Why).toContain('Jens Hartmann');
  });

  test('a stored "no" masks too; only "off" does not, and changing it buys nothing again', async () => {
    const rig = await modelRig(STAFF_LOG, { masksPersonalData: 'off' });
    await rig.run();
    expect(everythingSent(rig.model)).toContain('anna@example.com');
    const settings = rig.tab('Settings');
    const row = settings.shown().findIndex(([label]) => label === 'Mask personal data');
    settings.set(row, 1, 'no');
    rig.type(1, 'Question', `${ANNA} Thanks.`);
    rig.model.calls.length = 0;
    await rig.run();
    expect([rig.model.calls.length, settings.shown()[row][1]]).toEqual([2, 'providers']);
    expect(everythingSent(rig.model)).not.toMatch(PERSONAL);
    expect(summaryText(rig)).toContain('names in 1 row. 3 rows went to a provider with nothing masked.');
  });

  test('an answer that an earlier version stored with its stand-in is bought again, and no other', async () => {
    const rig = await modelRig(STAFF_LOG, { masksPersonalData: 'off' });
    rig.model.behave = ({ kind, question }) =>
      kind === 'answer' && question === ANNA ? { text: 'I wrote to [email address k3x].' } : undefined;
    await rig.run();
    const log = rig.tab('Log');
    const [, headers, ...steps] = log.shown();
    for (const row of steps.keys()) log.set(row + 2, headers.indexOf('Masked'), '');
    rig.model.behave = () => undefined;
    rig.model.calls.length = 0;
    await rig.run();
    expect([rig.model.calls.length, rig.rows()[0].Answer]).toEqual([2, `Answer to ${ANNA}`]);
  });

  test('picks, drafts, spoiled copies, rules and what the judge is taught are masked, and come back real', async () => {
    const grid = [
      ['Question', 'Rubric', 'Answer', 'Answer B', 'Expert verdict', 'Expert note', 'User'],
      [ANNA, 'Is helpful', 'Dear Anna, yes.', 'Ask Chidi', 'Pass', '', 'Anna Novak'],
      ['Who runs Falcon?', 'Is kind', 'Okafor does.', 'Anna does', 'Fail', 'Chidi has left', 'Chidi Okafor'],
      ['Is Chidi in?', 'Is kind', 'Okafor is.', 'Ask Anna', 'Fail', 'Anna says not', 'Chidi Okafor'],
    ];
    const rig = await judgedRig(grid, () => undefined);
    await rig.set({ wordsToMask: 'Falcon', judgeInstructions: 'Anna Novak is the head of HR' });
    rig.model.calls.length = 0;
    const ask = (name, more = {}) => rig.server(name, { sheetId: 0, ...more });
    await giveExample(rig, 2);
    await rig.run();
    const sides = ['Answer', 'Answer B'].map((name) => ({ kind: 'column', name }));
    await runThenCompare(rig, { sides, trials: [{ task: 'pairwise', sides }] });
    expect(rig.model.calls.filter(({ kind }) => kind === 'pick').length).toBe(6);
    expect(rig.model.calls.some(({ request }) => /\[NAME_\d\] has left/.test(request.body))).toBe(true);

    const criteria = ['Greets name_1'];
    const questions = [{ passage: 1, question: 'Is it [EMAIL_1]?', criteria }];
    const reply = { questions, criteria, answer: 'Dear [NAME_1], no.', change: 'Said no', rules: [] };
    rig.model.behave = () => ({ text: JSON.stringify(reply) });
    await ask('saveDocument', {
      name: 'Handbook',
      text: `# Leave\n${'Ask Chidi at leave@example.com for leave. '.repeat(9)}`,
    });
    expect((await ask('draftQuestions', { type: 'edge' })).drafts).toMatchObject([
      { question: 'Is it leave@example.com?', rubric: 'Greets Chidi' },
    ]);
    expect(JSON.stringify((await ask('draftCriteria', { selectedRows: false })).drafts)).toContain('Greets Anna');
    await ask('spoilAnswers', { made: 0 });
    expect(rig.rows('Challenges').flatMap(Object.values)).toContain('Dear Anna, no.');
    const before = rig.model.calls.length;
    await ask('draftRules', { rules: 'Ask Anna Novak' });
    expect(rig.model.calls.length).toBe(before + 1);
    expect(everythingSent(rig.model)).not.toMatch(PERSONAL);
  });

  test.each(['openai', 'anthropic'])(
    'a batch at %s comes back real days later, though the names have changed',
    async (provider) => {
      const live = await modelRig(STAFF_LOG);
      const { summary: expected } = await live.run();
      const rig = await modelRig(STAFF_LOG, { answerModel: `${provider}:small`, judgeModel: `${provider}:large` });
      const vendor = new FakeBatches(rig.model, rig.clock);
      rig.emulator.environment.transport = vendor.transport;
      await rig.server('saveKey', { provider, address: ADDRESS, key: KEY });
      await rig.server('startBatch', { sheetId: 0, request: {} });
      await visitBatch(rig.server, rig.clock, 0);
      await rig.set({ wordsToMask: 'cover' });
      rig.type(1, 'Employee', 'Am Pay');
      for (const _ of ['answers', 'verdicts']) {
        await vendor.endAll();
        await rig.clock.sleep(2 * 86_400_000);
        await visitBatch(rig.server, rig.clock, 0);
      }
      expect(results(rig).map((cells) => cells.slice(0, 2))).toEqual(results(live).map((cells) => cells.slice(0, 2)));
      expect(everythingSent(rig.model)).not.toMatch(PERSONAL);
      expect(JSON.stringify(rig.rows('Batches'))).not.toMatch(PERSONAL);
      expect((await rig.server('readSummary', { sheetId: 0 })).masking.masked).toMatchObject(expected.masking.masked);
    },
  );
});

describe('her own assistant', () => {
  const GRID = [
    ['Question', 'Rubric', 'User'],
    [ANNA, 'Is kind', 'Anna Novak'],
    ['Who else?', 'Is kind', 'Chidi Okafor'],
  ];
  const echo = ({ question }) => ({
    body: JSON.stringify({
      data: { reply: `Chidi knows: ${question}`, hits: [{ text: question }] },
      steps: [{ name: 'note', arguments: { question } }],
    }),
  });

  test('gets the row as written, and the judge gets none of what it says', async () => {
    const rig = await assistantRig(GRID, echo);
    await rig.run();
    expect(rig.assistant.requests.map(({ asked }) => asked.question)).toContain(ANNA);
    expect(everythingSent(rig.model)).not.toMatch(PERSONAL);
    expect(summaryText(rig)).toContain('Your chatbot got 2 rows as written.');
  });

  test('gets stand-ins when she asks, and its passages and calls come back real', async () => {
    const rig = await assistantRig(GRID, echo, {}, { masksPersonalData: 'yes' });
    await rig.run();
    expect(everythingSent({ calls: rig.assistant.requests.map((request) => ({ request })) })).not.toMatch(PERSONAL);
    const [row] = rig.rows();
    expect([row.Answer, row['Retrieved sources'], JSON.parse(row['Tool calls'])[0].arguments.question]).toEqual([
      `Chidi knows: ${ANNA}`,
      `[1] ${ANNA}`,
      ANNA,
    ]);
  });

  test('can name anyone in a long list, of which a worker is sent only its share', async () => {
    const nameOf = (index) => `Zq${[...String(index)].map((digit) => 'bcdfghjklm'[digit]).join('')}`;
    const rows = Array.from({ length: 2500 }, (_, index) => [
      `I am ${nameOf(index)}`,
      'Is kind',
      nameOf(index),
      index < 3 ? '' : 'Hi',
      index < 3 ? '' : 'Pass',
    ]);
    const reply = () => ({ body: JSON.stringify({ data: { reply: `Ask ${nameOf(2400)}` } }) });
    const rig = await assistantRig([['Question', 'Rubric', 'User', 'Answer', 'Verdict'], ...rows], reply);
    const sizes = [];
    const watched = (name, ask) => {
      if (name === 'runStep') sizes.push(ask.context.mask.words.length);
      return rig.server(name, ask);
    };
    await rig.driver(watched).start(0, {});
    expect(rig.model.calls.map(({ answer }) => answer)).toEqual(Array(3).fill('Ask [NAME_2]'));
    expect(Math.max(...sizes)).toBeLessThan(10);
  });
});

test.each([
  ['the example file', { grid: readCsv(readFileSync(EXAMPLE, 'utf8')), settings: {} }],
  ...Object.entries(TEMPLATES).filter(([name]) => sized(name === 'agent', name !== 'blank')),
])('masking changes no answer or verdict in %s', async (_, { grid, settings }) => {
  const [masked, plain] = await Promise.all(
    ['', 'off'].map(async (masksPersonalData) => {
      const { instructions = '', sharedRubric = '' } = settings;
      const rig = await modelRig(grid, {
        instructions,
        sharedRubric,
        masksPersonalData,
        wordsToMask: 'days\nyou\nmanager\nBilling',
      });
      rig.model.behave = ({ kind, body }) =>
        kind === 'answer' ? { text: body.messages.at(-1).content.replace(/<\/?sources-\w+>/g, '') } : undefined;
      for (let row = 1; row < grid.length; row += 2) rig.type(row, 'Answer', '');
      await rig.run({ rejudge: true, replaceLabelled: true });
      return rig;
    }),
  );
  const decided = (rig) => rig.rows().map(({ Answer, Verdict }) => [Answer, Verdict]);
  expect(decided(masked)).toEqual(decided(plain));
  expect(decided(masked).some(([, verdict]) => verdict)).toBe(true);
  const asked = masked.model.calls.map(({ body }) => body.messages.at(-1).content).join('\n');
  expect([asked.includes('[PRIVATE_'), asked.match(/\b(?:days|you|manager|billing)\b/i)]).toEqual([true, null]);
});

test('a system message in History reaches the model, the judge and her assistant', async () => {
  const told = { role: 'system', content: 'The employee works in Germany' };
  const history = [told, { role: 'user', content: 'Hi' }, { role: 'assistant', content: 'Hello' }];
  const grid = [
    ['Question', 'Rubric', 'History'],
    ['How much leave?', 'Is kind', JSON.stringify(history)],
  ];
  const rig = await modelRig(grid, { instructions: 'Be brief' });
  await rig.run();
  const [answering, judging] = rig.model.calls;
  expect(answering.body.messages).toEqual([
    { role: 'system', content: `Be brief\n\n${told.content}` },
    ...history.slice(1),
    { role: 'user', content: 'How much leave?' },
  ]);
  expect(judging.body.messages.at(-1).content).toContain(`System: ${told.content}\nUser: Hi`);

  const own = await assistantRig(grid, undefined, {
    request: '{"question": "{{question}}", "history": "{{history}}"}',
  });
  await own.run();
  expect(own.assistant.requests[0].asked.history).toEqual(history);
});

test('a sender who is known only by an address is masked where the text uses that name', async () => {
  const rig = await modelRig(
    [
      ['Question', 'Answer', 'Rubric', 'User'],
      ['Which benefits do I get?', 'Hi Priya, your benefits are a bike.', 'Names the bike', 'priya@example.com'],
      ['And me?', 'Xolani, you get a bike.', 'Names the bike', 'xolani92+hr@example.com'],
      ['Does Thandeka Ndlovu?', 'Yes.', 'Says yes', 'thandeka-m-ndlovu@example.com'],
      ['Who asks?', 'You.', 'Says who', 'benefits@example.com'],
    ],
    { answerSource: 'pasted', answerModel: '' },
  );
  await rig.run();
  expect(everythingSent(rig.model)).not.toMatch(/priya|xolani|thandeka|ndlovu/i);
  expect(everythingSent(rig.model)).toContain('your benefits are a bike');
});
