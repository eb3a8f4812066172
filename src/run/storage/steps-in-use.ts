import { findLast, groupBy } from '../../base/collections.ts';
import { fingerprint, sameText } from '../../base/fingerprint.ts';
import type { StepKind } from '../../cases/status-words.ts';
import { idOfKey } from '../../cases/table.ts';
import { lastAnswerLogged, verdictsOnAnswer } from '../../metrics/judge-change.ts';
import { labelledAnswers, spoiledAnswers } from '../../metrics/judge-test.ts';
import { inputFingerprint } from '../../records/case-inputs.ts';
import { casesOfRun, type History, lastMainRun } from '../../records/history.ts';
import { isNote } from '../../records/log-notes.ts';
import { PRACTICE } from '../../records/model-names.ts';
import { activeSetups } from '../../records/settings.ts';
import { setupFingerprint } from '../../records/setup-fingerprints.ts';
import type { Step } from '../../records/steps.ts';
import { stepsBehindDecision } from '../../results/earlier-verdicts.ts';
import { logOf } from '../../results/log-index.ts';
import type { EvalData, ReviewedRow } from '../../results/reviewed-rows.ts';
import { findDeletions } from './deleted-rows.ts';

/**
 * The steps that opening the sidebar, running, reviewing and the summary can need, for as long as the tab keeps its results.
 * Their number goes by the tab and its labels, and not by how many runs there have been.
 */
export function stepsInUse(data: EvalData, rows: readonly ReviewedRow[]): Set<Step> {
  const { history } = data;
  const behindRows = rows.flatMap((row) => [...stepsBehind(row, history), ...earlierVerdicts(row, history)]);
  return new Set([
    ...ofOpenRuns(history),
    ...lastOfEachCase(history, rows),
    ...withEarlierFailures(behindRows, history),
    ...verdictsOnTestAnswers(data, rows),
    ...stepsBehindDecision(rows, history),
    ...leftByTrials(data, rows),
    ...signsOfDeletedRows(data, rows),
  ]);
}

function lastOfEach(steps: readonly Step[], nameOf: (step: Step) => string): Step[] {
  return [...new Map(steps.map((step) => [nameOf(step), step])).values()];
}

/** The last run can be continued, and any that is running or has results waiting is still needed whole. */
function ofOpenRuns(history: History): Step[] {
  const { runs, steps, trials } = history;
  const open = new Set(
    [
      ...runs.filter(({ delivered }) => !delivered),
      ...[...runs, ...trials.runs].filter(({ state }) => state === 'running'),
    ].map(({ run }) => run),
  );
  const last = lastMainRun(history)?.run ?? 0;
  return [...steps, ...trials.steps].filter(({ run }) => run >= last || open.has(run));
}

/** A plan stays for each question that an ID has had, so that no ID is given again and a renumbering is seen. */
function lastOfEachCase({ steps, trials }: History, rows: readonly ReviewedRow[]): Step[] {
  const ids = new Set(rows.map(({ row }) => row.id));
  const adopted = new Set(trials.runs.map(({ run }) => run));
  const nameOf = (step: Step): string =>
    [step.kind, isNote(step) ? step.part : step.plan && [adopted.has(step.run), step.input], step.caseKey].join();
  return [
    ...lastOfEach(steps, nameOf).filter(({ status, caseKey }) => status !== 'done' || ids.has(idOfKey(caseKey))),
    ...lastOfEach(steps, ({ kind }) => kind),
  ];
}

/** A step of each deleted row, so that the user is still asked about it, and the plans that tell it from its twins. */
function signsOfDeletedRows(data: EvalData, rows: readonly ReviewedRow[]): Step[] {
  const lost = findDeletions(data, rows, []).steps.filter((step) => !isNote(step, 'kept'));
  const plans = [...data.history.trials.steps, ...data.history.steps].filter(({ plan }) => plan);
  const planned = new Set(plans.map(({ caseKey }) => caseKey));
  const signs = lastOfEach(
    lost.filter(({ plan, caseKey }) => plan || !planned.has(caseKey)),
    ({ caseKey }) => caseKey,
  );
  const asked = new Set(signs.map(({ run, input }) => `${run} ${input}`));
  return [...signs, ...plans.filter(({ run, input }) => asked.has(`${run} ${input}`))];
}

