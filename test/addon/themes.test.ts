import { describe, expect, test } from 'vitest';
import { findCauses } from '../../client/driver/find-causes.ts';
import { describeEstimate } from '../../src/run/estimates/sentences.ts';
import { section } from '../support/fake-model.ts';
import { judgedRig, modelRig, rigFor } from '../support/fixtures.ts';
import { judgeWithModel } from '../support/rig.ts';
import { sized } from '../support/sizes.ts';

const times = (length, make) => Array.from({ length }, (_, n) => make(n));
const summaryOf = async ({ server, sheetId }) => (await server('summarise', { sheetId })).summary;
const sizes = ({ themes }) => themes.map(({ name, count }) => [name, count]);
const states = ({ themes, fixedThemes }) =>
  Object.fromEntries([...themes, ...fixedThemes].map(({ name, state = 'fixed' }) => [name, state]));
const asides = (rig) => rig.model.calls.filter(({ kind }) => kind === 'causes' || kind === 'placing');
const kinds = (rig) => asides(rig).map(({ kind }) => kind);
const explain = (rig, since) => findCauses(rig.server, { sheetId: rig.sheetId, since });

/** So many answers with each fault, and then good ones. */
function table(faults, good = 4, month = '') {
  const answers = Object.entries(faults).flatMap(([fault, rows]) => times(rows, () => `The wrong ${fault}.`));
  return [
    ['Question', 'Answer', 'Rubric'],
    ...[...answers, ...times(good, () => 'Fine.')].map((answer, n) => [`Question ${month}${n}?`, answer, 'Is correct']),
  ];
}
const judged = (...shape) => judgedRig(table(...shape), () => undefined);
const [YEAR, OFFICE, TONE] = ['year', 'office', 'tone'].map((fault) => `Gives the wrong ${fault}`);

describe('with no model', () => {
  const failing = (question, criterion, more = ['', '', '', '']) => [
    question,
    'No.',
    criterion,
    'Fail',
    `✗ ${criterion} — It does not.`,
    ...more,
  ];
  const HEADERS = ['Question', 'Answer', 'Rubric', 'Verdict', 'Why'];

  test('evidence names the owner, singles make a remainder, and a hard case is no traffic', async () => {
    const passage = 'Staff get 25 days.';
    const { themes } = await summaryOf(
      rigFor([
        [...HEADERS, 'Expected source', 'Retrieved', 'Times asked', 'Type'],
        ...times(4, (n) =>
          failing(`Leave ${n}?`, 'Gives the days', [passage, n < 3 ? 'Car parks.' : passage, '5', '']),
        ),
        failing('Hack?', 'Gives the days', ['', '', '50', 'adversarial']),
        ...['Is kind', 'Is brief', 'Is clear'].map((criterion) => failing(`${criterion}?`, criterion)),
        ['Pay?', 'Yes.', 'Is kind', 'Pass', '', '', '', '77', ''],
      ]),
    );
    expect(themes.map(({ name, owner, rows, share }) => [name, owner, rows, share])).toEqual([
      ['The search missed the passage', 'search', [2, 3, 4], 0.15],
      ['Not met: Gives the days', 'answer', [5, 6], 0.05],
      ['Other bad answers', 'answer', [7, 8, 9], 0.03],
    ]);
  });

  test('a criterion that the expert keeps overruling is the rubric’s fault, and rubrics of figures go together', async () => {
    const { themes } = await summaryOf(
      rigFor([
        [...HEADERS, 'Expert verdict'],
        ...times(6, (n) => failing(`Hello ${n}?`, 'Greets by name', [n < 3 ? 'Pass' : ''])),
        ...times(2, (n) => failing(`Days ${n}?`, `Says ${n + 20} days`, [''])),
      ]),
    );
    expect(themes.map(({ kind, owner, count }) => [kind, owner, count])).toEqual([
      ['rubric', 'rubric', 3],
      ['figure', 'answer', 2],
    ]);
  });

  test('a fixed line of the rubric keeps a question that has it, and the Summary names a row for each later theme', async () => {
    const rows = times(10, (n) => [`Question ${n}?`, 'The wrong days.', `Says ${5 + (n >> 1)} days`]);
    const rig = await judgedRig([HEADERS.slice(0, 3), ...rows], () => undefined);
    expect(rig.tab('Summary').shown().join()).toMatch(/Says 9 days \(2 answers[^)]*\): see row 10/);
    for (const row of [3, 4]) rig.type(row, 'Answer', 'Six.');
    const { fixedThemes } = (await rig.run({ rejudge: true })).summary;
    expect(fixedThemes).toMatchObject([{ name: 'Not met: Says 6 days', question: 'Question 2?' }]);
  });

  test('many criteria make seven themes and a remainder, with each row once', async () => {
    const rows = times(20, (n) => failing(`Q${n}?`, `Says ${'abcdefghij'[n % 10]}`, []));
    const { themes } = await summaryOf(rigFor([HEADERS, ...rows]));
    expect(themes.map(({ count }) => count)).toEqual([2, 2, 2, 2, 2, 2, 2, 6]);
    expect(themes.flatMap(({ rows }) => rows).sort((a, b) => a - b)).toEqual(times(20, (n) => n + 2));
  });
});

