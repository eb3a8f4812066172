import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { keysOf } from '../../src/base/collections.ts';
import type { Session } from '../session.ts';
import { TOOL_NAMES, type Tool } from '../view-names.ts';

interface ToolsProps {
  session: Session;
  /** What each holds, in order. One that is false is left out. */
  tools: Partial<Record<Tool, ComponentChildren>>;
  /** The one that is open at first. */
  usual?: Tool;
}

/** A view's tools, with one open at a time, so that there is never more than one next step in sight. */
export function Tools({ session, tools, usual }: ToolsProps): JSX.Element {
  const chosen = session.tool.value;
  const open = chosen === 'usual' ? usual : chosen;
  const opened = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (chosen !== 'usual') opened.current?.scrollIntoView({ block: 'nearest' });
  }, [chosen]);
  return (
    <div class="tools">
      {keysOf(tools)
        .filter((tool) => tools[tool] !== false)
        .map((tool) => (
          <section key={tool} ref={tool === open ? opened : undefined}>
            <h3 class="tool">
              <button
                type="button"
                aria-expanded={tool === open}
                onClick={() => session.go(session.view.value, tool === open ? 'none' : tool)}
              >
                {TOOL_NAMES[tool]}
              </button>
            </h3>
            {tool === open && <div class="opened">{tools[tool]}</div>}
          </section>
        ))}
    </div>
  );
}
