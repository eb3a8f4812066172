// Turns a file into the text of a document, or says why it cannot be.
import { UserError } from '../../src/base/user-error.ts';
import { listOf, number } from '../../src/base/words.ts';
import { LONGEST_DOCUMENT } from '../../src/records/documents.ts';
import type { WordReading } from './word.ts';

/** The libraries are large, so each side loads them in its own way, and only for a file that needs one. */
export interface DocumentReaders {
  decode(bytes: Uint8Array): string;
  word(bytes: Uint8Array): Promise<WordReading>;
  pdf?(bytes: Uint8Array): Promise<PdfReading>;
}

export type PdfReading = { text: string; blankPages: number[] } | { fault: keyof typeof FAULTS };

export interface DocumentFile {
  name: string;
  size: number;
  bytes(): Promise<Uint8Array>;
}

export interface ReadDocument {
  name: string;
  text: string;
  notices: string[];
}

const TEXT_ENDINGS = ['.md', '.txt'];

const LARGEST_MB = 100;
/** A scan can still have a page number or a scanner's stamp as text. */
const LETTERS_IN_A_SCAN = /^(?:\P{L}*\p{L}){0,15}\P{L}*$/u;

const FAULTS = {
  tooLarge: `is too long: a document can have ${number(LONGEST_DOCUMENT)} characters, which is about 800 pages. Split it, or keep only the parts that people ask about.`,
  damaged: 'is damaged, or is not the kind of file that its name says. Open it and save it again.',
  locked: 'is locked with a password. Open it, and save a copy without one.',
  oldWord: 'is in Word’s old .doc format. Open it in Word, and save it as a Word Document (.docx).',
  scan: 'has no text that can be read. If it is a scan, it holds only pictures of its pages: ask for the original, or open it with Google Docs, which reads the text from them.',
  empty: 'is empty.',
  pdfElsewhere: 'is a PDF. Open it with Word or Google Docs and save it as .docx, or copy its text and paste it.',
};

const latin = (bytes: Uint8Array): string => new TextDecoder('latin1').decode(bytes);

/** An old .doc and a locked .docx are the same kind of container, and only the locked one has a part of this name. */
function faultOfContainer(bytes: Uint8Array): 'locked' | 'oldWord' {
  return new TextDecoder('utf-16le').decode(bytes).includes('EncryptedPackage') ? 'locked' : 'oldWord';
}

/** By its first bytes, since files get renamed. */
async function readingOf(
  bytes: Uint8Array,
  ending: string,
  readers: DocumentReaders,
): Promise<PdfReading | WordReading> {
  const start = latin(bytes.subarray(0, 8));
  if (start.startsWith('ÐÏ\u0011à')) return { fault: faultOfContainer(bytes) };
  if (start.startsWith('PK\u0003\u0004')) return readers.word(bytes);
  if (start.startsWith('%PDF-') || ending === '.pdf') return readers.pdf?.(bytes) ?? { fault: 'pdfElsewhere' };
  if (!TEXT_ENDINGS.includes(ending)) return { fault: ending === '.doc' ? 'oldWord' : 'damaged' };
  if (bytes.length > 4 * LONGEST_DOCUMENT) return { fault: 'tooLarge' };
  const text = readers.decode(bytes);
  return text.includes('\0') ? { fault: 'damaged' } : text.trim() ? { text } : { fault: 'empty' };
}

export async function readDocument(file: DocumentFile, readers: DocumentReaders): Promise<ReadDocument> {
  const [, name = file.name, typed = ''] = /^(.+)(\.[^.]*)$/.exec(file.name) ?? [];
  const ending = typed.toLowerCase();
  const refusal = (cause: string): UserError => new UserError('input', `${file.name} ${cause}`);
  if (!['.docx', '.doc', '.pdf', ...TEXT_ENDINGS].includes(ending))
    throw refusal(`cannot be read. Save it as .docx${readers.pdf ? ', .pdf' : ''}, .md or .txt.`);
  if (file.size > LARGEST_MB * 2 ** 20) throw refusal(`is over ${LARGEST_MB} MB. Save a copy without its pictures.`);
  if (file.size === 0) throw refusal(FAULTS.empty);

  const reading = await readingOf(await file.bytes(), ending, readers);
  if ('fault' in reading) throw refusal(FAULTS[reading.fault]);
  const { text } = reading;
  if (text.length > LONGEST_DOCUMENT) throw refusal(FAULTS.tooLarge);
  if (!TEXT_ENDINGS.includes(ending) && LETTERS_IN_A_SCAN.test(text)) throw refusal(FAULTS.scan);
  const blank = 'blankPages' in reading ? reading.blankPages : [];
  const pages = `${blank.length > 1 ? 'pages' : 'page'} ${listOf(blank)}`;
  const notice = `${file.name} has no text on ${pages}. Whatever is there as a scan or a picture, the judge does not see.`;
  return { name, text, notices: blank.length > 0 ? [notice] : [] };
}
