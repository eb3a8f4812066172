// The tab that a log becomes.

import type { HiddenRow, Template } from '../../src/app/api.ts';
import { sumOf, takeWithin } from '../../src/base/collections.ts';
import type { Grid } from '../../src/base/grid.ts';
import { UserError } from '../../src/base/user-error.ts';
import { clip, oneLine } from '../../src/base/words.ts';
import { holdsCounts, LOG_HEADERS, writeLogCounts } from '../../src/cases/log-columns.ts';
import { logSentences } from '../../src/report/log-sentences.ts';
import { PAGE_CHARACTERS } from '../../src/run/pages.ts';
import type { Server } from '../driver/server.ts';
import { type Log, readLog } from './read-log.ts';
import { repliesOf } from './replies.ts';

/** Excel's names have up to 31 characters. */
const LONGEST_NAME = 20;

/** `name` is that of the file or the tab. The notices say what was read, and what was set aside. */
export function logTemplate(
  log: Log,
  bot: string,
  name: string,
  { grid, counts } = repliesOf(log, bot),
): { template: Template; notices: string[] } {
  const [headers = [], ...rows] = grid;
  return {
    template: {
      tabName: `${clip(oneLine(name), LONGEST_NAME)} replies`.trim(),
      grid: [
        [...headers, LOG_HEADERS.counts],
        ...rows.map((cells, place) => [...cells, holdsCounts(place, rows.length) ? writeLogCounts(counts) : '']),
      ],
      settings: { answerSource: 'pasted' },
    },
    notices: [...logSentences(counts, rows.length), ...log.notices],
  };
}

/** The log that a tab holds, or null. */
export async function fetchLog(server: Server, sheetId: number): Promise<Log | null> {
  const { rows, total, hiddenColumns } = await server('readLogRows', { sheetId, from: 0 });
  let grid = rows;
  for (let page = rows; grid.length < total && page.length > 0; grid = grid.concat(page))
    page = (await server('readLogRows', { sheetId, from: grid.length })).rows;
  return readLog(grid, hiddenColumns);
}

/** Leaving a hidden message out would part a reply from its question, and copying it would show it. */
export async function refuseHiddenRows(server: Server, sheetId: number): Promise<void> {
  for (let from: number | null = 0; from !== null; ) {
    const found: HiddenRow = await server('findHiddenRow', { sheetId, from });
    if (found.row !== null)
      throw new UserError(
        'input',
        `Row ${found.row + 1} of this log is hidden, and the new tab would show it. Unhide the hidden rows, or delete them.`,
      );
    from = found.goOnFrom;
  }
}

/** Lays the template out a page at a time, on the given tab if that is empty and on a new one if not. Gives that tab. */
export async function writeLogTab(server: Server, offered: number, template: Template): Promise<number> {
  const pageFrom = (at: number): Grid =>
    takeWithin(template.grid.slice(at), PAGE_CHARACTERS, (cells) => sumOf(cells, ({ length }) => length + 3));
  const first = pageFrom(0);
  const { sheetId } = await server('createTable', { sheetId: offered, template: { ...template, grid: first } });
  for (let at = first.length, rows = pageFrom(at); rows.length > 0; at += rows.length, rows = pageFrom(at))
    await server('appendRows', { sheetId, at, rows });
  return sheetId;
}
