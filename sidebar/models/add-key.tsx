import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button, GoTo, type ViewProps } from '../common/controls.tsx';
import { ConnectForm } from './connect.tsx';

/** The way out of practice mode, offered wherever that mode is what stands in the user's way. */
export function AddKey(props: ViewProps): JSX.Element {
  const { session, overview } = props;
  const [isOpen, setOpen] = useState(false);
  if (isOpen) {
    const isAnsweredByModel = overview.settings.answerSource === 'model';
    return (
      <ConnectForm {...props} use={isAnsweredByModel ? ['answer', 'judge'] : ['judge']} onDone={() => setOpen(false)} />
    );
  }
  if (overview.destinations.length > 0)
    return <GoTo session={session} view="answers" kind="primary" name="Choose a model" />;
  return (
    <div class="stack">
      <Button kind="primary" onClick={() => setOpen(true)}>
        Add an API key
      </Button>
    </div>
  );
}
