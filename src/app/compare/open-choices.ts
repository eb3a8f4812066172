import { takeWithin } from '../../base/collections.ts';
import { sharesChoiceColumn } from '../../compare/expert-choices.ts';
import { answerPairs } from '../../compare/pairs.ts';
import type { Side } from '../../records/sides.ts';
import type { PairCard } from '../../review/choosing.ts';
import { pairCard, pairsToChoose } from '../../review/choosing.ts';
import { PAGE_CHARACTERS } from '../../run/pages.ts';
import type { InTab } from '../envelope.ts';
import { changeEval } from '../eval/open-eval.ts';
import { readChoices, readHistory, readResults } from '../eval/read-eval.ts';
import { addColumns } from '../eval/refresh-tab.ts';
import { storeSettings } from '../eval/store-settings.ts';
import { beginPicking } from '../review/sittings.ts';

// An expert's choices between two answers.

const MOST_CARDS = 100;

/** The first of the pairs that no expert has chosen on, each with its answers in a random order. Hides the sheet's answers. */
export function openChoices({ sheetId, sides }: InTab & { sides: [Side, Side] }): {
  cards: PairCard[];
  total: number;
  notices: string[];
} {
  return changeEval(sheetId, (opened) => {
    opened.store.choices.checkEditable();
    const open = pairsToChoose(answerPairs(readResults(opened), sides, readChoices(opened)));
    if (open.length === 0) return { cards: [], total: 0, notices: [] };
    const cards = open.slice(0, MOST_CARDS).map((pair) => pairCard(pair, opened.settings.sharedRubric));
    storeSettings(opened);
    // Added now so that it can be hidden: an "A" in it would tell whose answer had just been picked.
    if (sharesChoiceColumn(opened.tab.table, sides)) addColumns(opened, ['id', 'expertChoice'], readHistory(opened));
    return {
      cards: takeWithin(cards, PAGE_CHARACTERS, (card) => JSON.stringify(card).length),
      total: open.length,
      notices: beginPicking(opened),
    };
  });
}
