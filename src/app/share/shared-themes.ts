import type { PlacedRow } from '../../metrics/strata.ts';
import type { ThemeId } from '../../metrics/theme-groups.ts';
import { measureThemes, type Theme } from '../../metrics/themes.ts';
import type { EvalData, ReviewedRow } from '../../results/reviewed-rows.ts';
import type { Quotable } from './quotable.ts';

/** A theme for a reader outside the sheet. Its `subject` is '' where only hidden cells have it. */
export type SharedTheme = Pick<Theme, 'kind' | 'subject' | 'owner' | 'count' | 'share' | 'state'>;

/** The same themes as the Summary's, since hiding a row or a column changes no count and no owner. */
export function sharedThemes(
  { table, settings }: EvalData,
  placed: readonly PlacedRow[],
  { shownSubject }: Quotable,
): {
  themes: { theme: SharedTheme; rows: ReviewedRow[] }[];
  fixed: (ThemeId & Pick<Theme, 'owner'>)[];
  hasTraffic: boolean;
} {
  const { themes, fixedThemes, hasTraffic } = measureThemes(table, placed, settings);
  const byNumber = new Map(placed.map(({ reviewed }) => [reviewed.row.row + 1, reviewed]));
  return {
    themes: themes.map(({ name: _, example: __, ids: ___, mark: ____, rows: numbers, ...theme }) => {
      const rows = numbers.flatMap((number) => byNumber.get(number) ?? []);
      return { theme: { ...theme, subject: shownSubject(theme, rows) }, rows };
    }),
    fixed: fixedThemes.flatMap(({ kind, subject, owner }) =>
      shownSubject({ kind, subject }, [...byNumber.values()]) === subject ? { kind, subject, owner } : [],
    ),
    hasTraffic,
  };
}
