import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button, GoTo, type ViewProps } from '../common/controls.tsx';
import { AddKey } from './add-key.tsx';
import { isRefusedKey } from './is-refused-key.ts';

interface AskModelProps extends ViewProps {
  name: string;
  /** What the footer says meanwhile. */
  waiting: string;
  kind?: 'primary' | 'plain';
  disabled?: boolean;
  ask(): Promise<void>;
}

/** A button that has a model write something. While the notice of its failure stands, it is the way out of that. */
export function AskModel({
  name,
  waiting,
  kind = 'primary',
  disabled,
  ask,
  ...props
}: AskModelProps): JSX.Element | null {
  const { session } = props;
  const problem = session.problem.value;
  const [failed, setFailed] = useState<{ problem: typeof problem; isRepeated: boolean } | null>(null);
  const own = problem !== null && problem === failed?.problem ? problem : null;
  const press = async (): Promise<void> => {
    session.news.value = [];
    if (!(await session.act(waiting, ask))) setFailed({ problem: session.problem.value, isRepeated: own !== null });
  };
  if (own) {
    // That notice has its own buttons.
    if (isRefusedKey(own.message)) return null;
    if (own.code === 'key') return <AddKey {...props} kind={kind} />;
    if (own.message.includes('spending cap')) {
      const tool = own.message.includes('Type the price') ? 'limits' : undefined;
      return <GoTo session={session} view="settings" tool={tool} kind={kind} name="Open Settings" />;
    }
    if (own.code === 'input' && failed?.isRepeated)
      return <GoTo session={session} view="answers" kind={kind} name="Choose another model" />;
  }
  return (
    <div class="stack">
      <Button kind={kind} disabled={disabled || session.waiting.value !== null} onClick={() => void press()}>
        {own ? 'Try again' : name}
      </Button>
    </div>
  );
}
