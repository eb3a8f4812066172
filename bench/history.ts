// Cells that each action reads on a 200-row tab, after a year of weekly runs against after the first.
import type { Execution } from '../local/emulator/execution.ts';
import { Session } from '../sidebar/session.ts';
import type { RunRequest } from '../src/run/planning/plan.ts';
import { Rig } from '../test/support/rig.ts';
import type { Figure } from './figures.ts';
import { typicalAnswer, typicalTable } from './workload.ts';

const ROWS = 200;
const WEEKS = 52;
const EDITED_ROWS = 10;

/** What the user does before each week's run, and what that run is asked for. */
type Habit = (rig: Rig, week: number) => RunRequest;

const HABITS: Record<string, Habit> = {
  'every question asked again': () => ({ askAgain: 'made' }),
  'new answers pasted': (rig, week) => {
    for (let row = 1; row <= ROWS; row++) rig.type(row, 'Answer', `The chatbot's answer ${row} in week ${week}.`);
    return {};
  },
  'ten rubrics edited': (rig, week) => {
    for (let row = 1; row <= EDITED_ROWS; row++)
      rig.type(1 + ((week * 37 + row * 19) % ROWS), 'Rubric', `Gives the number of days, as agreed in week ${week}`);
    return {};
  },
};

async function cellsRead(rig: Rig, act: () => Promise<unknown>, counts = (_action: unknown) => true): Promise<number> {
  const executions = new Set<Execution>();
  rig.emulator.onServiceCall = (execution) => counts(execution.args[0]) && executions.add(execution);
  await act();
  await rig.idle();
  rig.emulator.onServiceCall = undefined;
  return [...executions].reduce((cells, { usage }) => cells + usage.cellsRead, 0);
}

/** The last of them starts the next week's run. */
async function readings(rig: Rig, nextRun: () => Promise<unknown>): Promise<Record<string, number>> {
  const { server, sheetId, clock } = rig;
  const opening = await cellsRead(rig, () => new Session(server, clock).refresh());
  const summary = await cellsRead(rig, () => server('summarise', { sheetId }));
  const review = await cellsRead(rig, () => server('openReview', { sheetId, queue: { name: 'unlabelled' } }));
  await server('closeReview', { sheetId });
  const start = await cellsRead(rig, nextRun, (action) => action === 'startRun');
  return { 'open the sidebar': opening, 'update the summary': summary, 'open Review': review, 'start a run': start };
}

export async function* history(): AsyncGenerator<Figure> {
  for (const [name, habit] of Object.entries(HABITS)) {
    const isPasted = name.includes('pasted');
    const table = typicalTable(ROWS).map((cells, row) => (isPasted ? [...cells, row ? '' : 'Answer'] : cells));
    const rig = await new Rig(table).useModels(isPasted ? { answerSource: 'pasted', answerModel: '' } : {});
    let week = 0;
    rig.model.behave = (asked) => (asked.kind === 'answer' ? { text: `${typicalAnswer(asked).text} (${week})` } : {});
    const nextRun = (): Promise<unknown> => rig.run(habit(rig, ++week));
    await nextRun();
    const first = await readings(rig, nextRun);
    while (week < WEEKS) await nextRun();
    const last = await readings(rig, nextRun);
    await rig.emulator.close();
    for (const [action, baseline] of Object.entries(first)) {
      const title = `Cells read to ${action}, after 52 runs against 1, with ${name}`;
      yield { name: title, measured: last[action] ?? Number.NaN, baseline, unit: 'cells', atMost: 1.5 };
    }
  }
}
