import chardet from 'chardet';

const PIECE_BYTES = 64;
const SAMPLE_BYTES = 32_000;
/** chardet is sure of UTF-8 only from the fourth character beyond ASCII, and would garble a file with a single é. */
const COPIES = 4;

/** The encoding that chardet takes the bytes to be in. */
export function encodingOf(bytes: Uint8Array): string {
  return chardet.detect(sampleOf(bytes)) ?? 'UTF-8';
}

/** The stretches that are not plain ASCII. Only they tell encodings apart, and chardet is too slow for a whole file. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const sample: number[] = [];
  let [start, isPlain] = [0, true];
  for (let end = 1; end <= bytes.length && sample.length < SAMPLE_BYTES; end++) {
    const byte = bytes[end - 1] ?? 0;
    isPlain &&= byte < 0x80;
    // Spaces and punctuation are below 0x30, and never part of a longer character.
    if (end < bytes.length && (byte >= 0x30 || end - start < PIECE_BYTES)) continue;
    if (!isPlain) sample.push(...bytes.subarray(start, Math.min(end, start + SAMPLE_BYTES)));
    [start, isPlain] = [end, true];
  }
  if (sample.length >= SAMPLE_BYTES) return Uint8Array.from(sample);
  return Uint8Array.from(Array.from({ length: COPIES }, () => sample).flat());
}

/** Names an encoding that was a guess. The Unicode ones leave no doubt. */
export function encodingNotices(encoding: string, remedy = ''): string[] {
  return /^(?:utf|ascii)/i.test(encoding)
    ? []
    : [
        `The file is not in UTF-8, so it was read as ${encoding}. If letters look wrong, save it as "CSV UTF-8"${remedy}.`,
      ];
}
