import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isUnlisted, type KeyModels, modelChoices, standInFor } from '../../client/models/model-choices.ts';
import type { PickedModel } from '../../client/models/neutral-judge.ts';
import type { Overview } from '../../src/app/api.ts';
import type { StepKind } from '../../src/cases/status-words.ts';
import type { Destination, ListedModel } from '../../src/models/contract.ts';
import { priceOf } from '../../src/models/prices.ts';
import { describeModel, PROVIDERS, resolveAddress, typedAddress } from '../../src/models/providers.ts';
import { chatName, PRACTICE, splitModel } from '../../src/records/model-names.ts';
import { showSetting } from '../../src/records/setting-table.ts';
import { Button, Notice, type ViewProps } from '../common/controls.tsx';
import { Field } from '../common/fields.tsx';
import { ChatJudgeForm } from '../paste-judge/chat-judge-form.tsx';
import type { Session } from '../session.ts';
import { useDraft } from '../settings/setting-fields.tsx';

export type ModelLists = Record<string, ListedModel[]>;

const listKey = ({ provider, address }: Destination): string => `${provider} ${address}`;
const TYPE_A_NAME = 'type a name';
const NAME_A_CHAT = 'name a chat assistant';

/** The live list of each provider that the user has a key for. */
export function useModelLists(session: Session, destinations: readonly Destination[]): ModelLists {
  const [lists, setLists] = useState<ModelLists>({});
  useEffect(() => {
    for (const destination of destinations) {
      session.server('listModels', destination).then(
        (models) => setLists((known) => ({ ...known, [listKey(destination)]: models })),
        // The preselected models and a typed name still work.
        () => {},
      );
    }
  }, [destinations.map(listKey).join()]);
  return lists;
}

export function keysOf({ destinations, settings }: Overview, lists: ModelLists): (KeyModels & Destination)[] {
  return destinations.map((key) => ({ ...key, listed: lists[listKey(key)] ?? [], prices: settings.prices }));
}

/** The setting that keeps a price which is known only from the provider's list. Null for any other model. */
function listedPrice({ settings }: Overview, picked: PickedModel, lists: ModelLists): { prices: string } | null {
  const { model } = picked;
  const listed = lists[listKeyOf(picked) ?? '']?.find(({ id }) => id === splitModel(model)?.model)?.price;
  if (!listed || priceOf(model, settings.prices)) return null;
  return { prices: String(showSetting('prices', { prices: { ...settings.prices, [model]: listed } })) };
}

export function saveModel(
  { session, overview }: ViewProps,
  kind: StepKind,
  picked: PickedModel,
  lists: ModelLists = {},
): Promise<boolean> {
  const { setups, settings } = overview;
  // Both models are saved, since a blank beside a chosen model would mean "skip that step".
  const both = settings.answerSource === 'model' && { answerModel: setups.answerModel, judgeModel: setups.judgeModel };
  const chosen = { [`${kind}Model`]: picked.model, [`${kind}Address`]: picked.address };
  return session.save({ ...both, ...listedPrice(overview, picked, lists), ...chosen });
}

/** The model of one step, saved as soon as it is picked. */
export function ModelPicker(props: ViewProps & { kind: StepKind; lists: ModelLists }): JSX.Element {
  const { overview, kind } = props;
  const { setups } = overview;
  const label = kind === 'answer' ? 'Model that answers' : 'Model that judges';
  return (
    <ModelSelect
      {...props}
      label={label}
      model={setups[`${kind}Model`]}
      address={setups[`${kind}Address`]}
      offersChat={kind === 'judge'}
      onPick={(picked) => void saveModel(props, kind, picked)}
    />
  );
}

/** Null for what no provider lists, such as practice mode. */
function listKeyOf({ model, address }: PickedModel): string | null {
  const provider = splitModel(model)?.provider;
  return provider ? listKey({ provider, address: resolveAddress(provider, address) }) : null;
}

interface ModelSelectProps extends ViewProps, PickedModel {
  label: string;
  lists: ModelLists;
  /** Only a judge can be a chat assistant. */
  offersChat?: boolean;
  omitsPractice?: boolean;
  onPick(picked: PickedModel): void;
}

