import type { JSX } from 'preact';
import { onFirstClick } from './shortcuts.ts';

interface KeyButtonProps {
  name: string;
  shortcut: string;
  kind: string;
  disabled: boolean;
  /** For a button that stays down. */
  isPressed?: boolean;
  action(): void;
}

/** A button that shows the key which does the same. */
export function KeyButton({ name, shortcut, kind, disabled, isPressed, action }: KeyButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={kind}
      aria-keyshortcuts={shortcut}
      aria-pressed={isPressed}
      disabled={disabled}
      onClick={onFirstClick(action)}
    >
      {name}{' '}
      <span class="key" aria-hidden="true">
        {shortcut}
      </span>
    </button>
  );
}

export function KeysAway(): JSX.Element {
  return <p class="notice caution away">Keys go to the sheet now. Click here to use them again.</p>;
}
