import type { ComponentChildren, JSX } from 'preact';
import type { Overview, WithFigures } from '../../src/app/api.ts';
import type { Tone } from '../../src/report/sentences.ts';
import { onFirstClick } from '../review/shortcuts.ts';
import type { Session } from '../session.ts';
import type { Tool, View } from '../view-names.ts';

export interface ViewProps {
  session: Session;
  overview: Overview;
}

/** For a view that shows the summary or the review's queues. */
export interface FiguresProps extends ViewProps {
  overview: WithFigures;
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

interface ButtonProps {
  kind?: 'primary' | 'plain' | 'link';
  disabled?: boolean;
  onClick(): void;
  children: ComponentChildren;
}

export function Button({ kind = 'plain', children, onClick, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={kind} onClick={onFirstClick(onClick)} {...rest}>
      {children}
    </button>
  );
}

export function GoTo({
  session,
  view,
  tool,
  name,
  kind,
}: {
  session: Session;
  view: View;
  tool?: Tool;
  name: string;
  kind?: ButtonProps['kind'];
}): JSX.Element {
  return (
    <div class="stack">
      <Button kind={kind} onClick={() => session.go(view, tool)}>
        {name}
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
