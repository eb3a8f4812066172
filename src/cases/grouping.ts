import { countOf, groupBy } from '../base/collections.ts';
import type { Grid } from '../base/grid.ts';
import { isBlank, oneLine } from '../base/words.ts';
import type { Layout } from './columns.ts';
import type { Case } from './table.ts';
import { looksLikeTurns } from './turns.ts';
import { readVerdict } from './verdict-words.ts';

// Columns that say how rows belong together.

export const HELD_BACK = 'yes';
const LONGEST_SYSTEM_NAME = 80;
/** "System" also heads system prompts and payroll software. It names who answered only if questions recur under its values. */
export function holdsSystems(grid: Grid, { headerRow, columns }: Layout, column: number): boolean {
  const rows = grid.slice(headerRow + 1).filter((cells) => !isBlank(cells[column] ?? ''));
  if (rows.some((cells) => (cells[column] ?? '').length > LONGEST_SYSTEM_NAME)) return false;
  const byQuestion = groupBy(rows, (cells) => oneLine(cells[columns.question ?? columns.id ?? -1] ?? ''));
  byQuestion.delete('');
  const shared = countOf([...byQuestion.values()], (same) => new Set(same.map((cells) => cells[column])).size > 1);
  return shared > 0 && shared >= byQuestion.size / 2;
}

export function isHeldBack({ heldBack }: Pick<Case, 'heldBack'>): boolean {
  return (
    readVerdict(heldBack) === 'Pass' || /^(?:x|test|held.?(?:back|out)|hold.?(?:back|out))$/i.test(heldBack.trim())
  );
}

/** Equal for values that differ only in case, spacing, a closing full stop, or how their letters are encoded. */
export function groupKey(value: string): string {
  return oneLine(value.normalize('NFKC'))
    .toLowerCase()
    .replace(/(?<=.)\.$/, '');
}

const LONGEST_CONVERSATION_NAME = 200;
const MOST_WORDS_IN_A_NAME = 6;

/** "Conversation" also heads what was said, and whether a row is part of one. */
export function namesConversations(texts: readonly string[]): boolean {
  const isSpeech = (text: string): boolean =>
    text.length > LONGEST_CONVERSATION_NAME ||
    /[\n?？]/.test(text.trim()) ||
    text.split(' ').length > MOST_WORDS_IN_A_NAME ||
    looksLikeTurns(text);
  const isYesOrNo = (text: string): boolean => /^\p{L}{2,}$/u.test(text) && readVerdict(text) !== null;
  return texts.length === 0 || (countOf(texts, isSpeech) < texts.length / 4 && !texts.every(isYesOrNo));
}

type Grouped = Pick<Case, 'group' | 'conversation'>;

/** The Group or Conversation whose rows count as one case, or '' for a row that stands alone. IDs can differ only in case. */
export function sharedUnitOf({ group, conversation }: Grouped): string {
  if (group) return `group ${groupKey(group)}`;
  return conversation ? `conversation ${conversation.trim()}` : '';
}

/** Rows that count as one case share this. */
export function unitOf(row: Grouped & Pick<Case, 'row'>): string {
  return sharedUnitOf(row) || `row ${row.row}`;
}
