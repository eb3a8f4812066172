import { countOf } from '../base/collections.ts';
import { sameText } from '../base/fingerprint.ts';
import { isHardCase } from '../cases/traffic.ts';
import type { ChangeSince } from '../metrics/period-change.ts';
import { PRACTICE } from '../records/model-names.ts';
import type { Run } from '../records/runs.ts';
import type { EvalData, ReviewedRow } from '../results/reviewed-rows.ts';
import { comparableRuns } from '../results/run-results.ts';
import { Results, type SideResult } from '../results/side-results.ts';
import type { Finding } from '../stats/independent.ts';
import { expertVerdicts } from './expert-labels.ts';

/** How the answers before today's did, measured in a way that today's have been measured too. */
export type LastCheck = {
  when: string;
  share: number;
  /** Set when the last check was a period of other questions. `atOneMix` is given where the mix of topics changes the finding. */
  finding?: { result: Finding; atOneMix: Finding | null };
} & (
  | { by: 'expert' }
  /** `shareNow` is the same judge's on today's answers, with no correction. */
  | { by: 'judge'; shareNow: number }
);

export function lastCheckOfPeriod(change: ChangeSince): LastCheck | null {
  if (change.result === 'undecided') return null;
  const { when, before, after, basis, result, sameMix } = change;
  const check = { when, share: before.value, finding: { result, atOneMix: sameMix?.effect ? sameMix.result : null } };
  return basis === 'expert' ? { ...check, by: 'expert' } : { ...check, by: 'judge', shareNow: after.value };
}

/** Looking at a run reads the whole Log. */
const MOST_RUNS_BACK = 10;
const SHARE_OF_SAME_CASES = 0.9;

/** Null unless the earlier answers were to the same questions, and all have a label or the same judge's verdict. */
export function findLastCheck(data: EvalData, rows: readonly ReviewedRow[], isLabelled: boolean): LastCheck | null {
  const results = new Results(data, rows);
  const isReal = ({ row }: SideResult): boolean => !row || !isHardCase(data.table, row.row);
  const inTab = results.ofSide({ kind: 'tab', name: '' });
  const found = runBefore(results, inTab);
  if (!found) return null;
  const { run } = found;
  const [before, now] = [found.before.filter(isReal), inTab.filter(isReal)];
  const caseOf = ({ asked, rubric }: SideResult): string => `${asked} ${rubric}`;
  const today = new Set(now.map(caseOf));
  const shared = countOf(before, (result) => today.has(caseOf(result)));
  if (shared < SHARE_OF_SAME_CASES * Math.max(before.length, now.length)) return null;
  if ([...before, ...now].some(({ answer }) => answer.step?.model === PRACTICE)) return null;

  const labelOf = expertVerdicts(rows, data.labels);
  const labels = before.map((result) => (result.outcome === 'answerError' ? 'Fail' : labelOf(result)));
  if (isLabelled && labels.every(Boolean))
    return { by: 'expert', when: run.started, share: countOf(labels, (label) => label === 'Pass') / labels.length };

  const judged = [...before, ...now].filter(({ outcome }) => outcome !== 'answerError');
  const judges = new Set(judged.map(({ judge: { step } }) => (step?.model === PRACTICE ? undefined : step?.setup)));
  if (judges.size !== 1 || judges.has(undefined)) return null;
  const passed = (some: readonly SideResult[]): number =>
    countOf(some, ({ outcome }) => outcome === 'passed') / some.length;
  return { by: 'judge', when: run.started, share: passed(before), shareNow: passed(now) };
}

/** The latest run of other answers than today's. A retry, or a new judge, is no new check. */
function runBefore(results: Results, now: readonly SideResult[]): { run: Run; before: SideResult[] } | null {
  const today = new Map(now.map((result) => [result.row, result]));
  const stillStands = ({ row, text, answer }: SideResult): boolean => {
    const current = today.get(row);
    return current !== undefined && current.answer.step?.run === answer.step?.run && sameText(current.text, text);
  };
  const runs = comparableRuns(results.log).filter(({ purpose, state }) => purpose === 'main' && state === 'finished');
  for (const run of runs.slice(-MOST_RUNS_BACK).reverse()) {
    const before = results.ofSide({ kind: 'run', name: String(run.run) });
    const answered = before.filter((result) => result.answered);
    const isEarlierRound = (run.round ?? 1) < (results.data.settings.round ?? 1);
    if (isEarlierRound || countOf(answered, stillStands) < answered.length / 2) return { run, before };
  }
  return null;
}
