import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { StepKind } from '../../src/cases/status-words.ts';
import type { Destination, ListedModel } from '../../src/models/contract.ts';
import { PROVIDERS, suggestProvider } from '../../src/models/providers.ts';
import { PROVIDER_IDS, type ProviderId } from '../../src/records/model-names.ts';
import { Button, Notice, type ViewProps } from '../common/controls.tsx';
import { Field, SecretField, TextField } from '../common/fields.tsx';
import { isRefusedKey } from './is-refused-key.ts';
import { OtherEditors } from './other-editors.tsx';

export type WantedModel = Destination & { model: string };

interface ConnectProps extends ViewProps {
  /** The steps that will use the provider's preselected models. */
  use: StepKind[];
  /** What the tab is already set to use, when only the user's key is missing. */
  wanted?: WantedModel;
  onDone?(worked: boolean): void;
}

function GeminiTier({ isPaid, onPick }: { isPaid: boolean; onPick(isPaid: boolean): void }): JSX.Element {
  const hint = isPaid
    ? 'Google’s stronger model will judge.'
    : 'A free key gets only 20 calls a day to the stronger model, so a smaller one will judge.';
  return (
    <Field label="Do you pay Google for this key?" hint={hint}>
      {(attributes) => (
        <select
          {...attributes}
          value={String(isPaid)}
          onChange={(event) => onPick(event.currentTarget.value === 'true')}
        >
          <option value="false">No, or I am not sure</option>
          <option value="true">Yes, billing is on</option>
        </select>
      )}
    </Field>
  );
}

export function ConnectForm({ session, overview: { sheetId }, use, wanted, onDone }: ConnectProps): JSX.Element {
  const [key, setKey] = useState('');
  const [picked, setPicked] = useState<ProviderId | null>(wanted?.provider ?? null);
  const [address, setAddress] = useState(wanted?.address ?? '');
  const [model, setModel] = useState(wanted?.model ?? '');
  const [refusal, setRefusal] = useState<{ message: string; models: ListedModel[] } | null>(null);
  const [isTesting, setTesting] = useState(false);
  const [isShared, setShared] = useState(true);
  const [isPaid, setPaid] = useState(false);
  /** Null until Anthropic has asked for one. */
  const [workspace, setWorkspace] = useState<string | null>(null);
  const modelList = useId();
  const buttons = useRef<HTMLDivElement>(null);
  // A refusal makes the form longer, which can push it and the buttons out of sight.
  useLayoutEffect(() => {
    if (refusal) buttons.current?.scrollIntoView({ block: 'nearest' });
  }, [refusal]);
  // A key of no known shape goes nowhere until the user has said which provider it is for.
  const provider = picked ?? suggestProvider(key);
  const known = provider && PROVIDERS[provider];
  const asksAddress = known?.address === '' || Boolean(wanted?.address && wanted.provider === provider);
  const asksModel = known?.address === '' || Boolean(refusal?.models.length && !isRefusedKey(refusal.message));

  const isAsWanted = wanted?.provider === provider && wanted.address === address && wanted.model === model;
  const asksTier = provider === 'gemini' && use.includes('judge') && !isAsWanted;

  const test = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (!provider || isTesting) return;
    setTesting(true);
    setRefusal(null);
    const ask = {
      sheetId,
      connection: { provider, key, address: asksAddress ? address : '', workspace: workspace ?? '' },
      model: asksModel || isAsWanted ? model : '',
      use: isAsWanted ? [] : use,
      isShared,
      isPaid,
    };
    let works = false;
    await session.act('Testing the key…', async () => {
      const result = await session.server('connect', ask);
      works = result.works;
      if (result.works) return;
      if (result.needsWorkspace) setWorkspace(workspace ?? '');
      const message = workspace
        ? 'This key cannot use that workspace. Check the ID.'
        : 'Anthropic needs to know which workspace to use. Add its ID above.';
      setRefusal(result.needsWorkspace ? { message, models: [] } : result);
    });
    setTesting(false);
    if (!works) return;
    // What was said of the key before is no longer true.
    session.news.value = [];
    onDone?.(true);
  };

  return (
    <form class="card" aria-label="Add an API key" onSubmit={test}>
      <SecretField
        label="API key"
        hint={
          <>
            A password from your model provider.{' '}
            {known?.keyPage && (
              <a href={known.keyPage} target="_blank" rel="noreferrer">
                Get one from {known.name}
              </a>
            )}
          </>
        }
        // A server of the user's own may need no key.
        required={!provider}
        value={key}
        onInput={setKey}
      />
      <Field label="Provider">
        {(attributes) => (
          <select
            {...attributes}
            required
            value={provider ?? ''}
            onChange={(event) => setPicked((event.currentTarget.value as ProviderId) || null)}
          >
            <option value="">Choose…</option>
            {PROVIDER_IDS.map((id) => (
              <option key={id} value={id}>
                {PROVIDERS[id].name}
              </option>
            ))}
          </select>
        )}
      </Field>
      {provider === 'anthropic' && workspace !== null && (
        <TextField
          label="Workspace ID"
          hint="In the Claude Console, under Settings, then Workspaces. It begins with wrkspc_."
          value={workspace}
          onInput={setWorkspace}
        />
      )}
      {asksTier && <GeminiTier isPaid={isPaid} onPick={setPaid} />}
      {asksAddress && (
        <Field label="Address" hint="Your key will be sent here. In Google Sheets it must be a public address.">
          {(attributes) => (
            <input
              {...attributes}
              type="text"
              required
              value={address}
              placeholder={provider === 'azure' ? 'https://name.openai.azure.com' : 'https://example.com/v1'}
              onInput={(event) => setAddress(event.currentTarget.value)}
            />
          )}
        </Field>
      )}
      {asksModel && (
        <Field
          label={provider === 'azure' ? 'Deployment name' : 'Model'}
          hint={provider === 'compatible' && 'Leave it blank to take the first that the server lists.'}
        >
          {(attributes) => (
            <input
              {...attributes}
              type="text"
              list={modelList}
              value={model}
              onInput={(event) => setModel(event.currentTarget.value)}
            />
          )}
        </Field>
      )}
      <datalist id={modelList}>
        {refusal?.models.map(({ id }) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <OtherEditors isShared={isShared} onPick={setShared} />
      {refusal && <Notice tone="bad">{refusal.message}</Notice>}
      <div ref={buttons} class="buttons">
        <button type="submit" class="primary">
          {isTesting ? 'Testing…' : 'Test and save'}
        </button>
        {onDone && <Button onClick={() => onDone(false)}>Cancel</Button>}
      </div>
    </form>
  );
}
