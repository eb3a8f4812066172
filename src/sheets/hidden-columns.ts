import type { Role } from '../cases/roles.ts';
import { tryFormatting } from './cells.ts';
import type { EvalTab } from './eval-tab.ts';

/** Those of `roles` whose columns are hidden. */
export function hiddenRoles<R extends Role>({ sheet, table }: EvalTab, roles: readonly R[]): R[] {
  return roles.filter((role) => {
    const column = table.columns[role];
    return column !== undefined && sheet.isColumnHiddenByUser(column + 1);
  });
}

/** Returns false if the tab refuses, as a protected one does. */
export function setRolesHidden({ sheet, table }: EvalTab, roles: readonly Role[], isHidden: boolean): boolean {
  const columns = roles.flatMap((role) => table.columns[role] ?? []);
  return (
    columns.length === 0 ||
    tryFormatting(() => {
      for (const column of columns) {
        if (isHidden) sheet.hideColumns(column + 1);
        else sheet.showColumns(column + 1);
      }
    })
  );
}
