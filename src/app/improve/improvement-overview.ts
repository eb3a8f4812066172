import { countOf } from '../../base/collections.ts';
import type { TestAnswer } from '../../metrics/judge-test.ts';
import { samplingWeights, spoiledAnswers } from '../../metrics/judge-test.ts';
import type { Usage } from '../../models/contract.ts';
import type { Challenge } from '../../records/challenges.ts';
import { PRACTICE } from '../../records/model-names.ts';
import { activeSetups } from '../../records/settings.ts';
import { modelOf } from '../../records/setup.ts';
import { type VerdictSource, verdictsOf } from '../../results/log-index.ts';
import type { EvalData, ReviewedRow } from '../../results/reviewed-rows.ts';
import type { AnswerRef } from '../../review/cards.ts';
import type { TriedJudge } from '../../review/judge-trials.ts';
import { triedJudges } from '../../review/judge-trials.ts';
import { COPIES_AT_A_TIME } from '../../review/spoiling.ts';
import { type Lesson, planLesson } from '../../review/teaching.ts';
import type { Estimate } from '../../run/estimates/estimate.ts';
import { estimateWork, usageOf } from '../../run/estimates/estimate.ts';
import { JUDGE_AGAIN, planCases } from '../../run/planning/plan.ts';
import { plannedWork } from '../../run/planning/work-left.ts';
import { nextSpoilingTasks, spoilerOf } from '../../run/trials/spoiler.ts';
import { trialCases } from '../../run/trials/trial.ts';
import type { WorkItem } from '../../run/work.ts';

// The parts of an overview that the Review view and the views behind it need.

export function improvementOverview(
  data: EvalData,
  rows: readonly ReviewedRow[],
  drafted: readonly AnswerRef[],
): Improvement {
  const { settings, history, challenges } = data;
  const setups = activeSetups(settings);
  const [present, lesson] = [planLesson(data, rows, drafted, false), planLesson(data, rows, drafted, true)];
  const toJudge = (some: readonly TestAnswer[], stepFor: VerdictSource): WorkItem[] =>
    trialCases(some, stepFor).map(({ item }) => item);
  const estimate = (work: readonly WorkItem[]): Estimate => estimateWork(work, setups, settings.prices);
  const trialUsage = ({ unseen, judgeExamples }: Lesson): Usage =>
    usageOf(
      'judge',
      toJudge(unseen, () => undefined),
      { ...setups, judgeExamples },
    );
  const spoiler = spoilerOf(setups);
  return {
    judgeAgain: estimate(plannedWork(planCases(rows, setups, JUDGE_AGAIN))),
    lesson: {
      rows: lesson.judgeExamples === present.judgeExamples ? 0 : lesson.taught.length,
      corrections: countOf(lesson.taught, ({ example }) => example.corrects === true),
    },
    trialUsage: { learning: trialUsage(lesson), plain: trialUsage(present) },
    judges: triedJudges(present, lesson, setups, history, samplingWeights(rows)),
    challenge: {
      made: challenges.length,
      toWrite: nextSpoilingTasks(rows, challenges, settings).length,
      writer: spoiler ? modelOf(spoiler, setups) : PRACTICE,
      waiting: challenges.filter(({ state }) => state === 'waiting').slice(0, 4 * COPIES_AT_A_TIME),
      toJudge: estimate(toJudge(spoiledAnswers(rows, challenges, setups), verdictsOf(setups, history))),
    },
  };
}

export interface Improvement {
  judgeAgain: Estimate;
  /** How many labelled rows the judge could learn from, and how many of them it had wrong. */
  lesson: { rows: number; corrections: number };
  /** What one judge would use on the answers that test it. */
  trialUsage: Record<'learning' | 'plain', Usage>;
  judges: TriedJudge[];
  challenge: { made: number; toWrite: number; writer: string; waiting: Challenge[]; toJudge: Estimate };
}
