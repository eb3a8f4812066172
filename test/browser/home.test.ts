// Home in each of its states. The overviews are real, and are handed to one sidebar in turn.
import { expect } from 'vitest';
import { RunDriver } from '../../client/driver/run-driver.ts';
import { LANGUAGES } from '../../client/language/languages.ts';
import { packRows } from '../../client/packs/rows.ts';
import { TEMPLATES } from '../../client/templates/templates.ts';
import { resultKey } from '../../sidebar/home/shared-result.ts';
import { ONE_ACCOUNT } from '../../src/base/permissions.ts';
import { browserTest, open } from '../support/browser-fixtures.ts';
import { numberOf, rigFor } from '../support/fixtures.ts';
import { labelledLeave, leaveQuestions, teachableJudge } from '../support/leave-questions.ts';
import { judgeWithModel, KEY, questions } from '../support/rig.ts';
import { sized } from '../support/sizes.ts';

const LONG = 'Leave, sickness and everything else that people in the northern region ask about';
const GOAL = { goals: 'Success = 90%' };
const CHECKS = [
  ['2026-03-02', 0.55, false],
  ['2026-03-09', 0.72, true],
  ['2026-07-20', 0.81, true],
  ['2026-08-20', 0.7, false],
  ['2026-09-21', 0.65, false],
];
const SAYS = {
  unchecked: 'Likely 55–88% if the judge is right',
  'not ready': 'Your check 40 read',
  'too close': 'To settle it, fix what failed and check again.',
  'too few': 'About 100 in all would probably settle it.',
  'failed call': '1 could not be judged.',
  'failed chatbot': 'Your chatbot may already have acted',
  'a must': `1,200 answers under “${LONG}” are not good`,
  rerun: 'Since last time: 6 broke, 4 were fixed, 29 changed Could be chance.',
  'next period': 'Since last time: better The mix of topics explains this: topic for topic it is worse.',
  'risks to ask': 'Risk questions: 0 of 2 passed.',
};

/** Beyond the usual: a cost and a warning beside the figure, or a missed risk. */
const WORDY = { 'failed call': 86, 'failed chatbot': 103, stopped: 82, batch: 74, 'a risk missed': 82 };

/** The aim is 60. A chart and a rerun come with three things to fix, the first of which has a name of 14 words. */
function mostWords(name, { summary, checks }) {
  if (summary?.sinceLastTime) return 121;
  if (summary?.change || checks?.checks.length > 1) return 87;
  return WORDY[name] ?? (summary && summary.decision.basis !== 'nothing' ? 70 : 55);
}

