import { countOf } from '../../base/collections.ts';
import { count } from '../../base/words.ts';
import type { StepKind } from '../../cases/status-words.ts';
import { isCatchrateWhy } from '../../cases/status-words.ts';
import { isSameModel } from '../../models/providers.ts';
import { openBatchRun, partsOfRun } from '../../records/batches.ts';
import type { History } from '../../records/history.ts';
import { casesOfRun, lastMainRun } from '../../records/history.ts';
import { parseSettings } from '../../records/setting-table.ts';
import { activeSetups } from '../../records/settings.ts';
import { hasSameSetups } from '../../records/setup-fingerprints.ts';
import { checkNotices } from '../../report/check-notices.ts';
import { changedPassageNotices, SELF_JUDGING } from '../../report/notices.ts';
import { readingNotices } from '../../report/reading-notices.ts';
import type { EvalData } from '../../results/reviewed-rows.ts';
import type { RowResult } from '../../results/row-result.ts';
import type { BatchProgress } from '../../run/batch/progress.ts';
import { batchProgress } from '../../run/batch/progress.ts';
import { waitingInTab } from '../../run/chat/waiting.ts';
import type { Estimate } from '../../run/estimates/estimate.ts';
import { estimateWork } from '../../run/estimates/estimate.ts';
import { busyMessage, secondsUntilFree } from '../../run/lease.ts';
import { dailyCallsNotices } from '../../run/limits.ts';
import { planTheRest, skippedRows } from '../../run/planning/continuing.ts';
import type { RunRequest } from '../../run/planning/plan.ts';
import { planCases } from '../../run/planning/plan.ts';
import { boughtByTrials, workBeyond } from '../../run/planning/reuse.ts';
import { unaskedStep } from '../../run/planning/unasked.ts';
import { outstandingWork, plannedWork } from '../../run/planning/work-left.ts';
import { savedConnections } from '../../sheets/keys.ts';
import { stepsWithoutKeys } from '../connect/connections.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { claimantOf } from '../eval/open-eval.ts';
import { startingModels } from '../eval/store-settings.ts';
import { withVerdictsStillRight } from '../run/read-briefing.ts';
import { withCauseCalls } from '../themes/estimate-causes.ts';
import { withTopicCalls } from '../topics/estimate-topic-calls.ts';
import { estimateTwins } from '../twins/estimate-twins.ts';

/** What a run would do now, and what stands in its way. */
export function runOverview(
  opened: OpenEval,
  { table, history, documents }: Pick<EvalData, 'table' | 'history' | 'documents'>,
  rowResults: readonly RowResult[],
  request: RunRequest,
): RunOverview {
  const { store, settings, binding, tab } = opened;
  const selected = request.selectedRows ? tab.selectedRows() : null;
  const setups = activeSetups(settings);
  const planned = planCases(
    rowResults.filter(({ row }) => !selected || selected.has(row.row)),
    setups,
    request,
  );
  const bought = boughtByTrials(planned, history, setups, withVerdictsStillRight(opened, rowResults, request));
  const due = workBeyond(planned, bought, setups, settings.prices);
  const estimate = withTopicCalls(due.estimate, opened, due.work, setups.judgeModel);

  const batchRun = openBatchRun(history.runs, binding.evalKey);
  const batch = batchRun ? batchProgress(batchRun, partsOfRun(store.batches.all(), batchRun)) : null;
  // Whatever is out, the verdicts are still to come.
  const batchCalls = { answers: batch?.steps.answer.out ?? 0, judgments: 1 };
  const saved = savedConnections();
  const lacksAnswerer =
    !setups.answerModel && settings.answerSource !== 'pasted' && settings.answerSource !== 'assistant';
  const unanswerable = lacksAnswerer ? countOf(planned, ({ rowResult }) => !rowResult.answered) : 0;
  const unjudged = setups.judgeModel
    ? 0
    : countOf(
        planned,
        ({ rowResult, judges }) => rowResult.criteria.length > 0 && !rowResult.verdict && !rowResult.hold && !judges,
      );
  const unjudgeable = countOf(planned, ({ rowResult }) => rowResult.criteria.length === 0 && !rowResult.verdict);
  return {
    missingKeys: batchRun ? stepsWithoutKeys(batchRun, batchCalls, saved) : stepsWithoutKeys(setups, estimate, saved),
    hasUntracedVerdicts: rowResults.some(({ judge, row }) => judge.state === 'own' && isCatchrateWhy(row.why)),
    unasked: unaskedStep(rowResults, setups, request),
    estimate: {
      ...withCauseCalls(estimate, rowResults, setups.judgeModel, settings),
      ...(request.only !== 'answer' &&
        estimateTwins(
          opened,
          rowResults,
          planned.flatMap(({ answers, rowResult }) => (answers ? rowResult.row.row : [])),
          setups.judgeModel,
        )),
    },
    rowsForChat: waitingInTab(rowResults, history, setups).length,
    firstRun: lastMainRun(history) ? null : firstRun(opened, rowResults),
    hasTries: history.trials.runs.some(({ run, task }) => task === 'setup' && run > (lastMainRun(history)?.run ?? 0)),
    unfinished: unfinishedRun(opened, rowResults, history),
    batch,
    busy: whoIsBusy(opened),
    notices: [
      ...(isSameModel(setups.answerModel, setups.judgeModel) ? [SELF_JUDGING] : []),
      ...(unjudgeable > 0
        ? [
            `${count(unjudgeable, 'row has', 'rows have')} no rubric and no reference, and cannot be judged. Add your handbook, or write one under a column headed Rubric, or a shared rubric for every row.`,
          ]
        : []),
      ...(unanswerable > 0
        ? [`${count(unanswerable, 'row has', 'rows have')} no answer, and no model is chosen to write one.`]
        : []),
      ...(unjudged > 0 ? [`${count(unjudged, 'row needs', 'rows need')} a judge, and none is chosen.`] : []),
      ...readingNotices(table),
      ...checkNotices(rowResults, setups),
      ...changedPassageNotices(table, documents),
      ...dailyCallsNotices(estimate.calls),
    ],
  };
}

