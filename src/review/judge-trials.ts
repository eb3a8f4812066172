import { groupBy } from '../base/collections.ts';
import type { JudgeScore, TestAnswer, Weights } from '../metrics/judge-test.ts';
import { scoreJudge } from '../metrics/judge-test.ts';
import type { History } from '../records/history.ts';
import { isAiModel } from '../records/model-names.ts';
import type { JudgeChoice, Setups } from '../records/setup.ts';
import { judgeChoiceOf, setupFingerprint } from '../records/setup.ts';
import { verdictsOf } from '../results/log-index.ts';

/** A judge on the labelled answers. */
export interface TriedJudge extends JudgeChoice, JudgeScore {
  isCurrent: boolean;
  /** Set when some of the current judge's verdicts were imported, so that nothing is known of who gave them. */
  isImported: boolean;
}

const MOST_JUDGES = 6;

/** The current judge, then those tried or used before, latest first. All are held to today's rubrics and examples. */
export function triedJudges(
  answers: readonly TestAnswer[],
  setups: Setups,
  history: History,
  weights: Weights | null,
): TriedJudge[] {
  const used = history.runs.filter(({ purpose, judgeModel }) => purpose === 'main' && isAiModel(judgeModel));
  const tried = [...used, ...history.trials.runs.filter(({ task }) => task === 'labelled')].reverse();
  const distinct = groupBy([setups, ...tried].map(judgeChoiceOf), (choice) =>
    setupFingerprint('judge', { ...setups, ...choice }),
  );
  return [...distinct.values()].slice(0, MOST_JUDGES).flatMap(([choice], index) => {
    const isCurrent = index === 0;
    if (!choice) return [];
    const isImported = isCurrent && answers.some(({ rowResult }) => rowResult?.judge.state === 'own');
    return [
      {
        ...choice,
        isCurrent,
        isImported,
        ...scoreJudge(answers, verdictsOf({ ...setups, ...choice }, history), { countsTab: isCurrent, weights }),
      },
    ];
  });
}
