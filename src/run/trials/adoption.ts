import { sameText } from '../../base/fingerprint.ts';
import type { CellEdit } from '../../base/grid.ts';
import { ANSWER_DETAIL_ROLES } from '../../cases/roles.ts';
import { CHATBOT_GAVE_NO_ANSWER, isCatchrateStatus, isCatchrateWhy } from '../../cases/status-words.ts';
import type { Case, Table } from '../../cases/table.ts';
import { withOtherAnswer } from '../../records/case-inputs.ts';
import { withoutReplies, withReply } from '../../records/reply-details.ts';
import type { Setups } from '../../records/setup.ts';
import type { Step } from '../../records/steps.ts';
import { isMadeFrom, madeWith } from '../../results/made-from.ts';
import type { RowResult } from '../../results/row-result.ts';
import type { SideResult } from '../../results/side-results.ts';
import { hasTodaysQuestion } from '../../results/side-results.ts';
import type { PlannedCase } from '../planning/plan.ts';
import { differences } from '../tab/tab-edits.ts';

// Putting a side's answers and verdicts into the eval tab, as a run that buys nothing.

/** A row, and the answer that takes the place of its own; '' for none. */
export interface Replacement {
  rowResult: RowResult;
  answer: string;
}

export interface Adoption {
  planned: PlannedCase[];
  /** The steps that the new run takes over. They are copied, since a trial's own never reach the tab. */
  steps: Step[];
  replacements: Replacement[];
}

/** `setups` are the tab's once it has adopted the side. A verdict by another judge or rubric is left behind. */
export function planAdoption(
  rowResults: readonly RowResult[],
  sideResults: readonly SideResult[],
  setups: Setups,
): Adoption {
  const [answerFrom, verdictFrom] = [madeWith('answer', setups), madeWith('judge', setups)];
  const byRow = new Map(sideResults.filter(({ repeat }) => repeat === 1).map((result) => [result.row, result]));

  const taken = rowResults.map((rowResult) => {
    const { row } = rowResult;
    const [answer, verdict] = [byRow.get(row)?.answer.step, byRow.get(row)?.judge.step];
    if (!isMadeFrom(answer, answerFrom(row))) return { rowResult, steps: [] };
    const answeredRow = withReply(withoutReplies(row, [rowResult.answer.step]), answer);
    const history = byRow.get(row)?.details.history ?? row.history;
    const steps = isMadeFrom(verdict, verdictFrom({ ...answeredRow, history })) ? [answer, verdict] : [answer];
    return { rowResult, steps: steps.map((step) => ({ ...step, caseKey: row.key })) };
  });
  return {
    planned: taken.map(({ rowResult, steps }) => ({ rowResult, answers: steps.length > 0, judges: steps.length > 1 })),
    steps: taken.flatMap(({ steps }) => steps),
    replacements: taken.flatMap(({ rowResult, steps: [step] }) =>
      step ? [{ rowResult, answer: step.status === 'done' ? step.text : '' }] : [],
    ),
  };
}

/** Each row whose question is still the same, as a main run left it. The Log has that run's steps, so the cells are enough. */
export function restoredRows(sideResults: readonly SideResult[]): Case[] {
  return sideResults.filter(hasTodaysQuestion).flatMap(({ row, text, answered, details, outcome, answer, judge }) => {
    if (answered && !text) return [];
    const typed = outcome === 'passed' ? 'Pass' : outcome === 'failed' ? 'Fail' : '';
    const [verdict, why] = judge.step?.status === 'done' ? [judge.step.result, judge.step.text] : [typed, ''];
    // With no step behind it, only the Status cell can say that there was no answer.
    const status = outcome === 'answerError' && !answer.step ? CHATBOT_GAVE_NO_ANSWER : '';
    return [{ ...withOtherAnswer(row, text, details), verdict, why, status }];
  });
}

/** A Why of the user's own stays. What was retrieved and called goes with its answer. */
export function restoringEdits(table: Table, restored: readonly Case[]): CellEdit[] {
  const byKey = new Map(restored.map((row) => [row.key, row]));
  const pairs = table.cases.flatMap((row) => {
    const due = byKey.get(row.key);
    if (!due || !sameText(due.question, row.question)) return [];
    // Beside "Done", a verdict that the user typed would be taken for the judge's on the answer that has just left.
    const staysTrue = row.answer !== '' && sameText(row.answer, due.answer);
    const status = !row.status || (isCatchrateStatus(row.status) && !staysTrue) ? due.status : row.status;
    const why = row.why && !isCatchrateWhy(row.why) ? row.why : due.why;
    return [[row, { ...due, why, status }] as const];
  });
  return differences(table, pairs, ['status', ...ANSWER_DETAIL_ROLES, 'answer', 'verdict', 'why']);
}
