import type { Fields } from '../base/json.ts';
import { isFields } from '../base/json.ts';
import { clip, listOf, saysNone } from '../base/words.ts';
import type { Details } from '../cases/roles.ts';
import type { ToolOrder } from '../records/setup.ts';
import type { Judgment } from './checks.ts';
import type { ToolCall } from './trace.ts';
import { readTrace, traceOf } from './trace.ts';

export interface ToolScores {
  tools: Judgment;
  /** Null when the tools are wrong, since there is then nothing to hold the arguments against. */
  args: Judgment | null;
}

type Fits = (expected: ToolCall, made: ToolCall) => boolean;

const LONGEST_VALUE = 60;

/** Null for a row with no Expected tool calls. A row with no calls on record has made none. */
export function scoreTools(row: Details, order: ToolOrder): ToolScores | { problem: string } | null {
  if (!row.expectedTools) return null;
  const [expected, made] = [readTrace(row.expectedTools)?.calls, traceOf(row)?.calls];
  if (!expected || expected.some(({ args, hasStrayFields }) => typeof args === 'string' || hasStrayFields))
    return { problem: 'Its Expected tool calls cannot be read.' };
  if (!made) return { problem: 'Its Tool calls or Transcript cannot be read.' };

  const hasName: Fits = (wanted, call) => wanted.name === call.name;
  // With no arguments to compare, it is enough that the tool was called at all.
  const distinct =
    order === 'any order'
      ? expected.filter(({ name }, place) => expected.findIndex((other) => other.name === name) === place)
      : expected;
  const [missing] = unmatched(distinct, made, order, hasName);
  // The word forbids every call. An empty list, as in other tools, only requires none.
  const allowsNoOthers = order === 'exactly' || saysNone(row.expectedTools);
  if (missing || (allowsNoOthers && made.length > expected.length))
    return { tools: { met: false, explanation: toolFault(missing, expected, made) }, args: null };

  const isRight: Fits = (wanted, call) =>
    hasName(wanted, call) &&
    (wanted.args === undefined ? typeof call.args !== 'string' : isEqual(wanted.args, call.args ?? {}));
  const [wrong] = unmatched(expected, made, order, isRight);
  const spare = made.filter(
    (call) => wrong && hasName(wrong, call) && !expected.some((wanted) => isRight(wanted, call)),
  );
  return {
    tools: { met: true, explanation: expected.length > 0 ? 'It called the expected tools.' : 'No call was required.' },
    args: wrong
      ? { met: false, explanation: argumentFault(wrong, spare) }
      : { met: true, explanation: 'Its calls are as expected.' },
  };
}

/** The expected calls that no call of their own was made for. */
function unmatched(expected: readonly ToolCall[], made: readonly ToolCall[], order: ToolOrder, fits: Fits): ToolCall[] {
  const left = [...made];
  // In any order, those that name their arguments choose first.
  const inTurn =
    order === 'any order'
      ? [...expected].sort((a, b) => Number(a.args === undefined) - Number(b.args === undefined))
      : expected;
  return inTurn.filter((wanted) => {
    const place = left.findIndex((call) => fits(wanted, call));
    if (order === 'any order') left.splice(place, place < 0 ? 0 : 1);
    else left.splice(0, order === 'exactly' ? 1 : place + 1);
    return order === 'exactly' ? place !== 0 : place < 0;
  });
}

function isEqual(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, place) => isEqual(item, b[place]));
  return isFields(a) && isFields(b) ? differingNames(a, b).length === 0 : a === b;
}

function differingNames(a: Fields, b: Fields): string[] {
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].filter((name) => !isEqual(a[name], b[name]));
}

function toolFault(missing: ToolCall | undefined, expected: readonly ToolCall[], made: readonly ToolCall[]): string {
  const names = (calls: readonly ToolCall[]): string => listOf(calls.map(({ name }) => name)) || 'no tool';
  if (missing && !made.some(({ name }) => name === missing.name))
    return `It never called ${missing.name}. It called ${names(made)}.`;
  return `It called ${names(made)}, and should have called ${names(expected)}.`;
}

function argumentFault({ name, args: wanted }: ToolCall, spare: readonly ToolCall[]): string {
  if (spare.length === 0) return `It called ${name} too few times, or at the wrong point.`;
  const [nearest] = spare
    .flatMap(({ args = {} }) =>
      isFields(args) && isFields(wanted) ? [{ args, wanted, names: differingNames(wanted, args) }] : [],
    )
    .sort((a, b) => a.names.length - b.names.length);
  if (!nearest) return `It called ${name} with arguments that are not valid JSON.`;
  const shown = (value: unknown): string =>
    value === undefined ? 'left out' : clip(JSON.stringify(value), LONGEST_VALUE);
  return `In ${name}, ${listOf(
    nearest.names.map(
      (field) => `${field} was ${shown(nearest.args[field])} and should be ${shown(nearest.wanted[field])}`,
    ),
    3,
  )}.`;
}
