import type { Area } from '../../workbook/areas.ts';
import type { SheetModel } from '../../workbook/sheet-model.ts';
import type { Execution } from '../execution.ts';
import { Service, stateOf } from '../service.ts';
import { checkEditable } from './cell-rules.ts';

/** A filter that hides rows by their values as they are when its criteria are set. */
export function createFilter(execution: Execution, sheet: SheetModel, area: Area): Service {
  execution.defer(() => {
    checkEditable(execution, sheet, area);
    if (sheet.data.filteredOut.length > 0)
      throw new Error("You can't create a filter in a sheet that already has a filter.");
  });
  const filter: Service = new Service('Filter', {
    setColumnFilterCriteria(position: number, criteria: unknown) {
      const hidden = stateOf<string[]>(criteria, 'FilterCriteria');
      execution.defer(() => {
        const body = { row: area.row + 1, rows: area.rows - 1, column: position - 1, columns: 1 };
        const filteredOut = sheet
          .shown(body)
          .flatMap(([text = ''], down) =>
            hidden.includes(text)
              ? [{ area: { row: body.row + down, column: 0, rows: 1, columns: 1 }, value: true as const }]
              : [],
          );
        sheet.changeLayout((data) => Object.assign(data, { filteredOut }));
      });
      return filter;
    },
  });
  return filter;
}
