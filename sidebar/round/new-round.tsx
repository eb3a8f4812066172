import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count, listOf } from '../../src/base/words.ts';
import { ANSWER_DETAIL_ROLES, roleName } from '../../src/cases/roles.ts';
import { roundName } from '../../src/report/sentences.ts';
import { hasWork } from '../../src/run/estimates/estimate.ts';
import type { ViewProps } from '../common/controls.tsx';
import { Button, Notice } from '../common/controls.tsx';
import { Field } from '../common/fields.tsx';

export const isPastingNext = ({ rowsToPaste, estimate, unfinished }: ViewProps['overview']): boolean =>
  rowsToPaste > 0 && !hasWork(estimate) && !unfinished;

/** For answers that come from a chatbot elsewhere. */
export function RoundButtons({ session, overview }: ViewProps): JSX.Element | null {
  const { rowsToPaste, settings, rowsWithAnswers, tally } = overview;
  if (tally.cases.planned === 0) return null;
  const isFirst = rowsWithAnswers === 0 && settings.round === null;
  return (
    <>
      {rowsToPaste > 0 && (
        <div class="stack">
          <Button
            kind={isPastingNext(overview) ? 'primary' : 'plain'}
            onClick={() => (isFirst ? session.go('answers', 'round') : session.sittings.paste())}
          >
            Paste one by one
          </Button>
        </div>
      )}
      <p class="hint">
        {roundName(settings) && `${roundName(settings)}. `}
        {rowsToPaste > 0 && `${count(rowsToPaste, 'row is', 'rows are')} waiting for you to paste an answer. `}
        {rowsWithAnswers > 0 && (
          <>
            {rowsToPaste === 0 && 'To check newer answers: '}
            <Button
              kind="link"
              onClick={() => (settings.period ? session.go('nextLog') : session.go('answers', 'round'))}
            >
              {settings.period ? 'Next log' : 'New round'}
            </Button>
          </>
        )}
      </p>
    </>
  );
}

/** Names the chatbot, and says what will be cleared before anything is. */
export function NewRound({ session, overview }: ViewProps): JSX.Element {
  const { settings, rowsWithAnswers, sheetId } = overview;
  const [chatbot, setChatbot] = useState(settings.chatbot);
  const round = overview.nextRound;
  const details = ANSWER_DETAIL_ROLES.filter((role) => overview.columns[role] !== undefined).map(roleName);
  const start = (): void => session.sittings.paste(() => session.server('startRound', { sheetId, chatbot, round }));
  return (
    <>
      <h2>Round {round}</h2>
      <p>Ask the chatbot each question, and paste what it says.</p>
      <Field label="Name of the chatbot" hint="The round is kept under this name.">
        {(attributes) => (
          <input
            {...attributes}
            type="text"
            value={chatbot}
            onInput={(event) => setChatbot(event.currentTarget.value)}
            onKeyDown={({ key }) => key === 'Enter' && rowsWithAnswers === 0 && !session.waiting.value && start()}
          />
        )}
      </Field>
      {rowsWithAnswers > 0 && (
        <Notice>
          This clears the {count(rowsWithAnswers, 'answer')} in the tab, with their{' '}
          {listOf(['verdicts', 'labels', ...details])}. All are kept, in the hidden Log and Labels tabs, and labelled
          answers go on testing the judge.
        </Notice>
      )}
      <div class="stack">
        <Button kind="primary" disabled={session.waiting.value !== null} onClick={start}>
          {rowsWithAnswers > 0 ? 'Keep them and start' : 'Start'}
        </Button>
        <Button onClick={() => session.go('answers')}>Cancel</Button>
      </div>
    </>
  );
}
