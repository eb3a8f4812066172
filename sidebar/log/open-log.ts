import { logTemplate, writeLogTab } from '../../client/log/log-template.ts';
import type { NamedLog } from '../../client/log/read-log.ts';
import type { Session } from '../session.ts';

/** Writes the tab of replies, and goes to it. */
export async function openLog(session: Session, { log, name }: NamedLog, bot: string): Promise<void> {
  let told: string[] = [];
  const write = async (): Promise<void> => {
    const { template, notices } = logTemplate(log, bot, name);
    await writeLogTab(session.server, session.sheetId, template);
    told = notices;
  };
  if (!(await session.act('Reading the log…', write, 'active'))) return;
  session.go('home');
  session.news.value = told;
}
