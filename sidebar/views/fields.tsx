import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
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

/** For a key or a secret, which is never shown. */
export function SecretField({
  label,
  hint,
  value,
  onInput,
}: Pick<FieldProps, 'label' | 'hint'> & Pick<TextFieldProps, 'value' | 'onInput'>): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      {(attributes) => (
        <input
          {...attributes}
          type="password"
          autocomplete="off"
          value={value}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}
