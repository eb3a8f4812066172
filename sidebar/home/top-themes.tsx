import type { JSX } from 'preact';
import { number } from '../../src/base/words.ts';
import type { Theme } from '../../src/metrics/themes.ts';
import { STATE_NAMES } from '../../src/report/theme-sentences.ts';
import { themeTitle } from '../fix/theme-title.ts';
import type { Session } from '../session.ts';

/** A line for each theme, which opens its cards. */
export function TopThemes({ session, themes }: { session: Session; themes: readonly Theme[] }): JSX.Element {
  return (
    <section class="top-themes" aria-label="Fix first" style={{ '--lines': themes.length }}>
      <p class="hint" aria-hidden="true">
        Fix first
      </p>
      <ul>
        {themes.map((theme) => (
          <ThemeLine key={theme.name} session={session} theme={theme} />
        ))}
      </ul>
    </section>
  );
}

function ThemeLine({ session, theme }: { session: Session; theme: Theme }): JSX.Element {
  const { name, count, state, example } = theme;
  const title = themeTitle(theme, example.question);
  return (
    <li>
      <button type="button" title={title} onClick={() => session.openTheme(name)}>
        <span class="name" dir="auto">
          {title}
        </span>{' '}
        {state && state !== 'still' && <span class="detail">{STATE_NAMES[state]}</span>}{' '}
        <span class="detail">
          <strong>{number(count)}</strong> {count === 1 ? 'row' : 'rows'}
        </span>
      </button>
    </li>
  );
}
