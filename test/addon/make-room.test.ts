import { expect, test } from 'vitest';
import { seededRandom } from '../../src/base/random.ts';
import { trustBadge } from '../../src/report/judge-sentences.ts';
import { summaryReport } from '../../src/report/summary-report.ts';
import { answerer, runSide, tryOut } from '../support/comparing.ts';
import { judgedRig, modelRig, numberOf } from '../support/fixtures.ts';
import { questions } from '../support/rig.ts';
import { sized } from '../support/sizes.ts';

/** All that can be read of a tab: its summary as data and as sentences, what Run would do, and each thing that Compare offers. */
async function everythingIn({ server, sheetId }) {
  const { summary, estimate, comparing } = await server('overview', { sheetId, detail: 'comparing' });
  const offers = [];
  for (const offer of comparing.offered) {
    const { comparison } = await server('compareSides', { sheetId, sides: [{ kind: 'tab', name: '' }, offer.side] });
    offers.push({ ...offer, comparison });
  }
  return { summary, sentences: summaryReport(summary, ''), estimate, offers };
}

/** Makes room, and holds all that stays to what it was. */
async function expectOnlyAnnouncedLosses(rig) {
  const before = await everythingIn(rig);
  const { stamp, leaving, total } = await rig.server('exportOldRuns', { sheetId: 0, from: 0 });
  expect(await rig.server('clearOldRuns', { sheetId: 0, stamp })).toEqual({ cleared: total, left: 0 });
  expect(await everythingIn(rig)).toEqual({
    ...before,
    offers: before.offers.filter(({ name }) => !leaving.includes(name)),
  });
  return { leaving, total, summary: before.summary };
}

test('a judge that needs a fresh check still needs one', async () => {
  const rows = Array.from({ length: 44 }, (_, n) => [
    `Question ${n}`,
    'Is right',
    n % 2 ? `wrong ${n}` : `Right ${n}`,
    n % 2 ? 'Fail' : 'Pass',
  ]);
  const rig = await judgedRig([['Question', 'Rubric', 'Answer', 'Expert verdict'], ...rows], () => undefined);
  await rig.set({ judgeModel: 'compatible:other' });
  await rig.run();
  rig.type(1, 'Rubric', 'Is kind');
  await rig.run();

  const { leaving, total, summary } = await expectOnlyAnnouncedLosses(rig);
  expect([trustBadge(summary).text, leaving, total > 0]).toEqual([
    'Needs a fresh check',
    ['Run 2 (pasted answers)', 'Run 1 (pasted answers)'],
    true,
  ]);
  await expect(rig.server('compareSides', { sheetId: 0, sides: [runSide(1), runSide(3)] })).rejects.toThrow(
    'Run 1 is no longer in the Log',
  );
});

const ROWS = 6;

test.each(sized([1], [1, 2, 3, 4]))(
  'after a random history (seed %i), nothing changes but what was announced',
  async (seed) => {
    const random = seededRandom(seed);
    const oneOf = (items) => items[Math.floor(random() * items.length)];
    const anyRow = () => 1 + Math.floor(random() * ROWS);
    const rig = await modelRig(questions(ROWS), { retries: '0' });
    rig.model.behave = (asked) => {
      const luck = (numberOf(asked) + asked.body.model.length + asked.attempt + seed) % 7;
      if (luck === 0) return { status: 400 };
      return asked.kind === 'answer'
        ? { text: `${luck % 2 ? 'wrong' : 'Right'}, says ${asked.body.model}` }
        : { verdict: luck === 1 ? 'no' : undefined };
    };
    const run = () => rig.run({ replaceLabelled: true });
    const changes = [
      () => rig.set({ judgeModel: `compatible:${oneOf(['large', 'strict', 'kind'])}` }),
      () => rig.set({ answerSource: 'model', answerModel: `compatible:${oneOf(['small', 'big', 'middle'])}` }),
      (turn) => rig.type(anyRow(), 'Rubric', `Is correct, version ${turn}`),
      (turn) => rig.type(anyRow(), 'Answer', `Pasted ${turn}`),
      () => rig.type(anyRow(), 'Verdict', oneOf(['Pass', 'Fail'])),
      () => tryOut(rig, [answerer(oneOf(['tried', 'tried-too']))]),
      async (turn) => {
        await rig.server('startRound', { sheetId: 0, chatbot: 'Acme', round: 2 * turn + 1 });
        for (let row = 1; row <= ROWS; row++) rig.type(row, 'Answer', `${oneOf(['wrong', 'Right'])} ${turn} ${row}`);
      },
    ];
    await run();
    for (let turn = 1; turn <= sized(4, 7); turn++) {
      rig.type(anyRow(), 'Expert verdict', oneOf(['Pass', 'Fail']));
      await rig.server('keepLabels', { sheetId: 0 });
      await oneOf(changes)(turn);
      if (random() < 0.8) await run();
    }
    expect((await expectOnlyAnnouncedLosses(rig)).total).toBeGreaterThan(0);
    expect((await rig.server('exportOldRuns', { sheetId: 0, from: 0 })).leaving).toEqual([]);
  },
);
