import { countOf } from '../base/collections.ts';
import { isBlank, oneLine } from '../base/words.ts';
import { answerColumnNames } from './answer-columns.ts';
import { choiceNames, columnsInUse } from './columns.ts';
import { expertColumns } from './experts.ts';
import { extraColumn } from './extra-columns.ts';
import { groupKey } from './grouping.ts';
import { bookkeepingColumns } from './log-columns.ts';
import { personColumns } from './people.ts';
import { assertionColumns, columnName } from './promptfoo.ts';
import type { Table } from './table.ts';

/** One of the user's other columns, whose few repeated values split the cases into groups. */
export interface Category {
  name: string;
  /** The group of each case, in the order of the table's cases. */
  values: string[];
}

const MOST_GROUPS = 12;
const LONGEST_VALUE = 60;
const MOST_CATEGORIES = 4;
const MOST_WORDS_IN_A_TAG = 2;
const BLANK = '(blank)';
const UNFIT_EXTRAS = ['timesAsked', 'standsFor', 'draftedCriteria', 'figureChanges', 'realAnswer', 'twins'] as const;

function usedColumns(table: Table): Set<number | undefined> {
  const experts = expertColumns(table).flatMap(({ verdict, note }) => [verdict, note]);
  return new Set([
    ...columnsInUse(table),
    ...experts,
    ...assertionColumns(table.headers),
    extraColumn(table, 'sinceLastTime'),
  ]);
}

/** The names of the columns that Catchrate has no use of its own for. */
export function otherColumns(table: Table): string[] {
  const used = usedColumns(table);
  return choiceNames(table.headers).filter((name, column) => !isBlank(name) && !used.has(column));
}

export function findCategories(table: Table, ...except: (number | undefined)[]): Category[] {
  const { headers, grid, cases } = table;
  const used = usedColumns(table);
  const unfit = [
    ...except,
    ...personColumns(table),
    ...bookkeepingColumns(table),
    ...UNFIT_EXTRAS.map((extra) => extraColumn(table, extra)),
  ];
  const categories = headers.flatMap((header, column) => {
    if (used.has(column) || unfit.includes(column) || isBlank(header)) return [];
    const spellings = new Map<string, string>();
    const values: string[] = [];
    for (const { row } of cases) {
      const value = oneLine(grid[row]?.[column] ?? '');
      const key = groupKey(value);
      if (!spellings.has(key)) spellings.set(key, value);
      if (value.length > LONGEST_VALUE || spellings.size > MOST_GROUPS + 1) return [];
      values.push(spellings.get(key) || BLANK);
    }
    spellings.delete('');
    const groups = [...spellings.keys()];
    // Another reviewer's verdicts would only say that passes pass.
    const holdsVerdicts =
      groups.every((value) => value === 'pass' || value === 'fail') ||
      (groups.every((value) => /^(?:a|b|tie)$/.test(value)) && answerColumnNames(table).length > 1);
    const repeats = groups.length >= 2 && groups.length <= Math.min(MOST_GROUPS, cases.length / 2);
    // Remarks on a few rows are few values too, though only the blanks repeat. They may be private.
    const holdsRemarks =
      groups.length > countOf(values, (value) => value !== BLANK) / 2 &&
      [...spellings.values()].some((value) => value.split(' ').length > MOST_WORDS_IN_A_TAG);
    return repeats && !holdsVerdicts && !holdsRemarks ? [{ name: columnName(header), values }] : [];
  });
  return categories.slice(0, MOST_CATEGORIES);
}
