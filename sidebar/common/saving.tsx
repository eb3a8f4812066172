import type { JSX } from 'preact';
import { count, number } from '../../src/base/words.ts';
import { asMessages, OneNotice } from '../notices/one-notice.tsx';
import type { Session } from '../session.ts';
import type { AnySitting } from '../sittings.ts';
import { Button, Notice } from './controls.tsx';

/** Shows whether a sitting's entries are saved, and any notices from the saves. */
export function SavingNotices({
  session,
  sitting,
  noun,
}: {
  session: Session;
  sitting: AnySitting;
  noun: string;
}): JSX.Element {
  const { unsaved, failure } = sitting.saving.value;
  return (
    <>
      {failure && (
        <div class="problem">
          <Notice tone="bad">
            <strong>{count(unsaved, `${noun} is`, `${noun}s are`)} not saved yet.</strong> {failure} Catchrate keeps
            trying while this stays open.
            <div class="buttons">
              <Button onClick={() => void sitting.save().catch(() => {})}>Try again</Button>
              <Button kind="link" onClick={() => session.sittings.abandon()}>
                Leave without saving
              </Button>
            </div>
          </Notice>
        </div>
      )}
      <OneNotice messages={asMessages([...sitting.notices.value].reverse())} />
    </>
  );
}

export function savingStatus({ saving, isTyping }: AnySitting): string | null {
  const { unsaved, failure } = saving.value;
  if (unsaved === 0) return isTyping.value ? 'Saving…' : null;
  return failure ? `${number(unsaved)} not saved` : `Saving ${number(unsaved)}…`;
}
