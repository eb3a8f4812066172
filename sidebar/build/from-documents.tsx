import type { JSX } from 'preact';
import type { Overview } from '../../src/app/api.ts';
import { DRAFTS_AT_A_TIME, ROWS_DRAFTED_AT_ONCE } from '../../src/authoring/drafts.ts';
import { count } from '../../src/base/words.ts';
import { EXTRA_HEADERS } from '../../src/cases/extra-columns.ts';
import { Button, GoTo, Passage } from '../common/controls.tsx';
import { TextField, useKept } from '../common/fields.tsx';
import { describePaid } from '../common/spend.ts';
import { DraftCard } from './draft-card.tsx';
import { hasModel, NeedsModel } from './drafts.tsx';
import type { BuildProps } from './with-build.tsx';

export function offersCriteria({ build }: Overview): boolean {
  return Boolean(build && (build.nextCriteria || (build.rowsToDraftFor > 0 && build.documents.length > 0)));
}

/** Has a model draft criteria for the rows that have none, and then takes the user through them. */
export function CriteriaFromDocuments(props: BuildProps): JSX.Element {
  const { session, overview, build } = props;
  const { sheetId } = overview;
  if (build.nextCriteria) return <NextCriteria {...props} draft={build.nextCriteria} />;
  if (build.rowsToDraftFor === 0) return <p>No row is waiting for criteria.</p>;
  if (build.documents.length === 0)
    return (
      <>
        <p>Criteria are drafted from your handbook, and there is none yet.</p>
        <GoTo session={session} view="rubric" kind="primary" name="Add the handbook" />
      </>
    );
  if (!hasModel(overview))
    return (
      <>
        <p>Rows with no criteria are judged against the handbook, so you can leave this out.</p>
        <NeedsModel {...props} />
      </>
    );
  const rows = Math.min(build.rowsToDraftFor, ROWS_DRAFTED_AT_ONCE);
  const ask = (): void =>
    void session.act('The model is drafting…', async () => {
      const { spend, notices } = await session.server('draftFromDocuments', { sheetId });
      session.news.value = [[`Drafting took ${describePaid(spend)}.`, ...notices].join(' ')];
    });
  return (
    <>
      <p>A model writes what each answer must say, such as “Says 25 days”. Nothing counts until you accept it.</p>
      <div class="stack">
        <Button kind="primary" disabled={session.waiting.value !== null} onClick={ask}>
          Draft criteria for {count(rows, 'question')}
        </Button>
      </div>
      <p class="hint">
        {count(Math.ceil(rows / DRAFTS_AT_A_TIME), 'call')}. A row with no criteria is judged against the handbook.
      </p>
    </>
  );
}

function NextCriteria({
  session,
  overview: { sheetId },
  draft: { key, question, history, left, criteria: drafted },
}: BuildProps & { draft: NonNullable<BuildProps['build']['nextCriteria']> }): JSX.Element {
  const [criteria, setCriteria] = useKept(session, `criteria for ${key} ${drafted}`, drafted);
  const settle = (text: string, acceptsAll = false): Promise<null> =>
    session.server('settleCriteria', { sheetId, chosen: { key, criteria: text }, acceptsAll });
  return (
    <DraftCard
      session={session}
      left={left}
      isInTab
      onAccept={() => settle(criteria)}
      onReject={() => settle('')}
      onAcceptAll={() => settle(criteria, true)}
    >
      {history && <Passage name="Earlier" text={history} />}
      <Passage name="Question" text={question} />
      <TextField label="Criteria" lines={4} value={criteria} onInput={setCriteria} />
      {left > 1 && (
        <p class="hint">You can read and edit them all in the sheet, under “{EXTRA_HEADERS.draftedCriteria}”.</p>
      )}
    </DraftCard>
  );
}
