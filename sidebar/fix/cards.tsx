import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ThemePage } from '../../src/app/api.ts';
import { count, number } from '../../src/base/words.ts';
import type { Theme } from '../../src/metrics/themes.ts';
import { refKey } from '../../src/review/cards.ts';
import { Button } from '../common/controls.tsx';
import type { Session } from '../session.ts';
import { FailedCard } from './card.tsx';

const CARDS_A_PAGE = 5;

interface CardsProps {
  session: Session;
  /** The cards are read again whenever this is. */
  theme: Theme;
  /** Called when another page is on screen. */
  onShown(): void;
}

/** A theme's rows, a page at a time. */
export function Cards({ session, theme, onShown }: CardsProps): JSX.Element {
  const [page, setPage] = useState<ThemePage | null>(null);
  const { server, sheetId, problem } = session;
  const read = (from: number): Promise<boolean> =>
    session.act(
      'Getting the answers…',
      async () => setPage(await server('readThemeCards', { sheetId, name: theme.name, from, size: CARDS_A_PAGE })),
      null,
    );
  useEffect(() => void read(page?.from ?? 0), [theme]);
  useEffect(() => void onShown(), [page?.from]);
  if (!page)
    return problem.value ? (
      <Button onClick={() => void read(0)}>Try again</Button>
    ) : (
      <p class="hint">Getting the answers…</p>
    );

  const { from, total, cards, hidden } = page;
  const to = Math.min(total, from + CARDS_A_PAGE);
  const turn = (name: string, start: number): JSX.Element => (
    <Button kind="link" disabled={start < 0 || start >= total} onClick={() => void read(start)}>
      {name}
    </Button>
  );
  return (
    <>
      {cards.map((card) => (
        <FailedCard key={`${card.row} ${refKey(card)}`} session={session} theme={theme} card={card} />
      ))}
      {hidden.length > 0 && <p class="hint">Not shown: {count(hidden.length, 'row')} hidden in the sheet.</p>}
      {total === 0 && (
        <p class="hint">
          These rows have changed.{' '}
          <Button kind="link" onClick={() => void session.refresh()}>
            Read them again
          </Button>
        </p>
      )}
      {total > CARDS_A_PAGE && (
        <div class="figures">
          {turn('Previous', from - CARDS_A_PAGE)}
          <span class="hint">
            {number(from + 1)}
            {to > from + 1 && `–${number(to)}`} of {number(total)}
          </span>
          {turn('Next', to)}
        </div>
      )}
    </>
  );
}
