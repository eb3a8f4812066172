import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { nameKey, plainName } from '../../src/records/named-groups.ts';
import { Button } from '../common/controls.tsx';
import { Field, TextField } from '../common/fields.tsx';

interface RenameProps {
  title: string;
  noun: string;
  /** Those that can be changed, and those that one can be merged into. */
  names: readonly string[];
  targets: readonly string[];
  onRename(from: string, to: string): void;
}

/** Merging is giving one the name of another. Neither calls a model. */
export function Rename({ title, noun, names, targets, onRename }: RenameProps): JSX.Element | null {
  const [chosen, setChosen] = useState('');
  const [into, setInto] = useState('');
  const [typed, setTyped] = useState('');
  const from = names.includes(chosen) ? chosen : names[0];
  if (from === undefined) return null;
  const others = targets.filter((name) => name !== from);
  const target = others.includes(into) ? into : '';
  const twin = others.find((name) => nameKey(name) === nameKey(typed));
  const to = target || twin || plainName(typed);
  const apply = (): void => {
    onRename(from, to);
    setInto('');
    setTyped('');
  };
  return (
    <details>
      <summary>{title}</summary>
      <Field label={noun}>
        {(attributes) => (
          <select {...attributes} value={from} onChange={(event) => setChosen(event.currentTarget.value)}>
            {names.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </Field>
      <Field label="Change">
        {(attributes) => (
          <select {...attributes} value={target} onChange={(event) => setInto(event.currentTarget.value)}>
            <option value="">Give it another name</option>
            {others.map((name) => (
              <option key={name} value={name}>
                Merge it into {name}
              </option>
            ))}
          </select>
        )}
      </Field>
      {!target && <TextField label="New name" value={typed} onInput={setTyped} />}
      <Button disabled={to === '' || to === from} onClick={apply}>
        {target || twin ? 'Merge' : 'Rename'}
      </Button>
    </details>
  );
}
