import { findLast } from '../../base/collections.ts';
import { everySide } from '../../compare/side-list.ts';
import { chainsOf } from '../../metrics/effort.ts';
import { labelledAnswers, spoiledAnswers } from '../../metrics/judge-test.ts';
import { inputFingerprint } from '../../records/case-inputs.ts';
import type { History } from '../../records/history.ts';
import { historyOf } from '../../records/history.ts';
import { isNote, logNote } from '../../records/log-notes.ts';
import { detailNoteFinder } from '../../records/pasted-details.ts';
import { isSameSide, TAB_SIDE } from '../../records/sides.ts';
import type { Step } from '../../records/steps.ts';
import { stepKey } from '../../records/steps.ts';
import { summarise } from '../../report/summary.ts';
import { verdictsOf } from '../../results/log-index.ts';
import type { EvalData, ReviewedRow } from '../../results/reviewed-rows.ts';
import { reviewedRows } from '../../results/reviewed-rows.ts';
import { comparableRuns, resultsOfRun } from '../../results/run-results.ts';
import { Results } from '../../results/side-results.ts';

/** What Make room would do to one eval. */
export interface Clearing {
  isSpent(step: Step): boolean;
  /** To be logged first: they mark the runs that can no longer be compared. */
  notes: Step[];
  /** The names of what Compare offers now, and would not afterwards. */
  leaving: string[];
}

/**
 * Clears all that it can without changing the summary. That is checked, not assumed: the summary is worked out again
 * without those rows, and if it differs in any way, more of them stay.
 */
export function planClearing(data: EvalData, evalKey: string, when: string): Clearing {
  const results = new Results(data);
  const rows = reviewedRows(data);
  const live = liveRuns(data.history);
  const { steps, runs } = results.log;
  const notes = comparableRuns(results.log)
    .filter(({ run }) => !live.has(run))
    .map(({ run }) => logNote('cleared', { evalKey, run, when }));
  const without = (kept: ReadonlySet<Step>): EvalData => ({
    ...data,
    history: historyOf(evalKey, runs, [...steps.filter((step) => kept.has(step)), ...notes]),
  });

  const needed = new Set([
    ...steps.filter(({ run }) => live.has(run)),
    ...stepsToCompare(results, live),
    ...stepsTestingJudges(results, rows),
    ...rows.flatMap((row) => stepsBehind(row, data.history)),
  ]);
  const ofRowsInTab = new Set([...needed, ...rows.flatMap(({ row }) => data.history.stepsOf(row))]);
  const summary = JSON.stringify(summarise(data, rows));
  const kept = [needed, ofRowsInTab].find((some) => JSON.stringify(summarise(without(some))) === summary);
  const spent = new Set(kept ? steps.filter((step) => !kept.has(step)).map(stepKey) : []);
  if (!kept || spent.size === 0) return { isSpent: () => false, notes: [], leaving: [] };

  const staying = everySide(new Results(without(kept)));
  return {
    isSpent: (step) => spent.has(stepKey(step)),
    notes,
    leaving: everySide(results)
      .filter(({ side }) => !staying.some((other) => isSameSide(other.side, side)))
      .map(({ name }) => name),
  };
}

function liveRuns({ steps, runs, trials }: History): Set<number | undefined> {
  return new Set([
    findLast(steps)?.run,
    ...runs.filter(({ delivered }) => !delivered).map(({ run }) => run),
    ...trials.runs.filter(({ state }) => state === 'running').map(({ run }) => run),
  ]);
}

/** What the tab and the runs that stay have inherited from those that go. */
function stepsToCompare(results: Results, live: ReadonlySet<number | undefined>): Step[] {
  const { log, data } = results;
  const staying = comparableRuns(log).filter(({ run }) => live.has(run));
  const notesOn = detailNoteFinder(log.steps);
  const plans = log.steps.filter(({ run, plan }) => plan && live.has(run));
  const pasted = new Set(plans.map(({ plan }) => plan?.found.answer));
  const sideResults = [
    ...results.ofSide(TAB_SIDE),
    ...staying.flatMap(({ run }) => resultsOfRun(log, run, data.table.cases)),
  ];
  return [
    ...sideResults.flatMap(({ answer, judge }) => [answer.step ?? [], judge.step ?? []].flat()),
    // A pasted answer is logged once, by the first run that planned it.
    ...log.steps.filter(({ plan, text }) => plan && text && pasted.has(plan.found.answer)),
    ...plans.flatMap(({ caseKey, run }) => notesOn(caseKey, run)),
    ...log.steps.filter((step) => isNote(step, 'cleared') || isNote(step, 'kept')),
  ];
}

/** Picks, and verdicts on spoiled copies and on labelled answers, whichever judge gave them. */
function stepsTestingJudges({ data, setups }: Results, rows: readonly ReviewedRow[]): Step[] {
  const { history, labels, challenges } = data;
  const tried = new Set(history.trials.runs.flatMap(({ run, task }) => (task === 'setup' ? [run] : [])));
  const verdictOn = verdictsOf(setups, history);
  const answers = [...labelledAnswers(rows, labels, setups), ...spoiledAnswers(rows, challenges, setups)];
  return [
    ...history.trials.steps.filter(({ kind, run }) => kind === 'judge' && !tried.has(run)),
    ...answers.flatMap((answer) => verdictOn(answer) ?? []),
  ];
}

/** A labelled row keeps its earlier verdicts too: they show whether its label is still a fair test of today's judge. */
function stepsBehind(reviewed: ReviewedRow, history: History): Step[] {
  const { row, answer, judge, expert, record } = reviewed;
  const current: (Step | Step[])[] = [
    answer.step ?? [],
    judge.step ?? [],
    ...chainsOf(reviewed, history).map(({ failures }) => failures),
  ];
  const own = history.stepsOf(row);
  // A run that asks every question again marks the answers that it has not reached as out of date.
  if (answer.state === 'outOfDate') current.push(findLast(own, ({ plan }) => plan?.isAfresh === true) ?? []);
  if (!expert) return current.flat();
  const inputs = new Set([row, record ?? row].map((judged) => inputFingerprint('judge', judged)));
  const replaced = findLast(
    own,
    ({ kind, status, run }) => kind === 'judge' && status === 'done' && run < (judge.step?.run ?? 0),
  );
  const isRelevant = ({ input, run }: Step): boolean =>
    inputs.has(input) || (run === replaced?.run && replaced.input !== judge.step?.input);
  return [...current.flat(), ...own.filter(isRelevant)];
}
