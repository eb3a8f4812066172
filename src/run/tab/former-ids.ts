import { fingerprint } from '../../base/fingerprint.ts';
import { type Case, idOfKey } from '../../cases/table.ts';
import { inputFingerprint } from '../../records/case-inputs.ts';
import type { History } from '../../records/history.ts';

/** The IDs under which this same question has been planned, likeliest first, for a row whose ID has been deleted. */
export function formerIds(row: Case, history: History): string[] {
  if (history.steps.length === 0) return [];
  const answer = fingerprint(row.answer);
  return history
    .stepsFrom(inputFingerprint('answer', row))
    .filter(({ plan }) => plan && (row.question !== '' || plan.found.answer === answer))
    .sort((a, b) => Number(b.plan?.found.answer === answer) - Number(a.plan?.found.answer === answer) || b.run - a.run)
    .map(({ caseKey }) => idOfKey(caseKey));
}
