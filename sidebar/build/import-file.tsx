import type { JSX } from 'preact';
import { encodingNotices, encodingOf } from '../../client/files/decode.ts';
import { readTextTable, TEXT_KINDS } from '../../client/files/text-table.ts';
import { findSeries } from '../../client/log/periods.ts';
import { type Log, readLog } from '../../client/log/read-log.ts';
import { once } from '../../src/base/memoize.ts';
import { UserError } from '../../src/base/user-error.ts';
import { listOf } from '../../src/base/words.ts';
import { PAGE_CHARACTERS } from '../../src/run/pages.ts';
import type { ViewProps } from '../common/controls.tsx';
import { openLog } from '../log/open-log.ts';
import { FileField } from './file-field.tsx';

const LARGEST_LOG_BYTES = 100 * 2 ** 20;

const unfit = (): UserError =>
  new UserError(
    'input',
    `Catchrate imports ${listOf(TEXT_KINDS)} files of up to 4 MB, or 100 MB for a chat log. For an Excel workbook or a larger file, use File > Import in Sheets. Unpack a .zip file first.`,
  );

async function readFile(file: File, kind: string): Promise<{ grid: string[][]; log: Log | null; notices: string[] }> {
  if (!TEXT_KINDS.includes(kind) || file.size > LARGEST_LOG_BYTES) throw unfit();
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = encodingOf(bytes);
  // Browsers have no decoder for UTF-32, which then reads as something other than text.
  const { grid, notices } = readTextTable(new TextDecoder(encoding.replace('UTF-32', 'UTF-16')).decode(bytes), kind);
  const log = readLog(grid);
  if (!log && file.size > PAGE_CHARACTERS) throw unfit();
  return { grid, log, notices: [...encodingNotices(encoding), ...notices] };
}

/** Opens a chat log or a file of questions in a tab of its own. */
export function ImportFile({ session, overview: { sheetId } }: ViewProps): JSX.Element {
  const open = async (file: File): Promise<void> => {
    const [, name = file.name, kind = ''] = /^(.*)(\.[^.]*)$/.exec(file.name) ?? [];
    // Begun only in its turn, so that a file which cannot be read has someone waiting for the error.
    const read = once(async () => {
      const table = await readFile(file, kind.toLowerCase());
      return { ...table, series: table.log && (await findSeries(session.server, table.log)) };
    });
    if (!(await session.act('Reading the file…', read, null))) return;
    const { grid, log, notices, series } = await read();
    if (log) {
      const chosen = { log: { ...log, notices: [...notices, ...log.notices] }, name, series };
      if (log.senders.length === 0 && !chosen.series) await openLog(session, chosen, log.bot ?? '');
      else session.chosenLog.value = chosen;
    } else if (
      await session.act('Importing…', () => session.server('importTable', { sheetId, name, grid }), 'active')
    ) {
      session.go('home');
      session.news.value = notices;
    }
  };
  return (
    <FileField
      label="Your file of questions, or a chat log"
      hint="An export, such as a .csv file. It opens in a tab of its own."
      accept={TEXT_KINDS.join()}
      onChoose={open}
    />
  );
}
