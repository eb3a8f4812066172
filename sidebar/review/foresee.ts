import { countOf } from '../../src/base/collections.ts';
import { count } from '../../src/base/words.ts';
import type { Decision } from '../../src/metrics/decision.ts';
import { slotsIn } from '../../src/metrics/sample-plan.ts';
import type { NamedStratum } from '../../src/metrics/strata.ts';
import { drawShares, holdAgainst } from '../../src/stats/decision.ts';

const ROUGH_DRAWS = 2000;

/** Decides as if the labels had been given, and each had agreed with the judge. */
function wouldBeTooClose(rows: number, passed: number, labels: number, goal: number): boolean {
  const unread = { kind: 'sampled', labelled: 0, good: 0, groups: {}, presumedGood: 0 } as const;
  const both: NamedStratum[] = [
    { ...unread, name: 'failed', rows: rows - passed },
    { ...unread, name: 'passed', rows: passed },
  ];
  const before = both.filter((stratum) => stratum.rows > 0);
  const drawn: string[] = [];
  for (const { stratum } of slotsIn(before)) if (drawn.push(stratum) >= labels) break;
  const strata = before.map((stratum) => {
    const labelled = countOf(drawn, (name) => name === stratum.name);
    return { ...stratum, labelled, good: stratum.name === 'passed' ? labelled : 0 };
  });
  return holdAgainst(goal, drawShares({ strata, worth: rows }, ROUGH_DRAWS)).status === 'tooClose';
}

/** Why a first review of so many answers may well not decide. It says nothing without a sign of that. */
export function foreseeTooClose(decision: Decision, labels: number): string | undefined {
  const { goal, status, basis, passRate, rows, read } = decision;
  if (goal === null || goal === 1 || status !== 'unconfirmed' || read > 0) return undefined;
  const isJudged = basis === 'judge' && passRate !== null;
  if (isJudged && !wouldBeTooClose(rows, Math.round(passRate.value * rows), labels, goal)) return undefined;
  if (wouldBeTooClose(rows, rows, labels, goal))
    return `With only ${count(rows, 'row')}, it may end too close to call.`;
  return isJudged ? 'The judge’s figure is near your goal, so it may end too close to call.' : undefined;
}
