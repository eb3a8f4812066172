import type { KnownTabs } from '../../records/format.ts';
import type { RunRequest } from '../../run/planning/plan.ts';
import { OwnTabs } from '../../sheets/own-tabs.ts';
import { changeEval } from '../eval/open-eval.ts';
import { readHistory } from '../eval/read-eval.ts';
import { proposeTopics } from '../topics/propose-topics.ts';
import type { Assignment } from './assignment.ts';
import { assignNew, begin } from './begin-run.ts';
import { resumeRun } from './resume-run.ts';

interface StartRunAsk {
  sheetId: number;
  token: string;
  request: RunRequest;
  tabs?: KnownTabs;
}

/** Null when there is nothing to do. Asking again with the same `token` gives the same run. */
export function startRun({ sheetId, token, request, tabs = {} }: StartRunAsk): Assignment | null {
  // Catchrate's own tabs are looked at again, since a newer version may have changed them.
  const usersTabs = Object.fromEntries(Object.entries(tabs).filter(([, marker]) => marker === null));
  const { evalOpened, assignment } = changeEval(
    sheetId,
    (opened) => {
      const history = readHistory(opened);
      const started = history.runs.find(({ lease }) => lease?.token === token);
      if (started) return { evalOpened: opened, assignment: resumeRun(opened, history, started, token) };
      const begun = begin(opened, history, request, token);
      return { evalOpened: opened, assignment: begun && assignNew(opened, begun, token) };
    },
    new OwnTabs(usersTabs),
  );
  const proposed = assignment && proposeTopics(evalOpened, assignment.work);
  if (!proposed) return assignment;
  return { ...assignment, briefing: { ...assignment.briefing, topics: proposed.topics }, costBefore: proposed.cost };
}
