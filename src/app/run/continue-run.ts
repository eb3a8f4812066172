import { UserError } from '../../base/user-error.ts';
import type { History } from '../../records/history.ts';
import { casesOfRun, lastMainRun } from '../../records/history.ts';
import type { Run } from '../../records/runs.ts';
import { planTheRest, skippedRows } from '../../run/planning/continuing.ts';
import { outstandingWork } from '../../run/planning/work-left.ts';
import { undeliveredRuns, withResults } from '../../run/tab/delivery.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { changeEval } from '../eval/open-eval.ts';
import { readHistory } from '../eval/read-eval.ts';
import type { Assignment } from './assignment.ts';
import { assignNew, begin } from './begin-run.ts';
import { resumeRun } from './resume-run.ts';

interface ContinueRunAsk {
  sheetId: number;
  token: string;
  run: number;
}

export function continueRun({ sheetId, token, run: number }: ContinueRunAsk): Assignment {
  return changeEval(sheetId, (opened) => {
    const history = readHistory(opened);
    const run = lastMainRun(history);
    // A repeat of this call finds the run that took the place of the one it names.
    if (run?.lease?.token === token) return resumeRun(opened, history, run, token);
    if (run?.run === number && run.transport === 'live') return goOn(opened, history, run, token);
    throw new UserError(
      'input',
      `Run ${number} can no longer be continued, because it is not the latest run of this tab. Press Run to do what is left.`,
    );
  });
}

/** A run keeps to the text that it planned, so once its rows have been edited a new run does the rest. */
function goOn(opened: OpenEval, history: History, run: Run, token: string): Assignment {
  const cases = casesOfRun(history.steps, run.run);
  const rows = withResults(opened.tab.table.cases, history, undeliveredRuns(history));
  const isEdited = skippedRows(cases, rows, outstandingWork(cases, rows, history)).length > 0;
  // Its own workers may still be saving, unless it was stopped.
  const begun =
    isEdited &&
    run.state === 'stopped' &&
    begin(opened, history, { replaceLabelled: true }, token, (rowResults, setups) =>
      planTheRest(cases, rowResults, setups),
    );
  return begun ? assignNew(opened, begun, token) : resumeRun(opened, history, run, token);
}
