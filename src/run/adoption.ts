import { countOf } from '../base/collections.ts';
import { sameText } from '../base/fingerprint.ts';
import type { Entry } from '../compare/entries.ts';
import type { Setups } from '../records/setup.ts';
import { inputFingerprint, setupFingerprint } from '../records/setup.ts';
import type { Step } from '../records/steps.ts';
import { isByRealModel } from '../report/row-status.ts';
import type { Standing } from '../report/standing.ts';
import type { PlannedCase } from './plan.ts';

// Putting a side's answers and verdicts into the eval tab, as a run that buys nothing.

export interface Adoption {
  planned: PlannedCase[];
  /** The steps that the new run takes over. They are copied, since a trial's own never reach the tab. */
  steps: Step[];
  /** Rows whose answer was pasted, or was written by a real model, and gives way. */
  pasted: number;
  byRealModel: number;
}

/** `setups` are the tab's once it has adopted the side. A verdict by another judge or rubric is left behind. */
export function planAdoption(standings: readonly Standing[], entries: readonly Entry[], setups: Setups): Adoption {
  const [answerer, judge] = [setupFingerprint('answer', setups), setupFingerprint('judge', setups)];
  const byRow = new Map(entries.filter(({ repeat }) => repeat === 1).map((entry) => [entry.row, entry]));

  const taken = standings.map((standing) => {
    const { row } = standing;
    const { answerStep, judgeStep, answer = '' } = byRow.get(row) ?? {};
    const holds = answerStep?.setup === answerer && answerStep.input === inputFingerprint('answer', row);
    const isJudged = judgeStep?.setup === judge && judgeStep.input === inputFingerprint('judge', { ...row, answer });
    const steps = holds ? [answerStep, ...(isJudged ? [judgeStep] : [])] : [];
    return { standing, steps: steps.map((step) => ({ ...step, caseKey: row.key })) };
  });
  const replaced = taken.filter(({ standing, steps: [step] }) => step && !sameText(step.text, standing.row.answer));
  return {
    planned: taken.map(({ standing, steps }) => ({ standing, answers: steps.length > 0, judges: steps.length > 1 })),
    steps: taken.flatMap(({ steps }) => steps),
    pasted: countOf(replaced, ({ standing }) => standing.answer.state === 'own'),
    byRealModel: countOf(
      taken,
      ({ standing, steps }) =>
        steps.length > 0 && (isByRealModel('answer', standing) || isByRealModel('judge', standing)),
    ),
  };
}
