import type { JSX } from 'preact';
import type { ThemeCard } from '../../src/app/api.ts';
import type { Theme } from '../../src/metrics/themes.ts';
import { Button } from '../common/controls.tsx';
import type { Session } from '../session.ts';

/** Puts a row ahead of the larger themes, on Home, the page and the list for the vendor, or takes that back. */
export function PutFirst({ session, theme, card }: { session: Session; theme: Theme; card: ThemeCard }): JSX.Element {
  const { server, sheetId } = session;
  const own = theme.mark;
  const save = async (): Promise<void> => {
    const others = (session.overview.value?.settings.putFirst ?? []).filter((mark) => mark !== (own ?? card.mark));
    await server('saveSettings', { sheetId, typed: { putFirst: (own ? others : [card.mark, ...others]).join('\n') } });
    // The row is now under another theme.
    session.theme.value = null;
    const { notices } = await server('summarise', { sheetId });
    session.tellDone(`Row ${card.row} ${own ? 'is back in its place' : 'now comes first'}.`, notices);
  };
  return (
    <Button kind="link" disabled={session.waiting.value !== null} onClick={() => void session.act('Saving…', save)}>
      {own ? 'Undo “Put this first”' : 'Put this first'}
    </Button>
  );
}