/** For a finished table that has no settings yet: what judging it with the user's saved key would take. */
function firstRun(opened: OpenEval, rowResults: readonly RowResult[]): RunOverview['firstRun'] {
  const { settings } = opened;
  if (settings.answerSource || settings.answerModel || settings.judgeModel) return null;
  if (!rowResults.every(({ answered }) => answered)) return null;
  const { judgeModel, judgeAddress } = parseSettings(startingModels(opened)).settings;
  if (!judgeModel) return null;
  const setups = activeSetups({ ...settings, answerSource: 'pasted', judgeModel, judgeAddress });
  const work = plannedWork(planCases(rowResults, setups, {}));
  const estimate = withTopicCalls(estimateWork(work, setups, settings.prices), opened, work, judgeModel);
  return estimate.calls > 0
    ? {
        judgeModel,
        estimate: {
          ...withCauseCalls(estimate, rowResults, judgeModel, settings),
          ...estimateTwins(opened, rowResults, [], judgeModel),
        },
      }
    : null;
}

export function whoIsBusy(opened: OpenEval): string | null {
  const { store, binding } = opened;
  const runs = store.runs
    .all()
    .filter(({ evalKey, purpose, adopted }) => evalKey === binding.evalKey && (purpose !== 'trial' || adopted));
  const claimant = claimantOf(opened);
  const wait = Math.max(0, ...runs.map((run) => secondsUntilFree(run, claimant)));
  return wait > 0 ? busyMessage(wait) : null;
}

function unfinishedRun(
  opened: OpenEval,
  rowResults: readonly RowResult[],
  history: History,
): RunOverview['unfinished'] {
  const { settings } = opened;
  const last = lastMainRun(history);
  if (last?.transport !== 'live' || last.state === 'finished' || !hasSameSetups(last, activeSetups(settings)))
    return null;
  const [cases, rows] = [casesOfRun(history.steps, last.run), rowResults.map(({ row }) => row)];
  const planned = outstandingWork(cases, rows, history);
  const isReplanned = last.state === 'stopped' && skippedRows(cases, rows, planned).length > 0;
  const work = isReplanned ? plannedWork(planTheRest(cases, rowResults, activeSetups(settings))) : planned;
  const keys = new Set(work.flatMap(({ next, key }) => (next === 'answer' ? key : [])));
  const asked = rows.flatMap(({ key, row }) => (keys.has(key) ? row : []));
  return work.length > 0 || last.state === 'running'
    ? {
        run: last.run,
        estimate: {
          ...estimateWork(work, last, settings.prices),
          ...estimateTwins(opened, rowResults, asked, last.judgeModel),
        },
      }
    : null;
}

export interface RunOverview {
  /** What the request would do. */
  estimate: Estimate;
  /** Rows that wait to be copied to the chat assistant that judges. */
  rowsForChat: number;
  firstRun: { judgeModel: string; estimate: Estimate } | null;
  /** Steps with work to do whose model has no key saved. */
  missingKeys: StepKind[];
  /** A step whose model has made none of the tab's results and would make none, so that the user must say what is meant. */
  unasked: StepKind | null;
  /** Whether the tab holds verdicts that Catchrate wrote, with no record of who judged or on what text. */
  hasUntracedVerdicts: boolean;
  /** Whether other models or instructions have been tried since the tab was last run. */
  hasTries: boolean;
  unfinished: { run: number; estimate: Estimate } | null;
  /** Set while a batch run is open. */
  batch: BatchProgress | null;
  /** Set while someone else is running this tab. */
  busy: string | null;
  notices: string[];
}
