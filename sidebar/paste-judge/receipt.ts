import type { ChatReceipt } from '../../src/app/api.ts';
import { count, rowList } from '../../src/base/words.ts';

function rowsNamed(places: readonly number[]): string {
  return places.includes(-1) ? count(places.length, 'row') : rowList([...new Set(places)].sort((a, b) => a - b));
}

export function describeGivenUp({ givenUp }: ChatReceipt): string[] {
  return givenUp.length > 0 ? [`No verdict on ${rowsNamed(givenUp)}: counted as not judged. Run again to retry.`] : [];
}

export function describeReceipt(receipt: ChatReceipt): string {
  const { saved, missing, givenUp, strays, holdsPrompt, misses } = receipt;
  const unused = `${count(strays, 'verdict is', 'verdicts are')} for rows that are already judged or have changed.`;
  const isAboutThese = saved + givenUp.length > 0 || Object.values(misses).some(Boolean);
  if (saved + givenUp.length === 0 && strays > 0) return `Nothing saved. ${unused}`;
  if (saved === 0 && holdsPrompt) return 'That is the text that you copied. Send it in the chat, then copy the reply.';
  if (!isAboutThese) return 'Nothing saved: that holds no verdicts. Copy the whole reply, and paste it again.';
  return [
    saved > 0 ? `Saved ${count(saved, 'verdict')}.` : 'No verdict saved.',
    ...(strays > 0 ? [unused] : []),
    ...describeGivenUp(receipt),
    ...(missing.length > 0 ? [`Still missing, and first in the next copy: ${rowsNamed(missing)}.`] : []),
  ].join(' ');
}