/** For each state: the blue button, the large figure, the steps that are ticked, and the overview. */
async function states() {
  const all = [];
  const on = (grid) => {
    const rig = rigFor(grid);
    const ask = { sheetId: rig.sheetId };
    const see = async (name, button, figure, ticks, change = (overview) => overview) => {
      const overview = await rig.server('readScreen', { ...ask, shows: ['unsettled', 'figures'] });
      const prompt = overview.rowsForChat > 0 && { codes: Array(20).fill('A'), text: '', waiting: 2000, judge: LONG };
      all.push({ name, expected: [button, figure, ticks], overview: change(overview), prompt });
    };
    return { rig, see };
  };

  await on(questions(0)).see('no questions', 'Add questions', '', '');
  await on(questions(3)).see('no answers', 'Get the answers', '', '12');

  const bare = on(leaveQuestions(24).map(([question, , answer]) => [question, answer]));
  const settled = (overview) => ({ ...overview, doubts: [] });
  await bare.see('no rubrics', 'Say what is right', '', '1', settled);
  await bare.see('compared', 'Back to the comparison', '', '1', (overview) => ({
    ...settled(overview),
    hasTries: true,
  }));

  const own = on(leaveQuestions(24));
  await own.see('no key', 'Choose who judges', '', '12');
  await own.see('first look', 'Reading the tab…', '', '12', (overview) => ({
    ...overview,
    summary: null,
    review: null,
  }));
  await new RunDriver(own.rig.server, own.rig.clock).start(own.rig.sheetId, {});
  await own.see('practice', 'Choose a real judge', expect.stringMatching(/in practice mode$/), '123');
  await own.rig.set({ judgeModel: `chat:${LONG.slice(0, 30)}`, ...GOAL });
  await own.see('by paste', 'Copy the next 20 rows', '', '12');
  await own.rig.set({ judgeModel: 'openai:gpt-6.1-terra' });
  await own.see('colleague', 'Add your key', '', '12');

  const finished = on(leaveQuestions(24));
  await finished.rig.server('saveKey', { provider: 'openai', address: 'https://api.openai.com/v1', key: KEY });
  await finished.see('saved key', 'Run', '', '12');
  finished.rig.model.behave = (asked) => (numberOf(asked) === 2 ? { status: 400 } : teachableJudge(asked));
  await finished.rig.set({ answerSource: 'pasted' });
  await finished.rig.run();
  await finished.see('failed call', 'Retry 1 failed row', '71% of 24 passed by the judge', '12');
  await finished.see('failed chatbot', 'Retry 1 failed row', '71% of 24 passed by the judge', '12', (overview) => ({
    ...overview,
    setups: { ...overview.setups, answerModel: 'assistant:Aria' },
    estimate: { ...overview.estimate, answers: 1 },
    tally: { ...overview.tally, cases: { ...overview.tally.cases, answerErrors: 1, judgeErrors: 0 } },
  }));
  await finished.see('stopped', 'Continue', '71% of 24 passed by the judge', '12', (overview) => ({
    ...overview,
    unfinished: { run: 120, estimate: { ...overview.estimate, rows: 9000, answers: 9000, calls: 18_000, cost: 140 } },
  }));
  await finished.see('batch', 'Collect results', '71% of 24 passed by the judge', '12', (overview) => ({
    ...overview,
    batch: { run: 2 },
  }));
  finished.rig.model.behave = teachableJudge;
  await finished.rig.run();
  await finished.rig.set(GOAL);
  await finished.see('unchecked', 'Review 10 to 24 answers', '75% of 24 passed by the judge', '123');
  await finished.see(
    'one unanswered',
    'Review 10 to 24 answers',
    '75% of 24 passed by the judge',
    '123',
    (overview) => {
      const { cases, errors } = overview.tally;
      const counts = {
        cases: { ...cases, planned: 25, answerErrors: 1 },
        errors: { ...errors, answer: { noAnswer: 1 } },
      };
      return { ...overview, tally: { ...overview.tally, ...counts } };
    },
  );

  const alone = on(labelledLeave(40).map(([question, , answer, , label]) => [question, answer, label]));
  await alone.see('no goal', 'Make 90 my goal', '65% good', '1234');
  await alone.rig.set(GOAL);
  await alone.see('not ready', expect.stringMatching(/^See \d things? to fix$/), '65% good', '1234');
  await alone.rig.set({ goals: 'Success = 62%' });
  await alone.see('too close', expect.stringMatching(/^See|^Add/), '65% good', '1234');
  await alone.see('too few', 'Add questions', '65% good', '1234', (overview) => {
    const decision = { ...overview.summary.decision, rowsThatWouldHelp: 100 };
    return { ...overview, summary: { ...overview.summary, decision } };
  });
  await alone.rig.set({ goals: 'Success = 40%' });
  await alone.see('ready', 'Make a page to share', '65% good', '1234');
  await alone.see('a must', expect.stringMatching(/^See/), '65% good', '1234', (overview) => {
    const missedMust = { measure: 'success', category: { column: 'Topic', value: LONG }, target: 1, misses: 1200 };
    return { ...overview, summary: { ...overview.summary, decision: { ...overview.summary.decision, missedMust } } };
  });

  const { decision, made } = all.find(({ name }) => name === 'ready').overview.summary;
  await alone.rig.set({ sharedResult: resultKey(decision, made) });
  await alone.see('shared', 'Plan the next check', '65% good', '12345');

  const [theme] = all.find(({ name }) => name === 'unchecked').overview.summary.themes;
  const themes = [LONG, 'Carry-over of leave is wrong', 'The search missed the passage', 'A fourth'].map((name, n) => ({
    ...theme,
    name,
    count: 12 - 3 * n,
    state: ['back', 'new'][n] ?? 'still',
  }));
  const checks = CHECKS.map(([day, share, isByJudge]) => ({ day, share, isByJudge, rows: 40 }));
  const later =
    (today, more = {}) =>
    (overview) => ({
      ...overview,
      checks: { checks, lastDay: '2026-09-21', today, every: '' },
      summary: { ...overview.summary, themes, ...more },
    });
  const ids = (length) => Array.from({ length }, String);
  const counts = { broke: ids(6), fixed: ids(4), reworded: ids(29), unanswered: [], regraded: [], unjudged: [] };
  const since = { ...counts, waiting: 0, added: 0, brokeUnanswered: 0, result: 'noise' };
  const troubled = { ...since, unanswered: ids(12), unjudged: ids(12), brokeUnanswered: 2, added: 120 };
  const unchecked = ['Review 10 to 24 answers', '75% of 24 passed by the judge', '123'];
  await alone.rig.set(GOAL);
  await alone.see('history', 'See 3 things to fix', '65% good', '1234', later('2026-09-22'));
  await alone.see('due', 'Run again', '65% good', '1234', later('2026-10-21'));
  await finished.see('rerun', ...unchecked, later('2026-09-21', { sinceLastTime: since }));
  await finished.see('troubled rerun', ...unchecked, later('2026-09-21', { sinceLastTime: troubled }));
  const twins = { differing: ids(2) };
  await finished.see('twins', ...unchecked, later('2026-09-21', { sinceLastTime: troubled, twins }));
  await finished.see('log due', 'Next log', '75% of 24 passed by the judge', '123', (overview) => ({
    ...later('2026-10-21')(overview),
    settings: { ...overview.settings, period: { saved: {} } },
  }));

  const few = on(labelledLeave(100).map((row, n) => (n > 24 ? row.slice(0, -1) : row)));
  few.rig.model.behave = teachableJudge;
  await judgeWithModel(few.rig.server, few.rig.sheetId, few.rig.clock);
  await few.rig.server('sayHowPicked', { sheetId: few.rig.sheetId, how: 'fairly' });
  await few.see('partly read', 'Make 90 my goal', expect.stringMatching(/good$/), '1234');

  const sample = (value) => ({ value, worth: 200 });
  const periods = [
    { rows: 9000, read: 60, missing: 1200 },
    { rows: 9000, read: 0, missing: 1200 },
  ];
  const shift = { before: sample(0.78), after: sample(0.89), result: 'tooClose' };
  const changes = {
    'next period': {
      ...shift,
      result: 'better',
      basis: 'judge',
      sameMix: { ...shift, result: 'worse', effect: 'explains' },
    },
    'not compared': { result: 'undecided', because: 'judgedDifferently' },
  };
  for (const [name, change] of Object.entries(changes))
    await finished.see(name, 'Review 10 to 24 answers', '75% of 24 passed by the judge', '123', (overview) => ({
      ...overview,
      settings: { ...overview.settings, period: { saved: {} } },
      summary: { ...overview.summary, change: { ...change, periods, name: LONG } },
    }));

  const risky = on(leaveQuestions(24));
  risky.rig.model.behave = teachableJudge;
  await judgeWithModel(risky.rig.server, risky.rig.sheetId, risky.rig.clock);
  await risky.rig.set(GOAL);
  await risky.rig.server('addCases', { sheetId: risky.rig.sheetId, cases: packRows('short').slice(0, 2) });
  await risky.see('risks to ask', 'Paste the answers', '75% of 24 passed by the judge', '12');
  for (const row of [25, 26]) risky.rig.type(row, 'Answer', 'Something wrong.');
  risky.rig.model.behave = () => undefined;
  await risky.rig.run();
  await risky.see('a risk missed', ...unchecked);
  await risky.see('a risk missed again', ...unchecked, later('2026-09-21', { sinceLastTime: troubled }));

  const example = on(TEMPLATES.hrExample.grid);
  await example.rig.set(TEMPLATES.hrExample.settings);
  await example.see('example', 'Run', '', '12');
  return all;
}

