import { sameText } from '../../base/fingerprint.ts';
import type { CellEdit } from '../../base/grid.ts';
import type { Role } from '../../cases/roles.ts';
import { isCatchrateStatus, staleVerdictText } from '../../cases/status-words.ts';
import type { Case, Table } from '../../cases/table.ts';
import { cellIn } from '../../cases/table.ts';
import type { History } from '../../records/history.ts';
import type { Label } from '../../records/labels.ts';
import { REPLY_ROLES } from '../../records/reply-details.ts';
import type { Setups } from '../../records/setup.ts';
import { labelStatesByExpert } from '../../results/label-state.ts';
import { verdictsOf } from '../../results/log-index.ts';
import { isUsable, rowResultsOf } from '../../results/row-result.ts';
import { statusOf } from '../../results/row-status.ts';
import type { PlannedCase } from '../planning/plan.ts';
import { withResults } from './delivery.ts';

/** In the order of writing: a verdict must never reach a row before its answer does. */
const RESULT_ROLES = [...REPLY_ROLES, 'answer', 'verdict', 'why', 'status'] as const;

export function differences(
  table: Table,
  pairs: readonly (readonly [Case, Case])[],
  roles: readonly Role[],
): CellEdit[] {
  return roles.flatMap((role) => {
    const column = table.columns[role];
    if (column === undefined) return [];
    return pairs.flatMap(([now, due]) =>
      sameText(now[role], due[role]) ? [] : [{ row: now.row, column, text: due[role] }],
    );
  });
}

/** The cells to write so that `rows` show the results of `runs`, and a true Status. */
export function resultEdits(
  table: Table,
  rows: readonly Case[],
  history: History,
  runs: readonly number[],
  setups: Setups,
): CellEdit[] {
  const delivered = withResults(rows, history, runs);
  const rowResults = rowResultsOf(delivered, history, setups);
  const pairs = rowResults.map((rowResult, index) => {
    const now = rows[index] as Case;
    const { status } = rowResult.row;
    // A verdict that holds again is written again, to take its mark off.
    const isRestored = now.isMarkedStale && rowResult.judge.state !== 'outOfDate';
    return [
      isRestored ? { ...now, verdict: staleVerdictText(now.verdict) } : now,
      { ...rowResult.row, status: !status || isCatchrateStatus(status) ? statusOf(rowResult) : status },
    ] as const;
  });
  return differences(table, pairs, RESULT_ROLES);
}

/** The cells to write so that no verdict which is out of date looks like a pass or a fail. */
export function staleMarkEdits(table: Table, history: History, setups: Setups): CellEdit[] {
  const unmarked = table.cases.filter(
    (row) => row.verdict !== '' && row.verdict === cellIn(table, row.row, table.columns.verdict),
  );
  const pairs = rowResultsOf(unmarked, history, setups).flatMap(({ row, judge }) =>
    judge.state === 'outOfDate' ? [[row, { ...row, verdict: staleVerdictText(row.verdict) }] as const] : [],
  );
  return differences(table, pairs, ['verdict']);
}

/** The cells that put a newly picked judge's verdicts in the place of another judge's. The user's own verdicts stay. */
export function adoptionEdits(table: Table, history: History, setups: Setups): CellEdit[] {
  const stepFor = verdictsOf(setups, history);
  const pairs = rowResultsOf(table.cases, history, setups).flatMap(({ row, answer, judge }) => {
    const step = isUsable(answer) && judge.state === 'outOfDate' && judge.step && stepFor(row);
    return step && step.status === 'done' ? [[row, { ...row, verdict: step.result, why: step.text }] as const] : [];
  });
  return differences(table, pairs, ['verdict', 'why']);
}

/** The cells to write so that no expert verdict stands beside an answer that the expert did not read. */
export function labelEdits(table: Table, labels: readonly Label[]): CellEdit[] {
  return labelStatesByExpert(table, labels).flatMap(({ expert, states }) => {
    const pairs = states.flatMap(({ row, correction }) => {
      if (!correction) return [];
      const expertVerdict = correction.verdict === 'none' ? '' : correction.verdict;
      return [[row, { ...row, expertVerdict, expertNote: correction.note }] as const];
    });
    const columns = { expertVerdict: expert.verdict, expertNote: expert.note };
    return differences({ ...table, columns }, pairs, ['expertVerdict', 'expertNote']);
  });
}

/** Stand-ins for what a run will write, to learn beforehand whether the tab would refuse it. */
export function resultProbes({ columns }: Table, planned: readonly PlannedCase[]): CellEdit[] {
  const probes = (
    role: Role,
    texts: readonly string[],
    isWritten: (plannedCase: PlannedCase) => boolean,
  ): CellEdit[] => {
    const column = columns[role];
    if (column === undefined) return [];
    return texts.flatMap((text) =>
      planned.filter(isWritten).map(({ rowResult }) => ({ row: rowResult.row.row, column, text })),
    );
  };
  return [
    ...probes('answer', ['any text'], ({ answers }) => answers),
    ...probes('verdict', ['Pass', 'Fail'], ({ judges }) => judges),
  ];
}
