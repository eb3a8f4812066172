import { openBatchRun } from '../../records/batches.ts';
import type { RunRequest } from '../../run/planning/plan.ts';
import { changeEval } from '../eval/open-eval.ts';
import { readHistory } from '../eval/read-eval.ts';
import { begin } from '../run/begin-run.ts';
import { proposeTopics } from '../topics/propose-topics.ts';

/** Plans a batch run and sends nothing. Gives the run that is already open, if one is, or null when there is nothing to do. */
export function startBatch({
  sheetId,
  request,
}: {
  sheetId: number;
  request: RunRequest;
}): { run: number; notices: string[] } | null {
  const { evalOpened, started } = changeEval(sheetId, (opened) => {
    const open = openBatchRun(opened.store.runs.all(), opened.binding.evalKey);
    const begun = open ? { run: open, notices: [], work: [] } : begin(opened, readHistory(opened), request, null);
    return { evalOpened: opened, started: begun };
  });
  // A batch is sent up to its cap, which would leave no room for this call.
  if (started && evalOpened.settings.spendingCap === null) proposeTopics(evalOpened, started.work);
  return started && { run: started.run.run, notices: started.notices };
}
