import type { ChatReceipt } from '../../src/app/api.ts';
import { count, rowList } from '../../src/base/words.ts';

function rowsNamed(places: readonly number[]): string {
  return places.includes(-1) ? count(places.length, 'row') : rowList([...new Set(places)].sort((a, b) => a - b));
}

export function describeGivenUp({ givenUp }: ChatReceipt): string[] {
  return givenUp.length > 0 ? [`Left without a verdict: ${rowsNamed(givenUp)}. A new run asks again.`] : [];
}

export function describeReceipt(receipt: ChatReceipt): string {
  const { saved, missing, givenUp, strays, held } = receipt;
  if (held === 'prompt') return 'That is the text that you copied. Send it in the chat, then copy the reply.';
  if (held === 'neither' && givenUp.length === 0)
    return 'That holds no verdicts. Copy the whole reply, and paste it again.';
  return [
    saved > 0 ? `Saved ${count(saved, 'verdict')}.` : held === 'verdicts' && 'Nothing new was saved.',
    strays > 0 && `${count(strays, 'verdict is', 'verdicts are')} for rows that are already judged or have changed.`,
    ...describeGivenUp(receipt),
    missing.length > 0 && `Still missing, and first in the next copy: ${rowsNamed(missing)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
