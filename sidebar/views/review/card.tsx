import type { ComponentChildren, JSX } from 'preact';
import { count } from '../../../src/base/words.ts';
import type { OpenCard, ReviewSitting } from '../../review-sitting.ts';
import { Passage } from '../controls.tsx';

const LONGEST_OPEN_SOURCES = 700;
const KEYED_CRITERIA = 9;

interface CardTextProps {
  sitting: ReviewSitting;
  open: OpenCard;
  isWide: boolean;
  /** Goes straight under the answer. */
  children: ComponentChildren;
}

/** The row itself. Nothing here gives the judge's verdict away. */
export function CardText({ sitting, open: { card, label }, isWide, children }: CardTextProps): JSX.Element {
  return (
    <div class="columns">
      <div>
        {card.question && <Passage name="Question" text={card.question} />}
        <Passage name="Answer" text={card.answer} />
        {children}
        {card.criteria.length > 0 && (
          <fieldset class="criteria">
            <legend>
              Criteria <span class="hint">tick any that it does not meet</span>
            </legend>
            {card.criteria.map((criterion, index) => (
              <label key={criterion} class="choice">
                <input
                  type="checkbox"
                  checked={label.failed.includes(criterion)}
                  onChange={() => sitting.tick(index)}
                />
                <span dir="auto">{criterion}</span>
                {index < KEYED_CRITERIA && (
                  <span class="key" aria-hidden="true">
                    {index + 1}
                  </span>
                )}
              </label>
            ))}
          </fieldset>
        )}
      </div>
      <div>
        {card.reference && <Passage name="Reference" text={card.reference} />}
        {card.sources &&
          (isWide || card.sources.length <= LONGEST_OPEN_SOURCES ? (
            <Passage name="Sources" text={card.sources} />
          ) : (
            <details>
              <summary>Sources ({count(card.sources.split(/\s+/).length, 'word')})</summary>
              <p class="text" dir="auto">
                {card.sources}
              </p>
            </details>
          ))}
      </div>
    </div>
  );
}
