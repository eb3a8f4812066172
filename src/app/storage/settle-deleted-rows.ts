import { UserError } from '../../base/user-error.ts';
import { COMPARISON_WIDTHS } from '../../compare/report.ts';
import { openBatchRun } from '../../records/batches.ts';
import type { Drafts } from '../../records/drafts.ts';
import { readDrafts, writeDrafts } from '../../records/drafts.ts';
import type { Example } from '../../records/examples.ts';
import { readExamples, writeExamples } from '../../records/examples.ts';
import { timestamp } from '../../records/format.ts';
import { logNote } from '../../records/log-notes.ts';
import { stepKey } from '../../records/steps.ts';
import type { EvalData } from '../../results/reviewed-rows.ts';
import { checkFree } from '../../run/lease.ts';
import type { Deletions } from '../../run/storage/deleted-rows.ts';
import type { RecordTab } from '../../sheets/record-tab.ts';
import type { InTab } from '../envelope.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { changeEval, claimantOf } from '../eval/open-eval.ts';
import { readChallenges, readChoices, readEval, readLabels, readWholeEval } from '../eval/read-eval.ts';
import { storeSettings, storeSettingsAndNames } from '../eval/store-settings.ts';
import { readReviews } from '../review/sittings.ts';
import { drawOwnReport, rebuildSummary } from '../summary/rebuild-summary.ts';
import type { RecordsToForget } from './deleted-tabs.ts';
import { inDeletedTabs } from './deleted-tabs.ts';
import { deletionsIn, stampOf } from './deletions.ts';

const FORGETTING_MS = 200_000;

interface SettleDeletedRowsAsk extends InTab {
  stamp: string;
  forgets: boolean;
}

/** Removes deleted rows from every tab, or notes that they are to stay. Refuses if they have changed since `stamp` was given. */
export function settleDeletedRows({ sheetId, stamp, forgets }: SettleDeletedRowsAsk): { notices: string[] } {
  const deadline = Date.now() + FORGETTING_MS;
  return changeEval(sheetId, (opened) => {
    const { store, binding } = opened;
    const [recent, data] = [readEval(opened), readWholeEval(opened)];
    const deletions = deletionsIn(opened, data);
    // This may be the repeat of a call that failed after it had forgotten them.
    if (deletions.names.length === 0) return { notices: forgets ? afterForgetting(opened) : [] };
    // Rows that the user chose to keep were listed from the recent steps, which may lack an ID that one of them once had.
    if (stampOf(deletions) !== stamp && stampOf(deletionsIn(opened, recent)) !== stamp)
      throw new UserError(
        'input',
        'Rows have been deleted or brought back meanwhile. Press Refresh, and choose again.',
      );
    store.log.checkEditable();
    if (forgets) return { notices: forget(opened, data, deletions, () => Date.now() < deadline) };
    const about = { evalKey: binding.evalKey, run: 0, when: timestamp(Date.now()) };
    store.log.append(deletions.unasked.map((caseKey) => logNote('kept', { ...about, caseKey })));
    return { notices: [] };
  });
}

/** Whatever shows that a row was deleted goes last, so that a call which is cut short leaves the question to be asked again. */
function forget(opened: OpenEval, { history }: EvalData, deletions: Deletions, mayGoOn: () => boolean): string[] {
  const { store, binding, tab } = opened;
  checkFree([...history.runs, ...history.trials.runs], claimantOf(opened));
  if (openBatchRun(history.runs, binding.evalKey))
    throw new UserError(
      'input',
      'A batch is still out, and would bring those rows back. Forget them once it has ended.',
    );
  const { runs, labels, choices, challenges, reviews, settings } = store;
  for (const records of [runs, labels, choices, challenges, reviews, settings]) records.checkEditable();

  const { isDeleted, steps } = deletions;
  const inTab = new Set(tab.table.cases.map(({ id }) => id));
  const own = { opened, isDeleted, steps, keepsId: (id: string) => inTab.has(id) };
  const notices: string[] = [];
  for (const records of [...inDeletedTabs(opened, steps), own]) {
    notices.push(...emptyReport(records.opened, 'Compare'));
    if (records !== own) {
      notices.push(...emptyReport(records.opened, 'Summary'));
      storeSettings(records.opened, { namesFound: '' });
    }
    if (!remove(records, mayGoOn))
      return [...notices, 'There was not time to forget them all. Choose Forget them again for the rest.'];
  }
  return [...notices, ...afterForgetting(opened)];
}

