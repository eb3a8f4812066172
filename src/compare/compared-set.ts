import { groupBy } from '../base/collections.ts';
import { fingerprint } from '../base/fingerprint.ts';
import { UserError } from '../base/user-error.ts';
import { clip, oneLine } from '../base/words.ts';
import { answerColumn, answerColumnNames } from '../cases/answer-columns.ts';
import { findCategories } from '../cases/categories.ts';
import { groupKey, isHeldBack } from '../cases/grouping.ts';
import type { StepKind } from '../cases/status-words.ts';
import { saysPartly } from '../cases/verdict-words.ts';
import { criteriaFor } from '../judge/rubric.ts';
import type { Spend } from '../records/runs.ts';
import { addSpend, NO_SPEND } from '../records/runs.ts';
import { CHECKS, inputFingerprint, isAssistant, unusualScoring } from '../records/setup.ts';
import type { Outcome, Step } from '../records/steps.ts';
import type { Rates } from '../report/counts.ts';
import { ratesOf } from '../report/counts.ts';
import type { DimensionMarks } from '../report/dimensions.ts';
import { dimensionMarks } from '../report/dimensions.ts';
import { spendOf } from '../report/effort.ts';
import type { ResponseTime } from '../report/response-time.ts';
import { measureResponseTime } from '../report/response-time.ts';
import type { Entry } from './entries.ts';
import { pairingKeys, type Results } from './entries.ts';

// A side as plain data, so that sides from different files can be compared too.

/** What made a result. Each is '' where that is not known. */
export interface Making {
  /** Fingerprints of the question, of the question with its sources, and of all that the answer was judged by. */
  asked: string;
  input: string;
  rubric: string;
  model: string;
  instructions: string;
  /** The time limit and the retries, or AS_A_BATCH, which has neither. */
  limits: string;
  judgeModel: string;
  /** The judge with its guidance and examples. */
  judge: string;
}

/** One result of one side. A case that was repeated has several. */
export interface ComparedCase {
  /** The same on every side. */
  key: string;
  id: string;
  /** As the sheet numbers it; null once the row has been deleted. */
  row: number | null;
  question: string;
  answer: string;
  answered: boolean;
  outcome: Outcome;
  isPartial: boolean;
  dimensions: DimensionMarks;
  group: string;
  isHeldBack: boolean;
  categories: Record<string, string>;
  making: Making;
}

export interface ComparedSet {
  name: string;
  cases: ComparedCase[];
  spend: Record<StepKind, Spend>;
  responseTime: ResponseTime | null;
}

export const AS_A_BATCH = 'batch';
const LONGEST_QUESTION = 200;
const LONGEST_ANSWER = 6000;

export function comparedSet(results: Results, name: string, entries: readonly Entry[]): ComparedSet {
  const { table } = results.data;
  const keyOfRow = pairingKeys(table.cases);
  const places = new Map(table.cases.map((row, place) => [row, place]));
  const answerColumns = answerColumnNames(table).map((header) => answerColumn(table, header)?.column);
  const categories = findCategories(table, table.columns.system, table.columns.heldBack, ...answerColumns);
  const makingOf = makings(results);

  const cases = entries.map((entry): ComparedCase => {
    const { row, caseKey, answer, answered, outcome } = entry;
    const { verdict = '', why = '' } = entry.judgeStep
      ? { verdict: entry.judgeStep.result, why: entry.judgeStep.text }
      : (entry.own ?? {});
    const place = (row && places.get(row)) ?? -1;
    return {
      key: row ? keyOfRow(row) : `gone ${caseKey}`,
      id: row ? row.id : caseKey,
      row: row ? row.row + 1 : null,
      question: clip(oneLine(row ? row.question : '(its row has been deleted)'), LONGEST_QUESTION),
      answer: clip(oneLine(answer), LONGEST_ANSWER),
      answered,
      outcome,
      isPartial: outcome === 'failed' && saysPartly(verdict),
      dimensions: row ? dimensionMarks(criteriaFor(row, results.setups.sharedRubric), outcome, why) : {},
      group: groupKey(row?.group ?? ''),
      isHeldBack: row !== undefined && isHeldBack(row),
      categories: Object.fromEntries(categories.map(({ name, values }) => [name, values[place] ?? '(blank)'])),
      making: makingOf(entry),
    };
  });
  const spendOn = (steps: readonly (Step | undefined)[]): Spend =>
    [...new Set(steps)].reduce((total, step) => (step ? addSpend(total, spendOf(step)) : total), NO_SPEND);
  return {
    name,
    cases,
    responseTime: measureResponseTime(entries.map(({ answerStep }) => answerStep)),
    spend: {
      answer: spendOn(entries.map(({ answerStep }) => answerStep)),
      judge: spendOn(entries.map(({ judgeStep }) => judgeStep)),
    },
  };
}

