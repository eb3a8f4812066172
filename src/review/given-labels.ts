import { findLast } from '../base/collections.ts';
import { sameText } from '../base/fingerprint.ts';
import type { CellEdit } from '../base/grid.ts';
import { MAX_CELL_TEXT } from '../base/grid.ts';
import { clip } from '../base/words.ts';
import type { ExpertColumn } from '../cases/experts.ts';
import { expertColumns, expertHeaders } from '../cases/experts.ts';
import type { Case, Table } from '../cases/table.ts';
import { readVerdict } from '../cases/verdict-words.ts';
import { isSameAnswer } from '../records/examples.ts';
import type { Label } from '../records/labels.ts';
import type { CaseInputs } from '../records/setup.ts';
import { expertStandings } from '../report/label-standing.ts';
import type { CardLabel } from './cards.ts';
import type { Stamp } from './new-labels.ts';
import { labelFor } from './new-labels.ts';

// Where a label from the Review view goes, when the tab may have changed since she read the row.

export interface Reviewer {
  id: string;
  name: string;
}

/** With no verdict, it is a note on a row that she skipped. */
export interface GivenLabel extends CaseInputs, CardLabel {
  id: string;
  chosenBy: string;
  /** The set-up of the judge whose verdict the card held. */
  judge: string;
  /** The label that the card showed, which she is knowingly replacing. */
  seen: Pick<CardLabel, 'verdict' | 'note'>;
  isSecondOpinion: boolean;
  /** Set when she has changed her label after reading the judge's reasons. */
  isCorrection: boolean;
}

export interface Placement {
  given: GivenLabel;
  /** Rows that hold this answer. None, if it has been replaced or deleted meanwhile. */
  rows: Case[];
  /** Whether it goes in a column of her own, because Expert verdict holds someone else's. */
  isBeside: boolean;
  note: string;
}

export function reviewerName({ id, name }: Reviewer): string {
  return name || `Reviewer ${id.slice(0, 4).toUpperCase()}`;
}

/** The column that holds her earlier second opinions, or else the one that bears her name. */
export function ownColumn(table: Table, labels: readonly Label[], reviewer: Reviewer): ExpertColumn | undefined {
  const [, ...others] = expertColumns(table);
  const earlier = findLast(labels, ({ column, reviewerId }) => column !== '' && reviewerId === reviewer.id)?.column;
  const [header] = expertHeaders(reviewerName(reviewer));
  return others.find(({ name }) => name === earlier) ?? others.find(({ name }) => name === header);
}

export function ownColumnEdits(table: Table, labels: readonly Label[], reviewer: Reviewer): CellEdit[] {
  if (ownColumn(table, labels, reviewer)) return [];
  return expertHeaders(reviewerName(reviewer)).map((text, offset) => ({
    row: table.headerRow,
    column: table.headers.length + offset,
    text,
  }));
}

function rowsHolding({ cases }: Table, given: GivenLabel): Case[] {
  const alike = cases.filter((row) => row.id === given.id && sameText(row.answer, given.answer));
  // The rows may have been renumbered.
  return alike.length > 0 ? alike : cases.filter((row) => isSameAnswer(row, given)).slice(0, 1);
}

export function placeLabels(
  table: Table,
  labels: readonly Label[],
  givens: readonly GivenLabel[],
  reviewer: Reviewer,
): Placement[] {
  const [main] = expertStandings(table, labels);
  return givens.map((given) => {
    const rows = rowsHolding(table, given);
    const standing = main?.standings.find(({ row }) => row === rows[0]);
    if (!standing || given.isSecondOpinion) return { given, rows, isBeside: given.isSecondOpinion, note: given.note };
    const { row, verdict, record } = standing;
    const says = (label: GivenLabel['seen']): boolean =>
      verdict === label.verdict && sameText(row.expertNote, label.note);
    // A save that was cut short leaves her label in the cells, with no record to say whose it is.
    const isHers =
      (verdict !== null && record?.reviewerId === reviewer.id && !standing.unrecorded) ||
      (!record?.reviewerId && says(given));
    const isBeside =
      given.verdict !== null &&
      row.expertVerdict !== '' &&
      !isHers &&
      (verdict === null || verdict !== given.seen.verdict);
    const hasNewNote = !isBeside && !isHers && row.expertNote !== '' && !sameText(row.expertNote, given.seen.note);
    const notes = hasNewNote && !given.note.includes(row.expertNote) ? [row.expertNote, given.note] : [given.note];
    return { given, rows, isBeside, note: clip(notes.filter(Boolean).join('\n'), MAX_CELL_TEXT) };
  });
}

/** Rows are found again at each call, since the table is read anew for each round of writing. */
export function placementEdits(
  table: Table,
  placements: readonly Placement[],
  own: ExpertColumn | undefined,
): CellEdit[] {
  const [main] = expertColumns(table);
  const edits = placements.flatMap(({ given, isBeside, note }) => {
    const expert = isBeside ? own : main;
    return rowsHolding(table, given).flatMap(({ row }) => {
      const held = (column = -1): string => table.grid[row]?.[column] ?? '';
      return [
        // Her own word for the same verdict, such as "yes", stays.
        {
          row,
          column: expert?.verdict,
          text: given.verdict ?? '',
          isDue: given.verdict !== null && readVerdict(held(expert?.verdict)) !== given.verdict,
        },
        { row, column: expert?.note, text: note, isDue: !sameText(held(expert?.note), note) },
      ];
    });
  });
  return edits
    .flatMap(({ row, column, text, isDue }) => (isDue && column !== undefined ? [{ row, column, text }] : []))
    .sort((a, b) => a.row - b.row);
}

/** Nothing for a label that is already on record, so a save can be repeated. */
export function placementRecords(
  placements: readonly Placement[],
  labels: readonly Label[],
  { reviewer, own, stamp }: { reviewer: Reviewer; own: ExpertColumn | undefined; stamp: Stamp },
): Label[] {
  return placements.flatMap(({ given, rows: [row], isBeside, note }) => {
    if (!given.verdict) return [];
    const column = isBeside ? (own?.name ?? expertHeaders(reviewerName(reviewer))[0]) : '';
    const label = labelFor({ ...given, id: row?.id ?? given.id }, { verdict: given.verdict, note }, stamp, column);
    const earlier = findLast(
      labels,
      (other) =>
        other.caseId === label.caseId && other.answerFingerprint === label.answerFingerprint && other.column === column,
    );
    const isSameVerdict = earlier?.verdict === label.verdict;
    const use = given.isCorrection && earlier?.use !== 'example' ? 'tuning' : (earlier?.use ?? 'check');
    const isUnchanged =
      isSameVerdict &&
      earlier.use === use &&
      sameText(earlier.note, note) &&
      earlier.failed.join() === given.failed.join();
    if (isUnchanged && earlier.reviewerId === reviewer.id) return [];
    // Adding a reason to a label that she found there does not make it a new check.
    const origin = isSameVerdict && given.seen.verdict === given.verdict ? earlier : { ...given, when: stamp.when };
    const { chosenBy, judge, when } = origin;
    return [
      {
        ...label,
        use,
        chosenBy,
        judge,
        when,
        failed: given.failed,
        reviewer: reviewerName(reviewer),
        reviewerId: reviewer.id,
      },
    ];
  });
}
