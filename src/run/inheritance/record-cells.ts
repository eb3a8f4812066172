// The "Catchrate record" column, which does for a text file what Settings, Log and Labels do for a workbook.

import * as v from 'valibot';
import { groupBy } from '../../base/collections.ts';
import { fingerprint } from '../../base/fingerprint.ts';
import type { Grid } from '../../base/grid.ts';
import { parseJson } from '../../base/json.ts';
import { UserError } from '../../base/user-error.ts';
import { isBlank } from '../../base/words.ts';
import { roleName } from '../../cases/roles.ts';
import { lastMainRun } from '../../records/history.ts';
import { changedSettings, namesIn } from '../../records/setting-table.ts';
import { lastTimeFinder } from '../../results/last-time.ts';
import { type RowData, reviewedRows } from '../../results/reviewed-rows.ts';
import { type RowRecord, recordOf, rowRecordSchema } from './row-record.ts';

export const RECORD_HEADER = roleName('record');

const FORMAT = 1;

/** Excel's cells hold 32,767 characters, and a part can double in length when it is quoted. */
const LONGEST_PART = 12_000;

/** Any row may be deleted, so the settings are in every row, or in as many as this many characters allow. */
const CHARACTERS_FOR_SETTINGS = 1_000_000;

const fileSchema = v.object({
  settings: v.record(v.string(), v.string()),
  started: v.string(),
  isFinished: v.boolean(),
});

/** What all the rows of a file share. */
export type FileRecord = v.InferOutput<typeof fileSchema>;

const cellSchema = v.object({
  ...rowRecordSchema.entries,
  format: v.literal(FORMAT),
  /** The fingerprint of the file's record, and some of the parts that it is cut into. */
  file: v.string(),
  parts: v.optional(v.record(v.string(), v.string())),
});

/** The cell for each row of the table that holds a case. */
export function recordCells(data: RowData): Map<number, string> {
  const last = lastMainRun(data.history);
  const shared = JSON.stringify({
    // Checks go by the numbers of runs, which a CSV file does not keep.
    settings: changedSettings({ ...data.settings, pastChecks: [], sharedResult: '' }),
    started: last?.started ?? '',
    isFinished: last?.state === 'finished',
  });
  const [file, rows] = [fingerprint(shared), reviewedRows(data)];
  const parts = (shared.match(new RegExp(`[^]{1,${LONGEST_PART}}`, 'gu')) ?? []).map(
    (text, place) => [place, text] as const,
  );
  const lastTimeOf = lastTimeFinder(data.history, data.settings);
  const every = Math.ceil((rows.length * Math.min(shared.length, LONGEST_PART)) / CHARACTERS_FOR_SETTINGS);
  const carriers = Math.min(parts.length, Math.ceil(rows.length / every));
  return new Map(
    rows.map((rowResult, index) => {
      const carried =
        index % every === 0 ? parts.filter(([place]) => place % carriers === (index / every) % carriers) : [];
      const cell = {
        format: FORMAT,
        ...recordOf(rowResult, data.history, lastTimeOf(rowResult)),
        file,
        parts: carried.length > 0 ? Object.fromEntries(carried) : undefined,
      };
      return [rowResult.row.row, JSON.stringify(cell)];
    }),
  );
}

export function damagedRecord(where: string): UserError {
  return new UserError(
    'input',
    `The "${RECORD_HEADER}" column says what each result was made from, and ${where}. Put back what it held, or delete the column: the answers then count as pasted, and the verdicts as imported.`,
  );
}

/** Each row's record, by its place in the grid, and the file's. Null when the column is empty. */
export function readRecordCells(
  grid: Grid,
  headerRow: number,
  column: number,
): { file: FileRecord; rows: Map<number, RowRecord> } | null {
  const rows = new Map<number, v.InferOutput<typeof cellSchema>>();
  for (let row = headerRow + 1; row < grid.length; row++) {
    const text = grid[row]?.[column] ?? '';
    if (isBlank(text) || text === RECORD_HEADER) continue;
    const parsed = v.safeParse(cellSchema, parseJson(text));
    if (!parsed.success) throw damagedRecord(`its cell in row ${row + 1} cannot be read`);
    rows.set(row, parsed.output);
  }
  const files = [...groupBy(rows.values(), ({ file }) => file)].map(([digest, cells]) => {
    const parts = new Map(cells.flatMap((cell) => Object.entries(cell.parts ?? {})));
    const shared = Array.from({ length: parts.size }, (_, place) => parts.get(String(place))).join('');
    const parsed = v.safeParse(fileSchema, fingerprint(shared) === digest && parseJson(shared));
    if (parsed.success) return parsed.output;
    throw damagedRecord('the rows in which it kept the settings are gone');
  });
  const [latest] = files.sort((a, b) => b.started.localeCompare(a.started));
  if (!latest) return null;
  // Files that are joined into one may have had different answerers, and none of them is then the file's own.
  const answerers = new Set(
    files.map(({ settings }) =>
      namesIn('answer')
        .map((name) => settings[name])
        .join('\n'),
    ),
  );
  return {
    file: answerers.size > 1 ? { ...latest, settings: { ...latest.settings, answerSource: 'pasted' } } : latest,
    rows,
  };
}
