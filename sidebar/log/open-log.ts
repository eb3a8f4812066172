import { refuseHiddenRows, writeLogTab } from '../../client/log/log-template.ts';
import { periodTemplate } from '../../client/log/periods.ts';
import type { NamedLog } from '../../client/log/read-log.ts';
import { isLarge } from '../../client/sample/large-log.ts';
import type { Template } from '../../src/app/api.ts';
import type { Session } from '../session.ts';

/** A log's tab before it is written, and what there is to say about it. */
export interface ReadLog {
  template: Template;
  notices: string[];
}

/** Writes the tab of replies, and goes to it. For a large log it asks first how much of it is wanted. */
export async function openLog(session: Session, chosen: NamedLog, bot: string): Promise<void> {
  let read: ReadLog | undefined;
  const arrange = async (): Promise<void> => {
    if (chosen.sheetId !== undefined) await refuseHiddenRows(session.server, chosen.sheetId);
    read = await periodTemplate(session.server, chosen, bot);
  };
  await session.act('Reading the log…', arrange, null);
  if (!read) return;
  if (isLarge(read.template)) session.largeLog.value = read;
  else await writeLog(session, read);
}

export async function writeLog(session: Session, { template, notices }: ReadLog): Promise<void> {
  const write = (): Promise<number> => writeLogTab(session.server, session.sheetId, template);
  if (!(await session.act('Reading the log…', write, 'active'))) return;
  session.go('home');
  session.news.value = notices;
}
