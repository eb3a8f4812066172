import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { count } from '../../src/base/words.ts';
import { type Say, useSay } from '../language/say.ts';
import { asMessages, OneNotice } from '../notices/one-notice.tsx';
import { noticeIn } from '../review/notice-words.ts';
import type { Session } from '../session.ts';
import type { AnySitting } from '../sittings.ts';
import { Button, Notice } from './controls.tsx';
import { NOT_ALL_SAVED } from './sitting.ts';

/** Shows whether a sitting's entries are saved, and any notices from the saves. */
export function SavingNotices({
  session,
  sitting,
  noun,
}: {
  session: Session;
  sitting: AnySitting;
  /** For entries other than labels. */
  noun?: string;
}): JSX.Element {
  const say = useSay();
  const { unsaved, failure } = sitting.saving.value;
  const isStale = !failure && session.problem.value?.message === NOT_ALL_SAVED;
  useEffect(() => {
    if (isStale) session.problem.value = null;
  }, [isStale]);
  return (
    <>
      {failure && (
        <div class="problem">
          <Notice tone="bad">
            <strong>
              {noun
                ? `${count(unsaved, `${noun} is`, `${noun}s are`)} not saved yet.`
                : say('labelsNotSaved', { n: unsaved })}
            </strong>{' '}
            {noticeIn(say, failure)} {say('keepsTrying')}
            <div class="stack">
              <Button onClick={() => void sitting.save().catch(() => {})}>{say('tryAgain')}</Button>
              <Button kind="link" onClick={() => session.sittings.abandon()}>
                {say('leaveUnsaved')}
              </Button>
            </div>
          </Notice>
        </div>
      )}
      <OneNotice messages={asMessages(sitting.notices.value.map((notice) => noticeIn(say, notice)).reverse())} />
    </>
  );
}

export function savingStatus({ saving, isTyping }: AnySitting, say: Say): string | null {
  const { unsaved, failure } = saving.value;
  if (unsaved === 0) return isTyping.value ? say('saving') : null;
  return say(failure ? 'notSaved' : 'savingSome', { n: unsaved });
}
