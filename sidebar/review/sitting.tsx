import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { refKey } from '../../src/review/cards.ts';
import { Button, Notice } from '../common/controls.tsx';
import { SavingNotices } from '../common/saving.tsx';
import { useSay } from '../language/say.ts';
import { CardText } from './card.tsx';
import { Comparison, PreviousRow } from './comparison.tsx';
import type { Deck } from './deck.ts';
import { Ending } from './ending.tsx';
import { noticeIn } from './notice-words.ts';
import type { CardProps, SittingProps } from './props.ts';
import { RubricEditor } from './rubric-editor.tsx';
import { focusMain, useShortcuts } from './shortcuts.ts';
import { VerdictBar } from './verdict-bar.tsx';

const focusOn = (id: string): void => document.getElementById(id)?.focus();

/** One row at a time. */
export function ReviewSittingView({ session, sitting }: SittingProps): JSX.Element {
  const say = useSay();
  const { current, previous, deck, isDone } = sitting;
  const position = deck.position.value;
  const ticks = Array.from({ length: 9 }, (_, index) => [String(index + 1), () => sitting.tick(index)]);
  useShortcuts(
    session.sittings.isLeaving.value || sitting.isEditingRubric.value
      ? {}
      : {
          p: () => sitting.give('Pass'),
          f: () => sitting.give('Fail'),
          h: () => sitting.toggleGap(),
          s: () => sitting.move(1),
          b: () => sitting.move(-1),
          n: () => focusOn('note'),
          r: () => focusOn('reason'),
          ...Object.fromEntries(ticks),
        },
  );
  useLayoutEffect(() => {
    document.querySelector('main')?.scrollTo(0, 0);
    if (isDone) focusOn('finish');
    else focusMain();
  }, [position, isDone]);
  useLayoutEffect(() => {
    if (!sitting.isEditingRubric.value && !isDone) focusMain();
  }, [sitting.isEditingRubric.value]);

  return (
    <>
      <SavingNotices session={session} sitting={sitting} />
      {previous && <PreviousRow sitting={sitting} open={previous} />}
      {isDone ? (
        <Ending session={session} sitting={sitting} />
      ) : (
        <>
          <div class="figures heading">
            <h2>
              {say(sitting.mayStopEarly ? 'positionAtMost' : 'position', { k: position + 1, n: deck.total })}{' '}
              {current && <span class="hint">({say('row', { row: current.card.row })})</span>}
            </h2>
            {!session.sittings.isWide && (
              <Button
                kind="link"
                disabled={sitting.isEditingRubric.value}
                onClick={() => session.sittings.widen(sitting)}
              >
                {say('wider')}
              </Button>
            )}
            <Button kind="link" disabled={sitting.isEditingRubric.value} onClick={() => session.sittings.finish()}>
              {say('finish')}
            </Button>
          </div>
          {current ? (
            <CurrentRow key={refKey(current.card)} session={session} sitting={sitting} open={current} />
          ) : (
            <Fetching deck={deck} />
          )}
        </>
      )}
    </>
  );
}

function CurrentRow(props: CardProps): JSX.Element {
  const say = useSay();
  const { session, sitting, open } = props;
  return (
    <>
      <CardText sitting={sitting} open={open} isWide={session.sittings.isWide}>
        {open.card.unsigned && !open.label.verdict && (
          <Notice>
            {say('typedLabel')}{' '}
            <Button kind="link" onClick={() => sitting.claimTypedLabels()}>
              {say('thatWasMe')}
            </Button>
          </Notice>
        )}
        {open.label.verdict && (
          <section class="card" aria-label={say('bothSides')}>
            <Comparison open={open} />
            <div role="status">{open.card.isRubricChanged && <Notice tone="good">{say('rubricSaved')}</Notice>}</div>
          </section>
        )}
      </CardText>
      {sitting.isEditingRubric.value ? <RubricEditor {...props} /> : <VerdictBar {...props} />}
    </>
  );
}

function Fetching({ deck }: { deck: Deck }): JSX.Element {
  const say = useSay();
  const failure = deck.fetchFailure.value;
  if (!failure) return <p class="waiting">{say('fetching')}</p>;
  return (
    <Notice tone="bad">
      {noticeIn(say, failure)}
      <div class="buttons">
        <Button onClick={() => void deck.fetchAhead()}>{say('tryAgain')}</Button>
      </div>
    </Notice>
  );
}
