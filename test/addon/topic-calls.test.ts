import { expect, test } from 'vitest';
import { describeEstimate } from '../../src/run/estimates/sentences.ts';
import { batchRig } from '../support/batch-rig.ts';
import { chatReply } from '../support/fake-chat.ts';
import { section } from '../support/fake-model.ts';
import { modelRig, rigFor } from '../support/fixtures.ts';
import { SHORT_HANDBOOK } from '../support/handbook.ts';

const PASTED = { answerSource: 'pasted', answerModel: '', prices: 'large = 1 / 2' };

/** Each question, how often it is asked, and the judge's words for the gap. No two words of one hole are alike. */
const GAPS = [
  ['Can I take a year out?', 3, 'career break'],
  ['Is ann@example.com due a sabbatical?', 2, 'sabbatical of ann@example.com'],
  ['Is my dog insured?', 2, 'pet insurance'],
  ['Who pays the vet?', 1, 'veterinary bills'],
  ['Will it rain?', 6, 'weather'],
];
const LOG = [
  ['Question', 'Answer'],
  ...Array.from({ length: 10 }, (_, n) => [`How much holiday in year ${n}?`, '25 days.']),
  ...GAPS.flatMap(([question, times]) => Array.from({ length: times }, (_, n) => [question, `No idea ${n}.`])),
];
const GROUPS = { Sabbaticals: /career|sabbatical/, Pets: /pet|vet/ };

const promptOf = ({ body }) => body.messages.at(-1).content;
const callsOf = (rig, kind) => rig.model.calls.filter((call) => call.kind === kind);
const gapsIn = ({ gaps }) => gaps.groups.map(({ name, asked }) => [name, asked]);

/** A judge that picks the first topic that it is offered, and with none words it differently each time. */
function behave(asked) {
  if (asked.kind === 'topics')
    return { text: '{"topics": ["Dovolená", "dovolená.", "Mzda", "Jiné"], "other": "Jiné"}' };
  if (asked.kind === 'gaps') {
    const lines = section('subjects', promptOf(asked)).split('\n');
    const numbers = (words) => lines.flatMap((line, place) => (words.test(line) ? place + 1 : []));
    const groups = Object.entries(GROUPS).map(([name, words]) => ({ name, subjects: numbers(words) }));
    return { text: JSON.stringify({ groups, offTopic: numbers(/weather/) }) };
  }
  const [offered] = section('topics', asked.system + promptOf(asked)).split('\n');
  const gap = GAPS.find(
    ([question]) => question.slice(0, 3) + question.slice(-4) === asked.question.slice(0, 3) + asked.question.slice(-4),
  )?.[2];
  return { findings: gap ? { covered: 'no', gap, topic: 'Other' } : { topic: offered || asked.question } };
}

async function withHandbook(rig, behaviour = behave) {
  await rig.server('saveDocument', { sheetId: rig.sheetId, name: 'Handbook', text: SHORT_HANDBOOK });
  rig.model.behave = behaviour;
  return rig;
}

test('one masked call proposes the topics and one groups the gaps; both are in the cost, and neither is bought again', async () => {
  const rig = await withHandbook(await modelRig(LOG, PASTED));
  const { estimate } = await rig.server('overview', { sheetId: rig.sheetId });
  expect(describeEstimate(estimate)).toMatch(/^24 verdicts: 24 calls and up to 2 for topics and gaps, about/);
  const { summary } = await rig.run();
  expect(summary.topics.map(({ name, asked }) => [name, asked])).toEqual([
    ['Jiné', 14],
    ['Dovolená', 10],
  ]);
  expect([gapsIn(summary), summary.gaps.offTopic, summary.themes]).toEqual([
    [
      ['Sabbaticals', 5],
      ['Pets', 3],
    ],
    6,
    [],
  ]);
  expect(rig.tab('Summary').shown().join()).toContain('Sabbaticals,5,0 of 5,Can I take a year out?');
  expect(rig.model.calls.map(({ kind }) => kind)).toEqual(['topics', ...Array(24).fill('judge'), 'gaps']);
  expect(rig.model.calls.map(({ request }) => request.body).join()).not.toContain('ann@');
  expect(summary.effort).toMatchObject({ calls: 26, cost: expect.closeTo(26 * 0.0012, 8) });

  await rig.set({ topics: 'Volno = Dovolená; Mzda\nJiné = Other' });
  expect((await rig.run()).run).toBe(null);
  rig.type(1, 'Answer', '26 days.');
  await rig.clock.sleep(3_600_000);
  const again = await rig.run();
  expect(rig.model.calls.slice(26).map(({ kind }) => kind)).toEqual(['judge']);
  expect(again.summary.topics[1]).toMatchObject({ name: 'Volno', asked: 10 });
});

test.each([
  ['an error', { status: 500 }],
  ['prose', { text: 'Happy to help!' }],
  ['silence', { hang: true }],
])('%s from those calls stops no run, and leaves a few topics and the judge’s own words', async (_, fault) => {
  const rig = await withHandbook(await modelRig(LOG, PASTED), (asked) =>
    asked.kind === 'judge' ? behave(asked) : fault,
  );
  const { summary, stopReason } = await rig.run();
  expect([stopReason, summary.cases.passed, summary.topics.length]).toEqual([null, 24, 11]);
  expect(summary.gaps.groups).toHaveLength(5);
  expect(callsOf(rig, 'topics').length).toBeLessThanOrEqual(2);
});

test('a start whose reply is lost does not propose again, even where the first try gave nothing', async () => {
  const rig = await withHandbook(await modelRig(LOG, { ...PASTED, retries: '0' }), () => ({ text: 'No.' }));
  for (const _ of [1, 2]) await rig.server('startRun', { sheetId: 0, token: 'same', request: {} });
  expect(callsOf(rig, 'topics')).toHaveLength(1);
});

test('nothing is proposed beside a Topic column, or in a run with no documents', async () => {
  const own = await withHandbook(
    await modelRig(
      LOG.map((row, n) => [...row, n ? `Mine ${n % 2}` : 'Topic']),
      PASTED,
    ),
  );
  const plain = await modelRig(LOG, { ...PASTED, sharedRubric: 'Is polite' });
  for (const rig of [own, plain]) await rig.server('startRun', { sheetId: 0, token: 'one', request: {} });
  expect([own.model.calls, plain.model.calls]).toEqual([[], []]);
});

test('a batch run gets both calls too', async () => {
  const { rig, send, toTheEnd, summary } = await batchRig('openai', LOG, PASTED);
  await withHandbook(rig);
  await send();
  await toTheEnd();
  const figures = await summary();
  expect([figures.topics[1].name, gapsIn(figures)[0]]).toEqual(['Dovolená', ['Sabbaticals', 5]]);
});

test('a chat assistant is offered the topics and gaps of its earlier replies', async () => {
  const rig = await withHandbook(rigFor(LOG));
  await rig.set({ answerSource: 'pasted', judgeModel: 'chat:Copilot' });
  const first = await rig.server('readChatPrompt', { sheetId: 0 });
  const { next } = await rig.server('saveChatReply', { sheetId: 0, reply: chatReply(first.text), asked: first.codes });
  expect(section('topics', next.text).split('\n').sort()).toEqual(['Holiday', 'Other']);
  expect(section('gaps', next.text)).toContain('insured');
});
