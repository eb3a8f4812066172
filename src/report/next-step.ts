import { count, number } from '../base/words.ts';
import { type NextStep, retryableRows } from '../metrics/next-step.ts';
import type { TabFigures } from '../metrics/tab-figures.ts';

export function describeNextStep(step: NextStep, figures: TabFigures): string {
  const { cases, errors, lastRun, decision } = figures;
  const lacksAnswers = cases.answered + cases.answerErrors < cases.planned;
  const reading =
    decision.goal === null
      ? 'Read a sample of the answers'
      : `Read up to ${count(decision.labelsLeft, decision.read > 0 ? 'more answer' : 'answer')}`;
  return {
    addQuestion: 'Add a question and its rubric to the tab.',
    collectBatch: `Collect the results of run ${lastRun?.run}, which is a batch.`,
    continueRun: 'Continue the run to finish the remaining rows.',
    run: `Run the rows that have no current verdict.${lacksAnswers ? ' Each needs an answer first, from a model or pasted in.' : ''}`,
    retry: `Retry the ${count(retryableRows(figures), 'row')} where a call failed.`,
    mendChecks: `A check could not decide ${count(errors.judge.undecided ?? 0, 'row')}. Do what the Status column says, then run again.`,
    mendRows: `See to the ${count(cases.held, 'row')} that cannot be run. The Status column says why.`,
    writeRubrics: `Add your handbook, or write a rubric or a reference for the ${count(cases.noRubric, 'row')} marked "No rubric".`,
    addKey: 'Choose a real judge, or read the answers yourself. Practice mode decides nothing.',
    review: `${reading} yourself, under Your check or by putting Pass or Fail in the Expert verdict column.`,
    setGoal: 'Say how many answers in 100 must be good, to get a decision.',
    addQuestions: `Add questions until there are about ${number(decision.rowsThatWouldHelp ?? 0)}, and check again.`,
    fix: 'Read the answers that were not good, improve the assistant, and check again.',
    share: 'Share the result, and check again in a month.',
  }[step];
}
