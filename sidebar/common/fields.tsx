import type { ComponentChildren, JSX } from 'preact';
import { useId, useRef } from 'preact/hooks';
import type { Session } from '../session.ts';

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

/** Like useState, but what was entered is still there after a look at another view. */
export function useKept<T>(session: Session, name: string, initial: T): [T, (value: T) => void] {
  const { sheetId, kept } = session;
  return [
    (kept.value[`${sheetId} ${name}`] as T | undefined) ?? initial,
    (value) => keepFor(session, sheetId, name, value),
  ];
}

/** Sets what `useKept` gives on that tab. */
export function keepFor({ kept }: Session, sheetId: number, name: string, value: unknown): void {
  kept.value = { ...kept.value, [`${sheetId} ${name}`]: value };
}

const SAVE_TYPING_EVERY_MS = 1000;

/** Saves a text while it is being typed, since a sidebar can be closed or reloaded with the cursor still in its box. */
export function useSaveSoon<T>(
  session: Session,
  save: (value: T) => Promise<unknown>,
): { schedule(value: T): void; cancel(): void } {
  const unsaved = useRef<{ value: T } | null>(null);
  const isDue = useRef(false);
  const saveLatest = async (): Promise<void> => {
    const latest = unsaved.current;
    [unsaved.current, isDue.current] = [null, false];
    if (latest) await save(latest.value);
  };
  return {
    schedule(value) {
      unsaved.current = { value };
      if (!isDue.current)
        setTimeout(() => {
          if (unsaved.current) void session.act('Saving…', saveLatest, null);
          else isDue.current = false;
        }, SAVE_TYPING_EVERY_MS);
      isDue.current = true;
    },
    cancel() {
      unsaved.current = null;
    },
  };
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

/** For a key or a secret, which is never shown. */
export function SecretField({
  label,
  hint,
  value,
  onInput,
  required,
}: Pick<FieldProps, 'label' | 'hint'> &
  Pick<TextFieldProps, 'value' | 'onInput'> & { required?: boolean }): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <input
          {...attributes}
          type="password"
          autocomplete="off"
          required={required}
          value={value}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface ChoicesProps {
  legend: string;
  /** The words for each value. */
  options: Record<string, string>;
  value: string;
  onPick(value: string): void;
  children?: ComponentChildren;
}

export function Choices({ legend, options, value, onPick, children }: ChoicesProps): JSX.Element {
  const name = useId();
  return (
    <fieldset class="choices">
      <legend>{legend}</legend>
      {Object.entries(options).map(([option, words]) => (
        <label key={option} class="choice">
          <input type="radio" name={name} checked={value === option} onChange={() => onPick(option)} />
          {words}
        </label>
      ))}
      {children}
    </fieldset>
  );
}
