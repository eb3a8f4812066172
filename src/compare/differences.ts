import { groupBy } from '../base/collections.ts';
import { count, listOf } from '../base/words.ts';
import { AS_A_BATCH, type ComparedCase, type Making } from './compared-set.ts';
import type { Pair } from './contrast.ts';
import { hasResults } from './contrast.ts';

/** What differs between two sides, and what that does to the comparison. */
export interface Differences {
  /** Each can follow "differs in". */
  changes: string[];
  warnings: string[];
}

export function differencesIn(pairs: readonly Pair[], [letterA, letterB]: readonly string[]): Differences {
  const differs = (field: keyof Making, [{ making: a }, { making: b }]: Pair): boolean =>
    a[field] !== '' && b[field] !== '' && a[field] !== b[field];
  const casesWhere = (test: (pair: Pair) => boolean): number =>
    new Set(pairs.filter(test).map(([{ key }]) => key)).size;
  const casesOf = (field: keyof Making): number => casesWhere((pair) => differs(field, pair));
  const inCases = (what: string, amount: number): string | false => amount > 0 && `${what} of ${count(amount, 'case')}`;

  const isKnownOn = (place: 0 | 1, field: keyof Making): boolean => pairs.some((pair) => pair[place].making[field]);
  const questions = casesOf('asked');
  const inputs = casesWhere((pair) => differs('input', pair) && !differs('asked', pair));
  const knowsQuestions = pairs.every((pair) => !differs('input', pair) || pair.every(({ making }) => making.asked));
  const hasAnswerErrors = pairs.some((pair) => pair.some(({ outcome }) => outcome === 'answerError'));
  const isBatched = ({ making }: ComparedCase): boolean => making.limits === AS_A_BATCH;
  const otherLimits = pairs.filter((pair) => differs('limits', pair));
  const isByHand = ({ answered, making }: ComparedCase): boolean => answered && making.model === '';
  const byHand =
    isKnownOn(0, 'model') && isKnownOn(1, 'model')
      ? casesWhere((pair) => pair.some(isByHand) && pair[0].answer !== pair[1].answer)
      : 0;
  const assistant = [
    casesOf('model') > 0 && 'the model',
    byHand > 0 && `${count(byHand, 'answer')} typed or pasted over the model’s`,
    casesOf('instructions') > 0 && 'the instructions',
    inCases('the question', questions),
    inCases(knowsQuestions ? 'the sources' : 'the question or the sources', inputs),
    hasAnswerErrors && otherLimits.some((pair) => !pair.some(isBatched)) && 'the time limit or the retries',
    otherLimits.flat().some((item) => isBatched(item) && item.outcome === 'answerError') &&
      'the retries, of which a batch run has none',
  ].flatMap((change) => change || []);

  const judged = (place: 0 | 1): ComparedCase[] =>
    pairs.map((pair) => pair[place]).filter(({ outcome }) => outcome === 'passed' || outcome === 'failed');
  const cameJudged = (place: 0 | 1): boolean => judged(place).some(({ making }) => !making.judge);
  const unknown = ([0, 1] as const).find((place) => cameJudged(place) && isKnownOn(place === 0 ? 1 : 0, 'judge'));
  const [rubrics, judges] = [casesWhere((pair) => hasResults(pair) && differs('rubric', pair)), casesOf('judge')];
  const sides = `${letterA} and ${letterB}`;
  return {
    changes: [...assistant, inCases('the rubric', rubrics), judges > 0 && 'the judge'].flatMap(
      (change) => change || [],
    ),
    warnings: [
      assistant.length > 1 &&
        `${sides} differ in more than one thing: ${listOf(assistant)}. This cannot tell which of them mattered.`,
      questions > 0 &&
        `The question differs between ${sides} in ${count(questions, 'case')}. Check that the IDs stand for the same cases, or pair by question.`,
      rubrics > 0 &&
        `The rubric or the reference differs between ${sides} in ${count(rubrics, 'case')}. They are not held to the same standard there.`,
      judges > 0 &&
        `The judge differs between ${sides} in ${count(judges, 'case')}. Judge both with the same one before you rely on this.`,
      judges === 0 &&
        unknown !== undefined &&
        `Some of ${unknown === 0 ? letterA : letterB}’s verdicts were typed or imported, so the judge may differ between ${sides}. Judge both with the same one before you rely on this.`,
    ].flatMap((warning) => warning || []),
  };
}

/** Whether judging every side again, with today's judge and rubrics, would make the comparison fairer. */
export function needsOneJudge(sides: readonly (readonly ComparedCase[])[]): boolean {
  const judged = sides.flat().filter(({ outcome }) => outcome === 'passed' || outcome === 'failed');
  return [...groupBy(judged, ({ key }) => key).values()].some(
    (own) => new Set(own.map(({ making }) => `${making.judge} ${making.rubric}`)).size > 1,
  );
}
