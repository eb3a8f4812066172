import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { countOf } from '../../src/base/collections.ts';
import { count, number } from '../../src/base/words.ts';
import { refKey } from '../../src/review/cards.ts';
import { Button, Notice } from '../common/controls.tsx';
import { SavingNotices } from '../common/saving.tsx';
import type { Session } from '../session.ts';
import { CardText } from './card.tsx';
import { Comparison, differs, PreviousRow } from './comparison.tsx';
import { KeyButton, KeysAway } from './key-button.tsx';
import { NoteBox } from './note-box.tsx';
import { Remedies, RubricEditor } from './remedies.tsx';
import { isGap, type OpenCard, type ReviewSitting } from './review-sitting.ts';
import { focusMain, useHasKeyboard, useShortcuts } from './shortcuts.ts';

interface SittingProps {
  session: Session;
  sitting: ReviewSitting;
}

const focusOn = (id: string): void => document.getElementById(id)?.focus();

/** One row at a time. */
export function ReviewSittingView({ session, sitting }: SittingProps): JSX.Element {
  const { current, previous, total, isDone } = sitting;
  const position = sitting.position.value;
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
      <SavingNotices session={session} sitting={sitting} noun="label" />
      {previous && <PreviousRow sitting={sitting} open={previous} />}
      {isDone ? (
        <Ending session={session} sitting={sitting} />
      ) : (
        <>
          <div class="figures heading">
            <h2>
              {number(position + 1)} of {sitting.mayStopEarly && 'at most '}
              {number(total)} {current && <span class="hint">row {current.card.row}</span>}
            </h2>
            {!session.sittings.isWide && (
              <Button
                kind="link"
                disabled={sitting.isEditingRubric.value}
                onClick={() => session.sittings.widen(sitting)}
              >
                Wider
              </Button>
            )}
            <Button kind="link" disabled={sitting.isEditingRubric.value} onClick={() => session.sittings.finish()}>
              Finish
            </Button>
          </div>
          {current ? (
            <CurrentRow key={refKey(current.card)} session={session} sitting={sitting} open={current} />
          ) : (
            <Fetching sitting={sitting} />
          )}
        </>
      )}
    </>
  );
}

function CurrentRow(props: SittingProps & { open: OpenCard }): JSX.Element {
  const { session, sitting, open } = props;
  return (
    <>
      <CardText sitting={sitting} open={open} isWide={session.sittings.isWide}>
        {open.card.unsigned && !open.label.verdict && (
          <Notice>
            Someone typed a verdict on this row in the sheet, so yours goes in a column of its own.{' '}
            <Button kind="link" onClick={() => sitting.claimTypedLabels()}>
              That was me
            </Button>
          </Notice>
        )}
        {open.label.verdict && (
          <section class="card" aria-label="Your verdict and the judge’s">
            <Comparison open={open} />
            <div role="status">
              {open.card.isRubricChanged && <Notice tone="good">The rubric is saved. Finish, then judge again.</Notice>}
            </div>
          </section>
        )}
      </CardText>
      {sitting.isEditingRubric.value ? <RubricEditor {...props} /> : <VerdictBar {...props} />}
    </>
  );
}

function VerdictBar(props: SittingProps & { open: OpenCard }): JSX.Element {
  const { session, sitting, open } = props;
  const hasKeyboard = useHasKeyboard();
  const needsRemedy = differs(open) && !open.card.isSecondOpinion;
  const key = (name: string, shortcut: string, kind: string, action: () => void, disabled = false): JSX.Element => (
    <KeyButton
      name={name}
      shortcut={shortcut}
      kind={kind}
      action={action}
      disabled={disabled || session.sittings.isLeaving.value}
    />
  );
  return (
    <div class="launch verdicts">
      {!hasKeyboard && <KeysAway />}
      <NoteBox
        id="note"
        sitting={sitting}
        open={open}
        label={needsRemedy ? 'Say why, for the judge to learn from (N)' : 'Note, if you like (N)'}
      />
      {open.card.hasDocuments && (
        <KeyButton
          name="The handbook does not say"
          shortcut="H"
          kind="gap whole"
          isPressed={isGap(open)}
          action={() => sitting.toggleGap()}
          disabled={open.card.labelledBy !== null || session.sittings.isLeaving.value}
        />
      )}
      {needsRemedy ? (
        <Remedies {...props} />
      ) : (
        <>
          {key('Pass', 'P', 'plain pass', () => sitting.give('Pass'))}
          {key('Fail', 'F', 'plain fail', () => sitting.give('Fail'))}
        </>
      )}
      {key('Back', 'B', 'link', () => sitting.move(-1), sitting.position.value === 0)}
      {key(open.label.verdict ? 'Next' : 'Skip', 'S', 'link', () => sitting.move(1))}
    </div>
  );
}

function Fetching({ sitting }: Pick<SittingProps, 'sitting'>): JSX.Element {
  const failure = sitting.fetchFailure.value;
  if (!failure) return <p class="waiting">Fetching the next rows…</p>;
  return (
    <Notice tone="bad">
      {failure}
      <div class="buttons">
        <Button onClick={() => void sitting.fetchAhead()}>Try again</Button>
      </div>
    </Notice>
  );
}

function Ending({ session, sitting }: SittingProps): JSX.Element {
  const { labelled, queue, total } = sitting;
  const differing = countOf(labelled, differs);
  const isDecided = sitting.decided.value !== null;
  const skipped = sitting.position.value - labelled.length;
  return (
    <>
      <h2>{isDecided ? 'That is enough to decide' : 'That was the last row'}</h2>
      {queue.name !== 'disagreements' && (
        <p>
          You labelled {count(labelled.length, 'row')}
          {skipped > 0 && ` and skipped ${number(skipped)}`}.
          {differing > 0 && ` You and the judge differ on ${number(differing)}.`}
        </p>
      )}
      <div class="stack">
        <button id="finish" type="button" class="primary" onClick={() => session.sittings.finish()}>
          {isDecided ? 'See the decision' : 'Finish'}
        </button>
        {sitting.position.value < total && <Button onClick={() => sitting.readOn()}>Read more anyway</Button>}
        <Button onClick={() => sitting.move(-1)}>Back</Button>
      </div>
    </>
  );
}
