import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { findWrongPart } from '../../client/wrong-part.ts';
import type { ThemeCard } from '../../src/app/api.ts';
import { usesDocuments } from '../../src/cases/basis.ts';
import { isCoveredIn, passageIn } from '../../src/judge/why.ts';
import type { Theme } from '../../src/metrics/themes.ts';
import { RIGHT_NAMES } from '../../src/report/theme-sentences.ts';
import { FollowUp } from '../build/follow-up.tsx';
import { Button } from '../common/controls.tsx';
import { EarlierTurns } from '../common/earlier-turns.tsx';
import { Folded } from '../review/card.tsx';
import { evidenceOf } from '../review/evidence.ts';
import type { Session } from '../session.ts';
import { MarkedText } from './marked-text.tsx';
import { Overrule } from './overrule.tsx';
import { PutFirst } from './put-first.tsx';

const MARK_MEANINGS = {
  claim: 'Marked: what the sources do not support.',
  quotation: 'Marked: the words that the reason quotes.',
  figure: 'Marked: a figure that is not the expected one.',
};

/** One failed row: the question, the answer with its wrong part marked, what is right, and why. */
export function FailedCard({ session, theme, card }: { session: Session; theme: Theme; card: ThemeCard }): JSX.Element {
  const { row, question, answer, right, why, missed, status, ruling } = card;
  const [isOverruling, setOverruling] = useState(false);
  const wrong = useMemo(() => findWrongPart(card.fault), [card]);
  const { retrieved, steps } = evidenceOf(card);
  const place = right?.from === 'sources' && usesDocuments(card) && passageIn(ruling?.why ?? '')?.place;
  return (
    <article class="card failure" aria-label={`Row ${row}`}>
      <EarlierTurns history={card.history} />
      {question && <MarkedText name="Question" text={question} />}
      {answer ? (
        <MarkedText name="Answer" text={answer} spans={wrong?.spans} />
      ) : (
        <MarkedText name="No answer" text={status} />
      )}
      {wrong && <p class="hint">{MARK_MEANINGS[wrong.by]}</p>}
      {right && (
        <div class="right">
          <MarkedText name={place || RIGHT_NAMES[right.from]} text={right.text} />
        </div>
      )}
      {!right && isCoveredIn(ruling?.why ?? '') === false && <p class="right">Your handbook does not cover this.</p>}
      {missed.length > 0 && right?.from !== 'criterion' && (
        <MarkedText name="What it had to do, by your rubric" text={missed.join('; ')} />
      )}
      {why && <MarkedText name={why.from === 'expert' ? 'The expert’s reason' : 'Why it failed'} text={why.text} />}
      <Folded name="What the search found" text={retrieved} />
      <Folded name="Steps" text={steps} />
      {isOverruling ? (
        <Overrule session={session} card={card} onCancel={() => setOverruling(false)} />
      ) : (
        <div class="row-links">
          <Button kind="link" onClick={() => session.showRow(row)}>
            Go to row {row}
          </Button>
          {theme.kind !== 'risk' && <PutFirst session={session} theme={theme} card={card} />}
          {card.canOverrule && (
            <Button kind="link" onClick={() => setOverruling(true)}>
              The judge is wrong
            </Button>
          )}
        </div>
      )}
      {question && !isOverruling && <FollowUp session={session} to={card} />}
    </article>
  );
}
