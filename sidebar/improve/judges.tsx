import type { JSX } from 'preact';
import { sameText } from '../../src/base/fingerprint.ts';
import { clip, count, dollars, number, oneLine, percent } from '../../src/base/words.ts';
import { costOf, priceOf } from '../../src/models/prices.ts';
import { describeModel } from '../../src/models/providers.ts';
import { chatName, PRACTICE } from '../../src/records/model-names.ts';
import { SETTINGS } from '../../src/records/setting-table.ts';
import type { JudgeChoice } from '../../src/records/setup.ts';
import { judgeChoiceOf } from '../../src/records/setup.ts';
import { unjudgedPhrase } from '../../src/report/judge-sentences.ts';
import { describeRate, outOf, rangeOf } from '../../src/report/sentences.ts';
import type { TriedJudge } from '../../src/review/judge-trials.ts';
import { describeCost } from '../../src/run/estimate.ts';
import type { Estimate, Rate } from '../../src/stats/rate.ts';
import type { ViewProps } from '../common/controls.tsx';
import { Button } from '../common/controls.tsx';
import { Field, useKept } from '../common/fields.tsx';
import { ModelSelect, useModelLists } from '../models/model-picker.tsx';
import type { ImproveProps } from './improve.tsx';

/** "Try another judge": other models or guidance, on the labelled answers alone. */
export function JudgesView(props: ImproveProps): JSX.Element {
  const { session, overview, improvement } = props;
  const { setups, settings, destinations } = overview;
  const { judges, trialUsage } = improvement;
  const [choice, setChoice] = useKept<JudgeChoice>(session, 'judge to try', judgeChoiceOf(setups));
  const lists = useModelLists(session, destinations);
  const whatToChange =
    destinations.length > 0
      ? 'Choose another model, or write some guidance.'
      : 'Choose a chat assistant, or add an API key.';
  const [current] = judges;
  const [bad, good] = [current?.catchRate.n ?? 0, current?.passThrough.n ?? 0];
  if (!current || bad + good === 0)
    return <p>A judge is tried on answers that you have labelled. Review some rows first.</p>;

  const isSame = (other: JudgeChoice): boolean =>
    other.judgeModel === choice.judgeModel && sameText(other.judgeInstructions, choice.judgeInstructions);
  const known = judges.find(isSame);
  const isTried = known !== undefined && known.notRun + known.errors === 0;
  const cost =
    choice.judgeModel === PRACTICE
      ? 'free in practice mode'
      : chatName(choice.judgeModel) !== null
        ? 'by copy and paste'
        : describeCost(costOf(trialUsage, priceOf(choice.judgeModel, settings.prices)));
  return (
    <>
      <p>
        Each judge gets the same {count(bad + good, 'labelled answer')}, {number(bad)} bad and {number(good)} good.
        Nothing in your tab changes until you pick one.
      </p>
      {current.weightedCatchRate && (
        <p class="hint">
          The rows for review were picked by the verdicts of a judge, which flatters its counts. The shares allow for
          that.
        </p>
      )}
      {judges.map((judge) => (
        <JudgeCard key={judge.judgeModel + judge.judgeInstructions} {...props} judge={judge} />
      ))}
      <ModelSelect
        {...props}
        label="Model to try"
        lists={lists}
        offersChat
        model={choice.judgeModel}
        address={choice.judgeAddress}
        onPick={({ model, address }) => setChoice({ ...choice, judgeModel: model, judgeAddress: address })}
      />
      <Field
        label={SETTINGS.judgeInstructions.label}
        hint={
          choice.judgeModel === PRACTICE
            ? 'Practice mode cannot read guidance. It takes an AI model.'
            : SETTINGS.judgeInstructions.help
        }
      >
        {(attributes) => (
          <textarea
            {...attributes}
            rows={3}
            placeholder="A date or an amount must be exactly right."
            value={choice.judgeInstructions}
            onInput={(event) => setChoice({ ...choice, judgeInstructions: event.currentTarget.value })}
          />
        )}
      </Field>
      <div class="launch">
        <p>{isTried ? whatToChange : `Up to ${count(bad + good, 'verdict')}: ${cost}.`}</p>
        <Button
          kind="primary"
          disabled={isTried || !choice.judgeModel}
          onClick={() => session.runTrial({ task: 'labelled', judge: choice })}
        >
          Try this judge
        </Button>
      </div>
    </>
  );
}

function JudgeCard({ session, overview: { sheetId }, judge }: ViewProps & { judge: TriedJudge }): JSX.Element {
  const { judgeModel, judgeInstructions, isCurrent, isImported, catchRate, passThrough, costPer100 } = judge;
  const choice = judgeChoiceOf(judge);
  const gaps = unjudgedPhrase(judge);
  const name = isImported ? 'The verdicts in the tab' : describeModel(judgeModel);
  const adopt = async (): Promise<void> => {
    const isAdopted = await session.act('Changing the judge…', async () => {
      session.news.value = (await session.server('adoptJudge', { sheetId, judge: choice })).notices;
    });
    if (isAdopted) session.show('improve');
  };
  const line = (term: string, rate: Rate, weighted: Estimate | null): JSX.Element => (
    <div class="figures">
      <dt>{term}</dt>
      <dd>
        {weighted ? `about ${percent(weighted.value)}` : describeRate(rate)}
        {rate.value !== null && <span class="hint">likely {rangeOf(weighted ?? rate)}</span>}
        {weighted && <span class="hint">{outOf(rate)} of those labelled</span>}
      </dd>
    </div>
  );
  return (
    <div class="card judge">
      <p>
        <strong>{name}</strong> {isCurrent && <span class="badge action">In use</span>}
      </p>
      {judgeInstructions && <p class="hint">“{clip(oneLine(judgeInstructions), 140)}”</p>}
      <dl>
        {line('Bad caught', catchRate, judge.weightedCatchRate)}
        {line('Good let through', passThrough, judge.weightedPassThrough)}
        <div class="figures">
          <dt>Cost of 100 rows</dt>
          <dd>{costPer100 === null ? 'unknown' : dollars(costPer100)}</dd>
        </div>
      </dl>
      {gaps && (
        <p class="hint">
          {gaps}, which counts against it.{' '}
          {!isImported && judgeModel && (
            <Button kind="link" onClick={() => session.runTrial({ task: 'labelled', judge: choice })}>
              Judge those
            </Button>
          )}
        </p>
      )}
      {!isCurrent && judge.notRun + judge.errors < catchRate.n + passThrough.n && (
        <Button disabled={session.waiting.value !== null} onClick={() => void adopt()}>
          Use this judge
        </Button>
      )}
    </div>
  );
}
