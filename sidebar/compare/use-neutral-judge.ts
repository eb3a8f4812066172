import { useEffect } from 'preact/hooks';
import { hasBoughtVerdicts, neutralJudge, type PickedModel, takesSides } from '../../client/models/neutral-judge.ts';
import { useKept } from '../common/fields.tsx';
import { keysOf, type ModelLists, saveModel } from '../models/model-picker.tsx';
import type { CompareProps } from './compare.tsx';

interface Move {
  from: PickedModel;
  to: string;
  /** The contenders that it was made for. */
  among: string;
}

/**
 * While no verdict has been bought, moves the judge out of the way of the models being tried, and back when they go.
 * A judge that she picks afterwards stays. Returns the judge that has been set aside, if any.
 */
export function useNeutralJudge(props: CompareProps, contenders: readonly string[], lists: ModelLists): string | null {
  const { session, overview, comparing } = props;
  const { judgeModel, judgeAddress } = overview.setups;
  const [move, setMove] = useKept<Move | null>(session, 'judge set aside', null);
  const among = contenders.join();
  const isMoved = move?.to === judgeModel;
  const from = isMoved ? move.from : { model: judgeModel, address: judgeAddress };
  const to = (takesSides(from.model, contenders) && neutralJudge(from, contenders, keysOf(overview, lists))) || from;
  const staysPut = hasBoughtVerdicts(overview, comparing.offered) || (!isMoved && move?.among === among);
  const isFree = session.waiting.value === null;
  useEffect(() => {
    if (staysPut || !isFree || (move?.among === among && move.to === to.model)) return;
    setMove({ from, to: to.model, among });
    if (to.model !== judgeModel) void saveModel(props, 'judge', to, lists);
  }, [staysPut, isFree, among, to.model]);
  return isMoved && from.model !== judgeModel && takesSides(from.model, contenders) ? from.model : null;
}
