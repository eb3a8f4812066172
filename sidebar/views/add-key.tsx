import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ConnectForm } from './connect.tsx';
import { Button, GoTo, type ViewProps } from './controls.tsx';

/** The way out of practice mode, offered wherever that mode is what stands in her way. */
export function AddKey({ kind, ...props }: ViewProps & { kind: 'primary' | 'plain' }): JSX.Element {
  const { session, overview } = props;
  const [isOpen, setOpen] = useState(false);
  if (isOpen) {
    const isAnsweredByModel = overview.settings.answerSource === 'model';
    return (
      <ConnectForm {...props} use={isAnsweredByModel ? ['answer', 'judge'] : ['judge']} onDone={() => setOpen(false)} />
    );
  }
  if (overview.destinations.length > 0) return <GoTo session={session} view="run" kind={kind} name="Choose a model" />;
  return (
    <div class="stack">
      <Button kind={kind} onClick={() => setOpen(true)}>
        Add an API key
      </Button>
    </div>
  );
}
