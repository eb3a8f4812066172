import { countOf } from '../base/collections.ts';
import { casesOfRun } from '../records/history.ts';
import type { CaseCounts, Run } from '../records/runs.ts';
import type { Outcome, Step } from '../records/steps.ts';
import { type Rate, rate } from '../stats/rate.ts';

interface Counted {
  outcome: Outcome;
  answered: boolean;
}

export interface Rates {
  /** Passed, of all planned rows. */
  confirmedSuccess: Rate;
  /** Passed, of the rows that were judged. */
  quality: Rate;
  /** Answered, of all planned rows. */
  availability: Rate;
}

export function countCases(cases: readonly Counted[]): CaseCounts {
  const withOutcome = (wanted: Outcome): number => countOf(cases, ({ outcome }) => outcome === wanted);
  return {
    planned: cases.length,
    answered: countOf(cases, ({ answered }) => answered),
    passed: withOutcome('passed'),
    failed: withOutcome('failed'),
    answerErrors: withOutcome('answerError'),
    judgeErrors: withOutcome('judgeError'),
    notRun: withOutcome('notRun'),
  };
}

export function ratesOf({ planned, answered, passed, failed }: CaseCounts): Rates {
  return {
    confirmedSuccess: rate(passed, planned),
    quality: rate(passed, passed + failed),
    availability: rate(answered, planned),
  };
}

/** A run's own figures, from the Log alone, so that no later edit to the tab can change them. */
export function countRun(steps: readonly Step[], { evalKey, run, planned }: Run): CaseCounts {
  const ours = steps.filter((step) => step.evalKey === evalKey);
  const cases = [...casesOfRun(ours, run).values()].map(({ plan, answer, judge }): Counted => {
    if (judge?.status === 'done') return { outcome: judge.result === 'Pass' ? 'passed' : 'failed', answered: true };
    if (judge) return { outcome: 'judgeError', answered: true };
    if (answer)
      return answer.status === 'done'
        ? { outcome: 'notRun', answered: true }
        : { outcome: 'answerError', answered: false };
    return plan?.plan ?? { outcome: 'notRun', answered: false };
  });
  // Rows deleted from the Log were still planned.
  while (cases.length < planned) cases.push({ outcome: 'notRun', answered: false });
  return countCases(cases);
}
