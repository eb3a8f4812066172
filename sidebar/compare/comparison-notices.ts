import { recommend, scoreOf } from '../../src/compare/recommendation.ts';
import { noticesBesideAdvice } from '../../src/compare/recommendation-sentences.ts';
import type { ViewProps } from '../common/controls.tsx';
import type { Message } from '../notices/one-notice.tsx';
import type { Shown } from './comparing.ts';
import { isAdoptable } from './next-step.ts';

/** What to know before relying on the comparison. A judge that wants checking comes with the way to check it. */
export function comparisonNotices(props: ViewProps): Message[] {
  const shown = props.session.comparing.shown.value;
  if (shown?.sheetId !== props.overview.sheetId) return [];
  const { comparison } = shown;
  const isUnchecked = (text: string): boolean => comparison.uncheckedJudges.includes(text);
  // A judge that has put itself ahead has its own next step, and this would be a second.
  const isSetAside = recommend(comparison)?.reason === 'ownJudge';
  return noticesBesideAdvice(comparison)
    .filter((text) => !(isSetAside && isUnchecked(text)))
    .map((text) => ({ text, replies: isUnchecked(text) ? waysToReview(props, shown) : [] }));
}

/** A review reads the tab, so if this judge has given no verdict there, one side's answers must go in first. */
function waysToReview({ session, overview }: ViewProps, shown: Shown): Message['replies'] {
  const { sides } = shown.comparison;
  const judges = sides.flatMap(({ judgeModels }) => judgeModels);
  if (overview.tally.makers.judge.some(({ model }) => judges.includes(model)))
    return [['Review answers', () => session.go('review')]];
  const choice = recommend(shown.comparison)?.choice;
  const [best] = sides
    .map((figures, place) => ({ figures, place }))
    .filter(({ place }) => isAdoptable(overview, shown, place))
    .sort((a, b) => Number(b.place === choice) - Number(a.place === choice) || scoreOf(b.figures) - scoreOf(a.figures));
  const side = best && shown.sides[best.place];
  if (!side) return [];
  const { label } = best.figures;
  return [
    [`Put ${label}’s answers in my tab to review`, () => session.comparing.adopt({ side, label, next: 'review' })],
  ];
}
