import { BUILT_IN, type Example, exampleOf, failedCriteria, withoutTags } from '../../metrics/examples.ts';
import { type Fault, faultOf } from '../../metrics/fault.ts';
import { placeRows } from '../../metrics/strata.ts';
import { witnessOf } from '../../metrics/theme-history.ts';
import { measureThemes } from '../../metrics/themes.ts';
import { reviewedRows } from '../../results/reviewed-rows.ts';
import { statusOf } from '../../results/row-status.ts';
import { type Card, cardOf } from '../../review/cards.ts';
import { awaitsLabel } from '../../review/sample.ts';
import type { InTab } from '../envelope.ts';
import { lookAtEval } from '../eval/open-eval.ts';
import { readEval } from '../eval/read-eval.ts';

/** A failed row, as the Review view has it, and what is known against it. */
export interface ThemeCard extends Card, Pick<Example, 'right' | 'why'> {
  fault: Fault;
  /** The lines of the user's own rubric that it did not meet. */
  missed: string[];
  status: string;
  /** Whether it has failed on the judge's word alone. */
  canOverrule: boolean;
  /** What puts it first, in the setting of that name. */
  mark: string;
}

export interface ThemePage {
  /** How many of the theme's rows come before this page, and how many it has in all. */
  from: number;
  total: number;
  cards: ThemeCard[];
  /** The numbers of those on this page that the user has hidden. They are not quoted. */
  hidden: number[];
}

interface ThemeCardsAsk extends InTab {
  name: string;
  from: number;
  size: number;
}

/** The theme is found afresh, since the tab may have been sorted. A page past its end gives the last one. Changes nothing. */
export function readThemeCards({ sheetId, name, from: asked, size }: ThemeCardsAsk): ThemePage {
  const opened = lookAtEval(sheetId);
  const data = readEval(opened);
  const rows = reviewedRows(data);
  const { themes } = measureThemes(data.table, placeRows(rows, data), data.settings);
  const theme = themes.find((other) => other.name === name);
  const total = theme?.count ?? 0;
  const from = Math.max(0, Math.min(asked, (Math.ceil(total / size) - 1) * size));
  const numbers = theme?.rows.slice(from, from + size) ?? [];
  const hidden = numbers.filter((number) => opened.tab.sheet.isRowHiddenByUser(number));
  const cards = numbers
    .flatMap((number) => (hidden.includes(number) ? [] : rows.filter(({ row }) => row.row + 1 === number)))
    .map((reviewed): ThemeCard => {
      const { right, why } = exampleOf(reviewed, data.table, theme);
      return {
        ...cardOf(reviewed, 'failed', ''),
        right,
        why,
        fault: faultOf(reviewed, { right, why }),
        missed: failedCriteria(reviewed)
          .filter((line) => !BUILT_IN.includes(line))
          .map(withoutTags),
        status: statusOf(reviewed),
        canOverrule: awaitsLabel(reviewed) && reviewed.verdict === 'Fail',
        mark: witnessOf(reviewed),
      };
    });
  return { from, total, cards, hidden };
}
