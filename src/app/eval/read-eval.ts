import { extraColumn } from '../../cases/extra-columns.ts';
import type { Challenge } from '../../records/challenges.ts';
import type { Choice } from '../../records/choices.ts';
import type { DocumentLine } from '../../records/documents.ts';
import type { History } from '../../records/history.ts';
import { historyOf } from '../../records/history.ts';
import type { Label } from '../../records/labels.ts';
import { setupRenamer } from '../../records/server-setups.ts';
import type { Settings, TypedSettings } from '../../records/setting-table.ts';
import { activeSetups } from '../../records/settings.ts';
import { holdsUntracedResult, returnsToEarlierSetup } from '../../results/old-steps-needed.ts';
import type { EvalData, ReviewedRow } from '../../results/reviewed-rows.ts';
import { reviewedRows } from '../../results/reviewed-rows.ts';
import { Results } from '../../results/side-results.ts';
import { markWithdrawn } from '../../results/withdrawn-examples.ts';
import { withPendingResults } from '../../run/tab/delivery.ts';
import type { OpenEval } from './open-eval.ts';
import { usableTable } from './usable-table.ts';

type Records = Pick<OpenEval, 'store' | 'binding' | 'inherited'>;

/** The history that the tab's present results rest on, which does not grow with the number of runs. */
export function readHistory(opened: Records & Pick<OpenEval, 'tab'> & { settings?: Settings }): History {
  const { store, binding, inherited, tab, settings } = opened;
  if (inherited) return readWholeHistory(opened);
  const recent = historyOf(binding.evalKey, store.runs.all(), store.log.recent());
  const needsOldSteps =
    store.log.hasOldSteps &&
    (holdsUntracedResult(tab.table.cases, recent) ||
      (settings && returnsToEarlierSetup(recent, activeSetups(settings))));
  return needsOldSteps ? readWholeHistory(opened) : recent;
}

/** For comparing, trials and clearing, which look at earlier runs too. */
export function readWholeHistory({ store, binding, inherited }: Records): History {
  if (inherited) return historyOf(binding.evalKey, [inherited.run], inherited.steps);
  return historyOf(binding.evalKey, store.runs.all(), store.log.all());
}

export function readLabels({ store, binding, inherited }: Records): Label[] {
  return inherited?.labels ?? store.labels.all().filter(({ evalKey }) => evalKey === binding.evalKey);
}

/** The labels, with their judges named as the steps of `history` name them. */
function labelsBeside(history: History, opened: OpenEval): Label[] {
  const rename = setupRenamer([...history.runs, ...history.trials.runs]);
  return readLabels(opened).map((label) => Object.assign(label, { judge: rename(label.judge) }));
}

export function readChallenges({ store, binding }: OpenEval): Challenge[] {
  return store.challenges.all().filter(({ evalKey }) => evalKey === binding.evalKey);
}

export function readChoices({ store, binding }: OpenEval): Choice[] {
  return store.choices.all().filter(({ evalKey }) => evalKey === binding.evalKey);
}

/** They are long, and matter to the figures only once a row's Sources have come from them. */
export function readDocuments({ store, tab }: OpenEval): DocumentLine[] {
  return extraColumn(tab.table, 'document') < 0 ? [] : store.documents.all();
}

/** Withdraws the examples whose labels have changed, in memory. Returns the setting to store, if there are any examples. */
export function withdrawExamples(opened: OpenEval): TypedSettings {
  const { settings, tab } = opened;
  if (!settings.judgeExamples) return {};
  settings.judgeExamples = markWithdrawn(settings.judgeExamples, tab.table, readLabels(opened));
  return { judgeExamples: settings.judgeExamples };
}

/** Results that are saved but not yet in the tab count as there, so that nothing is offered for sale twice. */
export function readEval(opened: OpenEval, history = readHistory(opened)): EvalData {
  const { tab, binding, settings } = opened;
  withdrawExamples(opened);
  return {
    tabName: binding.tabName,
    table: withPendingResults(tab.table, history),
    history,
    labels: labelsBeside(history, opened),
    challenges: readChallenges(opened),
    documents: readDocuments(opened),
    settings,
    now: Date.now(),
  };
}

export function readWholeEval(opened: OpenEval): EvalData {
  return readEval(opened, readWholeHistory(opened));
}

export function readRows(opened: OpenEval): ReviewedRow[] {
  return reviewedRows(readEval(opened));
}

/** The eval as a comparison reads it. */
export function readResults(opened: OpenEval): Results {
  usableTable(opened);
  return new Results(readWholeEval(opened));
}