function makings({ log, setups }: Results): (entry: Entry) => Making {
  const described = new Map(
    log.runs.map((run) => [
      run.run,
      {
        instructions: isAssistant(run) ? '' : fingerprint(run.instructions),
        limits: run.transport === 'batch' ? AS_A_BATCH : `${run.timeoutSeconds} ${run.retries}`,
        judge: fingerprint(run.judgeModel, run.judgeInstructions, run.judgeExamples, ...unusualScoring(run)),
        sharedRubric: fingerprint(run.sharedRubric),
      },
    ]),
  );
  const sharedToday = fingerprint(setups.sharedRubric);
  return ({ row, input, rubric, answerStep, judgeStep }) => {
    const [answering, judging] = [described.get(answerStep?.run ?? 0), described.get(judgeStep?.run ?? 0)];
    return {
      asked: row?.question && input === inputFingerprint('answer', row) ? fingerprint(oneLine(row.question)) : '',
      input,
      rubric: `${rubric} ${judging?.sharedRubric ?? sharedToday}`,
      model: answerStep?.model ?? '',
      instructions: answering?.instructions ?? '',
      limits: answering?.limits ?? '',
      judgeModel: judgeStep?.model ?? '',
      judge: judgeStep?.model === CHECKS ? CHECKS : (judging?.judge ?? ''),
    };
  };
}

/** Rows that count as one case share this. */
export function clusterOf({ group, key }: ComparedCase): string {
  return group ? `group ${group}` : key;
}

export function ratesOfCases(cases: readonly ComparedCase[]): Rates {
  return ratesOf(cases, clusterOf);
}

/** "Q7: How many days…", or whichever half there is. */
export function caseName({ id, question }: Pick<ComparedCase, 'id' | 'question'>): string {
  return [id, question].filter(Boolean).join(': ');
}

/** Pairs the rows of different files: by ID when every row has one, else by question. Refuses any that are not one to one. */
export function keyedAcrossFiles(
  sets: readonly ComparedSet[],
  byQuestion: boolean,
): { sets: ComparedSet[]; pairedBy: 'id' | 'question' } {
  const pairedBy = !byQuestion && sets.every(({ cases }) => cases.every(({ id }) => id !== '')) ? 'id' : 'question';
  const what = pairedBy === 'id' ? 'ID' : 'question';
  const keyed = sets.map((set) => {
    const cases = set.cases.map((item) => ({
      ...item,
      row: null,
      key: pairedBy === 'id' ? item.id : item.making.asked,
    }));
    const groups = groupBy(cases, ({ key }) => key);
    const [twin] = [...groups.values()].find(({ length }) => length > 1) ?? [];
    if (!twin && !groups.has('')) return { ...set, cases };
    const fault = groups.has('')
      ? 'a row has no question'
      : `several rows have the ${what} "${pairedBy === 'id' ? twin?.id : twin?.question}"`;
    throw new UserError(
      'input',
      `The rows cannot be paired one to one: in ${set.name}, ${fault}. Give every row of each file an ID of its own.`,
    );
  });
  const [first, ...others] = keyed;
  const keys = new Set(first?.cases.map(({ key }) => key));
  const stranger = others.find(({ cases }) => !cases.some(({ key }) => keys.has(key)));
  if (!stranger) return { sets: keyed, pairedBy };
  throw new UserError(
    'input',
    `The rows cannot be paired: ${first?.name} and ${stranger.name} have no ${what} in common.`,
  );
}
