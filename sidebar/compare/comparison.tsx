import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { count, number } from '../../src/base/words.ts';
import { isScored, type SideFigures } from '../../src/compare/comparison.ts';
import { expertChoiceSentence } from '../../src/compare/pairwise-sentences.ts';
import {
  changesSentence,
  comparisonSentences,
  contrastSentence,
  costWords,
  leftOutSentence,
  remarksOn,
} from '../../src/compare/sentences.ts';
import type { Tries } from '../../src/compare/tries.ts';
import { completing } from '../../src/compare/tries.ts';
import { judgeChoiceOf } from '../../src/records/setup.ts';
import { isSameSide, setupSide, sideLetter, twoOf } from '../../src/records/sides.ts';
import { consistencySentence } from '../../src/report/consistency-report.ts';
import { describeRate, describeRateOf } from '../../src/report/sentences.ts';
import type { Estimate } from '../../src/run/estimate.ts';
import { describeEstimate } from '../../src/run/estimate.ts';
import type { ViewProps } from '../common/controls.tsx';
import { Button, GoTo } from '../common/controls.tsx';
import { Meter } from '../common/meter.tsx';
import { Models } from '../models/models.tsx';
import type { Shown } from './comparing.ts';

interface ShownProps extends ViewProps {
  shown: Shown;
}

function canRejudge({ comparison, sides }: Shown): boolean {
  return comparison.needsOneJudge && !sides.every(({ isRejudged }) => isRejudged);
}

function awaitsOneJudge(shown: Shown): boolean {
  return canRejudge(shown) && shown.comparison.contrasts.some(({ result }) => result === 'undecided');
}

/** The first screen of the Compare tab, and what can be done next. */
export function ComparisonView(props: ViewProps): JSX.Element | null {
  const { session, overview } = props;
  const shown = session.comparing.shown.value;
  if (shown?.sheetId !== overview.sheetId)
    return <GoTo session={session} view="compare" kind="primary" name="Choose what to compare" />;

  const { comparison, sides, toComplete, toPick } = shown;
  const { contrasts, heldBack, failedByAll } = comparison;
  const [only] = contrasts.length === 1 && contrasts[0]?.undecidedBecause !== 'noVerdicts' ? contrasts : [];
  const hasVerdicts = comparison.sides.some(isScored);
  const needsJudge = toComplete.rows > 0 || (!hasVerdicts && Boolean(toPick?.rows));
  return (
    <>
      {sides.length > 1 && (
        <p class="hint">{comparison.sides.map(({ name }, place) => `${sideLetter(place)}: ${name}.`).join(' ')}</p>
      )}
      {comparisonSentences(comparison).map((sentence) => (
        <p key={sentence} class="lead">
          {sentence}
        </p>
      ))}
      {only && <p class="hint">{leftOutSentence(only)}</p>}
      {heldBack?.[1].contrasts.map((contrast) => (
        <p key={contrast.between[1]}>On the cases held back. {contrastSentence(contrast)}</p>
      ))}
      {needsJudge && <Models {...props} kinds={['judge']} />}
      <NextSteps {...props} shown={shown} />
      {!hasVerdicts && <SideBySide {...props} shown={shown} isNext={toComplete.rows === 0} />}
      <div class="stack">
        <Button
          kind={needsJudge || awaitsOneJudge(shown) ? 'plain' : 'primary'}
          onClick={() => session.comparing.openTab(sides)}
        >
          Open the Compare tab
        </Button>
      </div>
      {hasVerdicts &&
        comparison.sides.map((figures, place) => (
          <SideCard key={sideLetter(place)} {...props} shown={shown} figures={figures} place={place} />
        ))}
      {failedByAll.total > 0 && (
        <p>
          {count(failedByAll.total, 'case')} failed every time. Either they are hard, or their rubric is wrong. The
          Compare tab lists them.
        </p>
      )}
      {hasVerdicts && <SideBySide {...props} shown={shown} isNext={false} />}
    </>
  );
}

