import type { JSX } from 'preact';
import { neutralJudge } from '../../client/models/neutral-judge.ts';
import { describeModel, isSameModel } from '../../src/models/providers.ts';
import { isAiModel } from '../../src/records/model-names.ts';
import { twoOf } from '../../src/records/sides.ts';
import { Button } from '../common/controls.tsx';
import { keysOf, saveModel, useModelLists } from '../models/model-picker.tsx';
import { isAdoptable } from './next-step.ts';
import type { ShownProps } from './offers.tsx';

/** The one way to settle a lead that a model gave itself: another judge if she has one, and otherwise her own reading. */
export function SettleOwnJudge(props: ShownProps & { leader: number }): JSX.Element | null {
  const { session, overview, shown, leader } = props;
  const { setups, destinations } = overview;
  const lists = useModelLists(session, destinations);
  const [figures, side] = [shown.comparison.sides[leader], shown.sides[leader]];
  if (!figures || !side) return null;
  const step = (name: string, hint: string, press: () => unknown): JSX.Element => (
    <div class="offer">
      <Button kind="primary" disabled={session.waiting.value !== null} onClick={() => void press()}>
        {name}
      </Button>
      <p class="hint">{hint}</p>
    </div>
  );

  const contenders = shown.comparison.sides.flatMap(({ answerModels }) => answerModels);
  const present = { model: setups.judgeModel, address: setups.judgeAddress };
  // Earlier runs keep their verdicts, though she may have changed the judge since.
  const isNeutral = isAiModel(present.model) && !contenders.some((model) => isSameModel(model, present.model));
  const other = isNeutral ? present : neutralJudge(present, contenders, keysOf(overview, lists));
  if (other)
    return step(
      `Switch the judge to ${describeModel(other.model)}`,
      `${isNeutral ? '' : 'It will judge your tab too. '}You see the price first.`,
      async () => {
        if (isNeutral || (await saveModel(props, 'judge', other, lists)))
          session.comparing.compare(shown.sides.map((one) => ({ ...one, isRejudged: true })));
      },
    );

  const { label, restsOnOwnWord } = figures;
  const two = twoOf(shown.sides);
  if (!restsOnOwnWord && two && shown.toChoose > 0)
    return step('Check its picks yourself', 'Ten of them usually settle it.', () => session.sittings.choose(two));
  const needsAdopting = isAdoptable(overview, shown, leader);
  return step(
    `Read ${label}’s answers yourself`,
    `${needsAdopting ? 'This puts them in your tab. ' : ''}Reading ten of its passes usually settles it.`,
    () => (needsAdopting ? session.comparing.adopt({ side, label, next: 'review' }) : session.go('review')),
  );
}
