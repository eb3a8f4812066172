import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';
import type { Overview } from '../../src/app/contract.ts';
import { SETTINGS, type Settings, showSetting } from '../../src/records/settings.ts';
import type { Tone } from '../../src/report/sentences.ts';
import type { Session } from '../session.ts';
import type { View } from '../view-names.ts';

export interface ViewProps {
  session: Session;
  overview: Overview;
}

export function Notice({
  tone = 'caution',
  children,
}: {
  tone?: Tone | 'action';
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      {children}
    </div>
  );
}

export function Notices({ texts }: { texts: readonly string[] }): JSX.Element {
  return (
    <>
      {texts.map((text) => (
        <Notice key={text}>{text}</Notice>
      ))}
    </>
  );
}

interface ButtonProps {
  kind?: 'primary' | 'plain' | 'link';
  disabled?: boolean;
  onClick(): void;
  children: ComponentChildren;
}

export function Button({ kind = 'plain', children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={kind} {...rest}>
      {children}
    </button>
  );
}

interface FieldProps {
  label: string;
  hint?: ComponentChildren;
  children(attributes: { id: string; 'aria-describedby'?: string }): JSX.Element;
}

export function Field({ label, hint, children }: FieldProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <p class="hint" id={`${id}-hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}

/** What she has typed or picked, which stands until the saved value changes. A slow save then never undoes her typing. */
export function useDraft(saved: string): [string, (draft: string) => void] {
  const [draft, setDraft] = useState<string | null>(null);
  useEffect(
    () => setDraft((current) => (document.activeElement?.matches('textarea, input[type=text]') ? current : null)),
    [saved],
  );
  return [draft ?? saved, setDraft];
}

interface SettingFieldProps extends ViewProps {
  name: keyof Settings;
  label?: string;
  hint?: string;
  lines?: number;
  placeholder?: string;
}

/** A setting that is saved when she leaves its box. */
export function SettingField({
  session,
  overview,
  name,
  label,
  hint,
  lines,
  placeholder,
}: SettingFieldProps): JSX.Element {
  const [value, setValue] = useDraft(String(showSetting(name, overview.settings)));
  const shared = {
    value,
    placeholder,
    onInput: (event: { currentTarget: { value: string } }) => setValue(event.currentTarget.value),
    onChange: (event: { currentTarget: { value: string } }) => void session.save({ [name]: event.currentTarget.value }),
  };
  return (
    <Field label={label ?? SETTINGS[name].label} hint={hint ?? SETTINGS[name].help}>
      {(attributes) =>
        lines ? (
          <textarea rows={lines} {...attributes} {...shared} />
        ) : (
          <input type="text" {...attributes} {...shared} />
        )
      }
    </Field>
  );
}

/** A setting with a few values, saved as soon as one is picked. `options` has the words for each. */
export function SettingChoice({
  session,
  overview,
  name,
  hint,
  options,
}: SettingFieldProps & { options: Record<string, string> }): JSX.Element {
  const [value, setValue] = useDraft(String(showSetting(name, overview.settings)));
  const pick = (picked: string): void => {
    setValue(picked);
    void session.save({ [name]: picked });
  };
  return (
    <Field label={SETTINGS[name].label} hint={hint}>
      {(attributes) => (
        <select {...attributes} value={value} onChange={(event) => pick(event.currentTarget.value)}>
          {Object.entries(options).map(([option, words]) => (
            <option key={option} value={option}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function GoTo({
  session,
  view,
  name,
  kind,
}: {
  session: Session;
  view: View;
  name: string;
  kind?: ButtonProps['kind'];
}): JSX.Element {
  return (
    <div class="stack">
      <Button kind={kind} onClick={() => session.go(view)}>
        {name}
      </Button>
    </div>
  );
}

/** The heading of a view that is reached from another. */
export function Titled({ title, onBack }: { title: string; onBack(): void }): JSX.Element {
  return (
    <div class="figures heading">
      <h2>{title}</h2>
      <Button kind="link" onClick={onBack}>
        Back
      </Button>
    </div>
  );
}

/** Someone's text, with its line breaks and its direction of writing. */
export function Passage({ name, text }: { name: string; text: string }): JSX.Element {
  return (
    <>
      <h3>{name}</h3>
      <p class="text" dir="auto">
        {text}
      </p>
    </>
  );
}

/** Like useState, but what she has entered is still there after a look at another view. */
export function useKept<T>(session: Session, name: string, initial: T): [T, (value: T) => void] {
  const key = `${session.sheetId} ${name}`;
  const set = (value: T): void => {
    session.kept.value = { ...session.kept.value, [key]: value };
  };
  return [(session.kept.value[key] as T | undefined) ?? initial, set];
}

interface TextFieldProps {
  label: string;
  value: string;
  onInput(value: string): void;
  hint?: string;
  lines?: number;
  placeholder?: string;
}

export function TextField({ label, hint, lines, onInput, ...shared }: TextFieldProps): JSX.Element {
  const typed = (event: { currentTarget: { value: string } }): void => onInput(event.currentTarget.value);
  return (
    <Field label={label} hint={hint}>
      {(attributes) =>
        lines ? (
          <textarea rows={lines} {...attributes} {...shared} onInput={typed} />
        ) : (
          <input type="text" {...attributes} {...shared} onInput={typed} />
        )
      }
    </Field>
  );
}
