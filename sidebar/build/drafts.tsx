import type { JSX } from 'preact';
import type { Overview } from '../../src/app/api.ts';
import type { QuestionType } from '../../src/authoring/drafts.ts';
import { DRAFTS_AT_A_TIME } from '../../src/authoring/drafts.ts';
import { keysOf } from '../../src/base/collections.ts';
import { count } from '../../src/base/words.ts';
import { splitModel } from '../../src/records/model-names.ts';
import type { ViewProps } from '../common/controls.tsx';
import { Button, GoTo, Passage } from '../common/controls.tsx';
import { TextField, useKept } from '../common/fields.tsx';
import { describePaid } from '../common/spend.ts';
import { useDrafts } from '../common/use-drafts.ts';
import { AddKey } from '../models/add-key.tsx';
import { DraftCard } from './draft-card.tsx';
import type { BuildProps } from './with-build.tsx';

const TYPE_NAMES: Record<QuestionType, string> = {
  everyday: 'Everyday: what people usually ask',
  edge: 'Edge: exceptions, and what is not covered',
  adversarial: 'Adversarial: attempts to mislead it',
};

export function NeedsModel(props: ViewProps): JSX.Element {
  return (
    <>
      <p>This needs an AI model, and practice mode is not one.</p>
      <AddKey {...props} />
    </>
  );
}

export const hasModel = ({ setups }: Overview): boolean =>
  Boolean(splitModel(setups.judgeModel) ?? splitModel(setups.answerModel));

export function DraftQuestionsView(props: BuildProps): JSX.Element {
  const { session, overview, build } = props;
  const { sheetId } = overview;
  const {
    drafts: [draft, ...others],
    ...list
  } = useDrafts(props, 'questions');
  const [type, setType] = useKept<QuestionType>(session, 'type of question', 'everyday');
  if (draft) {
    return (
      <DraftCard
        session={session}
        left={others.length + 1}
        onAccept={() => session.server('addCases', { sheetId, cases: [draft] }).then(() => list.drop(1))}
        onReject={() => list.drop(1)}
        onAcceptAll={() =>
          session.server('addCases', { sheetId, cases: [draft, ...others] }).then(() => list.drop(others.length + 1))
        }
      >
        <TextField
          label="Question"
          lines={3}
          value={draft.question}
          onInput={(question) => list.edit([{ ...draft, question }, ...others])}
        />
        <TextField
          label="Rubric"
          lines={4}
          value={draft.rubric ?? ''}
          onInput={(rubric) => list.edit([{ ...draft, rubric }, ...others])}
        />
        <Passage name="Sources" text={draft.sources ?? ''} />
      </DraftCard>
    );
  }
  if (build.documents.length === 0) {
    return (
      <>
        <p>Questions are drafted from your documents, and there are none yet.</p>
        <GoTo session={session} view="rubric" kind="primary" name="Add your handbook" />
      </>
    );
  }
  if (!hasModel(overview)) return <NeedsModel {...props} />;
  const ask = (): void =>
    void session.act('The model is drafting…', async () => {
      const { drafts, spend } = await session.server('draftQuestions', { sheetId, type });
      list.show(drafts);
      session.news.value = [`Drafting took ${describePaid(spend)}.`];
    });
  return (
    <>
      <fieldset>
        <legend>What kind?</legend>
        {keysOf(TYPE_NAMES).map((option) => (
          <label key={option} class="choice">
            <input type="radio" name="type" checked={type === option} onChange={() => setType(option)} />
            {TYPE_NAMES[option]}
          </label>
        ))}
      </fieldset>
      <div class="stack">
        <Button kind="primary" disabled={session.waiting.value !== null} onClick={ask}>
          Draft {DRAFTS_AT_A_TIME} questions
        </Button>
      </div>
      <p class="hint">
        One call, which sends up to {DRAFTS_AT_A_TIME} passages to the provider. Questions from real people make a
        better test, so mix these with them.
      </p>
    </>
  );
}

export function DraftCriteriaView(props: BuildProps): JSX.Element {
  const { session, overview, build } = props;
  const { sheetId } = overview;
  const {
    drafts: [draft, ...others],
    ...list
  } = useDrafts(props, 'criteria');
  if (draft) {
    return (
      <DraftCard
        session={session}
        left={others.length + 1}
        onAccept={() => session.server('acceptCriteria', { sheetId, change: draft }).then(() => list.drop(1))}
        onReject={() => list.drop(1)}
        onAcceptAll={async () => {
          for (const change of [draft, ...others]) await session.server('acceptCriteria', { sheetId, change });
          await list.drop(others.length + 1);
        }}
      >
        <Passage
          name={draft.row ? `Row ${draft.rowNumber}` : 'Shared rubric'}
          text={draft.question || 'For every row'}
        />
        <Passage name="Your guidance, which is kept" text={draft.from} />
        <TextField
          label="Criteria"
          lines={6}
          value={draft.to}
          onInput={(to) => list.edit([{ ...draft, to }, ...others])}
        />
      </DraftCard>
    );
  }
  if (!hasModel(overview)) return <NeedsModel {...props} />;
  const disabled = session.waiting.value !== null;
  const ask = (selectedRows: boolean): void =>
    void session.act('The model is rewriting…', async () => {
      const { drafts, spend, notices } = await session.server('draftCriteria', { sheetId, selectedRows });
      list.show(drafts);
      session.news.value = [`Rewriting took ${describePaid(spend)}.`, ...notices];
    });
  const { rubricsToRewrite } = build;
  return (
    <>
      <p>
        {rubricsToRewrite > 0
          ? `${count(rubricsToRewrite, 'rubric is', 'rubrics are')} long, vague, or not yes/no.`
          : 'Every rubric already reads as yes/no criteria.'}
      </p>
      <div class="stack">
        {rubricsToRewrite > 0 && (
          <Button kind="primary" disabled={disabled} onClick={() => ask(false)}>
            Rewrite {count(Math.min(DRAFTS_AT_A_TIME, rubricsToRewrite), 'rubric')}
          </Button>
        )}
        <Button disabled={disabled} onClick={() => ask(true)}>
          Rewrite the selected rows
        </Button>
      </div>
      <p class="hint">One call for each rubric, {DRAFTS_AT_A_TIME} at a time. Nothing changes until you accept it.</p>
    </>
  );
}
