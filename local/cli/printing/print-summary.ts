import { once } from '../../../src/base/memoize.ts';
import { count } from '../../../src/base/words.ts';
import type { StepKind } from '../../../src/cases/status-words.ts';
import type { Summary } from '../../../src/report/summary.ts';
import { summaryReport } from '../../../src/report/summary-report.ts';
import { describeColumns, type ReadingFlags } from '../input/reading-flags.ts';
import { warn } from '../output.ts';
import { gateFault } from './gate.ts';
import { type Ending, endingFields, printJson } from './json.ts';
import { changeFields, summaryFields } from './summary-json.ts';

export interface ReportFlags extends ReadingFlags {
  minPassRate?: number;
  json?: boolean;
  again?: boolean;
}

/** Its libraries are slow to load, so a run leaves them until its calls are out. */
export const loadPrinter = once(() => import('./print-blocks.ts'));

/** Where the sidebar would ask how the labelled rows were picked. */
export function doubtNotices({ labelsInDoubt: doubt }: Summary): string[] {
  if (!doubt) return [];
  return [
    `Taking ${count(doubt.labels, 'typed label')} for a random sample. Add --labels-picked random if they are one, or --labels-picked by-eye if not, which changes the result.`,
  ];
}

/** Prints the figures, and returns whether they pass the gate. */
export async function printSummary(
  summary: Summary,
  { json, minPassRate, again }: ReportFlags,
  ending?: Ending,
): Promise<boolean> {
  const columns = describeColumns(summary);
  if (columns) warn(columns);
  for (const notice of doubtNotices(summary)) warn(notice);
  if (json) {
    for (const notice of summary.notices) warn(notice);
    printJson({
      ...summaryFields(summary),
      ...changeFields(again ? summary.sinceLastTime : null),
      ...(ending && endingFields(ending)),
    });
  } else {
    const blocks = summaryReport(
      summary,
      new Date().toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' }),
    );
    (await loadPrinter()).printBlocks(blocks);
  }
  const fault = gateFault(summary.evidence, minPassRate);
  if (fault) warn(fault);
  return fault === null;
}

/** Whether a run that has ended has anything to show for its calls. */
export function gotResults({ cases, makers, effort }: Summary): boolean {
  const hasMade = (kind: StepKind): boolean => makers[kind].some(({ model }) => model !== '');
  const hasFailed = cases.judgeErrors > 0 || (cases.answerErrors > 0 && !hasMade('answer'));
  if (!hasFailed || hasMade('judge') || (cases.judged > 0 && effort.calls === 0)) return true;
  warn('The run got no verdict. The Status column says what went wrong in each row.');
  return false;
}
