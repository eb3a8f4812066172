import type { DocumentReaders } from '../../client/documents/read-document.ts';
import { encodingOf } from '../../client/files/decode.ts';

/** The page sets the first, and `word-reader.ts` the second. */
declare const window: { packedWordReader: string[]; readWord?: DocumentReaders['word'] };

async function startWordReader(): Promise<void> {
  const base64 = window.packedWordReader.join('').replaceAll('-', '+').replaceAll('_', '/');
  const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  const script = document.createElement('script');
  script.textContent = await new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).text();
  document.head.append(script);
}

export const READERS: DocumentReaders = {
  // Browsers have no decoder for UTF-32, which then reads as something other than text.
  decode: (bytes) => new TextDecoder(encodingOf(bytes).replace('UTF-32', 'UTF-16')).decode(bytes),
  async word(bytes) {
    if (!window.readWord) await startWordReader();
    if (!window.readWord) throw new Error('This browser could not open the Word file. Paste its text instead.');
    return window.readWord(bytes);
  },
};
