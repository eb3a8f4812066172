import { countOf, groupBy } from '../base/collections.ts';
import { fingerprint } from '../base/fingerprint.ts';
import { UserError } from '../base/user-error.ts';
import { clip, count, oneLine } from '../base/words.ts';
import type { Outcome } from '../records/steps.ts';
import type { PairedCounts } from '../stats/paired.ts';
import { casesToSettle, mcNemarPValue, pairedDifference } from '../stats/paired.ts';
import type { Estimate } from '../stats/rate.ts';
import type { Rates } from './counts.ts';
import { countCases, ratesOf } from './counts.ts';
import type { Standing } from './standing.ts';
/** What a comparison needs to know of one row. */
export interface ComparedCase {
  id: string;
  question: string;
  /** Its beginning. */
  answer: string;
  outcome: Outcome;
  /** Fingerprints of the question, of the sources, and of all that the row is judged by. */
  asked: string;
  sources: string;
  criteria: string;
  /** The set-ups behind the answer and the verdict; '' where the Log has none. */
  answerer: string;
  judge: string;
}

export interface ComparedSet {
  name: string;
  cases: ComparedCase[];
}

export interface ChangedCase {
  id: string;
  question: string;
  answerA: string;
  answerB: string;
}

/** The command line prints it as it is, so fields are only ever added. */
export interface Comparison extends PairedCounts {
  names: [string, string];
  pairedBy: 'id' | 'question';
  paired: number;
  /** Pairs with a judge error, or a row that was not run, on either side. */
  excluded: number;
  /** Rows that are in only one of the two. */
  unmatched: number;
  pValue: number;
  /** B minus A. */
  difference: Estimate | { value: null; low: null; high: null };
  result: 'better' | 'worse' | 'tooClose';
  casesToSettle: number | null;
  /** Each side's own rates, over all of its rows. */
  rates: [Rates, Rates];
  broke: ChangedCase[];
  fixed: ChangedCase[];
  notices: string[];
}

type Pair = readonly [ComparedCase, ComparedCase];

const SIGNIFICANCE = 0.05;
const LONGEST_TEXT = 200;
const MOST_LISTED = 20;

export function comparedCase({ row, criteria, outcome, answer, judge }: Standing): ComparedCase {
  return {
    id: row.id,
    question: clip(oneLine(row.question), LONGEST_TEXT),
    answer: answer.state === 'error' ? '(no answer)' : clip(oneLine(row.answer), LONGEST_TEXT),
    outcome,
    asked: row.question && fingerprint(oneLine(row.question)),
    sources: fingerprint(row.sources),
    criteria: fingerprint(row.reference, ...criteria),
    answerer: answer.step?.setup ?? '',
    judge: judge.step?.setup ?? '',
  };
}

/** It goes by confirmed success: an answer error is a fail, so that a model cannot win by timing out. */
export function compareSets(a: ComparedSet, b: ComparedSet): Comparison {
  const pairedBy = [...a.cases, ...b.cases].every(({ id }) => id !== '') ? 'id' : 'question';
  const matched = pairUp(a, b, pairedBy);
  const pairs = matched.filter((pair) => pair.every(({ outcome }) => outcome !== 'judgeError' && outcome !== 'notRun'));
  const having = (passedA: boolean, passedB: boolean): Pair[] =>
    pairs.filter(
      ([first, second]) => (first.outcome === 'passed') === passedA && (second.outcome === 'passed') === passedB,
    );
  const [broke, fixed] = [having(true, false), having(false, true)];
  const counts = {
    bothPass: having(true, true).length,
    bothFail: having(false, false).length,
    onlyA: broke.length,
    onlyB: fixed.length,
  };
  const pValue = mcNemarPValue(counts);
  const result = pValue >= SIGNIFICANCE ? 'tooClose' : counts.onlyB > counts.onlyA ? 'better' : 'worse';
  const ratesIn = ({ cases }: ComparedSet): Rates =>
    ratesOf(
      countCases(
        cases.map(({ outcome, answer }) => ({
          outcome,
          answered: outcome !== 'answerError' && (answer !== '' || outcome !== 'notRun'),
        })),
      ),
    );
  const listed = (some: readonly Pair[]): ChangedCase[] =>
    some
      .slice(0, MOST_LISTED)
      .map(([{ id, question, answer }, second]) => ({ id, question, answerA: answer, answerB: second.answer }));
  return {
    names: [a.name, b.name],
    pairedBy,
    paired: pairs.length,
    excluded: matched.length - pairs.length,
    unmatched: a.cases.length + b.cases.length - 2 * matched.length,
    ...counts,
    pValue,
    difference: pairedDifference(counts) ?? { value: null, low: null, high: null },
    result,
    casesToSettle: result === 'tooClose' ? casesToSettle(counts) : null,
    rates: [ratesIn(a), ratesIn(b)],
    broke: listed(broke),
    fixed: listed(fixed),
    notices: unfairness(matched),
  };
}

function pairUp(a: ComparedSet, b: ComparedSet, pairedBy: Comparison['pairedBy']): Pair[] {
  const what = pairedBy === 'id' ? 'ID' : 'question';
  const [first, second] = [a, b].map(({ name, cases }) => {
    const groups = groupBy(cases, (item) => (pairedBy === 'id' ? item.id : item.asked));
    const [twin] = [...groups.values()].find((group) => group.length > 1) ?? [];
    if (!twin && !groups.has('')) return groups;
    const fault = groups.has('')
      ? 'a row has no question'
      : `several rows have the ${what} "${pairedBy === 'id' ? twin?.id : twin?.question}"`;
    throw new UserError(
      'input',
      `The rows cannot be paired one to one: in ${name}, ${fault}. Give every row of both an ID of its own.`,
    );
  });
  const pairs = [...(first ?? [])].flatMap(([key, [own]]): Pair[] => {
    const [other] = second?.get(key) ?? [];
    return own && other ? [[own, other]] : [];
  });
  if (pairs.length > 0) return pairs;
  throw new UserError('input', `The rows cannot be paired: ${a.name} and ${b.name} have no ${what} in common.`);
}

/** Whatever differs between the two besides the assistant, and could be the cause of the difference. */
function unfairness(pairs: readonly Pair[]): string[] {
  const differences = [
    ['asked', 'The question differs', 'Check that the IDs stand for the same cases.'],
    ['criteria', 'The rubric or the reference differs', 'The two are not held to the same standard there.'],
    ['judge', 'The judge differs', 'Judge both with the same one before you rely on this.'],
  ] as const;
  const differing = (field: keyof ComparedCase): number =>
    countOf(pairs, ([a, b]) => a[field] !== '' && b[field] !== '' && a[field] !== b[field]);
  return [
    ...differences.flatMap(([field, what, advice]) =>
      differing(field) > 0 ? [`${what} in ${count(differing(field), 'pair')}. ${advice}`] : [],
    ),
    ...(differing('sources') > 0 && differing('answerer') > 0
      ? ['Both the sources and the model or its instructions differ, so this cannot tell which of them mattered.']
      : []),
  ];
}
