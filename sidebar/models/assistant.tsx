import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { PRODUCTS } from '../../client/chatbots/products.ts';
import { isBlank } from '../../src/base/words.ts';
import type { Assistant } from '../../src/records/assistant.ts';
import { Button, Notice, type ViewProps } from '../common/controls.tsx';
import { SecretField, TextField } from '../common/fields.tsx';
import type { View } from '../view-names.ts';
import { ProductPicker, productOf, useAssistantDraft } from './assistant-card.tsx';
import { FileSearchFields } from './file-search-fields.tsx';
import { isRefusedKey } from './is-refused-key.ts';
import { NoAddress } from './no-address.tsx';
import { OtherEditors } from './other-editors.tsx';
import { type Tested, TestReply } from './test-reply.tsx';

export function AssistantView({ next = 'answers', ...props }: ViewProps & { next?: View }): JSX.Element {
  const { draft, setDraft, pick } = useAssistantDraft(props);
  const product = draft ? productOf(draft) : undefined;
  return (
    <>
      <ProductPicker picked={product} onPick={pick} />
      {/* Each product has a form of its own, so that a key typed for one is never sent to another. */}
      {draft && <AssistantForm key={product} {...props} assistant={draft} setAssistant={setDraft} next={next} />}
    </>
  );
}

interface FormProps extends ViewProps {
  assistant: Assistant;
  setAssistant(assistant: Assistant): void;
  /** Where the user goes once it is connected. */
  next: View;
}

function AssistantForm({ session, overview, assistant, setAssistant, next }: FormProps): JSX.Element {
  const { sheetId, assistantAccess } = overview;
  const { where, usualAddress, otherAddresses, keyLabel } = PRODUCTS[productOf(assistant)];
  const access = assistantAccess.find(({ address }) => address === assistant.address.trim());
  const [header, setHeader] = useState((!assistant.preset && access?.header) || 'Authorization');
  const [key, setKey] = useState('');
  const [isShared, setShared] = useState(true);
  const [question, setQuestion] = useState('');
  const [tested, setTested] = useState<Tested | null>(null);
  const [isSaved, setSaved] = useState(false);
  // Any editor can change the tab's address, so an unusual one is in sight before a key is sent to it.
  const [foldsAddress] = useState(Boolean(otherAddresses) && assistant.address === usualAddress);
  const refusal = tested?.works === false ? tested.message : '';

  // A reply says nothing of a form that has changed since.
  const editing =
    <T,>(set: (value: T) => void) =>
    (value: T): void => {
      if (tested?.works) setTested(null);
      set(value);
    };
  const field = (name: keyof Assistant): { value: string; onInput(value: string): void } => ({
    value: assistant[name] ?? '',
    onInput: editing((value) => setAssistant({ ...assistant, [name]: value })),
  });
  const save = async (working: Assistant): Promise<void> => {
    const typed = { answerSource: 'assistant', assistant: JSON.stringify(working) };
    await session.server('saveSettings', { sheetId, typed });
    setSaved(true);
  };
  const test = async (): Promise<void> => {
    setTested(null);
    setSaved(false);
    const result = await session.server('testAssistant', { sheetId, assistant, header, key, question, isShared });
    if (result.works) {
      const keepsParts = assistant.preset || result.fields.some(({ path }) => path !== '' && path === assistant.answer);
      const read = keepsParts ? assistant : { ...assistant, ...result.guess };
      setAssistant(read);
      if (result.answer) await save(read);
    }
    setTested(result);
  };
  const isBusy = session.waiting.value !== null;
  const lacksKey = assistant.address === usualAddress && isBlank(key) && !access?.hasKey;
  const address = <TextField label="Address" hint={otherAddresses} placeholder="https://" {...field('address')} />;

  return (
    <>
      <p>{where}</p>
      {!foldsAddress && address}
      {keyLabel && (
        <SecretField
          label={keyLabel}
          hint={access?.hasKey && !refusal && !key && 'One is saved. Paste another to replace it.'}
          value={key}
          onInput={editing(setKey)}
        />
      )}
      {key && <OtherEditors isShared={isShared} onPick={editing(setShared)} />}
      {assistant.preset === 'responses' && <FileSearchFields {...field('request')} />}
      <details open={(!assistant.preset && refusal !== '' && !isRefusedKey(refusal)) || undefined}>
        <summary>More</summary>
        {foldsAddress && address}
        <TextField
          label="Test question"
          placeholder="One from your tab"
          value={question}
          onInput={editing(setQuestion)}
        />
        <TextField label="Name or version" {...field('name')} />
        {!assistant.preset && (
          <>
            <TextField label="Header for the key" value={header} onInput={editing(setHeader)} />
            <TextField
              label="Request"
              lines={4}
              hint="Its makers can give you this. {{question}} stands for the question, and {{history}} for earlier turns."
              {...field('request')}
            />
          </>
        )}
      </details>
      {tested?.works ? (
        <TestReply
          tested={tested}
          assistant={assistant}
          isSaved={isSaved}
          onPick={(part, path) => {
            const picked = { ...assistant, [part]: path };
            setAssistant(picked);
            if (isSaved || part === 'answer') void session.act('Saving…', () => save(picked));
          }}
        />
      ) : (
        <NoAddress session={session} overview={overview} product={productOf(assistant)} />
      )}
      <div class="launch">
        {refusal && (
          <Notice tone="bad">
            {refusal}{' '}
            {isRefusedKey(refusal) && access?.hasKey && (
              <Button
                kind="link"
                onClick={() =>
                  void session.act('Removing the key…', () => session.server('forgetAssistantKey', access))
                }
              >
                Remove the saved key
              </Button>
            )}
          </Notice>
        )}
        {!tested && (
          <p class="hint">
            Questions reach your real chatbot, which may act on them: a report of harassment could open a real
            investigation. A test copy is best.
          </p>
        )}
        {tested?.works ? (
          <Button kind="primary" disabled={!isSaved} onClick={() => session.go(next)}>
            Next
          </Button>
        ) : (
          <Button
            kind="primary"
            disabled={isBlank(assistant.address) || lacksKey || isBusy}
            onClick={() => void session.act('Asking your chatbot…', test)}
          >
            Send a test question
          </Button>
        )}
      </div>
    </>
  );
}
