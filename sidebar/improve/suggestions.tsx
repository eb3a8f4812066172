import type { JSX } from 'preact';
import { count, number } from '../../src/base/words.ts';
import { describeModel } from '../../src/models/providers.ts';
import { splitModel } from '../../src/records/model-names.ts';
import type { Suggestion } from '../../src/review/suggestions.ts';
import type { ViewProps } from '../common/controls.tsx';
import { Button, Passage } from '../common/controls.tsx';
import { describePaid } from '../common/spend.ts';
import { useDrafts } from '../common/use-drafts.ts';

export function SuggestButton({ session, overview }: ViewProps): JSX.Element {
  const { sheetId, setups } = overview;
  const { show } = useDrafts({ session, overview }, 'suggestions');
  const hasModel = splitModel(setups.judgeModel) !== null;
  const ask = (): void =>
    void session.act('The model is reading the disagreements…', async () => {
      const { suggestions, unusable, spend } = await session.server('suggestRubric', { sheetId });
      show(suggestions);
      const leftOut = unusable > 0 ? ` ${number(unusable)} more could not be used.` : '';
      session.news.value = [
        `The model suggests ${count(suggestions.length, 'edit')} (${describePaid(spend)}).${leftOut}`,
      ];
    });
  return (
    <div class="stack">
      <Button disabled={session.waiting.value !== null || !hasModel} onClick={ask}>
        Suggest a better rubric
      </Button>
      <p class="hint">
        {hasModel
          ? `One call to ${describeModel(setups.judgeModel)}. Nothing changes until you accept it.`
          : 'This needs an AI model. Add an API key under Answers judged.'}
      </p>
    </div>
  );
}

/** One of the edits that came back, to accept or reject. */
export function SuggestedEdit({ session, overview, suggestion }: ViewProps & { suggestion: Suggestion }): JSX.Element {
  const { sheetId } = overview;
  const list = useDrafts({ session, overview }, 'suggestions');
  const { row, rowNumber, question, from, to, reason, basis } = suggestion;
  const disabled = session.waiting.value !== null;
  const drop = (): Promise<void> => {
    session.news.value = [];
    return list.drop(1);
  };
  const accept = (): void =>
    void session.act('Changing the rubric…', async () => {
      await session.server('changeRubric', { sheetId, change: { row, from, to }, basis });
      await drop();
    });
  return (
    <section class="card" aria-label="Suggested edit">
      <p>
        <strong>{row ? `Rubric of row ${rowNumber}` : 'Shared rubric, for every row'}</strong>{' '}
        <span class="hint">model-written, {number(list.drafts.length)} left</span>
      </p>
      {question && <p class="hint">{question}</p>}
      {from && <Passage name={to ? 'Change' : 'Remove'} text={from} />}
      {to && <Passage name={from ? 'To' : 'Add'} text={to} />}
      <p class="hint">{reason}</p>
      <div class="buttons">
        <Button kind="primary" disabled={disabled} onClick={accept}>
          Accept
        </Button>
        <Button disabled={disabled} onClick={() => void session.act('Saving…', drop, null)}>
          Reject
        </Button>
      </div>
    </section>
  );
}
