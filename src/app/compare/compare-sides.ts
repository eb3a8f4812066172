import type { ComparedSet } from '../../compare/compared-set.ts';
import type { Comparison } from '../../compare/comparison.ts';
import { compareSets } from '../../compare/comparison.ts';
import { pairAnswers } from '../../compare/pairs.ts';
import { hasPicks, measurePairwise } from '../../compare/pairwise.ts';
import { COMPARISON_WIDTHS, comparisonReport } from '../../compare/report.ts';
import { setMaker } from '../../compare/set-maker.ts';
import { sideName } from '../../compare/side-list.ts';
import type { ComparingTrial } from '../../compare/tries.ts';
import { completing } from '../../compare/tries.ts';
import type { Side } from '../../records/sides.ts';
import { checkSideCount, twoOf } from '../../records/sides.ts';
import { groupNotices } from '../../report/reading-notices.ts';
import type { Results } from '../../results/side-results.ts';
import { pairsToChoose } from '../../review/choosing.ts';
import type { Estimate } from '../../run/estimates/estimate.ts';
import { planComparing } from '../../run/trials/comparing-work.ts';
import { localTime } from '../../sheets/file.ts';
import { savedReviewer } from '../../sheets/reviewer.ts';
import { goTo, goToReport } from '../../sheets/ui.ts';
import type { InTab } from '../envelope.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { changeEval, lookAtEval } from '../eval/open-eval.ts';
import { readChoices, readResults } from '../eval/read-eval.ts';
import { unlessBlocked } from '../eval/refresh-tab.ts';
import { storeSettings } from '../eval/store-settings.ts';
import { usableTable } from '../eval/usable-table.ts';
import { endSitting } from '../review/sittings.ts';
import { drawOwnReport } from '../summary/rebuild-summary.ts';
import { estimatePlans } from './estimates.ts';
import { recordTypedChoices } from './typed-choices.ts';

interface CompareSidesAsk extends InTab {
  sides: Side[];
  draws?: boolean;
  show?: boolean;
  withPicks?: boolean;
  withSets?: boolean;
  endsPicking?: boolean;
}

/**
 * With `draws`, also rebuilds the Compare tab, and with `show` goes to it. `withPicks` counts pairs that needed no pick
 * too. `endsPicking` first shows again what `openChoices` hid.
 */
export function compareSides({ sheetId, sides, draws, show, endsPicking, ...extras }: CompareSidesAsk): Compared {
  checkSideCount(sides.length);
  if (!draws) return compareIn(lookAtEval(sheetId), sides, extras);
  return changeEval(sheetId, (opened) => {
    const { store, tab, binding } = opened;
    const others = endsPicking ? endSitting(opened, savedReviewer().id) : [];
    usableTable(opened);
    const notices = unlessBlocked(() => {
      storeSettings(opened);
      return recordTypedChoices(opened);
    });
    const compared = compareIn(opened, sides, extras);
    const report = comparisonReport(compared.comparison, binding.tabName, {
      note: `Made by Catchrate on ${localTime(Date.now())}.`,
    });
    notices.push(...drawOwnReport(opened, 'Compare', report, COMPARISON_WIDTHS));
    const sheet = store.tabs.find('Compare', binding.evalKey);
    if (show && sheet) goToReport(sheet);
    else if (show) goTo(tab.sheet);
    return { ...compared, notices: [...others, ...notices] };
  });
}

export function compareIn(
  opened: OpenEval,
  sides: readonly Side[],
  { withPicks, withSets }: Pick<CompareSidesAsk, 'withPicks' | 'withSets'> = {},
): Compared {
  const results = readResults(opened);
  const makeSet = setMaker(results);
  const sets = sides.map((side) => makeSet(sideName(results, side), results.ofSide(side)));
  const two = twoOf(sides);
  const paired = two && pairAnswers(results, two, readChoices(opened));
  const picks =
    paired && (withPicks || hasPicks(paired.pairs)) ? measurePairwise(paired, results.setups.judgeModel) : null;
  const comparison = compareSets(sets, picks);
  comparison.notices.push(...groupNotices(results.data.table));
  const hasErrors = comparison.sides.some(({ cases }) => cases.answerErrors + cases.judgeErrors > 0);
  const toComplete = estimateOf(
    results,
    comparison.sides.some(({ cases }) => cases.notRun > 0) ? completing(sides) : [],
  );
  return {
    comparison,
    sets: withSets ? sets : [],
    toComplete,
    toRetry: hasErrors ? estimateOf(results, completing(sides, true)) : toComplete,
    toPick: two && estimateOf(results, [{ task: 'pairwise', sides: two }]),
    toChoose: pairsToChoose(paired?.pairs ?? []).length,
    notices: [],
  };
}

function estimateOf(results: Results, trials: readonly ComparingTrial[]): Estimate {
  return estimatePlans(
    trials.map((trial) => planComparing(results, trial)),
    results.data.settings,
  );
}

export interface Compared {
  comparison: Comparison;
  /** Every result of each side. Empty unless asked for `withSets`. */
  sets: ComparedSet[];
  /** What it would take to give the sides the results that they lack, and to make their failed calls again. */
  toComplete: Estimate;
  toRetry: Estimate;
  /** For two sides: the picks that the judge has yet to make, and the pairs that no expert has chosen on. */
  toPick: Estimate | null;
  toChoose: number;
  /** What could not be written. */
  notices: string[];
}
