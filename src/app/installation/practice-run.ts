// A practice run through the add-on's own calls, with two faults planted where a model's replies would come in.
import { classifyThrow } from '../../models/lost-calls.ts';
import type { WorkerWorld } from '../../run/worker/worker.ts';
import { writeBlock } from '../../sheets/cells.ts';
import { EvalTab } from '../../sheets/eval-tab.ts';
import { OwnTabs } from '../../sheets/own-tabs.ts';
import { expectSame, type Probe } from '../../sheets/probes/probe.ts';
import { deliver } from '../run/deliver.ts';
import { finishRun } from '../run/finish-run.ts';
import { startRun } from '../run/start-run.ts';
import { workAndSave } from '../run/work-and-save.ts';

const SOURCES = 'Staff get 25 days of leave. The notice period is 2 months.';
const [TIMES_OUT, UNREADABLE] = ['How long is the notice period?', 'What leave do staff get?'];

const GRID = [
  ['Question', 'Sources', 'Rubric'],
  ['How many days of leave do staff get?', SOURCES, 'Says 25 days'],
  ['How many days of leave are there?', SOURCES, 'Says 30 days'],
  [TIMES_OUT, SOURCES, 'Says 2 months'],
  [UNREADABLE, SOURCES, 'Says 25 days'],
];

const planted: WorkerWorld['planted'] = ({ next, question }) => {
  if (next === 'answer')
    return question === TIMES_OUT ? classifyThrow(new Error('Timeout'), { key: '' }, 120, 120) : null;
  return question === UNREADABLE ? { type: 'text', text: 'It looks fine to me.', usage: null } : null;
};

const SECONDS_ALLOWED = 180;

export const practiceRun: Probe = (sheet) => {
  writeBlock(sheet, 0, 0, GRID);
  const assignment = startRun({ sheetId: sheet.getSheetId(), token: 'installation check', request: {} });
  if (!assignment) throw new Error('The run found nothing to do.');
  const { context } = assignment;
  const deadline = Date.now() + SECONDS_ALLOWED * 1000;
  for (let items = assignment.work; items.length > 0; ) {
    const ask = { context, items, without: { answer: [], judge: [] }, isRepeat: false, unsaved: null };
    const { returned, unsaved } = workAndSave(ask, new OwnTabs(context.tabs), deadline, planted);
    if (unsaved) throw new Error(`Results could not be saved: ${unsaved.cause}`);
    items = returned.map(({ item }) => item);
  }
  expectSame('What stood in the way of writing', deliver(context).blocked, null);
  const { summary, notices } = finishRun({ context, stopReason: null });
  const { planned, passed, failed, answerErrors, judgeErrors } = summary.cases;
  expectSame(
    'Planned, passed, failed, answer errors and judge errors',
    [planned, passed, failed, answerErrors, judgeErrors],
    [4, 1, 1, 1, 1],
  );
  expectSame('The errors', summary.errors, { answer: { timedOut: 1 }, judge: { unreadable: 1 } });
  expectSame('The warnings', notices, []);
  expectSame(
    'The rows',
    new EvalTab(sheet, context).table.cases.map(({ verdict, status }) => verdict || status.split('.')[0]),
    ['Pass', 'Fail', 'Answer error: timed out', 'Judge error: unreadable reply'],
  );
  return 'Of 4 rows, 1 passed and 1 failed. The planted timeout counted as an answer error, and the planted unreadable verdict as a judge error.';
};
