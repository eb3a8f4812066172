// npm run release-workbook. Works through the built add-on, and saves its workbook and figures under this version's number.
// Run it once for a release: the files stand for what users have, so later versions must open them as they are.
import { readFileSync, writeFileSync } from 'node:fs';
import { findCauses } from '../../client/driver/find-causes.ts';
import { writeLogTab } from '../../client/log/log-template.ts';
import { findSeries, periodTemplate } from '../../client/log/periods.ts';
import { readLog } from '../../client/log/read-log.ts';
import { packRows } from '../../client/packs/rows.ts';
import { twinCases } from '../../client/packs/twins.ts';
import { packagePath } from '../../local/package-root.ts';
import { Workbook } from '../../local/workbook/workbook.ts';
import { toXlsx } from '../../local/workbook/xlsx.ts';
import { RUN_AGAIN } from '../../src/run/planning/plan.ts';
import { reviewAll, teachJudge } from './fixtures.ts';
import { leaveQuestions, teachableJudge } from './leave-questions.ts';
import { judgeWithModel, questions, Rig } from './rig.ts';
import { monthlyExport, SHOP_HANDBOOK } from './support-desk.ts';

const WEEKLY = [
  ...questions(6).map((cells, row) => [...cells, row ? '' : 'Conversation']),
  ['Can I carry leave over?', 'Is correct', 'carrying over'],
  ['And until when?', 'Is correct', 'carrying over'],
];

const workbook = Workbook.from('Catchrate', [
  ['Weekly', WEEKLY],
  ['Leave', leaveQuestions(24)],
]);
const rig = new Rig([], { workbook });
const call = (name, ask = {}) => rig.server(name, { sheetId: rig.sheetId, ...ask });
const goToDay = (day) => rig.clock.setTo(Date.parse(`${day}T10:00Z`));

/** A model's answers, checked twice, with a conversation, the risk pack and twins. */
async function checkWeekly() {
  const answering = (broken) => (asked) => {
    if (asked.kind !== 'answer') return undefined;
    if (/course/.test(asked.question)) return { text: `You get ${/59/.test(asked.question) ? 2 : 5} days for it.` };
    return asked.question === broken ? { text: 'A wrong answer.' } : undefined;
  };
  rig.sheet = rig.tab('Weekly');
  await rig.useModels();
  await call('addCases', { cases: [...packRows('short'), ...twinCases('hr')] });
  goToDay('2026-01-12');
  rig.model.behave = answering('Question 1');
  await rig.run();
  goToDay('2026-01-19');
  rig.model.behave = answering('Question 2');
  await rig.run(RUN_AGAIN);
}

/** Pasted answers with model-labelled labels, from which the judge learns a rule. */
async function teach() {
  rig.sheet = rig.tab('Leave');
  rig.model.behave = teachableJudge;
  await judgeWithModel(rig.server, rig.sheetId, rig.clock);
  await reviewAll(rig, { name: 'unlabelled' });
  const { drafts } = await call('draftRules', { rules: '' });
  await teachJudge(rig, { judgeInstructions: drafts[0].text });
  await rig.run();
}

async function openLog(name, grid) {
  const log = readLog(grid);
  const series = await findSeries(rig.server, log);
  const { template } = await periodTemplate(rig.server, { log, name, series }, 'Aria');
  rig.sheet = workbook.byId(await writeLogTab(rig.server, rig.sheetId, template));
}

/** Two months of a chat log, judged against a handbook, with a model's themes. */
async function checkMonthly() {
  rig.model.behave = () => undefined;
  goToDay('2026-02-02');
  await openLog('January', monthlyExport(1, 10, 24));
  await call('saveDocument', { name: 'Shop policy', text: SHOP_HANDBOOK });
  await rig.set({ goals: 'Success = 90%' });
  await judgeWithModel(rig.server, rig.sheetId, rig.clock);
  await findCauses(rig.server, { sheetId: rig.sheetId });
  goToDay('2026-03-02');
  await openLog('February', monthlyExport(2, 16, 24));
  await rig.run();
  await findCauses(rig.server, { sheetId: rig.sheetId });
}

/** Figures and not sentences, which later versions may reword. */
async function figuresOf(tab) {
  const screen = await rig.server('readScreen', { sheetId: rig.tab(tab).data.id, shows: ['figures'] });
  const { cases, decision, themes, conversations, change, sinceLastTime, twins } = screen.summary;
  const summary = {
    ...{ cases, decision, conversations, change, sinceLastTime, twins },
    themes: themes.map(({ owner, rows }) => ({ owner, rows })),
  };
  return { summary, checks: { checks: screen.checks.checks } };
}

try {
  goToDay('2026-01-05');
  await checkWeekly();
  await teach();
  await checkMonthly();
  const tabs = {};
  for (const tab of ['Weekly', 'Leave', 'January replies', 'February replies']) tabs[tab] = await figuresOf(tab);

  const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  const path = packagePath('test', 'workbooks', version);
  writeFileSync(`${path}.xlsx`, await toXlsx(workbook));
  writeFileSync(`${path}.json`, `${JSON.stringify({ savedAt: rig.clock.now(), tabs }, null, 2)}\n`);
} finally {
  await rig.emulator.close();
}
