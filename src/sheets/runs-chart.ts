import { growTo, tryFormatting } from './cells.ts';
import type { Range, Sheet } from './file.ts';
import { ACCENT } from './palette.ts';

const TITLE = 'Confirmed success by run';
const ROWS_UNDER_CHART = 20;

/** Puts the chart under the last run, in the place of the one before. A chart of the user's own is left alone. */
export function drawRunsChart(sheet: Sheet, data: Range): void {
  const below = data.getRow() + data.getNumRows() + 1;
  tryFormatting(sheet, () => {
    const earlier = sheet.getCharts().filter((chart) => chart.getOptions().get('title') === TITLE);
    growTo(sheet, { rows: below + ROWS_UNDER_CHART });
    for (const chart of earlier) sheet.removeChart(chart);
    sheet.getRange(data.getRow(), data.getColumn() + 1, data.getNumRows()).setNumberFormat('0%');
    sheet.insertChart(runsChart(sheet, data, below).build());
  });
}

export function runsChart(sheet: Sheet, data: Range, row: number): GoogleAppsScript.Spreadsheet.EmbeddedChartBuilder {
  return sheet
    .newChart()
    .setChartType(Charts.ChartType.COLUMN)
    .addRange(data)
    .setNumHeaders(0)
    .setPosition(row, 1, 0, 0)
    .setOption('title', TITLE)
    .setOption('width', 860)
    .setOption('height', 320)
    .setOption('colors', [ACCENT])
    .setOption('legend', { position: 'none' })
    .setOption('vAxis', { viewWindow: { min: 0, max: 1 } });
}
