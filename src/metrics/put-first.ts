// The failed rows that the user has put first, since a count says nothing of harm.
import type { ThemeGroup } from './theme-groups.ts';
import { questionOf, witnessOf } from './theme-history.ts';

/**
 * A marked row leads its theme and takes it to the top, in the order of the marks. One in the remainder leaves it.
 * A theme's `marks` are those of its first rows.
 */
export function withRowsFirst(
  groups: readonly ThemeGroup[],
  marks: readonly string[],
): (ThemeGroup & { marks: string[] })[] {
  const failed = groups.flatMap(({ rows }) => rows);
  const marked = marks.map((mark) => {
    const asked = failed.filter((row) => mark.startsWith(questionOf(row)));
    // After a rerun the answer is another, and the mark goes by its question.
    return asked.find((row) => witnessOf(row) === mark) ?? asked[0];
  });
  const rank = ({ marks: [first] }: { marks: string[] }): number => (first ? marks.indexOf(first) : marks.length);
  return groups
    .flatMap((group) => {
      const first = [...new Set(marked)].flatMap((row) => (row && group.rows.includes(row) ? row : []));
      const others = group.rows.filter((row) => !first.includes(row));
      const own = first.map((row) => marks[marked.indexOf(row)] as string);
      return group.kind === 'rest'
        ? [
            { ...group, kind: 'first' as const, rows: first, marks: own },
            { ...group, rows: others, marks: [] },
          ]
        : { ...group, rows: [...first, ...others], marks: own };
    })
    .filter(({ rows }) => rows.length > 0)
    .sort((a, b) => rank(a) - rank(b));
}
