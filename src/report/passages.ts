import { findLast } from '../base/collections.ts';
import { MAX_CELL_TEXT } from '../base/grid.ts';
import { clip, oneLine } from '../base/words.ts';
import { columnNamed } from '../cases/columns.ts';
import { EXTRA_HEADERS } from '../cases/extra-columns.ts';
import type { Case, Table } from '../cases/table.ts';
import { cellIn } from '../cases/table.ts';
import type { DocumentLine } from '../records/documents.ts';
import { linesByDocument } from '../records/documents.ts';

export interface Passage {
  /** The document's name, and the heading above the passage. */
  place: string;
  text: string;
}

const LONGEST_HEADING = 70;
const LONGEST_PASSAGE = 900;
const SENTENCE_END = /[.!?:;。]["'”»)]*$/;
const LIST_ITEM = /^[-*•–]\s/;

/** Cuts the documents at their headings, and long sections between paragraphs. No text is left out. */
export function passagesOf(lines: readonly DocumentLine[]): Passage[] {
  return [...linesByDocument(lines)].flatMap(([name, own]) =>
    sectionsOf(
      own
        .flatMap(({ text }) => text.split(/\r\n?|\n/))
        .map(oneLine)
        .filter(Boolean),
    ).flatMap(({ heading, paragraphs }) => {
      const place = clip([name, findLast(heading)].filter(Boolean).join(': '), 120);
      const bodies = paragraphs.length > 0 ? packed(paragraphs.flatMap(cutToSize), '\n') : [''];
      return bodies.map((body) => ({
        place,
        text: clip([...heading, body].filter(Boolean).join('\n'), MAX_CELL_TEXT),
      }));
    }),
  );
}

/** More short lines than this in a row are a table or a list of contents, and not headings. */
const MOST_HEADINGS = 3;

function sectionsOf(lines: readonly string[]): { heading: string[]; paragraphs: string[] }[] {
  const sections: ReturnType<typeof sectionsOf> = [];
  let section = { heading: [] as string[], paragraphs: [] as string[] };
  for (const [index, line] of lines.entries()) {
    const last = findLast(section.paragraphs);
    // Text from a PDF comes broken at the margin.
    const isRunOn =
      last !== undefined &&
      !SENTENCE_END.test(last) &&
      !LIST_ITEM.test(line) &&
      (/^\p{Ll}/u.test(line) || (last.length > LONGEST_HEADING && !LIST_ITEM.test(last)));
    const looksLikeHeading =
      line.length <= LONGEST_HEADING &&
      !SENTENCE_END.test(line) &&
      !LIST_ITEM.test(line) &&
      !/^\p{Ll}/u.test(lines[index + 1] ?? '');
    if (isRunOn && !line.startsWith('#')) section.paragraphs.push(`${section.paragraphs.pop()} ${line}`);
    else if (
      !(line.startsWith('#') || looksLikeHeading) ||
      (last === undefined && section.heading.length >= MOST_HEADINGS)
    )
      section.paragraphs.push(line);
    else {
      if (last !== undefined) [sections[sections.length], section] = [section, { heading: [], paragraphs: [] }];
      section.heading.push(line.replace(/^#+\s*/, ''));
    }
  }
  return lines.length > 0 ? [...sections, section] : [];
}

function cutToSize(paragraph: string): string[] {
  return paragraph.length <= LONGEST_PASSAGE ? [paragraph] : packed(paragraph.split(/(?<=[.!?。])\s+/), ' ');
}

function packed(parts: readonly string[], joint: string): string[] {
  const packs: string[] = [];
  for (const part of parts) {
    const last = findLast(packs);
    if (last !== undefined && last.length + part.length < LONGEST_PASSAGE) packs.push(`${packs.pop()}${joint}${part}`);
    else packs.push(part);
  }
  return packs;
}

/** The row's own Sources cell, without the other columns that the models are shown. */
export function sourcesCell(table: Table, { row }: Case): string {
  return cellIn(table, row, table.columns.sources);
}

/** Rows whose Sources came from the documents, and are no longer a passage of them. */
export function rowsWithChangedPassage(table: Table, lines: readonly DocumentLine[]): Case[] {
  const column = columnNamed(table.headers, EXTRA_HEADERS.document);
  if (column < 0 || lines.length === 0) return [];
  const current = new Set(passagesOf(lines).map(({ text }) => oneLine(text)));
  return table.cases.filter(
    (row) =>
      cellIn(table, row.row, column) && sourcesCell(table, row) && !current.has(oneLine(sourcesCell(table, row))),
  );
}
