import type { JSX } from 'preact';
import { count, number } from '../../../src/base/words.ts';
import { describeModel } from '../../../src/models/providers.ts';
import { splitModel } from '../../../src/records/setup.ts';
import { describeSpend } from '../../../src/report/method.ts';
import type { Suggestion } from '../../../src/review/suggestions.ts';
import { Button, Passage } from '../controls.tsx';
import type { ImproveProps } from './improve.tsx';

/** "Suggest a better rubric", and the edits that came back, to accept or reject one by one. */
export function Suggestions({ session, overview: { sheetId, setups }, improvement }: ImproveProps): JSX.Element | null {
  const suggestions = session.suggestions.value;
  const disabled = session.waiting.value !== null;
  const drop = (suggestion: Suggestion): void => {
    session.suggestions.value = session.suggestions.value.filter((other) => other !== suggestion);
  };
  const accept = (suggestion: Suggestion): void => {
    const { row, from, to, basis } = suggestion;
    void session.act('Changing the rubric…', async () => {
      await session.server('changeRubric', { sheetId, change: { row, from, to }, basis });
      drop(suggestion);
    });
  };
  const ask = (): void =>
    void session.act('The model is reading the disagreements…', async () => {
      const reply = await session.server('suggestRubric', { sheetId });
      session.suggestions.value = reply.suggestions;
      const leftOut =
        reply.unusable > 0
          ? ` ${count(reply.unusable, 'edit')} that it proposed made no sense, and will not be shown.`
          : '';
      session.news.value = [
        `The model suggests ${count(reply.suggestions.length, 'edit')} (${describeSpend(reply.spend)}).${leftOut}`,
      ];
    });

  const [first] = suggestions;
  if (!first) {
    if (improvement.disagreements.length === 0) return null;
    const hasModel = splitModel(setups.judgeModel) !== null;
    return (
      <div class="stack">
        <Button disabled={disabled || !hasModel} onClick={ask}>
          Suggest a better rubric
        </Button>
        <p class="hint">
          {hasModel
            ? `One call to ${describeModel(setups.judgeModel)}. Nothing changes until you accept it.`
            : 'This needs an AI model. Add an API key in the Run view.'}
        </p>
      </div>
    );
  }
  return (
    <section class="card" aria-label="Suggested edit" ref={(section) => section?.scrollIntoView({ block: 'nearest' })}>
      <p>
        <strong>{first.row ? `Rubric of row ${first.rowNumber}` : 'Shared rubric, for every row'}</strong>{' '}
        <span class="hint">model-written, {number(suggestions.length)} left</span>
      </p>
      {first.question && <p class="hint">{first.question}</p>}
      {first.from && <Passage name={first.to ? 'Change' : 'Remove'} text={first.from} />}
      {first.to && <Passage name={first.from ? 'To' : 'Add'} text={first.to} />}
      <p class="hint">{first.reason}</p>
      <div class="buttons">
        <Button kind="primary" disabled={disabled} onClick={() => accept(first)}>
          Accept
        </Button>
        <Button disabled={disabled} onClick={() => drop(first)}>
          Reject
        </Button>
      </div>
    </section>
  );
}
