import type { JSX } from 'preact';
import { capitalised, count } from '../../src/base/words.ts';
import type { ChallengeReport } from '../../src/metrics/challenge.ts';
import { describeModel } from '../../src/models/providers.ts';
import { challengeKey, FLAW_WORDS } from '../../src/records/challenges.ts';
import { PRACTICE } from '../../src/records/model-names.ts';
import { challengeNote } from '../../src/report/judge-report.ts';
import { challengeSentence, unjudgedPhrase } from '../../src/report/judge-sentences.ts';
import { describeEstimate } from '../../src/run/estimates/sentences.ts';
import { Button, Passage } from '../common/controls.tsx';
import { useKept } from '../common/fields.tsx';
import { Meter } from '../common/meter.tsx';
import { AskModel } from '../models/ask-model.tsx';
import type { ImproveProps } from './improve.tsx';
import { NeedsLabels } from './needs-labels.tsx';

/** "Challenge the judge": have copies spoiled, confirm that they are bad, and see which the judge catches. */
export function ChallengeView(props: ImproveProps): JSX.Element {
  const { session, overview, improvement } = props;
  const { sheetId, summary } = overview;
  const { made, toWrite, writer, waiting, toJudge } = improvement.challenge;
  if (waiting.length > 0) return <Confirming {...props} />;
  const write = async (): Promise<void> => {
    session.news.value = (await session.server('spoilAnswers', { sheetId, made })).notices;
  };
  const more = made > 0 ? 'more ' : '';
  return (
    <>
      {summary.challenge ? (
        <Catches challenge={summary.challenge} />
      ) : (
        <p>
          A good chatbot gives few bad answers to test the judge on. So a model spoils copies of answers that you
          passed, you confirm that each is bad, and the judge gets to catch them. They count in no other figure.
        </p>
      )}
      <div class="launch">
        {toJudge.rows > 0 ? (
          <>
            <p>{describeEstimate(toJudge)}</p>
            <Button kind="primary" onClick={() => session.running.startTrial({ task: 'spoiled' })}>
              Put them to the judge
            </Button>
          </>
        ) : toWrite > 0 ? (
          <>
            <p>
              {writer === PRACTICE
                ? 'Practice mode spoils them by simple rules, at no cost.'
                : `${count(toWrite, 'call')} to ${describeModel(writer)}.`}
            </p>
            <AskModel
              {...props}
              name={`Write ${count(toWrite, `${more}spoiled copy`, `${more}spoiled copies`)}`}
              waiting="Writing the copies…"
              kind={summary.challenge ? 'plain' : 'primary'}
              ask={write}
            />
          </>
        ) : (
          <NeedsLabels
            {...props}
            why={`There is no answer ${made > 0 ? 'left ' : ''}to spoil. It takes one that both you and the judge passed.`}
          />
        )}
      </div>
    </>
  );
}

function Confirming({ session, overview: { sheetId }, improvement }: ImproveProps): JSX.Element {
  const { waiting } = improvement.challenge;
  const [rulings, setRulings] = useKept<Record<string, boolean>>(session, 'spoiled copies', {});
  const given = waiting
    .map(challengeKey)
    .flatMap((key) => (key in rulings ? [{ key, isBad: rulings[key] === true }] : []));
  const save = (): void =>
    void session.act('Saving…', () => session.server('confirmSpoiled', { sheetId, rulings: given }));
  return (
    <>
      <p>Is each of these really a bad answer? Only those that you confirm go to the judge.</p>
      {waiting.map((challenge, index) => {
        const key = challengeKey(challenge);
        const option = (isBad: boolean, name: string): JSX.Element => (
          <label class="choice">
            <input
              type="radio"
              name={key}
              checked={rulings[key] === isBad}
              onChange={() => setRulings({ ...rulings, [key]: isBad })}
            />
            {name}
          </label>
        );
        return (
          <fieldset key={key} class="card">
            <legend>
              {index + 1}. {capitalised(FLAW_WORDS[challenge.flaw])}
            </legend>
            {challenge.question && <Passage name="Question" text={challenge.question} />}
            <Passage
              name={challenge.writtenBy === PRACTICE ? 'Copy, by practice mode' : 'Copy, model-written'}
              text={challenge.answer}
            />
            <p class="hint">{challenge.change}</p>
            <details>
              <summary>The answer that you passed</summary>
              <p class="text" dir="auto">
                {challenge.original}
              </p>
            </details>
            <div class="buttons">
              {option(true, 'It is bad')}
              {option(false, 'It is not bad')}
            </div>
          </fieldset>
        );
      })}
      <div class="launch">
        <Button kind="primary" disabled={given.length === 0 || session.waiting.value !== null} onClick={save}>
          Save {given.length} of {waiting.length}
        </Button>
      </div>
    </>
  );
}

function Catches({ challenge }: { challenge: ChallengeReport }): JSX.Element {
  const isJudged = challenge.notRun < challenge.catchRate.n;
  return (
    <>
      <p class="lead">{challengeSentence(challenge)}</p>
      {isJudged &&
        challenge.flaws.map((score) => (
          <Meter
            key={score.flaw}
            name={capitalised(FLAW_WORDS[score.flaw])}
            rate={score.catchRate}
            meaning={unjudgedPhrase(score)}
          />
        ))}
      {challenge.missed.length > 0 && <h3>What it missed</h3>}
      <ul>
        {challenge.missed.map(({ id, flaw, question, change }) => (
          <li key={id + flaw + change}>
            {id}: {change}
            <p class="hint">{question}</p>
          </li>
        ))}
      </ul>
      <p class="hint">{challengeNote(challenge)}</p>
    </>
  );
}
