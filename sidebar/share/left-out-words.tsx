import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { keyOfWord } from '../../client/page/likely-names.ts';
import { groupBy } from '../../src/base/collections.ts';
import { number } from '../../src/base/words.ts';
import { Button, type ViewProps } from '../common/controls.tsx';

const MOST_AT_FIRST = 8;

/** The words that were left out as likely names, the commonest first. A tick puts one back from then on. */
export function LeftOutWords({ session, overview, guesses }: ViewProps & { guesses: string[] }): JSX.Element | null {
  const [isWhole, setWhole] = useState(false);
  const [unsaved, setUnsaved] = useState<ReadonlyMap<string, boolean>>(new Map());
  const words = [...groupBy(guesses, keyOfWord)].sort((a, b) => b[1].length - a[1].length);
  if (words.length === 0) return null;
  const { sheetId, settings } = overview;
  const saved = new Set(settings.notNames.map(keyOfWord));
  const tick = async (key: string, word: string, isShown: boolean): Promise<void> => {
    setUnsaved((ticks) => new Map(ticks).set(key, isShown));
    await session.act('Saving…', () => {
      // Read only now, so that a tick which was still being saved is not lost.
      const others = (session.overview.value ?? overview).settings.notNames.filter((other) => keyOfWord(other) !== key);
      const notNames = (isShown ? [...others, word] : others).join('\n');
      return session.server('saveSettings', { sheetId, typed: { notNames } });
    });
    setUnsaved((ticks) => new Map([...ticks].filter(([other, value]) => other !== key || value !== isShown)));
  };
  const listed = isWhole ? words : words.slice(0, MOST_AT_FIRST);
  return (
    <fieldset class="left-out-words">
      <legend>Is one of these not a person?</legend>
      <p class="hint">They look like names, so they are left out. Tick one to put it back from now on.</p>
      <div class="row-links">
        {listed.map(([key, [word = '']]) => (
          <label key={key}>
            <input
              type="checkbox"
              checked={unsaved.get(key) ?? saved.has(key)}
              onChange={({ currentTarget }) => void tick(key, word, currentTarget.checked)}
            />
            <bdi>{word}</bdi>
          </label>
        ))}
        {listed.length < words.length && (
          <Button kind="link" onClick={() => setWhole(true)}>
            {number(words.length - listed.length)} more
          </Button>
        )}
      </div>
    </fieldset>
  );
}
