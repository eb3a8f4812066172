import type { Overview } from '../../src/app/api.ts';
import { recommend } from '../../src/compare/recommendation.ts';
import { isScored } from '../../src/compare/side-figures.ts';
import { PRACTICE } from '../../src/records/model-names.ts';
import { isSameSide, setupSide } from '../../src/records/sides.ts';
import { lacksJudgeKey } from '../common/missing-keys.ts';
import type { Shown } from './comparing.ts';

// What can be done about a comparison, and which of it has the blue button.

type Purchase = 'complete' | 'retry' | 'pick';
export type NextStep =
  Purchase | 'addKey' | 'oneJudge' | 'ownJudge' | 'realJudge' | 'improveJudge' | 'tryAnother' | 'adopt' | 'openTab';

export function canRejudge({ comparison, sides }: Shown): boolean {
  return comparison.needsOneJudge && !sides.every(({ isRejudged }) => isRejudged);
}

export function isAdoptable(overview: Overview, shown: Shown, place: number): boolean {
  const [side, cases] = [shown.sides[place], shown.comparison.sides[place]?.cases];
  if (!side || !cases || overview.sidesInTab.some(({ kind }) => kind === 'system')) return false;
  const { lastRun, cases: inTab } = overview.tally;
  // The tab's own model may have been tried before the tab was ever run.
  if (side.kind === 'setup')
    return cases.answered > 0 && (inTab.answered === 0 || !isSameSide(side, setupSide(overview.setups)));
  const isInTab = side.name === String(lastRun?.run) && inTab.passed === cases.passed && inTab.notRun === cases.notRun;
  return side.kind === 'run' && !isInTab;
}

export function nextStepOf(overview: Overview, shown: Shown): NextStep {
  const { sides, contrasts } = shown.comparison;
  const { choice = null, reason, hindered = [] } = recommend(shown.comparison) ?? {};
  const buying = (purchase: Purchase): NextStep => (lacksJudgeKey(overview) ? 'addKey' : purchase);
  if (shown.toComplete.rows > 0) return buying('complete');
  if (canRejudge(shown) && contrasts.some(({ result }) => result === 'undecided')) return 'oneJudge';
  // A side whose calls all failed has lost, but most likely to an outage.
  const mayBeOutage = hindered.length > 0 || sides.some(({ good }) => good.quality.n === 0);
  if (shown.toRetry.rows > 0 && (reason === 'unfinished' || mayBeOutage)) return buying('retry');
  if (shown.toPick?.rows && (reason === 'tie' || !sides.some(isScored))) return buying('pick');
  if (reason === 'practice') return overview.setups.judgeModel === PRACTICE ? 'realJudge' : 'tryAnother';
  if (reason === 'ownJudge') return 'ownJudge';
  if (reason === 'judgeNotTrusted') return 'improveJudge';
  if (reason === 'allRuledOut' || reason === 'nonePassed') return 'tryAnother';
  return choice !== null && isAdoptable(overview, shown, choice) ? 'adopt' : 'openTab';
}
