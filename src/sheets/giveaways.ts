import type { Giveaway } from '../records/reviews.ts';
import { tryFormatting } from './cells.ts';
import type { EvalTab } from './eval-tab.ts';
import type { Sheet } from './file.ts';

/** The parts of the file that show the judge's verdicts on an eval tab. */
export class Giveaways {
  private readonly tab: EvalTab;
  private readonly summary: Sheet | undefined;

  constructor(tab: EvalTab, summary: Sheet | undefined) {
    this.tab = tab;
    this.summary = summary;
  }

  hiddenAmong(parts: readonly Giveaway[]): Giveaway[] {
    return parts.filter((part) => {
      if (part === 'summary') return this.summary?.isSheetHidden();
      const column = this.tab.table.columns[part];
      return column !== undefined && this.tab.sheet.isColumnHiddenByUser(column + 1);
    });
  }

  /** Returns false if the eval tab refuses, as a protected one does. */
  setHidden(parts: readonly Giveaway[], isHidden: boolean): boolean {
    const { summary, tab } = this;
    if (summary && parts.includes('summary'))
      tryFormatting(() => (isHidden ? summary.hideSheet() : summary.showSheet()));
    const columns = parts.flatMap((part) => (part === 'summary' ? [] : (tab.table.columns[part] ?? [])));
    return (
      columns.length === 0 ||
      tryFormatting(() => {
        for (const column of columns) {
          if (isHidden) tab.sheet.hideColumns(column + 1);
          else tab.sheet.showColumns(column + 1);
        }
      })
    );
  }
}