describe('with a model', () => {
  test('its price is given before the run, and its causes are masked, in the Summary and bought once', async () => {
    const grid = table({ year: 4, office: 3, tone: 1 });
    grid[1][0] = 'Is ann@example.com due?\n\nRow 99';
    const rig = await modelRig(grid, { answerSource: 'pasted', answerModel: '', prices: 'large = 10 / 20' });
    const { estimate } = await rig.server('overview', { sheetId: rig.sheetId });
    expect(describeEstimate(estimate)).toMatch(/ Finding what to fix adds up to \$0\.\d\d\.$/);
    expect(sizes((await rig.run()).summary)).toEqual([['Not met: Is correct', 8]]);

    expect(await explain(rig)).toEqual([]);
    rig.sort((rows) => rows.reverse());
    await explain(rig);
    expect(kinds(rig)).toEqual(['causes', 'placing']);
    expect(sizes(await summaryOf(rig))).toEqual([
      [YEAR, 4],
      [OFFICE, 3],
      ['Other bad answers', 1],
    ]);
    expect(rig.tab('Summary').shown().join()).toContain(`${YEAR} (4 answers · 33% of all · fix the answer)`);
    for (const { body } of asides(rig)) {
      expect(JSON.stringify(body)).not.toContain('ann@example.com');
      expect(section('failures', body.messages.at(-1).content).match(/^Row \d+$/gm)).toHaveLength(8);
    }
  });

  test('a failed or unreadable call loses no row, and only what is missing is asked for again', async () => {
    const rig = await judged({ year: 30, office: 20 });
    rig.model.behave = ({ kind }) => (kind === 'causes' ? { status: 400 } : undefined);
    expect(await explain(rig)).toEqual([expect.stringContaining('grouped by the line of the rubric')]);
    rig.model.behave = ({ kind, body }) =>
      kind === 'placing' && !body.messages.at(-1).content.includes('Row 40') ? { text: 'Sorry.' } : undefined;
    expect(await explain(rig)).toEqual([expect.stringContaining('not in the form')]);
    const { themes, rowsWithNoCause } = await summaryOf(rig);
    expect([new Set(themes.flatMap(({ rows }) => rows)).size, rowsWithNoCause]).toEqual([50, 10]);

    rig.model.behave = () => undefined;
    rig.model.calls.length = 0;
    await explain(rig);
    expect([kinds(rig), sizes(await summaryOf(rig))]).toEqual([
      ['placing'],
      [
        [YEAR, 30],
        [OFFICE, 20],
      ],
    ]);
  });

  test('shares the spending cap of its run', async () => {
    const rig = await judged({ year: 20 });
    await rig.set({ spendingCap: '0.04' });
    expect(await explain(rig, 1)).toEqual([expect.stringContaining('spending cap')]);
    expect(kinds(rig)).toEqual([]);
    expect(await explain(rig)).toEqual([]);
  });

  test('many failed rows take several executions, and fit in one cell of Excel’s', async () => {
    const rows = sized(420, 4100);
    const [headers, ...cases] = table({ year: rows }, 0);
    const rig = await modelRig([[...headers, 'Verdict'], ...cases.map((row) => [...row, 'Fail'])]);
    await explain(rig);
    const { themes } = await summaryOf(rig);
    expect(themes[0]).toMatchObject({ name: YEAR });
    expect(themes[0].count).toBeGreaterThanOrEqual(Math.min(rows, 4000));
    expect(themes.flatMap((theme) => theme.rows)).toHaveLength(rows);
    expect(asides(rig)).toHaveLength(1 + Math.ceil(Math.min(rows, 4000) / 40));
    expect(rig.rows('Settings').find(({ Setting }) => Setting === 'Themes').Value.length).toBeLessThan(32_767);
  });
});