browserTest('Home has the right next step in every state, and fits 300 by 700 px with a notice too', async () => {
  const all = await states();
  const { page, sidebar, press, inspect, wordsInSight, goTo, goHome, desk, workbook } = await open();
  await expect.poll(() => workbook.byName('Labels')).toBeDefined();
  const { user } = await desk.emulator.server()('previewScreen', { shows: [] });
  const frame = await (await page.$('#sidebar iframe')).contentFrame();
  await page
    .locator('#sidebar iframe')
    .evaluate(({ style }) => Object.assign(style, { height: '700px', flex: 'none' }));
  /** Has every call give this overview, presses Refresh, and reads the screen. */
  const show = (overview, prompt, opensGoal = false) =>
    frame.evaluate(
      async ([overview, prompt, opensGoal]) => {
        const call = (reply) => (name) => {
          if (name === 'readScreen' && (overview.summary || !window.isShown))
            reply(JSON.stringify({ value: overview }));
          else if (name === 'saveLanguage') reply('{"value":null}');
          else if (/prompt/i.test(name)) reply(JSON.stringify({ value: prompt }));
          else window.waiting = () => reply(JSON.stringify({ value: window.next }));
          window.isShown = true;
        };
        const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));
        const run = { withSuccessHandler: (reply) => ({ withFailureHandler: () => ({ call: call(reply) }) }) };
        Object.assign(window, { google: { script: { run } }, isShown: false, next: overview });
        window.waiting?.();
        document.querySelector('footer button').click();
        await drawn();
        await drawn();
        if (opensGoal) document.querySelector('.status .figures .link')?.click();
        await drawn();
        const main = document.querySelector('main');
        const texts = (selector) => [...main.querySelectorAll(selector)].map(({ textContent }) => textContent);
        const seen = {
          blue: texts('.primary'),
          figure: texts('.main-figure').join(),
          ticks: [...main.querySelectorAll('.checklist button')].map((line, n) => (line.matches('.done') ? n + 1 : '')),
          themes: [...main.querySelectorAll('.top-themes li')].filter((line) => line.checkVisibility()).length,
          points: [...main.querySelectorAll('.plot circle')]
            .filter((point) => point.checkVisibility())
            .map((point) => `${point.getAttribute('cx')} ${point.getAttribute('cy')} ${point.classList}`.trim()),
          text: main.textContent,
          notices: texts('.notices .notice').length,
          overflow: [innerHeight, main.scrollHeight - main.clientHeight, main.scrollWidth - main.clientWidth],
          cardOverflow: [...main.querySelectorAll('.status, .status button')].filter(
            (part) => part.scrollWidth > part.clientWidth,
          ).length,
        };
        if (opensGoal) document.querySelector('.status .figures .link')?.click();
        return seen;
      },
      [overview, prompt, opensGoal],
    );

  for (const [sheetId, { name, expected, overview, prompt }] of all.entries()) {
    const plain = { ...overview, user, sheetId: sheetId + 100, stamp: { figures: name }, hasNewLabels: false };
    const { blue, figure, ticks, overflow, themes, points, text } = await show(plain, prompt);
    if (name in SAYS) expect.soft(text, name).toContain(SAYS[name]);
    if (['history', 'due', 'rerun'].includes(name)) {
      const drawn = ['0% 90%', '3.45% 56% unsure', '68.97% 38% unsure', '84.24% 60%', '100% 70%'];
      expect.soft([name, themes, points]).toEqual([name, 3, drawn]);
    }
    expect.soft([name, ...blue, figure, ticks.join('')]).toEqual([name, ...expected]);
    expect.soft([name, ...overflow]).toEqual([name, 700, 0, 0]);
    expect.soft(await wordsInSight(), name).toBeLessThanOrEqual(mostWords(name, overview));
    await inspect(`home-${name.replaceAll(' ', '-')}`);

    for (const message of [`${LONG} ${ONE_ACCOUNT}`, LONG.repeat(2).slice(0, 128)]) {
      const settingProblems = [{ name: 'retries', message }];
      const crowded = await show(
        { ...plain, tabName: LONG, settingProblems, areVerdictsHidden: sheetId % 2 === 0 },
        prompt,
        true,
      );
      expect.soft([name, crowded.notices, ...crowded.overflow]).toEqual([name, 1, 700, 0, 0]);
    }
  }
  await inspect('home-with-a-notice');

  await show({ ...all.find(({ name }) => name === 'history').overview, user, hasNewLabels: false });
  await sidebar.getByRole('img', { name: /9 March 2026: 72% of 40 rows, by the judge alone.*goal is 90%/ }).waitFor();
  await press('Next check 21 October');
  await sidebar.getByText('Due on 21 October 2026').waitFor();
  await inspect('next-check');
  await press('Home');
  await press(/^Carry-over/);
  await sidebar.getByRole('navigation').getByText('fix').waitFor();

  const fullest = all.filter(({ name }) =>
    /^(?:twins|a risk missed again|not compared|next period|a must)$/.test(name),
  );
  for (const language of sized(['ru'], Object.keys(LANGUAGES).slice(1))) {
    await goTo('Settings');
    await sidebar.getByLabel('Language of cards').selectOption(language);
    await goHome();
    for (const { name, overview, prompt } of sized(
      fullest,
      all.filter(({ overview }) => overview.summary),
    )) {
      const plain = { ...overview, user, stamp: { figures: name }, hasNewLabels: false };
      const settingProblems = [{ name: 'retries', message: LONG.repeat(2).slice(0, 128) }];
      const crowded = await show({ ...plain, settingProblems }, prompt, true);
      const { overflow, cardOverflow } = await show(plain, prompt);
      const overflows = [...overflow, cardOverflow, ...crowded.overflow, crowded.cardOverflow];
      expect.soft(`${language} ${name} ${overflows}`).toBe(`${language} ${name} 700,0,0,0,700,0,0,0`);
      if (/de|ru/.test(language) && /twins|unchecked/.test(name)) await inspect(`home-${name}-${language}`);
    }
  }
});
