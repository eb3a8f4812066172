import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { StepKind } from '../../src/cases/status-words.ts';
import { describeModel } from '../../src/models/providers.ts';
import { isAiModel, splitModel } from '../../src/records/model-names.ts';
import { Button, Notice, type ViewProps } from '../common/controls.tsx';
import { ChatJudgeForm } from '../paste-judge/chat-judge-form.tsx';
import { ConnectForm } from './connect.tsx';
import { isRefusedKey } from './is-refused-key.ts';
import { ModelPicker, useModelLists } from './model-picker.tsx';

interface ModelsProps extends ViewProps {
  kinds: StepKind[];
  /** With this, a user who has no key is asked for one at once. It is called if they cancel. */
  onGiveUp?(): void;
}

/** Who answers and who judges: practice mode until there is a key, then the provider's models. */
export function Models({ onGiveUp, ...props }: ModelsProps): JSX.Element {
  const { session, overview, kinds } = props;
  const { setups, destinations, missingKeys } = overview;
  const lists = useModelLists(session, destinations);
  const usesRealModel = kinds.some((kind) => splitModel(setups[`${kind}Model`]));
  const lacksKey = destinations.length === 0 && !usesRealModel;
  const [form, setForm] = useState<'closed' | 'open' | 'chat' | 'worked'>('closed');
  const [keyless] = missingKeys;
  const wanted = keyless && splitModel(setups[`${keyless}Model`]);
  const onDone = (worked: boolean): void => {
    setForm(worked ? 'worked' : 'closed');
    if (!worked && lacksKey) onGiveUp?.();
  };

  if (form === 'open' || (lacksKey && onGiveUp))
    return <ConnectForm {...props} use={usesRealModel ? [] : kinds} onDone={onDone} />;
  if (lacksKey && !isAiModel(setups.judgeModel)) {
    if (form === 'chat') return <ChatJudgeForm {...props} />;
    return (
      <Notice tone="action">
        <strong>Practice mode.</strong> Simple word matching stands in for{' '}
        {kinds.length > 1 ? 'the chatbot and the judge' : 'the judge'}. It is free, and not an AI model.
        <div class="stack">
          <Button onClick={() => setForm('open')}>Add an API key</Button>
          <Button onClick={() => setForm('chat')}>Use a chat assistant</Button>
        </div>
      </Notice>
    );
  }
  return (
    <>
      {form === 'worked' && !wanted && !session.news.value.some(isRefusedKey) && (
        <div role="status">
          <Notice tone="good">The key works, and is saved.</Notice>
        </div>
      )}
      {kinds.map((kind) => (
        <ModelPicker key={kind} {...props} kind={kind} lists={lists} />
      ))}
      {wanted ? (
        <>
          <Notice>
            This tab uses {describeModel(setups[`${keyless}Model`])}, and you have no key for it. Each person adds their
            own.
          </Notice>
          <ConnectForm
            key={keyless}
            {...props}
            use={missingKeys}
            wanted={{ ...wanted, address: setups[`${keyless}Address`] }}
          />
        </>
      ) : (
        <p>
          <Button kind="link" onClick={() => setForm('open')}>
            {destinations.length > 0 ? 'Add or replace a key' : 'Add an API key'}
          </Button>
        </p>
      )}
    </>
  );
}
