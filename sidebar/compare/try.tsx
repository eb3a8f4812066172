import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { neutralJudge, takesSides } from '../../client/models/neutral-judge.ts';
import type { Overview } from '../../src/app/api.ts';
import { sameText } from '../../src/base/fingerprint.ts';
import { completing, planTries, type Tries } from '../../src/compare/tries.ts';
import { describeModel } from '../../src/models/providers.ts';
import { PRACTICE, splitModel } from '../../src/records/model-names.ts';
import type { AnswerChoice } from '../../src/records/setup.ts';
import { answerChoiceOf } from '../../src/records/setup.ts';
import { MOST_SETUPS_AT_ONCE } from '../../src/records/sides.ts';
import { Button } from '../common/controls.tsx';
import { TextField, useKept } from '../common/fields.tsx';
import { forTrials } from '../common/missing-keys.ts';
import { AddKey } from '../models/add-key.tsx';
import { keysOf, ModelSelect, saveModel, useModelLists } from '../models/model-picker.tsx';
import { Models } from '../models/models.tsx';
import type { CompareProps } from './compare.tsx';
import { Launch, RepeatsField } from './launch.tsx';
import { MissingPrices } from './missing-prices.tsx';
import { useNeutralJudge } from './use-neutral-judge.ts';

/** Other models or instructions on the same cases, with the eval tab left as it is. */
export function TryView(props: CompareProps): JSX.Element {
  const { session, overview } = props;
  const { setups, destinations } = overview;
  const current = answerChoiceOf(setups);
  const blank = { ...current, answerModel: '', assistant: '' };
  const [answerers, setAnswerers] = useKept<AnswerChoice[]>(session, 'set-ups to try', []);
  const [repeats, setRepeats] = useKept(session, 'repeats of a try', 1);
  const lists = useModelLists(session, destinations);
  const tries = realTries(overview, answerers, repeats);
  const contenders = contendersIn(overview, tries);
  const setAside = useNeutralJudge(props, contenders, lists);
  const [reworded, setReworded] = useState<number | null>(null);
  const hasRoom = answerers.length < MOST_SETUPS_AT_ONCE;
  // The last field is always blank, so that picking a model is all that it takes to add one.
  const fields = hasRoom ? [...answerers, blank] : answerers;
  const change = (place: number, changes: Partial<AnswerChoice>): void =>
    setAnswerers(
      fields
        .map((answerer, other) => (other === place ? { ...answerer, ...changes } : answerer))
        .filter(({ answerModel }) => answerModel),
    );

  const obstacle =
    answerers.length === 0
      ? 'Choose a model to try.'
      : tries.sides.length < 2
        ? 'Choose another model, or change the instructions.'
        : undefined;
  if (destinations.length === 0)
    return (
      <>
        <p>Trying a model takes an API key. With none, put a second set of answers in a column headed Answer B.</p>
        <AddKey {...props} />
      </>
    );
  const [present] = realTries(overview, [], repeats).sides;
  const judge = { model: setups.judgeModel, address: setups.judgeAddress };
  const neutral = neutralJudge(judge, contenders, keysOf(overview, lists));
  const rival = present?.answerer ? describeModel(present.answerer.answerModel) : 'the answers in your tab';
  return (
    <>
      <p>
        Each model answers your questions{present && `, and is compared with ${rival}`}. Your results stay as they are.
      </p>
      {fields.map((answerer, place) => (
        <div key={place} class="tried">
          <ModelSelect
            {...props}
            label={place === 0 ? 'Model to try' : `Model ${place + 1}${answerer.answerModel ? '' : ' (optional)'}`}
            lists={lists}
            omitsPractice
            model={answerer.answerModel}
            address={answerer.answerAddress}
            onPick={({ model, address }) => change(place, { answerModel: model, answerAddress: address })}
          />
          {answerer.answerModel && (reworded === place || answerer.instructions !== current.instructions) && (
            <TextField
              label="Instructions"
              lines={4}
              value={answerer.instructions}
              hint={hintOn(answerer, current)}
              onInput={(instructions) => {
                setReworded(place);
                change(place, { instructions });
              }}
            />
          )}
          <div class="row-links">
            {answerer.answerModel && reworded !== place && answerer.instructions === current.instructions && (
              <Button kind="link" onClick={() => setReworded(place)}>
                Change its instructions
              </Button>
            )}
            {answerer.answerModel && (
              <Button
                kind="link"
                onClick={() => {
                  setReworded(null);
                  change(place, blank);
                }}
              >
                Remove
              </Button>
            )}
            {!answerer.answerModel && splitModel(current.answerModel) && (
              <Button
                kind="link"
                onClick={() => {
                  setReworded(place);
                  change(place, current);
                }}
              >
                Or try other instructions
              </Button>
            )}
          </div>
        </div>
      ))}
      <RepeatsField label="Ask each question" from={1} value={repeats} onChange={setRepeats} />
      {repeats > 1 && tries.sides[0]?.kind !== 'setup' && (
        <p class="hint">
          The answers in your tab cannot be asked for again, so only the first repeat is held against them. The others
          show how steady a model is.
        </p>
      )}
      <Models session={session} overview={forTrials(overview)} kinds={['judge']} />
      {setAside && <p class="hint">{describeModel(setAside)} is being compared, so another model judges.</p>}
      {!obstacle && takesSides(judge.model, contenders) && session.waiting.value === null && (
        <p class="notice caution">
          The judge is one of these models, and cannot win on its own word.{' '}
          {neutral ? (
            <Button kind="link" onClick={() => void saveModel(props, 'judge', neutral, lists)}>
              Switch to {describeModel(neutral.model)}
            </Button>
          ) : (
            'If it leads, you will be asked to read some of its answers.'
          )}
        </p>
      )}
      {!obstacle && (
        <MissingPrices
          {...props}
          models={[...tries.sides.map(({ answerer }) => answerer?.answerModel ?? ''), setups.judgeModel]}
        />
      )}
      <Launch {...props} tries={tries} name="Try and compare" obstacle={obstacle} />
    </>
  );
}

/** Leaves out practice mode's answers, since nothing is recommended where they take part. */
function realTries(overview: Overview, answerers: readonly AnswerChoice[], repeats: number): Tries {
  const isTabPractice = overview.tally.makers.answer.some(({ model }) => model === PRACTICE);
  const sides = planTries(overview, answerers, repeats).sides.filter(({ kind, answerer }) =>
    kind === 'tab' ? !isTabPractice : answerer?.answerModel !== PRACTICE,
  );
  return { sides, trials: completing(sides) };
}

/** The models behind the sides, with '' for answers that were pasted. */
function contendersIn({ tally }: Overview, { sides }: Tries): string[] {
  return sides.flatMap(({ kind, answerer }) =>
    kind === 'tab' ? tally.makers.answer.map(({ model }) => model) : (answerer?.answerModel ?? ''),
  );
}

function hintOn({ answerModel, instructions }: AnswerChoice, current: AnswerChoice): string | undefined {
  if (sameText(instructions, current.instructions)) return undefined;
  return splitModel(current.answerModel) && answerModel !== current.answerModel
    ? 'This changes both the model and the instructions, so you will not know which of them mattered.'
    : undefined;
}
