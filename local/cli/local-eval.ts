import type { Server } from '../../client/driver/server.ts';
import { writeLogTab } from '../../client/log/log-template.ts';
import type { Template } from '../../src/app/api.ts';
import { UserError } from '../../src/base/user-error.ts';
import { quotedList } from '../../src/base/words.ts';
import { holdsCases } from '../../src/cases/columns.ts';
import { findLayout } from '../../src/cases/find-layout.ts';
import { withMainGoal } from '../../src/records/goals.ts';
import { UNATTENDED } from '../../src/records/labels.ts';
import { parseSettings } from '../../src/records/setting-table.ts';
import { Emulator } from '../emulator/emulator.ts';
import { loadWorkbook } from '../workbook/load.ts';
import { Workbook } from '../workbook/workbook.ts';
import { holdsLog, repliesIn } from './input/read-log.ts';
import {
  applyReadingFlags,
  describeColumns,
  describeDoubt,
  HOW_TO_MAP,
  type ReadingFlags,
  sayHowPicked,
} from './input/reading-flags.ts';
import { warn } from './output.ts';
import { doubtNotices } from './printing/print-summary.ts';

export interface LocalEval {
  workbook: Workbook;
  emulator: Emulator;
  server: Server;
  sheetId: number;
}

/** Runs `use` on a copy of a file, held in memory with the add-on attached. */
export async function withLocalEval<T>(
  file: string,
  flags: ReadingFlags,
  use: (local: LocalEval) => Promise<T>,
): Promise<T> {
  const workbook = await loadWorkbook(file, warn, flags.encoding);
  const replies = repliesIn(workbook, flags);
  // A workbook keeps the tab that holds its export. A text file is its own copy of it.
  return withWorkbook(replies && !workbook.original ? emptyWorkbook(workbook.name) : workbook, flags, use, replies);
}

export const emptyWorkbook = (name: string): Workbook => Workbook.from(name, [['Sheet1', []]]);

/** With `replies`, it works on a new tab that holds them. */
export async function withWorkbook<T>(
  workbook: Workbook,
  flags: ReadingFlags,
  use: (local: LocalEval) => Promise<T>,
  replies: Template | null = null,
): Promise<T> {
  const emulator = new Emulator({ workbook });
  emulator.account.properties.set(UNATTENDED, 'yes');
  try {
    const server = emulator.server();
    const sheetId = replies
      ? await writeLogTab(server, workbook.active.data.id, replies)
      : await chooseTab(server, workbook, flags);
    await applyReadingFlags(server, sheetId, flags);
    if (flags.goal !== undefined) await setGoal(server, sheetId, flags.goal);
    const work = sayHowPicked(server, sheetId, flags).then(() => use({ workbook, emulator, server, sheetId }));
    return await work.catch(async (error: unknown) => {
      if (!(error instanceof UserError && error.code === 'doubt')) throw error;
      const { doubts } = await server('overview', { sheetId });
      const open = doubts.filter(({ assumption }) => assumption === null);
      throw new UserError('input', open.map(describeDoubt).join('\n') || error.message);
    });
  } catch (error) {
    throw error instanceof UserError && error.code === 'columns'
      ? new UserError('columns', `${error.message} ${HOW_TO_MAP}`)
      : error;
  } finally {
    await emulator.close();
  }
}

async function setGoal(server: Server, sheetId: number, goal: number): Promise<void> {
  const { settings } = await server('overview', { sheetId });
  await server('saveSettings', { sheetId, typed: { goals: withMainGoal(settings.goals, goal) } });
}

/** For a command that prints no summary: what was taken for what, and what was odd. */
export async function tellHowRead(server: Server, sheetId: number, prefix = ''): Promise<void> {
  const summary = await server('readSummary', { sheetId });
  for (const line of [describeColumns(summary) ?? [], doubtNotices(summary), summary.notices].flat())
    warn(prefix + line);
}

async function chooseTab(server: Server, workbook: Workbook, { tab: wanted, column }: ReadingFlags): Promise<number> {
  if (workbook.sheets.length === 1 && wanted === undefined) return workbook.active.data.id;
  const tabs = await server('listTabs', null);
  const names = (some: typeof tabs): string => quotedList(some.map(({ name }) => name));
  const { columns } = parseSettings({ columns: column?.join('\n') }).settings;
  const holdsMapped = (sheetId: number): boolean => {
    const sheet = workbook.byId(sheetId);
    return sheet !== undefined && holdsCases(findLayout(sheet.shown(), columns).columns);
  };
  const candidates = tabs.filter(({ sheetId, name, isEval }) =>
    wanted === undefined
      ? (isEval && !holdsLog(workbook.byId(sheetId))) ||
        tabs.length === 1 ||
        (column !== undefined && holdsMapped(sheetId))
      : name.toLowerCase() === wanted.toLowerCase(),
  );
  const chosen = candidates.find(({ sheetId }) => !workbook.byId(sheetId)?.data.hidden) ?? candidates[0];
  if (!chosen)
    throw new UserError(
      wanted === undefined ? 'columns' : 'input',
      `No tab ${wanted === undefined ? 'has a Question or Answer column' : `is called "${wanted}"`}. The tabs are ${names(tabs)}.${wanted === undefined ? '' : ' Give --tab one of those.'}`,
    );
  if (candidates.length > 1)
    warn(`There are questions in ${names(candidates)}. Using "${chosen.name}"; choose another with --tab.`);
  return chosen.sheetId;
}
