import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { SETTINGS, showSetting } from '../../src/records/setting-table.ts';
import type { Settings } from '../../src/records/settings.ts';
import type { ViewProps } from './controls.tsx';
import { Field } from './fields.tsx';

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