/** What made the row's cells, under each set-up and wording that the user could go back to, and the plans that tell of them. */
function stepsBehind({ row, answer, judge }: ReviewedRow, history: History): Step[] {
  const own = history.stepsOf(row);
  const madeBy = (kind: StepKind, text: string): Step[] =>
    own.filter((step) => step.kind === kind && step.status === 'done' && sameText(step.text, text));
  const madeFrom = ({ setup, input }: Step): string => `${setup} ${input}`;
  const answers = lastOfEach(madeBy('answer', row.answer), madeFrom);
  // Checks give the same Why to a new answer every week, and those verdicts must not pile up.
  const judged = inputFingerprint('judge', row);
  const verdicts = madeBy('judge', row.why).filter(
    ({ input, run }) => input === judged || answers.some((made) => made.run === run && made !== answer.step),
  );
  const pasted = own.filter(({ plan, text }) => plan && text !== '');
  const afresh = findLast(own, ({ plan }) => plan?.isAfresh === true);
  return [
    ...answers,
    ...lastOfEach(verdicts, madeFrom),
    answer.step,
    judge.step,
    // The Why of a verdict that was typed over, or of a row that was copied, shows which answer it was about.
    judge.state !== 'current' && row.why !== '' ? history.verdictExplainedBy(row.why) : undefined,
    findLast(pasted),
    findLast(pasted, ({ plan }) => plan?.found.answer === fingerprint(row.answer)),
    findLast(own, ({ plan }) => plan?.judge === 'user' && plan.found.verdict === row.verdict),
    own.every(({ kind, run }) => kind !== 'answer' || run < (afresh?.run ?? 0)) ? afresh : undefined,
  ].flatMap((step) => step ?? []);
}

/** These show how a change of judge went, and whether a label is still a fair test of today's judge. */
function earlierVerdicts({ row, judge, record }: ReviewedRow, history: History): Step[] {
  const { step: current } = judge;
  if (current?.status !== 'done') return [];
  const own = history.stepsOf(row);
  const earlier = verdictsOnAnswer(row, current, history);
  const hasChanged = earlier.some(({ setup, input }) => setup !== current.setup || input !== current.input);
  const isLikeCurrent = ({ input, model }: Step): boolean =>
    input === current.input && (model === PRACTICE) === (current.model === PRACTICE);
  const first = record?.judge === '' ? earlier.filter(isLikeCurrent).slice(0, 1) : [];
  // The last answer before it, or else its run's plan, says which answer a verdict was on.
  const withAnswer = (verdict: Step): Step[] => {
    const logged = lastAnswerLogged(own, verdict.run);
    if (logged && sameText(logged.text, row.answer)) return [verdict, logged];
    return [verdict, casesOfRun(own, verdict.run).get(verdict.caseKey)?.plan ?? verdict];
  };
  return [...first, ...[current, ...(hasChanged ? earlier.slice(-1) : [])].flatMap(withAnswer)];
}

/** The failed calls that came before a result count towards what it took. */
function withEarlierFailures(steps: readonly Step[], history: History): Step[] {
  const taskOf = ({ caseKey, kind, setup, input }: Step): string => [kind, setup, input, idOfKey(caseKey)].join();
  const calls = history.steps.filter(({ kind }) => kind !== 'plan');
  if (calls.every(({ status }) => status === 'done')) return [...steps];
  const byTask = groupBy(calls, taskOf);
  return steps.flatMap((step) => {
    const earlier = (byTask.get(taskOf(step)) ?? []).filter(({ run }) => run < step.run);
    return [step, ...earlier.slice(earlier.map(({ status }) => status).lastIndexOf('done') + 1)];
  });
}

/** What each judge said of the labelled answers and the spoiled copies. */
function verdictsOnTestAnswers(
  { history, labels, challenges, settings }: EvalData,
  rows: readonly ReviewedRow[],
): Step[] {
  const setups = activeSetups(settings);
  const answers = [...labels, ...labelledAnswers(rows, labels, setups), ...spoiledAnswers(rows, challenges, setups)];
  const inputs = new Set(answers.map((answer) => inputFingerprint('judge', answer)));
  return lastOfEach(
    [...history.trials.steps, ...history.steps].filter(({ kind, input }) => kind === 'judge' && inputs.has(input)),
    ({ setup, input, repeat, status }) => [setup, input, repeat === 1, status === 'done'].join(),
  );
}

/** What a run with today's settings would take over from a trial, and not buy again. */
function leftByTrials({ history, settings }: EvalData, rows: readonly ReviewedRow[]): Step[] {
  if (history.trials.steps.length === 0) return [];
  const setups = activeSetups(settings);
  const current = { answer: setupFingerprint('answer', setups), judge: setupFingerprint('judge', setups), plan: '' };
  const unused = history.trials.steps.filter(
    (step) =>
      step.status === 'done' &&
      step.repeat === 1 &&
      step.setup === current[step.kind] &&
      logOf(history).isUntaken(step),
  );
  const answered = new Set(unused.flatMap(({ kind, run, caseKey }) => (kind === 'answer' ? `${run} ${caseKey}` : [])));
  const toJudge = new Set(rows.map(({ row }) => inputFingerprint('judge', row)));
  return unused.filter(({ run, caseKey, input }) => answered.has(`${run} ${caseKey}`) || toJudge.has(input));
}
