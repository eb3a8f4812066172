import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Api } from '../../src/app/api.ts';
import { clip, duration, isBlank, oneLine } from '../../src/base/words.ts';
import type { Assistant, ReplyPart } from '../../src/records/assistant.ts';
import { NEW_ASSISTANT, REPLY_PARTS, readAssistant } from '../../src/records/assistant.ts';
import type { ViewProps } from '../common/controls.tsx';
import { Button, Notice } from '../common/controls.tsx';
import { SecretField, TextField, useKept } from '../common/fields.tsx';
import { OtherEditors } from './other-editors.tsx';

type Tested = Extract<ReturnType<Api['testAssistant']>, { works: true }>;

const PART_NAMES: Record<ReplyPart, string> = {
  answer: 'Answer',
  sources: 'Sources',
  toolCalls: 'Tool calls',
  cost: 'Cost in dollars',
  retries: 'Retries',
};

/** Which assistant answers, and the way to connect it. */
export function AssistantCard({ session, overview: { settings, assistantAccess } }: ViewProps): JSX.Element {
  const assistant = settings.assistant ? readAssistant(settings.assistant) : null;
  if (!assistant || !assistantAccess.some(({ address }) => address === assistant.address)) {
    return (
      <Notice tone="action">
        {assistant
          ? `This tab asks the assistant at ${assistant.address}. Each person connects to it once.`
          : 'You need its web address, and perhaps a secret, from whoever built it.'}
        <div class="buttons">
          <Button onClick={() => session.go('assistant')}>Connect my assistant</Button>
        </div>
      </Notice>
    );
  }
  const nextVersion = (): void => {
    const name = /\d$/.test(assistant.name)
      ? assistant.name.replace(/\d+$/, (version) => String(Number(version) + 1))
      : `${assistant.name || 'version'} 2`;
    void session.save({ assistant: JSON.stringify({ ...assistant, name }) });
  };
  return (
    <div class="card">
      <p>
        <strong>{assistant.name || 'Your assistant'}</strong>
        <span class="hint address">{assistant.address}</span>
      </p>
      <div class="row-links">
        <Button kind="link" onClick={() => session.go('assistant')}>
          Change
        </Button>
        <Button kind="link" disabled={session.waiting.value !== null} onClick={nextVersion}>
          It has a new version
        </Button>
      </div>
    </div>
  );
}

export function AssistantView({ session, overview }: ViewProps): JSX.Element {
  const { sheetId, settings, assistantAccess } = overview;
  const [assistant, setAssistant] = useKept(
    session,
    `assistant ${settings.assistant}`,
    settings.assistant ? readAssistant(settings.assistant) : NEW_ASSISTANT,
  );
  const saved = assistantAccess.find(({ address }) => address === assistant.address.trim());
  const [header, setHeader] = useState(saved?.header ?? 'Authorization');
  const [key, setKey] = useState('');
  const [isShared, setShared] = useState(true);
  const [question, setQuestion] = useState('');
  const [result, setResult] = useState<ReturnType<Api['testAssistant']> | null>(null);
  // A reply says nothing of another address or request.
  const change = (changes: Partial<Assistant>): void => {
    setResult(null);
    setAssistant({ ...assistant, ...changes });
  };

  const test = (): void => {
    setResult(null);
    void session.act('Asking your assistant…', async () => {
      const tested = await session.server('testAssistant', { sheetId, assistant, header, key, question, isShared });
      setResult(tested);
      if (tested.works && !tested.fields.some(({ path }) => path !== '' && path === assistant.answer))
        setAssistant({ ...assistant, ...tested.guess });
    });
  };
  const save = async (): Promise<void> => {
    if (await session.save({ answerSource: 'assistant', assistant: JSON.stringify(assistant) })) session.go('answers');
  };

  return (
    <>
      <TextField
        label="Address"
        placeholder="https://example.com/chat"
        value={assistant.address}
        onInput={(address) => change({ address })}
      />
      <SecretField
        label="Secret, if it has one"
        hint={
          saved?.hasKey
            ? 'One is saved. Leave this blank to keep it.'
            : 'Saved for you alone, never in the sheet, and sent only to this address.'
        }
        value={key}
        onInput={setKey}
      />
      {key && <OtherEditors isShared={isShared} onPick={setShared} />}
      <details>
        <summary>How it is asked</summary>
        <TextField label="Header for the secret" value={header} onInput={setHeader} />
        <TextField
          label="Request"
          lines={4}
          hint="Its makers can give you this. {{question}} stands for the question, and {{history}} for earlier turns."
          value={assistant.request}
          onInput={(request) => change({ request })}
        />
        <TextField label="Test question" placeholder="The first in your tab" value={question} onInput={setQuestion} />
        <TextField
          label="Name or version"
          value={assistant.name}
          onInput={(name) => setAssistant({ ...assistant, name })}
        />
      </details>
      {result?.works === false && <Notice tone="bad">{result.message}</Notice>}
      {result?.works && (
        <ReplyPicker
          tested={result}
          assistant={assistant}
          onPick={(part, path) => setAssistant({ ...assistant, [part]: path })}
        />
      )}
      <div class="launch">
        {result?.works && (
          <Button kind="primary" onClick={() => void save()}>
            Use this assistant
          </Button>
        )}
        <Button
          kind={result?.works ? 'link' : 'primary'}
          disabled={isBlank(assistant.address) || session.waiting.value !== null}
          onClick={test}
        >
          Send a test question
        </Button>
      </div>
    </>
  );
}

function ReplyPicker({
  tested,
  assistant,
  onPick,
}: {
  tested: Tested;
  assistant: Assistant;
  onPick(part: ReplyPart, path: string): void;
}): JSX.Element {
  const { fields, seconds, question } = tested;
  const [chosen, setChosen] = useState<ReplyPart>('answer');
  const parts = REPLY_PARTS.filter((part) => fields.some(({ fits }) => fits.includes(part)));
  const isSet = (part: ReplyPart): boolean => part === 'answer' || assistant[part] !== '';
  const option = (path: string, name: string, preview: string): JSX.Element => (
    <label key={`${chosen} ${path}`} class="choice">
      <input type="radio" name="field" checked={assistant[chosen] === path} onChange={() => onPick(chosen, path)} />
      <span>
        <strong>{name}</strong>
        <span class="hint" dir="auto">
          {preview}
        </span>
      </span>
    </label>
  );
  return (
    <>
      <div role="status">
        <Notice tone="good">
          It replied to “{clip(oneLine(question), 80)}” in {duration(seconds)}. Check which part of its reply is which.
        </Notice>
      </div>
      <div class="chips">
        {parts.map((part) => (
          <button key={part} type="button" aria-pressed={part === chosen} onClick={() => setChosen(part)}>
            {PART_NAMES[part]}
            {isSet(part) && ' ✓'}
          </button>
        ))}
      </div>
      <fieldset class="offers">
        <legend>{PART_NAMES[chosen]}: click the part that holds it</legend>
        {chosen !== 'answer' && option('', 'None', 'The reply does not have this.')}
        {fields
          .filter(({ fits }) => fits.includes(chosen))
          .map(({ path, preview }) =>
            option(path, path.replace(/\.\*/g, '').replace(/(?<!\\)\./g, ' › ') || 'The whole reply', preview),
          )}
      </fieldset>
    </>
  );
}
