import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { sameText } from '../../../src/base/fingerprint.ts';
import { criteriaFor } from '../../../src/judge/rubric.ts';
import { writtenRubric } from '../../../src/review/rubric-changes.ts';
import type { OpenCard, ReviewSitting } from '../../review-sitting.ts';
import type { Session } from '../../session.ts';
import { Button, Field, Notice } from '../controls.tsx';

interface RemediesProps {
  session: Session;
  sitting: ReviewSitting;
  open: OpenCard;
}

/** What she can do about a row on which she and the judge differ. */
export function Remedies({ session, sitting, open: { card, label } }: RemediesProps): JSX.Element {
  const [rubric, setRubric] = useState<string | null>(null);
  const [isRubricChanged, setRubricChanged] = useState(false);
  const { sheetId, server } = session;
  const row = { id: card.id, answerFingerprint: card.answerFingerprint };
  const disabled = session.waiting.value !== null;
  const teach = (): void =>
    void session.act('Teaching the judge…', async () => {
      await sitting.save();
      await server('teachJudge', { sheetId, row });
      sitting.amend(card, { isTaught: true });
    });
  const saveRubric = (to: string): void =>
    void session.act('Saving the rubric…', async () => {
      await sitting.save();
      const saved = await server('changeRubric', {
        sheetId,
        change: { row, from: writtenRubric(card), to },
        basis: [row],
      });
      sitting.amend(card, {
        ...saved,
        criteria: criteriaFor({ ...card, ...saved }, session.overview.value?.settings.sharedRubric ?? ''),
      });
      setRubric(null);
      setRubricChanged(true);
    });

  if (rubric !== null) {
    return (
      <>
        <Field label="Rubric of this row" hint="One yes/no point a line, where yes is good.">
          {(attributes) => (
            <textarea
              {...attributes}
              rows={5}
              value={rubric}
              onInput={(event) => setRubric(event.currentTarget.value)}
            />
          )}
        </Field>
        <div class="buttons">
          <Button
            kind="primary"
            disabled={disabled || sameText(rubric, writtenRubric(card))}
            onClick={() => saveRubric(rubric.trim())}
          >
            Save the rubric
          </Button>
          <Button onClick={() => setRubric(null)}>Cancel</Button>
        </div>
      </>
    );
  }
  return (
    <>
      <div role="status">
        {card.isTaught && (
          <Notice tone="good">
            The judge now has this row as an example. Finish, then judge again to see the effect.
          </Notice>
        )}
        {isRubricChanged && (
          <Notice tone="good">The rubric is saved. Finish, then judge again to see the effect.</Notice>
        )}
      </div>
      <div class="stack">
        {!card.isTaught && (
          <Button disabled={disabled} onClick={teach}>
            Teach the judge with this row
          </Button>
        )}
        {!card.isTaught && !label.note && <p class="hint">It learns most when your note below says why.</p>}
        <Button onClick={() => setRubric(writtenRubric(card))}>Edit the rubric</Button>
        <Button onClick={() => card.ruling && sitting.give(card.ruling.verdict)}>The judge is right</Button>
      </div>
    </>
  );
}