function afterForgetting(opened: OpenEval): string[] {
  storeSettingsAndNames(opened);
  return opened.store.tabs.find('Summary', opened.binding.evalKey) ? rebuildSummary(opened).notices : [];
}

function emptyReport(opened: OpenEval, kind: 'Summary' | 'Compare'): string[] {
  if (!opened.store.tabs.find(kind, opened.binding.evalKey)) return [];
  const text = `Deleted rows were forgotten.${kind === 'Compare' ? ' Compare again to fill this tab.' : ''}`;
  return drawOwnReport(opened, kind, [{ type: 'note', text }], COMPARISON_WIDTHS);
}

/** False when time ran out. */
function remove(records: RecordsToForget, mayGoOn: () => boolean): boolean {
  const { opened, isDeleted, keepsId } = records;
  const { choices, challenges, labels, reviews, log } = opened.store;
  for (const review of readReviews(opened)) {
    const drawn = review.drawn?.filter(({ id }) => keepsId(id));
    if (drawn && drawn.length !== review.drawn?.length) reviews.update(review, { drawn });
  }
  forgetExamples(opened, ({ id, question, answer }) => isDeleted({ caseId: id, question, answer }));
  forgetDrafts(records);

  const removes = <R extends object>(tab: RecordTab<R>, gone: readonly R[]): boolean =>
    gone.length === 0 || tab.remove(gone, mayGoOn) === gone.length;
  const steps = new Set(records.steps.map(stepKey));
  return (
    removes(choices, readChoices(opened).filter(isDeleted)) &&
    removes(challenges, readChallenges(opened).filter(isDeleted)) &&
    removes(labels, readLabels(opened).filter(isDeleted)) &&
    removes(
      log,
      log.all().filter((step) => steps.has(stepKey(step))),
    )
  );
}

/** Drafted rules go too if they were drawn from a deleted row, since they may quote it. */
function forgetDrafts({ opened: { store, binding }, isDeleted, keepsId }: RecordsToForget): void {
  const stays = ({ row, question }: Drafts['criteria'][number]): boolean =>
    !row || !isDeleted({ caseId: row.id, question });
  const runs = store.runs.all().filter(({ evalKey }) => evalKey === binding.evalKey);
  for (const run of runs.filter(({ drafts }) => drafts)) {
    const { questions, criteria, rules, discarded } = readDrafts(run.drafts);
    const keptRules = rules.filter(({ basis }) => basis.every(({ id }) => keepsId(id)));
    const drafts = writeDrafts({
      questions,
      criteria: criteria.filter(stays),
      rules: keptRules,
      discarded: keptRules.length < rules.length ? [Math.max(...runs.map(({ run }) => run))] : discarded,
    });
    if (drafts !== run.drafts) store.runs.update(run, { drafts });
  }
}

/** An earlier run keeps an empty example in its place, so that its judge is not taken for one that never saw it. */
function forgetExamples(opened: OpenEval, isDeleted: (example: Example) => boolean): void {
  const { store, binding, settings } = opened;
  const isBlanked = ({ id, answer }: Example): boolean => id + answer === '';
  const blank = {
    id: '',
    question: '',
    sources: '',
    reference: '',
    answer: '',
    criteria: [],
    failed: [],
    note: '',
    history: undefined,
  };
  for (const run of store.runs.all().filter(({ evalKey }) => evalKey === binding.evalKey)) {
    const examples = readExamples(run.judgeExamples);
    const isDue = (example: Example): boolean => !isBlanked(example) && isDeleted(example);
    if (!examples.some(isDue)) continue;
    const blanked = examples.map((example) => (isDue(example) ? { ...example, ...blank } : example));
    store.runs.update(run, { judgeExamples: writeExamples(blanked) });
  }
  const examples = readExamples(settings.judgeExamples);
  if (examples.some(isDeleted))
    storeSettings(opened, { judgeExamples: writeExamples(examples.filter((example) => !isDeleted(example))) });
}
