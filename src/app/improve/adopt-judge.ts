import { exampleFinder, readExamples } from '../../records/examples.ts';
import { PRACTICE } from '../../records/model-names.ts';
import type { Run } from '../../records/runs.ts';
import { activeSetups } from '../../records/settings.ts';
import type { JudgeChoice } from '../../records/setup.ts';
import { setupFingerprint } from '../../records/setup-fingerprints.ts';
import { refKey, refOf } from '../../review/cards.ts';
import { withUse } from '../../review/new-labels.ts';
import { adoptionEdits } from '../../run/tab/tab-edits.ts';
import { draftedFrom, storeDrafts } from '../build/kept-drafts.ts';
import type { InTab } from '../envelope.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { changeEval } from '../eval/open-eval.ts';
import { readLabels, readRows, readWholeHistory } from '../eval/read-eval.ts';
import { refreshTab } from '../eval/refresh-tab.ts';
import { storeSettings } from '../eval/store-settings.ts';
import { checkedChoice } from '../run/checked-trials.ts';
import { checkMayRun } from '../run/run-checks.ts';
import type { Summarised } from '../summary/rebuild-summary.ts';
import { rebuildSummary } from '../summary/rebuild-summary.ts';

interface AdoptJudgeAsk extends InTab {
  judge: JudgeChoice;
  /** The trial whose examples it gets. Without one it keeps those that it has. */
  trial?: number;
}

/** Makes a tried judge the tab's own. Its verdicts on the labelled rows go into the tab, and are not bought again. */
export function adoptJudge({ sheetId, judge, trial }: AdoptJudgeAsk): Summarised {
  return changeEval(sheetId, (opened) => {
    const { store, settings } = opened;
    checkMayRun(opened, readWholeHistory(opened));
    refreshTab(opened, readWholeHistory(opened));
    const { judgeExamples } = readWholeHistory(opened).trials.runs.find(({ run }) => run === trial) ?? settings;
    markLearnt(opened, judgeExamples);
    // The user has chosen it for how it did on these very rows.
    store.labels.append(withUse(readRows(opened), 'tuning'));
    // A blank beside a chosen judge would mean "skip the answers".
    storeSettings(opened, {
      answerModel: settings.answerModel || (activeSetups(settings).answerModel === PRACTICE ? PRACTICE : ''),
      ...checkedChoice(judge),
      judgeExamples,
    });
    storeDrafts(opened, { rules: [] });

    const setup = setupFingerprint('judge', activeSetups(settings));
    const isThisJudge = (run: Run): boolean => run.task === 'labelled' && setupFingerprint('judge', run) === setup;
    // Practice mode never replaces a real model's verdicts, which a main run takes care of.
    const trials = settings.judgeModel === PRACTICE ? [] : readWholeHistory(opened).trials.runs.filter(isThisJudge);
    for (const run of trials) store.runs.update(run, { adopted: true, delivered: false });
    const history = readWholeHistory(opened);
    if (settings.judgeModel !== PRACTICE)
      opened.tab.bringUpToDate((table) => adoptionEdits(table, history, activeSetups(settings)));
    return rebuildSummary(opened);
  });
}

/** Keeps the labels behind the examples and the rules out of the judge's check for good. */
function markLearnt(opened: OpenEval, judgeExamples: string): void {
  const [examplesOf, drafted] = [exampleFinder(readExamples(judgeExamples)), new Set(draftedFrom(opened).map(refKey))];
  for (const label of readLabels(opened)) {
    const row = { ...label, id: label.caseId };
    // In place, since a new record of an answer that has been replaced would read as the row's latest label.
    if (label.use !== 'example' && (examplesOf(row).length > 0 || drafted.has(refKey(refOf(row)))))
      opened.store.labels.update(label, { use: 'example' });
  }
}