export function ModelSelect({
  session,
  overview,
  label,
  model: name,
  address: chosenAddress,
  lists,
  offersChat,
  omitsPractice,
  onPick,
}: ModelSelectProps): JSX.Element {
  const { settings, setups, destinations } = overview;
  const current = splitModel(name);
  const currentList = listKeyOf({ model: name, address: chosenAddress });
  const [value, setValue] = useDraft(current ? `${currentList} ${current.model}` : name);
  const modelsOf = (destination: Destination): KeyModels => ({
    provider: destination.provider,
    listed: lists[listKey(destination)] ?? [],
    prices: settings.prices,
  });
  const ownKey = destinations.find((destination) => listKey(destination) === currentList);

  const save = (option: string, typedName?: string): void => {
    const destination = destinations.find((candidate) => option.startsWith(`${listKey(candidate)} `));
    const id = typedName ?? (destination ? option.slice(listKey(destination).length + 1) : '');
    const model = destination ? `${destination.provider}:${id}` : option;
    const picked = { model, address: destination ? typedAddress(destination) : '' };
    const price = listedPrice(overview, picked, lists);
    if (price) void session.save(price);
    onPick(picked);
  };
  const pick = (option: string): void => {
    setValue(option);
    if (!option.endsWith(TYPE_A_NAME) && option !== NAME_A_CHAT) save(option);
  };

  return (
    <>
      <Field label={label}>
        {(attributes) => (
          <select {...attributes} value={value} onChange={(event) => pick(event.currentTarget.value)}>
            {name === '' && <option value="">Choose…</option>}
            {current && !ownKey && (
              <option value={`${currentList} ${current.model}`} disabled>
                {describeModel(name)}
              </option>
            )}
            {destinations.map((destination) => {
              const key = listKey(destination);
              const { name: providerName, address } = PROVIDERS[destination.provider];
              const inUse = [
                { model: name, address: chosenAddress },
                { model: setups.answerModel, address: setups.answerAddress },
              ].flatMap((used) => (listKeyOf(used) === key && splitModel(used.model)?.model) || []);
              const choices = modelChoices(modelsOf(destination), inUse);
              const owner = address === destination.address ? providerName : destination.address;
              return (
                <optgroup key={key} label={owner}>
                  {choices.map(({ id, text }) => (
                    <option key={id} value={`${key} ${id}`}>
                      {text}
                    </option>
                  ))}
                  <option value={`${key} ${TYPE_A_NAME}`}>Type another name…</option>
                </optgroup>
              );
            })}
            {chatName(name) !== null && <option value={name}>{describeModel(name)}</option>}
            {offersChat && <option value={NAME_A_CHAT}>A chat assistant, with no key…</option>}
            {!omitsPractice && <option value={PRACTICE}>{describeModel(PRACTICE)}</option>}
          </select>
        )}
      </Field>
      {current && ownKey && (
        <Unlisted models={modelsOf(ownKey)} id={current.model} onPick={(id) => pick(`${currentList} ${id}`)} />
      )}
      {value === NAME_A_CHAT && <ChatJudgeForm session={session} overview={overview} onNamed={pick} />}
      {value.endsWith(TYPE_A_NAME) && (
        <Field label="Name of the model">
          {(attributes) => (
            <input
              {...attributes}
              type="text"
              onChange={(event) => event.currentTarget.value.trim() && save(value, event.currentTarget.value.trim())}
            />
          )}
        </Field>
      )}
    </>
  );
}

/** Warns, before any call fails, of a model that the key does not seem to have. */
function Unlisted({
  models,
  id,
  onPick,
}: {
  models: KeyModels;
  id: string;
  onPick(id: string): void;
}): JSX.Element | null {
  if (!isUnlisted(models, id)) return null;
  const standIn = standInFor(models, id);
  return (
    <Notice>
      {id} is not among your key’s models, so it may fail.{' '}
      {standIn ? (
        <Button kind="link" onClick={() => onPick(standIn)}>
          Use {standIn}
        </Button>
      ) : (
        'Choose another above.'
      )}
    </Notice>
  );
}
