import type { JSX } from 'preact';
import type { Improvement } from '../../src/app/api.ts';
import { clip, count, oneLine } from '../../src/base/words.ts';
import { needsFreshSample } from '../../src/metrics/freshness.ts';
import type { Example } from '../../src/records/examples.ts';
import { readExamples } from '../../src/records/examples.ts';
import { PRACTICE } from '../../src/records/model-names.ts';
import { READING_WORDS } from '../../src/report/fix-report.ts';
import { changeSentence } from '../../src/report/judge-sentences.ts';
import type { AnswerRef } from '../../src/review/cards.ts';
import { describeEstimate } from '../../src/run/estimate.ts';
import { JUDGE_AGAIN } from '../../src/run/plan.ts';
import type { ViewProps } from '../common/controls.tsx';
import { Button, type FiguresProps, GoTo } from '../common/controls.tsx';
import { Tools } from '../common/tools.tsx';
import { useDrafts } from '../common/use-drafts.ts';
import { ChallengeView } from './challenge.tsx';
import { JudgesView } from './judges.tsx';
import { SuggestButton, SuggestedEdit } from './suggestions.tsx';

const MOST_LISTED = 4;

export interface ImproveProps extends FiguresProps {
  improvement: Improvement;
}

/** The ways to a judge that agrees with the expert more often. */
export function ImproveView(props: ImproveProps): JSX.Element {
  return (
    <Tools
      session={props.session}
      usual="disagreements"
      tools={{
        disagreements: <Disagreements {...props} />,
        judges: <JudgesView {...props} />,
        challenge: <ChallengeView {...props} />,
      }}
    />
  );
}

function Disagreements(props: ImproveProps): JSX.Element {
  const { session, overview, improvement } = props;
  const { summary, review, missingKeys } = overview;
  const { disagreements, judgeAgain } = improvement;
  // Imported verdicts are no reason to judge again until the user has changed something.
  const isChanged = summary.cases.outOfDate > 0 || summary.freshness.taught + summary.freshness.tuned > 0;
  const isDue = judgeAgain.rows > 0 && isChanged;
  const open = (startAt?: AnswerRef): void => session.sittings.begin({ name: 'disagreements', startAt });
  const [suggestion] = useDrafts(props, 'suggestions').drafts;
  if (suggestion) return <SuggestedEdit {...props} suggestion={suggestion} />;
  return (
    <>
      {summary.judgeChange && !isDue && <p class="lead">{changeSentence(summary.judgeChange)}</p>}
      {!isDue && needsFreshSample(summary.freshness) && review.nextSampleSize > 0 && (
        <GoTo
          session={session}
          view="review"
          kind={disagreements.length === 0 ? 'primary' : 'plain'}
          name="Go to a fresh sample"
        />
      )}
      {disagreements.length === 0 ? (
        <p>There is no row left on which you and the judge differ.</p>
      ) : (
        <>
          <p>
            You and the judge differ on {count(review.queues.disagreements, 'row')}. For each, teach the judge, edit the
            rubric, or correct your own label.
          </p>
          <div class="stack">
            <Button kind={isDue ? 'plain' : 'primary'} onClick={() => open()}>
              Go through them
            </Button>
          </div>
          <ul>
            {disagreements.slice(0, MOST_LISTED).map(({ id, textFingerprint, row, reason, question }) => (
              <li key={row}>
                <Button kind="link" onClick={() => open({ id, textFingerprint })}>
                  Row {row}: {READING_WORDS[reason]}
                </Button>
                <p class="hint">{question}</p>
              </li>
            ))}
          </ul>
        </>
      )}
      {disagreements.length > 0 && <SuggestButton {...props} />}
      <Examples {...props} />
      {isDue && (
        <div class="launch">
          <p>The judge or a rubric has changed. It takes {describeEstimate(judgeAgain)}</p>
          {missingKeys.includes('judge') ? (
            <Button kind="primary" onClick={() => session.go('answers')}>
              Add your key
            </Button>
          ) : (
            <Button kind="primary" onClick={() => session.run(JUDGE_AGAIN, judgeAgain.isByPaste ? 'home' : 'improve')}>
              Judge again
            </Button>
          )}
        </div>
      )}
    </>
  );
}

function Examples({ session, overview: { settings, setups, sheetId } }: ViewProps): JSX.Element | null {
  const examples = readExamples(settings.judgeExamples);
  if (examples.length === 0) return null;
  const forget = ({ question, answer }: Example): void =>
    void session.act('Removing the example…', () =>
      session.server('forgetExample', { sheetId, example: { question, answer } }),
    );
  return (
    <>
      <h2>What the judge has been taught</h2>
      <p class="hint">
        These rows are left out of the judge check.
        {setups.judgeModel === PRACTICE &&
          ' Practice mode follows an example only for answers with nearly the same words.'}
      </p>
      <ul>
        {examples.map((example) => (
          <li key={example.id + example.answer}>
            <div class="figures">
              <span>
                {example.verdict}: {clip(oneLine(example.question || example.answer), 80)}
              </span>
              <Button kind="link" onClick={() => forget(example)}>
                Remove<span class="unseen"> {example.id}</span>
              </Button>
            </div>
            <p class="hint">{clip(oneLine(example.note), 120)}</p>
          </li>
        ))}
      </ul>
    </>
  );
}
