import { countOf, findLast, groupBy, sumOf } from '../base/collections.ts';
import { fingerprint } from '../base/fingerprint.ts';
import { unitOf } from '../cases/grouping.ts';
import { isRiskApart } from '../cases/risks.ts';
import { idOfKey } from '../cases/table.ts';
import type { Verdict } from '../cases/verdict-words.ts';
import { inputFingerprint, rubricFingerprint } from '../records/case-inputs.ts';
import type { Label } from '../records/labels.ts';
import type { LastTime, Outcome } from '../records/steps.ts';
import { judgeOf, lastTimeFinder } from '../results/last-time.ts';
import { majorityOf, type ReviewedRow, type RowData } from '../results/reviewed-rows.ts';
import { hasPracticeAnswer, hasPracticeVerdict } from '../results/row-status.ts';
import { signFlipPValue } from '../stats/clusters.ts';
import { SIGNIFICANCE } from '../stats/paired.ts';

/**
 * 'reworded': another answer with the same result. 'unanswered': a failed call in a row that was not good before either.
 * 'regraded': another answer and another verdict, but also another judge or rubric. 'unjudged': another answer, and
 * one of the two has no verdict. 'waiting': not asked yet.
 */
export type Change = 'broke' | 'fixed' | 'reworded' | 'unanswered' | 'regraded' | 'unjudged' | 'waiting' | 'same';

export interface RowChange {
  reviewed: ReviewedRow;
  before: LastTime;
  /** The experts' verdict on the earlier answer. */
  labelBefore: Verdict | null;
  /** False when the two verdicts are known to rest on different judges or rubrics. */
  isJudgedAlike: boolean;
  change: Change;
}

/** The tab against the check before. Each list is of IDs. */
export interface SinceLastTime extends Record<Exclude<Change, 'same' | 'waiting'>, string[]> {
  /** When the check before ran, or '' if that is not known. */
  when: string;
  /** Rows that were in both checks, and those of them that have yet to be asked. */
  rows: number;
  waiting: number;
  /** Rows that are new or whose question was edited. */
  added: number;
  /** Of the rows that broke, those whose call failed. */
  brokeUnanswered: number;
  /** By the paired test. It is 'undecided' if any row is regraded, or over a tenth are waiting or unjudged. */
  result: 'better' | 'worse' | 'noise' | 'undecided';
  pValue: number;
}

const VERDICTS: Partial<Record<Outcome, Verdict>> = { passed: 'Pass', failed: 'Fail', answerError: 'Fail' };

export const isFlip = ({ change }: Pick<RowChange, 'change'>): boolean => change === 'broke' || change === 'fixed';

/** New answers that neither broke nor were fixed. The same verdict does not show the same meaning: "25 days" may now be "30 days". */
export const countChanged = ({ reworded, regraded, unjudged }: SinceLastTime): number =>
  reworded.length + regraded.length + unjudged.length;

/** Each row that was there last time too. */
export function rowChanges({ history, settings, labels }: RowData, rows: readonly ReviewedRow[]): RowChange[] {
  const lastTimeOf = lastTimeFinder(history, settings);
  const labelsByAnswer = groupBy(labels, ({ answerFingerprint, caseId }) => `${answerFingerprint} ${caseId}`);
  return rows.flatMap((reviewed) => {
    const before = lastTimeOf(reviewed);
    if (!before || hasPracticeAnswer(reviewed)) return [];
    const labelBefore = verdictAmong(labelsByAnswer.get(`${before.answer} ${reviewed.row.id}`) ?? []);
    const judge = judgeOf(reviewed.judge.step);
    const isJudgedAlike =
      before.rubric === rubricFingerprint(reviewed.row) && (!before.judge || !judge || before.judge === judge);
    const pair = { reviewed, before, labelBefore, isJudgedAlike };
    return { ...pair, change: changeOf(pair) };
  });
}

function verdictAmong(labels: readonly Label[]): Verdict | null {
  const byColumn = new Map(labels.map(({ column, verdict }) => [column, verdict === 'none' ? null : verdict]));
  return byColumn.get('') ?? majorityOf([...byColumn.values()]);
}

function changeOf({ reviewed, before, labelBefore, isJudgedAlike }: Omit<RowChange, 'change'>): Change {
  const { row, expert, outcome, answered } = reviewed;
  const judgedBefore = VERDICTS[before.outcome];
  const was = labelBefore ?? judgedBefore;
  if (outcome === 'answerError') return was === 'Pass' ? 'broke' : 'unanswered';
  if (!answered) return 'waiting';

  const isSameText = before.answer === fingerprint(row.answer);
  // An agent can say "Done" after the right calls and after the wrong ones.
  const didOtherwise = isJudgedAlike && before.judged && before.judged !== inputFingerprint('judge', row);
  if (isSameText && !didOtherwise) return 'same';
  const now = expert ?? (hasPracticeVerdict(reviewed) ? null : reviewed.verdict);
  if (!was || !now) return 'unjudged';
  // A judge that was wrong about the earlier answer, and says the same of this one, has shown no change.
  if (was === now || (!expert && judgedBefore === now)) return isSameText ? 'same' : 'reworded';
  if (!expert && !isJudgedAlike && before.outcome !== 'answerError') return 'regraded';
  return now === 'Pass' ? 'fixed' : 'broke';
}

/** Null until a row has a result from two checks. */
export function measureSinceLastTime(data: RowData, rows: readonly ReviewedRow[]): SinceLastTime | null {
  const changes = rowChanges(data, rows);
  const byChange = groupBy(changes, ({ change }) => change);
  const idsOf = (change: Change): string[] =>
    (byChange.get(change) ?? []).map(({ reviewed: { row } }) => row.id || idOfKey(row.key));
  const waiting = idsOf('waiting').length;
  if (waiting === changes.length) return null;

  const [broke, fixed, regraded, unjudged] = [idsOf('broke'), idsOf('fixed'), idsOf('regraded'), idsOf('unjudged')];
  // A risk row that broke is listed, but the finding is about real questions.
  const real = changes.filter(({ reviewed }) => !isRiskApart(data.table, reviewed.row.row));
  const tally = (...kinds: Change[]): number => countOf(real, ({ change }) => kinds.includes(change));
  const pValue = signFlipPValue(
    [...groupBy(real.filter(isFlip), ({ reviewed }) => unitOf(reviewed.row)).values()].map((flips) => ({
      size: flips.length,
      gain: sumOf(flips, ({ change }) => (change === 'fixed' ? 1 : -1)),
    })),
  );
  const isUndecided = tally('regraded') > 0 || 10 * tally('waiting', 'unjudged') > real.length;
  const found = pValue >= SIGNIFICANCE ? 'noise' : tally('fixed') > tally('broke') ? 'better' : 'worse';
  return {
    when: findLast(changes.map(({ before }) => before.when).sort()) ?? '',
    broke,
    fixed,
    reworded: idsOf('reworded'),
    unanswered: idsOf('unanswered'),
    regraded,
    unjudged,
    rows: changes.length,
    waiting,
    added: rows.length - changes.length,
    brokeUnanswered: countOf(byChange.get('broke') ?? [], ({ reviewed }) => reviewed.outcome === 'answerError'),
    result: isUndecided ? 'undecided' : found,
    pValue,
  };
}
