import type { Server } from '../../../client/driver/server.ts';
import { keysOf } from '../../../src/base/collections.ts';
import { UserError } from '../../../src/base/user-error.ts';
import { listOf, oneLine, quotedList } from '../../../src/base/words.ts';
import { choiceNames, columnNamed } from '../../../src/cases/columns.ts';
import type { Doubt, Reply } from '../../../src/cases/doubts.ts';
import { headerKey, ROLES, roleName, spareRoleName } from '../../../src/cases/roles.ts';
import { parseSettings, showSetting } from '../../../src/records/setting-table.ts';
import type { Summary } from '../../../src/report/summary.ts';

export interface ReadingFlags {
  tab?: string;
  bot?: string;
  replies?: 'all' | 'sample';
  encoding?: string;
  header?: boolean;
  column?: string[];
  showColumn?: string[];
  unticked?: string;
  passing?: string[];
  labelsPicked?: 'random' | 'by-eye';
  toolOrder?: string;
  decimalMark?: string;
  goal?: number;
}

export const HOW_TO_MAP =
  'On the command line, add a flag such as --column "Question=HEADER" or --column "Answer=HEADER", or --no-header.';

/** Saves the flags that say how to read the tab, on top of the workbook's own choices. */
export async function applyReadingFlags(
  server: Server,
  sheetId: number,
  { header, column = [], showColumn, unticked, passing, toolOrder, decimalMark }: ReadingFlags,
): Promise<void> {
  if (header === false) await server('addHeaders', { sheetId });
  if (column.length === 0 && !showColumn && !unticked && !passing && !toolOrder && !decimalMark) return;
  const { settings, problems } = parseSettings({ columns: column.join('\n') });
  if (problems.length > 0)
    throw new UserError(
      'input',
      `--column must be a role and a header, such as "Question=What they asked". The roles are ${ROLES.map(roleName).join(', ')}.`,
    );
  if (parseSettings({ passingScores: passing?.join('\n') }).problems.length > 0)
    throw new UserError('input', '--passing must be a header and the scores that pass, such as "Expert verdict=4-5".');
  const chosen = Object.values(settings.columns).filter(Boolean);
  const { settings: saved } = await server('overview', { sheetId });
  const kept = Object.entries(saved.columns).filter(([, header]) => !chosen.includes(header));
  const columns = String(showSetting('columns', { columns: { ...Object.fromEntries(kept), ...settings.columns } }));
  await server('saveSettings', {
    sheetId,
    typed: {
      columns,
      ...(showColumn && { shownColumns: showColumn.join('\n') }),
      ...(unticked && { untickedBoxes: unticked }),
      ...(passing && { passingScores: [...saved.passingScores, ...passing].join('\n') }),
      ...(toolOrder && { toolOrder: toolOrder === 'any' ? 'any order' : toolOrder.replace('-', ' ') }),
      ...(decimalMark && { decimalMark }),
    },
  });

  const { headers, otherColumns } = await server('overview', { sheetId });
  const quoted = (names: readonly string[]): string => quotedList(names, 20) || 'none';
  const unknown = chosen.filter((header) => columnNamed(headers, header) < 0);
  if (unknown.length > 0)
    throw new UserError(
      'input',
      `--column names ${quoted(unknown)}, and no column has that header. Use one of ${quoted(choiceNames(headers))}.`,
    );
  const unshowable = (showColumn ?? []).filter((header) => columnNamed(otherColumns, header) < 0);
  if (unshowable.length > 0)
    throw new UserError(
      'input',
      `--show-column names ${quoted(unshowable)}, which cannot be shown. ${otherColumns.length > 0 ? `Use one of ${quoted(otherColumns)}.` : 'This tab has no spare column, so leave it out.'}`,
    );
}

/** The flag speaks for every typed label, and so replaces any reply that the file holds. */
export async function sayHowPicked(server: Server, sheetId: number, { labelsPicked }: ReadingFlags): Promise<void> {
  if (!labelsPicked) return;
  const how = labelsPicked === 'random' ? 'fairly' : 'byEye';
  for (const isChange of [true, false]) await server('sayHowPicked', { sheetId, how, isChange });
}

export async function addWordsToMask(server: Server, sheetId: number, words?: readonly string[]): Promise<void> {
  if (!words) return;
  const { settings } = await server('overview', { sheetId });
  await server('saveSettings', { sheetId, typed: { wordsToMask: [...settings.wordsToMask, ...words].join('\n') } });
}

/** A question that the sidebar would ask, with the flag for each reply. */
export function describeDoubt({ question, options }: Doubt): string {
  const flagFor = ({ columns = {}, untickedBoxes, passingScores }: Reply): string => {
    const role = keysOf(columns).find((name) => columns[name]);
    if (role) return `--column "${roleName(role)}=${columns[role]}"`;
    const [declined] = keysOf(columns);
    if (declined) return `--column "${roleName(declined)}="`;
    return passingScores ? `--passing "${passingScores.replace(' = ', '=')}"` : `--unticked ${untickedBoxes}`;
  };
  return [`${question} Add one of these:`, ...options.map((option) => `  ${flagFor(option)}  (${option.text})`)].join(
    '\n',
  );
}

/** Says which headers were taken for what, unless each is Catchrate's own word for it. */
export function describeColumns({ columns }: Pick<Summary, 'columns'>): string | null {
  const renamed = keysOf(columns).filter(
    (role) => ![roleName(role), spareRoleName(role)].map(headerKey).includes(headerKey(columns[role] ?? '')),
  );
  if (renamed.length === 0) return null;
  return `Reading ${listOf(
    renamed.map((role) => `"${oneLine(columns[role] ?? '')}" as ${roleName(role)}`),
    ROLES.length,
  )}. Change that with --column.`;
}
