import { sumOf, takeWithin } from '../base/collections.ts';
import { rowsIn } from './conversation-work.ts';
import { textLength, type WorkItem } from './work.ts';

/** Google publishes no size limit for a reply to the sidebar, so a large run is handed over in pages. */
export const PAGE_CHARACTERS = 4_000_000;
const CHARACTERS_AROUND_AN_ITEM = 300;

export function firstPage(items: readonly WorkItem[]): WorkItem[] {
  return takeWithin(items, PAGE_CHARACTERS, (item) =>
    sumOf(rowsIn(item), (row) => textLength(row) + CHARACTERS_AROUND_AN_ITEM),
  );
}
