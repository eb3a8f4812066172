import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ThemeCard } from '../../src/app/api.ts';
import { MAX_CELL_TEXT } from '../../src/base/grid.ts';
import { inputsOf } from '../../src/records/case-inputs.ts';
import { OVERRULED } from '../../src/records/labels.ts';
import { Button } from '../common/controls.tsx';
import { Field } from '../common/fields.tsx';
import { placementNotices } from '../review/placement-notices.ts';
import type { Session } from '../session.ts';

interface OverruleProps {
  session: Session;
  card: ThemeCard;
  onCancel(): void;
}

/** Gives the expert's Pass to a row that the judge failed. */
export function Overrule({ session, card, onCancel }: OverruleProps): JSX.Element {
  const [note, setNote] = useState(card.label.note);
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);
  const { server, sheetId } = session;
  const save = async (): Promise<void> => {
    const saved = await server('saveLabels', {
      sheetId,
      labels: [
        {
          ...inputsOf(card),
          id: card.id,
          verdict: 'Pass',
          note,
          failed: [],
          coverage: card.label.coverage,
          chosenBy: OVERRULED,
          judge: card.ruling?.judge ?? '',
          seen: { verdict: null, notes: [card.label.note] },
          isSecondOpinion: false,
          isCorrection: true,
        },
      ],
    });
    const notices = [...saved.notices, ...placementNotices(saved.misplaced)];
    const summarised = await server('summarise', { sheetId });
    session.news.value = [
      ...(notices.length > 0 ? notices : [`Row ${card.row} now has your Pass.`]),
      ...summarised.notices,
    ];
  };
  return (
    <>
      <Field label="Why is this answer good?" hint="Optional. Your reason helps to improve the judge.">
        {(attributes) => (
          <textarea
            {...attributes}
            ref={box}
            rows={2}
            maxLength={MAX_CELL_TEXT}
            value={note}
            onInput={(event) => setNote(event.currentTarget.value)}
          />
        )}
      </Field>
      <div class="buttons">
        <Button disabled={session.waiting.value !== null} onClick={() => void session.act('Saving…', save)}>
          Pass this answer
        </Button>
        <Button kind="link" onClick={onCancel}>
          Cancel
        </Button>
      </div>
    </>
  );
}
