// A Word file as lines of text, with "#" before a heading, a mark before a list's item and " | " between a table's cells.
import { Unzip, UnzipInflate, zipSync } from 'fflate';
import mammoth from 'mammoth';

/** What is used of mammoth's reading of a document, which its own types leave open. */
interface Element {
  type: string;
  children?: Element[];
  value?: string;
  checked?: boolean;
  styleName?: string | null;
  numbering?: { level: string; isOrdered: boolean } | null;
  isStrikethrough?: boolean;
  verticalAlignment?: string;
  colSpan?: number;
  rowSpan?: number;
  notes?: { resolve(reference: Element): { body: Element[] } | null };
}

/** It is a bundle of its own in the sidebar, so it reports a fault as data and not as an error of the sidebar's class. */
export type WordReading = { text: string } | { fault: 'tooLarge' | 'damaged' };

/** Word's markup is some ten times as long as its text. */
const MOST_MARKUP_BYTES = 30_000_000;
/** No slice unpacks to more than about a thousand times this. */
const SLICE_BYTES = 8192;
const WIDEST_TABLE = 63;
const EMPTY_CELL = '—';

/** The file without its pictures. Null if it is too large, which is counted as it unpacks, since stated sizes can be false. */
function markupOf(bytes: Uint8Array): Uint8Array<ArrayBuffer> | null {
  const pieces = new Map<string, Uint8Array[]>();
  let unpacked = 0;
  const unzip = new Unzip((file) => {
    if (!/\.(?:xml|rels)$/i.test(file.name)) return;
    const own: Uint8Array[] = [];
    pieces.set(file.name, own);
    file.ondata = (error, piece) => {
      if (error) throw error;
      own.push(piece);
      unpacked += piece.length;
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
    unzip.push(bytes.subarray(start, start + SLICE_BYTES), start + SLICE_BYTES >= bytes.length);
    if (unpacked > MOST_MARKUP_BYTES) return null;
  }
  const parts = Object.fromEntries([...pieces].map(([name, own]) => [name, joined(own)]));
  return new Uint8Array(zipSync(parts, { level: 0 }));
}

function joined(pieces: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const piece of pieces) {
    whole.set(piece, end);
    end += piece.length;
  }
  return whole;
}

function wordsIn(element: Element, notes: Element['notes']): string {
  const { type, children = [] } = element;
  if (type === 'text') return element.value ?? '';
  if (type === 'tab') return '\t';
  if (type === 'break') return '\n';
  if (type === 'checkbox') return element.checked ? '[x] ' : '[ ] ';
  if (type === 'noteReference') return ` (Note: ${inOneLine(notes?.resolve(element)?.body ?? [], undefined)})`;
  const words = element.isStrikethrough ? '' : children.map((child) => wordsIn(child, notes)).join('');
  // A raised digit would otherwise join the number before it.
  return element.verticalAlignment === 'superscript' && /^\d/.test(words) ? `^${words}` : words;
}

function inOneLine(blocks: readonly Element[], notes: Element['notes']): string {
  return linesOf(blocks, notes).join('; ').replace(/\s+/g, ' ').trim();
}

/** A merged cell's text stands in each of its places, so that every row can be read by itself. */
function tableLines({ children: rows = [] }: Element, notes: Element['notes']): string[] {
  // A table of one column is only a frame.
  if (rows.every(({ children = [] }) => children.length <= 1))
    return linesOf(
      rows.flatMap(({ children = [] }) => children[0]?.children ?? []),
      notes,
    );
  const grid: string[][] = rows.map(() => []);
  for (const [top, { children: cells = [] }] of rows.entries()) {
    let left = 0;
    for (const { children = [], colSpan = 1, rowSpan = 1 } of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const text = inOneLine(children, notes) || EMPTY_CELL;
      const width = cells.length === 1 ? 1 : Math.min(colSpan, WIDEST_TABLE);
      for (const line of grid.slice(top, top + rowSpan))
        for (let column = left; column < left + width; column++) line[column] = text;
    }
  }
  return grid.filter((line) => line.some((text) => text !== EMPTY_CELL)).map((line) => line.join(' | '));
}

function linesOf(blocks: readonly Element[], notes: Element['notes']): string[] {
  let numbers: number[] = [];
  return blocks.flatMap((block) => {
    if (block.type === 'table') return tableLines(block, notes);
    const { styleName, numbering } = block;
    const words = wordsIn(block, notes).trim();
    // A table of contents has every heading's words, and would be found in the place of its section.
    if (words === '' || /^toc \d/i.test(styleName ?? '')) return [];
    const [heading, depth = '1'] = /^(?:title|heading ([1-9]))$/i.exec(styleName ?? '') ?? [];
    if (heading || !numbering) numbers = [];
    if (heading) return `${'#'.repeat(Number(depth))} ${words.replace(/\s+/g, ' ')}`;
    if (!numbering) return words;
    const level = Math.min(8, Number(numbering.level) || 0);
    if (!numbering.isOrdered) return `${'- '.repeat(level + 1)}${words}`;
    numbers = [...numbers.slice(0, level), (numbers[level] ?? 0) + 1];
    return `${numbers.join('.')}. ${words}`;
  });
}

/** Tracked changes are read as if they had been accepted. Comments are left out. */
export async function readWord(bytes: Uint8Array): Promise<WordReading> {
  try {
    const markup = markupOf(bytes);
    if (!markup) return { fault: 'tooLarge' };
    let lines: string[] = [];
    const transformDocument = (document: Element): Element => {
      lines = linesOf(document.children ?? [], document.notes);
      return { ...document, children: [] };
    };
    // mammoth takes the one in a browser, and the other in Node.
    const input = { arrayBuffer: markup.buffer, buffer: markup } as { arrayBuffer: ArrayBuffer };
    await mammoth.convertToHtml(input, { transformDocument });
    return { text: lines.join('\n') };
  } catch {
    return { fault: 'damaged' };
  }
}
