// The twins whose facts differ, as the list for the vendor has them.
import type { VendorList } from '../../src/app/api.ts';
import { MADE_UP_NAMES } from '../../src/base/made-up-names.ts';
import { placeOfQuote } from '../../src/judge/twins.ts';
import type { Span } from '../marks.ts';
import { marksOf } from '../marks.ts';
import { nameHider } from './likely-names.ts';
import { readable } from './stand-ins.ts';
import type { Words } from './words.ts';

const MADE_UP_NAME = new RegExp(`(${MADE_UP_NAMES.join('|')})`);

export interface ListedTwin {
  row: number;
  question: string;
  answer: string;
  marks: Span[];
}

/** A fact is only looked for in the masked answer, and never shown by itself: it could be half of a personal detail. */
export function listedTwins({ twins, wordUses }: VendorList, say: Words): { twins: ListedTwin[][]; guesses: string[] } {
  const { prose, guesses } = nameHider(
    twins.flat().flatMap(({ question, answer }) => [question, answer]),
    wordUses,
  );
  // Without the made-up names, nobody could tell how such a pair differs.
  const shown = (text: string): string =>
    readable(
      text
        .split(MADE_UP_NAME)
        .map((piece, place) => (place % 2 === 1 ? piece : prose(piece)))
        .join(''),
      say,
    );
  const listed = twins.map((pair) =>
    pair.map(({ row, facts, ...texts }) => {
      const answer = shown(texts.answer);
      const places = facts.map((fact) => placeOfQuote(shown(fact), answer) ?? [0, 0]);
      const marks = marksOf(places.flatMap(([start = 0, end = 0]) => (end > 0 ? { start, end } : [])));
      return { row, question: shown(texts.question), answer, marks };
    }),
  );
  return { twins: listed, guesses };
}
