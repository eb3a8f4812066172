// The failed rows that the user has put first, since a count says nothing of harm.
import type { ReviewedRow } from '../results/reviewed-rows.ts';
import type { ThemeGroup } from './theme-groups.ts';
import { questionOf, witnessOf } from './theme-history.ts';

/** Each marked row becomes a theme of its own, in the order of the marks, so that none hides another. */
export function withRowsFirst(
  groups: readonly ThemeGroup[],
  marks: readonly string[],
): (ThemeGroup & { mark?: string })[] {
  // A risk question leads already.
  const failed = groups.flatMap(({ kind, owner, rows }) =>
    kind === 'risk' ? [] : rows.map((row) => ({ row, owner })),
  );
  const moved = new Set<ReviewedRow>();
  const first = marks.flatMap((mark) => {
    const asked = failed.filter(({ row }) => !moved.has(row) && mark.startsWith(questionOf(row)));
    // After a rerun the answer is another, and the mark goes by its question.
    const found = asked.find(({ row }) => witnessOf(row) === mark) ?? asked[0];
    if (!found) return [];
    moved.add(found.row);
    return { kind: 'first' as const, subject: '', owner: found.owner, rows: [found.row], mark };
  });
  const others = groups.map((group) => ({ ...group, rows: group.rows.filter((row) => !moved.has(row)) }));
  return [...first, ...others.filter(({ rows }) => rows.length > 0)];
}
