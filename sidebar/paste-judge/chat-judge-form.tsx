import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isBlank } from '../../src/base/words.ts';
import { chatModel, chatName } from '../../src/records/model-names.ts';
import type { ViewProps } from '../common/controls.tsx';
import { TextField } from '../common/fields.tsx';

/** Names the chat assistant, and makes it the tab's judge unless `onNamed` is to have it. */
export function ChatJudgeForm({
  session,
  overview: { settings, setups },
  onNamed,
}: ViewProps & { onNamed?(model: string): void }): JSX.Element {
  const [name, setName] = useState(chatName(setups.judgeModel) ?? '');
  const submit = (event: Event): void => {
    event.preventDefault();
    const judgeModel = chatModel(name);
    // A blank beside a chosen judge would mean "skip the answers".
    const answerer = settings.answerSource === 'model' && { answerModel: setups.answerModel };
    if (onNamed) onNamed(judgeModel);
    else void session.save({ ...answerer, judgeModel, judgeAddress: '' });
  };
  return (
    <form onSubmit={submit}>
      <TextField
        label="Name of your chat assistant"
        hint="Such as Copilot, ChatGPT or Gemini. You copy rows to it, and paste its replies here."
        value={name}
        onInput={setName}
      />
      <div class="stack">
        <button type="submit" class="primary" disabled={isBlank(name)}>
          Use this assistant
        </button>
      </div>
    </form>
  );
}
