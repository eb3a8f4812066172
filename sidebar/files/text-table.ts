import { UserError } from '../../src/base/user-error.ts';
import { readCsv } from './csv.ts';
import { readJsonl } from './jsonl.ts';

export const TEXT_KINDS = ['.csv', '.tsv', '.txt', '.jsonl', '.json'];

/** The cells of a text file with this ending. */
export function readTextTable(text: string, kind: string): string[][] {
  if (text.includes('\0'))
    throw new UserError(
      'input',
      `It is not a text file. If it is an Excel workbook, give it the ending .xlsx in place of ${kind}.`,
    );
  return kind.startsWith('.json') ? readJsonl(text) : readCsv(text);
}
