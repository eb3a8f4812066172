import { groupBy } from '../base/collections.ts';
import { memoize } from '../base/memoize.ts';
import { oneLine } from '../base/words.ts';
import { filledLines, list, parseText } from './setting-kinds.ts';

/**
 * A name that the user sees, and the judge's own words that count under it. Renaming changes only `name`, so the words
 * in a Why cell keep their meaning whenever they were written.
 */
export interface NamedGroup {
  name: string;
  members: string[];
}

/** Equal for names that differ only in case, punctuation, word order, an "and" or a plural s. */
export const nameKey = memoize((name) => nameWords(name).sort().join(' ') || oneLine(name));

export function nameWords(name: string): string[] {
  const words =
    name
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+[+#]*/gu) ?? [];
  return words.filter((word) => word !== 'and').map((word) => word.replace(/(?<=...)s$/, ''));
}

/** A name without the two marks that divide a line. */
export const plainName = (name: string): string => oneLine(name.replace(/;/g, ',').replace(/=/g, '-'));

function parseGroup(line: string): NamedGroup[] {
  const [typed = '', ...rest] = line.split('=');
  const members = rest.join('=').split(';').map(plainName).filter(Boolean);
  const name = plainName(typed) || members[0];
  return name ? [{ name, members: members.length > 0 ? members : [name] }] : [];
}

function showGroup({ name, members }: NamedGroup): string {
  const [left, right] = [plainName(name), members.map(plainName).join('; ')];
  return left === right ? left : `${left} = ${right}`;
}

/** One a line: "Pay", or "Time off = Leave; Holidays". */
export const NAMED_GROUPS = list((typed) => filledLines(parseText(typed)).flatMap(parseGroup), showGroup);

/** Finds the group that some words of the judge's count under. */
export function groupFinder(groups: readonly NamedGroup[]): (words: string) => NamedGroup | undefined {
  const byKey = new Map(groups.map((group) => [nameKey(group.name), group]));
  for (const group of groups) for (const member of group.members) byKey.set(nameKey(member), group);
  return (words) => byKey.get(nameKey(words));
}

/** Groups of one name become one, under its first spelling. */
export function merged(groups: readonly NamedGroup[]): NamedGroup[] {
  return [...groupBy(groups, ({ name }) => nameKey(name)).values()].map((alike) => ({
    name: alike[0]?.name ?? '',
    members: [...new Set(alike.flatMap(({ members }) => members))],
  }));
}

/** Gives one of the names `shown` another, which merges it if that is taken. The rest join the list as they are. */
export function renamed(
  groups: readonly NamedGroup[],
  shown: readonly string[],
  from: string,
  to: string,
): NamedGroup[] {
  const listed = new Set(groups.map(({ name }) => nameKey(name)));
  const unlisted = shown.filter((name) => !listed.has(nameKey(name))).map((name) => ({ name, members: [name] }));
  const isChanged = (name: string): boolean => [from, to].map(nameKey).includes(nameKey(name));
  return merged([...groups, ...unlisted].map((group) => (isChanged(group.name) ? { ...group, name: to } : group)));
}
