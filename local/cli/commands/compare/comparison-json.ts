// What `compare --json` prints.

import { spaced } from '../../../../src/base/words.ts';
import type { CaseLists, ChangedCases } from '../../../../src/compare/changed-cases.ts';
import type { Comparison } from '../../../../src/compare/comparison.ts';
import type { Contrast } from '../../../../src/compare/contrast.ts';
import type { FailedCalls } from '../../../../src/compare/failed-calls.ts';
import type { PairwiseFigures } from '../../../../src/compare/pairwise.ts';
import { recommend } from '../../../../src/compare/recommendation.ts';
import { adviceOn } from '../../../../src/compare/recommendation-sentences.ts';
import type { FoundChange, PeriodChange } from '../../../../src/metrics/period-change.ts';
import { CASE, COUNTS, consistencyFields, evidenceFields, pick, pickEach, RATES, SPEND } from '../../printing/json.ts';

const shiftFields = ({ before, after, difference, result }: Omit<FoundChange, 'basis' | 'topics' | 'sameMix'>) => ({
  before: before.value,
  after: after.value,
  difference,
  result,
});

const samplesFields = (change: PeriodChange) =>
  change.result === 'undecided'
    ? null
    : {
        ...pick(shiftFields(change), 'before', 'after'),
        basis: change.basis,
        topics: pickEach(change.topics, 'name', 'before', 'after'),
        sameMix: change.sameMix && { ...shiftFields(change.sameMix), effect: change.sameMix.effect },
      };

const contrastFields = (contrast: Contrast) => ({
  method: contrast.independent ? 'independent' : 'paired',
  samples: contrast.independent ? samplesFields(contrast.independent) : null,
  ...pick(
    contrast,
    'between',
    'paired',
    'excluded',
    'judgedDifferently',
    'sameAnswer',
    'unmatched',
    'casesOfA',
    'notCompared',
    'bothPass',
    'bothFail',
    'onlyA',
    'onlyB',
    'pValue',
    'adjustedPValue',
    'difference',
    'result',
    'undecidedBecause',
    'casesToSettle',
  ),
});

const failedCallList = (failed: readonly FailedCalls[]) => pickEach(failed, 'kind', 'calls', 'reason', 'cases');

const changedFields = ({ total, listed }: ChangedCases) => ({
  total,
  listed: pickEach(listed, ...CASE, 'answerA', 'answerB'),
});

const sideFields = (side: Comparison['sides'][number]) => ({
  name: side.name,
  cases: pick(side.cases, ...COUNTS, 'partial', 'practice'),
  rates: pick(side.rates, ...RATES),
  evidence: evidenceFields(side.evidence),
  consistency: consistencyFields(side.consistency),
  failedCalls: failedCallList(side.failedCalls),
  spend: { answer: pick(side.spend.answer, ...SPEND), judge: pick(side.spend.judge, ...SPEND) },
  score: side.good.confirmedSuccess,
  costPer1000: side.costPer1000,
  seconds: side.responseTime?.median ?? null,
  changes: side.changes,
});

const pairwiseFields = (pairwise: PairwiseFigures) => ({
  ...pick(
    pairwise,
    'judgeModel',
    'pairs',
    'independentCases',
    'winsA',
    'winsB',
    'ties',
    'wonUnopposed',
    'identical',
    'errors',
    'notRun',
    'pValue',
    'result',
    'undecidedBecause',
    'sameInBothOrders',
    'orderChangedPick',
    'pickedFirstBothTimes',
    'pickedSecondBothTimes',
    'favoursPosition',
    'longerWon',
  ),
  failedCalls: failedCallList(pairwise.failedCalls),
  spend: pick(pairwise.spend, ...SPEND),
  expert: pick(
    pairwise.expert,
    'chose',
    'confusion',
    'agreement',
    'agreementAFirst',
    'agreementBFirst',
    'agreementWhenDecided',
    'kappaWhenDecided',
    'longerChosen',
  ),
});

function recommendationFields(comparison: Comparison): object | null {
  const [recommended, advice] = [recommend(comparison), adviceOn(comparison)];
  if (!recommended || !advice) return null;
  return {
    ...pick(recommended, 'choice', 'reason', 'isSure', 'isUnderGoal', 'ruledOut'),
    name: comparison.sides[recommended.choice ?? -1]?.name ?? null,
    text: spaced([advice.headline, advice.caveats, advice.remedy]),
  };
}

/** The first side against the second stands at the top. Only files have `pairedBy`. */
export function comparisonFields(comparison: Comparison & CaseLists & { pairedBy?: string | null }): object {
  const { contrasts, heldBack, failedByAll, pairwise } = comparison;
  return {
    ...(contrasts[0] && contrastFields(contrasts[0])),
    recommendation: recommendationFields(comparison),
    pairedBy: comparison.pairedBy,
    contrasts: contrasts.map(contrastFields),
    sides: comparison.sides.map((side, place) => {
      const changed = comparison.changed[place];
      return {
        ...sideFields(side),
        ...(changed && { broke: changedFields(changed.broke), fixed: changedFields(changed.fixed) }),
      };
    }),
    heldBack:
      heldBack?.map((slice) => ({
        ...pick(slice, 'name', 'confirmedSuccess'),
        contrasts: slice.contrasts.map(contrastFields),
      })) ?? null,
    categories: comparison.categories.map(({ column, groups }) => ({
      column,
      groups: pickEach(groups, 'name', 'confirmedSuccess'),
    })),
    failedByAll: { total: failedByAll.total, listed: pickEach(failedByAll.listed, ...CASE) },
    pairwise: pairwise && pairwiseFields(pairwise),
    notices: comparison.notices,
  };
}
