import { countOf } from '../base/collections.ts';
import { UserError } from '../base/user-error.ts';
import { count, listOf } from '../base/words.ts';
import { labelledRows } from '../cases/experts.ts';
import type { Results } from '../compare/entries.ts';
import { answererOf, sideName } from '../compare/side-list.ts';
import { lastMainRun } from '../records/history.ts';
import { activeSetups } from '../records/settings.ts';
import type { Setups } from '../records/setup.ts';
import { hasSameSetups, PRACTICE } from '../records/setup.ts';
import { countRun } from '../report/counts.ts';
import type { Adoption } from '../run/adoption.ts';
import { planAdoption } from '../run/adoption.ts';
import { newRun } from '../run/new-run.ts';
import type { Api } from './contract.ts';
import type { OpenEval } from './open-eval.ts';
import { changeEval, readHistory, readResults } from './open-eval.ts';
import { addColumns, RUN_COLUMNS, refreshTab } from './refresh-tab.ts';
import { checkMayRun, checkPlan } from './run-checks.ts';
import { recordRun, startOfRun } from './run-records.ts';
import { chartRuns } from './runs-chart.ts';
import { storeSettings } from './settings.ts';
import { rebuildSummary } from './summarise.ts';

export const adoptSide: Api['adoptSide'] = ({ sheetId, side, isConfirmed }) =>
  changeEval(sheetId, (opened) => {
    const { store, tab, settings } = opened;
    const history = readHistory(opened);
    checkMayRun(opened, history);
    const notices = refreshTab(opened, history);

    const before = readResults(opened);
    const answerer = answererOf(before, side);
    if (!answerer) throw new UserError('input', 'No model wrote these answers, so there is no set-up to adopt.');
    // A blank beside a chosen model would mean "skip the judging".
    const chosen = { ...answerer, answerSource: 'model', judgeModel: before.setups.judgeModel } as const;
    const setups = activeSetups({ ...settings, ...chosen });
    const adoptionBy = (results: Results): Adoption =>
      planAdoption(results.standings, results.entriesOf({ ...side, repeats: 1, isRejudged: true }), setups);
    checkAdoption(opened, adoptionBy(before), setups, isConfirmed);

    addColumns(opened, RUN_COLUMNS, history);
    const { planned, steps } = adoptionBy(readResults(opened));
    const note = `Adopted from ${sideName(before, side)}`;
    const last = lastMainRun(history);
    const isDone =
      last?.note === note &&
      hasSameSetups(last, setups) &&
      planned.every(({ answers, standing }) => !answers || standing.answer.step?.run === last.run);
    storeSettings(opened, chosen);
    if (!isDone) {
      const { run, plans } = newRun({
        start: startOfRun(opened),
        settings,
        request: {},
        planned,
        rows: tab.table.cases,
        history,
      });
      const logged = [...plans, ...steps.map((step) => ({ ...step, run: run.run }))];
      const ended = { ...run, ...countRun(logged, run), note, state: 'finished', ended: run.started } as const;
      recordRun(
        store,
        ended,
        logged,
        history.runs.filter(({ state }) => state === 'running'),
      );
    }
    const summarised = rebuildSummary(opened);
    chartRuns(store);
    return { ...summarised, notices: [...notices, ...summarised.notices] };
  });

function checkAdoption(
  opened: OpenEval,
  { planned, steps, pasted, byRealModel }: Adoption,
  setups: Setups,
  isConfirmed = false,
): void {
  if (steps.length === 0)
    throw new UserError('input', 'It has no answer to any question as it stands now, so there is nothing to adopt.');
  if (setups.answerModel === PRACTICE && byRealModel > 0)
    throw new UserError('input', 'Practice mode never replaces a real model’s results.');
  checkPlan(opened, planned, { replaceLabelled: true });
  const withLabels = labelledRows(opened.tab.table);
  const labelled = countOf(planned, ({ answers, standing }) => answers && withLabels.has(standing.row.row));
  if (isConfirmed || pasted + labelled === 0) return;
  const replaced = [
    ...(pasted > 0 ? [count(pasted, 'pasted answer')] : []),
    ...(labelled > 0 ? [`${count(labelled, 'answer')} that an expert has labelled`] : []),
  ];
  throw new UserError(
    'confirm',
    `This replaces ${listOf(replaced)}. The old answers stay in the hidden Log tab, and their labels in the Labels tab.`,
  );
}
