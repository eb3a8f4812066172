// Most actions read only the Log's recent steps. These tests say when that could give another result than the whole Log.

import { fingerprint, sameText } from '../base/fingerprint.ts';
import type { StepKind } from '../cases/status-words.ts';
import { STEP_KINDS } from '../cases/status-words.ts';
import type { Case } from '../cases/table.ts';
import { readVerdict } from '../cases/verdict-words.ts';
import { inputFingerprint } from '../records/case-inputs.ts';
import type { History } from '../records/history.ts';
import type { Run } from '../records/runs.ts';
import type { Setups } from '../records/setup.ts';
import { setupFingerprint } from '../records/setup-fingerprints.ts';
import type { Step } from '../records/steps.ts';

/**
 * Whether a row holds an answer or a verdict that no recent step accounts for. It may have come back by Undo or by pasting,
 * and without the old step that made it, it would pass for the user's own.
 */
export function holdsUntracedResult(rows: readonly Case[], recent: History): boolean {
  // A period long past has had all its steps set aside.
  if (recent.steps.length === 0) return recent.runs.length > 0;
  const wasEverAnswered = recent.steps.some(({ kind }) => kind === 'answer');
  return rows.some((row) => {
    const own = recent.stepsOf(row);
    const wasMade = (kind: StepKind, matches: (step: Step) => boolean): boolean => {
      const madeIt = (step: Step): boolean => step.kind === kind && step.status === 'done' && matches(step);
      return own.some(madeIt) || recent.stepsFrom(inputFingerprint(kind, row)).some(madeIt);
    };
    const isAnswerTraced =
      !wasEverAnswered ||
      !row.answer ||
      wasMade('answer', ({ text }) => sameText(text, row.answer)) ||
      own.some(({ plan }) => plan?.answer === 'user' && plan.found.answer === fingerprint(row.answer));
    const isVerdictTraced =
      !readVerdict(row.verdict) ||
      wasMade('judge', ({ result, text }) => result === row.verdict && sameText(text, row.why)) ||
      own.some(
        ({ plan }) =>
          plan?.found.verdict === row.verdict &&
          plan.found.why === fingerprint(row.why) &&
          (plan.judge === 'user' || own.some(({ kind, run }) => kind === 'judge' && run === plan.judge)),
      );
    return !isAnswerTraced || !isVerdictTraced;
  });
}

/** Whether the settings have lately been changed to a set-up that a trial or an earlier run has paid for, whose steps may have been set aside. */
export function returnsToEarlierSetup({ runs, trials }: History, setups: Setups): boolean {
  const main = runs.filter(({ purpose }) => purpose === 'main');
  const [lastButOne] = main.filter(({ state }) => state === 'finished').slice(-2);
  const lately = main.filter(({ run }) => run >= (lastButOne?.run ?? 0));
  const earlier = [...main.slice(0, -lately.length), ...trials.runs.filter(({ task }) => task !== '')];
  return STEP_KINDS.some((kind) => {
    const current = setupFingerprint(kind, setups);
    const hasCurrent = (run: Run): boolean => setupFingerprint(kind, run) === current;
    return !lately.every(hasCurrent) && earlier.some(hasCurrent);
  });
}