function SideCard({
  session,
  overview,
  shown,
  figures,
  place,
}: ShownProps & { figures: SideFigures; place: number }): JSX.Element {
  const { name, good: rates, cases, broke, fixed, consistency } = figures;
  const side = shown.sides[place];
  const isOtherSetup = side?.kind === 'setup' && cases.answered > 0 && !isSameSide(side, setupSide(overview.setups));
  const { lastRun, cases: inTab } = overview.tally;
  const isInTab = side?.name === String(lastRun?.run) && inTab.passed === cases.passed && inTab.notRun === cases.notRun;
  const isAdoptable =
    side &&
    ((side.kind === 'run' && !isInTab) || isOtherSetup) &&
    !overview.sidesInTab.some(({ kind }) => kind === 'system');
  return (
    <section class="card side" aria-label={`${sideLetter(place)}: ${name}`}>
      <p>
        <span class="badge action">{sideLetter(place)}</span> <strong>{name}</strong>
      </p>
      {isScored(figures) ? (
        <Meter name="Passed" rate={rates.confirmedSuccess} meaning="" />
      ) : (
        <p class="hint">No verdicts yet.</p>
      )}
      {rates.quality.n < cases.planned && isScored(figures) && (
        <p class="hint">
          Of those judged, {describeRate(rates.quality)} passed. {describeRate(rates.availability)} got an answer.
        </p>
      )}
      {remarksOn(figures) && <p class="hint">{remarksOn(figures)}</p>}
      {broke.total + fixed.total > 0 && (
        <p>
          Against A: {number(fixed.total)} fixed, {number(broke.total)} broke.
        </p>
      )}
      {consistency && shown.sides.length > 1 && <p class="hint">{consistencySentence(consistency)}</p>}
      <p class="hint">
        {place > 0 && changesSentence(figures, shown.comparison.sides[0])}{' '}
        {figures.spend.answer.calls + figures.spend.judge.calls > 0 && costWords(figures)}
      </p>
      {isAdoptable && (
        <Button disabled={session.waiting.value !== null} onClick={() => void session.comparing.adopt(side)}>
          Use {sideLetter(place)} in my tab
        </Button>
      )}
    </section>
  );
}

interface OfferProps extends ViewProps {
  name: string;
  tries: Tries;
  estimate: Estimate | null;
  kind?: 'primary' | 'plain';
}

/** A button that buys something, with its price. Nothing is shown when there is nothing to buy. */
function Offer({ session, overview, name, tries, estimate, kind }: OfferProps): JSX.Element | null {
  if (!estimate?.rows) return null;
  return (
    <div class="offer">
      <Button
        kind={kind}
        disabled={overview.busy !== null || session.waiting.value !== null}
        onClick={() => session.comparing.runThenCompare(tries)}
      >
        {name}
      </Button>
      <p class="hint">
        {overview.busy ?? describeEstimate(estimate, tries.trials[0]?.task === 'pairwise' ? 'pick' : 'verdict')}
      </p>
    </div>
  );
}

function NextSteps(props: ShownProps): JSX.Element {
  const { session, overview, shown } = props;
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
        kind="primary"
        name={toComplete.answers > 0 ? 'Run what is missing' : 'Judge the answers'}
        tries={{ sides, trials: completing(sides) }}
        estimate={toComplete}
      />
      {toRetry.rows > toComplete.rows && (
        <Offer
          {...props}
          name="Retry the failed calls"
          tries={{ sides, trials: completing(sides, true) }}
          estimate={toRetry}
        />
      )}
      {canRejudge(shown) && (
        <div class="stack">
          <Button
            kind={awaitsOneJudge(shown) && toComplete.rows === 0 ? 'primary' : 'plain'}
            onClick={() => session.comparing.compare(sides.map((side) => ({ ...side, isRejudged: true })))}
          >
            Hold all to today’s judge
          </Button>
        </div>
      )}
    </>
  );
}

function SideBySide(props: ShownProps & { isNext: boolean }): JSX.Element | null {
  const { session, shown } = props;
  const {
    toPick,
    toChoose,
    comparison: { pairwise },
  } = shown;
  const sides = twoOf(shown.sides);
  if (!sides || !(pairwise || toPick?.rows || toChoose)) return null;
  return (
    <>
      <h2>Side by side</h2>
      {pairwise?.orderChangedPick.n ? (
        <p>
          Order alone changed the judge’s pick in {describeRateOf(pairwise.orderChangedPick, 'pairs')}. The longer
          answer won {describeRateOf(pairwise.longerWon, 'times')}.
        </p>
      ) : (
        <p>
          Two answers can both pass, and one still be better. The judge sees each pair twice, with the order swapped.
        </p>
      )}
      {pairwise && <p>{expertChoiceSentence(pairwise)}</p>}
      <Offer
        {...props}
        kind={props.isNext ? 'primary' : 'plain'}
        name="Have the judge pick"
        tries={{ sides, trials: [{ task: 'pairwise', sides }] }}
        estimate={toPick}
      />
      {toChoose > 0 && (
        <div class="offer">
          <Button disabled={session.waiting.value !== null} onClick={() => session.sittings.choose(sides)}>
            Pick yourself
          </Button>
          <p class="hint">{count(toChoose, 'pair')}, without seeing whose answer is whose.</p>
        </div>
      )}
    </>
  );
}
