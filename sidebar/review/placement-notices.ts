import type { Misplaced } from '../../src/app/api.ts';
import { listOf } from '../../src/base/words.ts';
import { IN_ENGLISH } from '../language/say.ts';

/** Tells of the labels that did not go to the usual cell. Like the server's notices, these are translated when shown. */
export function placementNotices({ changed, beside, column: name }: Misplaced): string[] {
  const rows = listOf(beside.map((row) => row + 1));
  return [
    ...(changed.length > 0 ? [IN_ENGLISH('answerChanged', { list: listOf(changed) })] : []),
    ...(beside.length > 0 ? [IN_ENGLISH('labelledByOther', { n: beside.length, list: rows, name })] : []),
  ];
}
