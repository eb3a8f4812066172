// The list for the vendor, as its page and its file both have it.

import type { VendorList, VendorRow } from '../../src/app/api.ts';
import { groupBy, sumOf } from '../../src/base/collections.ts';
import { UserError } from '../../src/base/user-error.ts';
import { count } from '../../src/base/words.ts';
import { mapExampleTexts } from '../../src/metrics/examples.ts';
import type { ThemeId } from '../../src/metrics/theme-groups.ts';
import type { Server } from '../driver/server.ts';
import type { Language } from '../language/languages.ts';
import type { Span } from '../marks.ts';
import { findWrongPart } from '../wrong-part.ts';
import { clearestFirst, nameHider, textsOfExample } from './likely-names.ts';
import { readable } from './stand-ins.ts';
import { type ListedTwin, listedTwins } from './vendor-twins.ts';
import { type Words, wordsFor } from './words.ts';

/** A failed row in the words that the vendor will read, with the wrong parts of its answer. */
export interface ListedRow extends Omit<VendorRow, 'fault'> {
  wrong: Span[];
}

export interface ListForVendor extends Omit<VendorList, 'themes' | 'rows' | 'twins' | 'next' | 'wordUses'> {
  /** The language of its stand-ins, and so of all that is written around them. */
  say: Words;
  twins: ListedTwin[][];
  guesses: string[];
  /** Each has its best examples first. */
  themes: (VendorList['themes'][number] & { rows: ListedRow[] })[];
}

function withoutNames(
  { themes, fixed, rows, wordUses }: VendorList,
  say: Words,
): Pick<VendorList, 'themes' | 'fixed'> & { rows: ListedRow[]; guesses: string[] } {
  const { prose, subject, unshown, guesses } = nameHider(
    rows.flatMap(({ example, lastGood }) => [...textsOfExample(example), lastGood]),
    wordUses,
  );
  const shown = (text: string): string => readable(prose(text), say);
  const sought = (text: string): string => readable(unshown(text), say);
  const listed = ({ fault, ...row }: VendorRow): ListedRow => {
    const example = mapExampleTexts(row.example, shown);
    const found = findWrongPart({
      ...fault,
      question: example.question,
      answer: example.answer,
      reasons: fault.reasons.map(sought),
      unsupportedClaims: fault.unsupportedClaims.map(sought),
    });
    return { ...row, example, lastGood: shown(row.lastGood), wrong: found?.spans ?? [] };
  };
  const named = <T extends ThemeId>(theme: T): T => ({ ...theme, subject: readable(subject(theme), say) });
  return { themes: themes.map(named), fixed: fixed.map(named), rows: rows.map(listed), guesses };
}

const outlineOf = ({ themes }: VendorList): string => themes.map((theme) => `${theme.kind} ${theme.count}`).join();

export async function fetchVendorList(
  server: Server,
  sheetId: number,
  language: Language = 'en',
): Promise<ListForVendor> {
  const say = wordsFor(language);
  const first = await server('readVendorList', { sheetId, from: 0 });
  const start = withoutNames(first, say);
  const stretches = [start];
  for (let { next } = first; next !== null; ) {
    const stretch = await server('readVendorList', { sheetId, from: next });
    if (outlineOf(stretch) !== outlineOf(first))
      throw new UserError('input', 'The tab changed while the list was being made. Try again.');
    stretches.push(withoutNames(stretch, say));
    ({ next } = stretch);
  }
  const byTheme = groupBy(
    stretches.flatMap(({ rows }) => rows),
    ({ theme }) => theme,
  );
  const twins = listedTwins(first, say);
  return {
    ...first,
    say,
    fixed: start.fixed,
    twins: twins.twins,
    guesses: [...stretches, twins].flatMap(({ guesses }) => guesses),
    themes: start.themes.map((theme, place) => ({ ...theme, rows: clearestFirst(byTheme.get(place) ?? []) })),
  };
}

/** For the user, and not for the vendor. */
export function leftOutOfList({ themes, kept }: ListForVendor): string[] {
  const own = sumOf(kept, (theme) => theme.count);
  const hidden = sumOf(themes, (theme) => theme.count - theme.rows.length);
  return [
    own > 0 &&
      `${count(own, 'bad answer is', 'bad answers are')} counted but not listed: the fix is in your handbook or rubric.`,
    hidden > 0 && `${count(hidden, 'hidden row is', 'hidden rows are')} counted but not listed.`,
  ].filter((notice) => notice !== false);
}
