import type { ComponentChildren, JSX } from 'preact';
import type { Overview } from '../../src/app/api.ts';
import type { QuestionType } from '../../src/authoring/drafts.ts';
import { DRAFTS_AT_A_TIME } from '../../src/authoring/drafts.ts';
import { keysOf } from '../../src/base/collections.ts';
import { count, number } from '../../src/base/words.ts';
import { splitModel } from '../../src/records/model-names.ts';
import type { ViewProps } from '../common/controls.tsx';
import { Button, GoTo, Passage } from '../common/controls.tsx';
import { TextField, useKept } from '../common/fields.tsx';
import { describePaid } from '../common/spend.ts';
import { useDrafts } from '../common/use-drafts.ts';
import { AddKey } from '../models/add-key.tsx';
import type { Session } from '../session.ts';
import type { BuildProps } from './with-build.tsx';

const TYPE_NAMES: Record<QuestionType, string> = {
  everyday: 'Everyday: what people usually ask',
  edge: 'Edge: exceptions, and what is not covered',
  adversarial: 'Adversarial: attempts to mislead it',
};

function NeedsModel(props: ViewProps): JSX.Element {
  return (
    <>
      <p>This needs an AI model, and practice mode is not one.</p>
      <AddKey {...props} />
    </>
  );
}

const hasModel = ({ setups }: Overview): boolean =>
  Boolean(splitModel(setups.judgeModel) ?? splitModel(setups.answerModel));

interface DraftCardProps {
  session: Session;
  left: number;
  onAccept(): Promise<unknown>;
  onDrop(): Promise<void>;
  children: ComponentChildren;
}

function DraftCard({ session, left, onAccept, onDrop, children }: DraftCardProps): JSX.Element {
  const disabled = session.waiting.value !== null;
  return (
    <>
      <p class="hint">
        Model-written, {number(left)} left. It counts only once you accept it, and you can edit it first.
      </p>
      {children}
      <div class="launch verdicts">
        <Button
          kind="primary"
          disabled={disabled}
          onClick={() => void session.act('Saving…', () => onAccept().then(onDrop), left > 1 ? null : 'same')}
        >
          Accept
        </Button>
        <Button disabled={disabled} onClick={() => void session.act('Saving…', onDrop, left > 1 ? null : 'same')}>
          Reject
        </Button>
      </div>
    </>
  );
}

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
        onAccept={() => session.server('addCases', { sheetId, cases: [draft] })}
        onDrop={list.dropFirst}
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
        onAccept={() => session.server('acceptCriteria', { sheetId, change: draft })}
        onDrop={list.dropFirst}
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
