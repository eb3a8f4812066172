import { writeCsv } from '../files/csv.ts';
import type { Span } from '../marks.ts';
import type { Page } from './page.ts';
import { rightText, titleOf } from './theme-titles.ts';
import { type ListForVendor, leftOutOfList } from './vendor-list.ts';
import type { MessageName } from './words.ts';

const COLUMNS = [
  'vendor.cause',
  'file.count',
  'vendor.owner',
  'file.row',
  'file.earlier',
  'file.question',
  'file.answer',
  'vendor.error',
  'vendor.lastGood',
  'file.wrongPart',
  'file.right',
  'file.rightFrom',
  'vendor.why',
  'file.markedBy',
] as const satisfies MessageName[];

type Column = (typeof COLUMNS)[number];
type Line = Partial<Record<Column, string | number | null>>;

/** Left out of a file in which no line has them. */
const OCCASIONAL: readonly Column[] = ['file.earlier', 'vendor.error', 'vendor.lastGood'];

const partsOf = (answer: string, spans: readonly Span[]): string =>
  spans.map(({ start, end }) => answer.slice(start, end)).join('\n');

/** A CSV file with a line for each failed row. */
export function writeVendorFile(list: ListForVendor): Page {
  const lines = [...failedLines(list), ...twinLines(list)];
  const columns = COLUMNS.filter((column) => !OCCASIONAL.includes(column) || lines.some((line) => line[column]));
  const grid = [
    columns.map((column) => list.say(column)),
    ...lines.map((line) => columns.map((column) => line[column] ?? '')),
  ];
  return { source: writeCsv(grid), notices: leftOutOfList(list), guesses: list.guesses };
}

function failedLines({ themes, say }: ListForVendor): Line[] {
  return themes.flatMap((theme) =>
    [...theme.rows]
      .sort((a, b) => a.example.row - b.example.row)
      .map(({ example: { row, earlier = [], question, answer, right, why }, wrong, error, lastGood, markedBy }) => ({
        'vendor.cause': titleOf(theme, say, (subject) => subject, themes.length === 1),
        'file.count': theme.count,
        'vendor.owner': theme.kind === 'rest' ? '' : say(`vendor.owner.${theme.owner}`),
        'file.row': row,
        'file.earlier': earlier.map(({ role, text }) => say(`file.turn.${role}`, { text })).join('\n'),
        'file.question': question,
        'file.answer': answer,
        'vendor.error': error,
        'vendor.lastGood': lastGood,
        'file.wrongPart': partsOf(answer, wrong),
        'file.right': right && rightText(right, say),
        'file.rightFrom': right && say(`file.from.${right.from}`),
        'vendor.why': why?.text ?? '',
        'file.markedBy': markedBy && say(`file.by.${markedBy}`),
      })),
  );
}

function twinLines({ twins, say }: ListForVendor): Line[] {
  return twins.flatMap((pair) =>
    pair.map(({ row, question, answer, marks }, side) => ({
      'vendor.cause': say('vendor.twins'),
      'file.count': 2 * twins.length,
      'vendor.owner': say('vendor.owner.answer'),
      'file.row': row,
      'file.question': question,
      'file.answer': answer,
      'file.wrongPart': partsOf(answer, marks),
      'vendor.why': say('vendor.otherTwin', { row: pair[1 - side]?.row ?? 0 }),
    })),
  );
}