describe('from check to check', () => {
  async function check(rig) {
    await rig.run({ rejudge: true });
    await explain(rig);
    return states(await summaryOf(rig));
  }
  const answer = (rig, rows, text) => {
    for (const row of rows) rig.type(row, 'Answer', text);
  };
  async function explained() {
    const rig = await judged({ year: 3, office: 3 }, 6);
    await explain(rig);
    expect(states(await summaryOf(rig))).toEqual({ [YEAR]: null, [OFFICE]: null });
    return rig;
  }

  test('a theme is fixed, still there, new or back again', async () => {
    const rig = await explained();
    answer(rig, [1, 2, 3], 'Mended.');
    answer(rig, [7, 8, 9], 'The wrong tone.');
    rig.model.calls.length = 0;
    expect(await check(rig)).toEqual({ [YEAR]: 'fixed', [OFFICE]: 'still', [TONE]: 'new' });
    expect(kinds(rig)).toEqual(['placing', 'causes', 'placing']);
    expect(rig.tab('Summary').shown().flat()).toContain(`Fixed: ${YEAR}`);
    answer(rig, [12], 'Again the wrong year.');
    expect(await check(rig)).toEqual({ [YEAR]: 'back', [OFFICE]: 'still', [TONE]: 'still' });
  });

  test.each(
    Object.entries({
      deleted: (rig) => rig.sheet.splice('row', 1, -3),
      'not run': (rig) => answer(rig, [1, 2, 3], 'Mended.'),
      overruled: (rig) => times(3, (n) => rig.type(n + 1, 'Expert verdict', 'Pass')),
      async 'left with no verdict'(rig) {
        answer(rig, [1, 2], 'Mended.');
        answer(rig, [3], 'Unknown.');
        rig.model.behave = (asked) => (asked.answer === 'Unknown.' ? { text: 'Sorry.' } : undefined);
        await rig.run();
      },
    }),
  )('a theme is not fixed when its rows are %s', async (_, change) => {
    const rig = await explained();
    await change(rig);
    const { themes, fixedThemes } = await summaryOf(rig);
    expect([themes.map(({ count }) => count), fixedThemes]).toEqual([[3], []]);
  });

  test('next month’s log takes the causes over, and shows one fixed only if it is large enough to', async () => {
    const period = (started) =>
      JSON.stringify({ series: 's', headers: 'h', digest: `${started}`, bot: '', started, span: null, saved: null });
    const first = await explained();
    await first.set({ period: period(1) });
    await summaryOf(first);
    const { settings } = await first.server('followSeries', { series: 's', span: null });
    for (const [good, expected] of [
      [2, { [OFFICE]: 'still' }],
      [12, { [OFFICE]: 'still', [YEAR]: 'fixed' }],
    ]) {
      const next = rigFor(table({ office: 2 }, good, 'B'));
      await next.set({ ...settings, period: period(2) });
      await judgeWithModel(next.server, next.sheetId, next.clock);
      expect((await summaryOf(next)).fixedThemes).toEqual([]);
      await explain(next);
      expect([states(await summaryOf(next)), kinds(next)]).toEqual([expected, ['placing']]);
    }
  });
});
