import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { recommend } from '../../src/compare/recommendation.ts';
import { adviceOn } from '../../src/compare/recommendation-sentences.ts';
import { findingSentences } from '../../src/compare/sentences.ts';
import { isScored, unpricedModels } from '../../src/compare/side-figures.ts';
import { completing } from '../../src/compare/tries.ts';
import { judgeChoiceOf } from '../../src/records/setup.ts';
import type { ViewProps } from '../common/controls.tsx';
import { Button, GoTo } from '../common/controls.tsx';
import { forTrials } from '../common/missing-keys.ts';
import { Models } from '../models/models.tsx';
import { CaseGridView } from './case-grid.tsx';
import { Details } from './details.tsx';
import { MissingPrices } from './missing-prices.tsx';
import { canRejudge, nextStepOf } from './next-step.ts';
import { Adopt, kindOf, Offer, type ShownProps } from './offers.tsx';
import { SettleOwnJudge } from './own-judge.tsx';
import { Scores } from './scores.tsx';
import { SideBySide } from './side-by-side.tsx';

/** Which to choose, the figures behind that, and what can be done next. */
export function ComparisonView({ session, overview }: ViewProps): JSX.Element {
  const shown = session.comparing.shown.value;
  if (shown?.sheetId !== overview.sheetId)
    return <GoTo session={session} view="compare" kind="primary" name="Choose what to compare" />;

  const { comparison, sides } = shown;
  const next = nextStepOf(overview, shown);
  const props = { session, overview, shown, next };
  const [advice, choice] = [adviceOn(comparison), recommend(comparison)?.choice ?? null];
  const hasVerdicts = comparison.sides.some(isScored);
  const asksJudge = next === 'addKey' || next === 'complete' || (next === 'pick' && !hasVerdicts);
  const unpriced = unpricedModels(comparison.sides);
  return (
    <>
      {advice && (
        <section class={`notice advice ${advice.tone ?? 'action'}`} aria-label="Recommendation">
          <p class="lead">{advice.headline}</p>
          {advice.caveats && <p>{advice.caveats}</p>}
        </section>
      )}
      {findingSentences(comparison).map((sentence) => (
        <p key={sentence} class={advice ? undefined : 'lead'}>
          {sentence}
        </p>
      ))}
      {hasVerdicts && <Scores sides={comparison.sides} choice={choice} />}
      <MissingPrices
        {...props}
        models={[...unpriced.answer, ...unpriced.judge]}
        onSaved={() => session.comparing.compare(sides)}
      />
      {asksJudge && <Models session={session} overview={forTrials(overview)} kinds={['judge']} />}
      <Remedies {...props} />
      {(!hasVerdicts || next === 'pick') && <SideBySide {...props} />}
      <div class="stack">
        {choice !== null && <Adopt {...props} place={choice} kind={kindOf('adopt', next)} />}
        <Button kind={kindOf('openTab', next)} onClick={() => session.comparing.openTab(sides)}>
          Open the Compare tab
        </Button>
      </div>
      {hasVerdicts && (
        <>
          <CaseGridView key={JSON.stringify(sides)} comparison={comparison} />
          {next !== 'pick' && <SideBySide {...props} />}
          <Details {...props} choice={choice} />
        </>
      )}
    </>
  );
}

/** The ways to give a comparison what it lacks. */
function Remedies(props: ShownProps): JSX.Element {
  const { session, overview, shown, next } = props;
  const { sides, toComplete, toRetry } = shown;
  // The prices were worked out for one judge, and the user can pick another here.
  const judge = JSON.stringify(judgeChoiceOf(overview.setups));
  const pricedFor = useRef(judge);
  useEffect(() => {
    if (pricedFor.current !== judge) session.comparing.compare(sides);
    pricedFor.current = judge;
  }, [judge]);

  return (
    <>
      <Offer
        {...props}
        step="complete"
        name={toComplete.answers > 0 ? 'Run what is missing' : 'Judge the answers'}
        tries={{ sides, trials: completing(sides) }}
        estimate={toComplete}
      />
      {toRetry.rows > toComplete.rows && (
        <Offer
          {...props}
          step="retry"
          name="Retry the failed calls"
          tries={{ sides, trials: completing(sides, true) }}
          estimate={toRetry}
        />
      )}
      {canRejudge(shown) && (
        <div class="stack">
          <Button
            kind={kindOf('oneJudge', next)}
            onClick={() => session.comparing.compare(sides.map((side) => ({ ...side, isRejudged: true })))}
          >
            Hold all to today’s judge
          </Button>
        </div>
      )}
      {next === 'ownJudge' && <SettleOwnJudge {...props} leader={recommend(shown.comparison)?.leader ?? 0} />}
      {next === 'realJudge' && <RealJudge {...props} />}
      {next === 'improveJudge' && <GoTo session={session} view="improve" kind="primary" name="Improve the judge" />}
      {next === 'tryAnother' && (
        <GoTo session={session} view="compare" tool="try" kind="primary" name="Try another model" />
      )}
    </>
  );
}

/** With a key it is chosen here, since the screen for a run would lead her away from the comparison. */
function RealJudge({ session, overview }: ViewProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  if (isOpen) return <Models session={session} overview={forTrials(overview)} kinds={['judge']} />;
  return (
    <div class="stack">
      <Button kind="primary" onClick={() => (overview.destinations.length > 0 ? setOpen(true) : session.go('answers'))}>
        Choose a real judge
      </Button>
    </div>
  );
}
