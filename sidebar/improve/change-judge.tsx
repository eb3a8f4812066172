import type { JSX } from 'preact';
import { sameText } from '../../src/base/fingerprint.ts';
import { count } from '../../src/base/words.ts';
import { costOf, priceOf } from '../../src/models/prices.ts';
import { describeModel } from '../../src/models/providers.ts';
import { readExamples } from '../../src/records/examples.ts';
import { chatName, PRACTICE, splitModel } from '../../src/records/model-names.ts';
import type { JudgeChoice } from '../../src/records/setup.ts';
import { judgeChoiceOf } from '../../src/records/setup.ts';
import { describeCost } from '../../src/run/estimates/sentences.ts';
import { Button } from '../common/controls.tsx';
import { TextField, useKept } from '../common/fields.tsx';
import { describePaid } from '../common/spend.ts';
import { useDrafts } from '../common/use-drafts.ts';
import { AskModel } from '../models/ask-model.tsx';
import { ModelSelect, useModelLists } from '../models/model-picker.tsx';
import type { ImproveProps } from './improve.tsx';
import { NeedsLabels } from './needs-labels.tsx';
import { TrialResult } from './trial-result.tsx';

type Change = JudgeChoice & { learns: boolean };

/** Rules, examples and a model for the judge. They are tested on labels that it has not seen, and then accepted. */
export function ChangeJudge(props: ImproveProps & { isNextStep: boolean }): JSX.Element | null {
  const { session, overview, improvement, isNextStep } = props;
  const { sheetId, setups, settings, destinations } = overview;
  const { judges, lesson, trialUsage } = improvement;
  const [current, latest] = judges;
  const list = useDrafts(props, 'rules');
  const [draft] = list.drafts;
  const discarded = useDrafts(props, 'discarded');
  const [edits, setEdits] = useKept<Partial<Change>>(session, 'change to the judge', {});
  const lists = useModelLists(session, destinations);
  if (!current || (!trialUsage.plain.calls && lesson.rows === 0))
    return isNextStep ? (
      <NeedsLabels
        {...props}
        why="A change to the judge is tested on labels of yours that it has not seen, and there are none."
      />
    ) : null;

  // A test that was paid for in an earlier sidebar is taken up where it was left. Not so one of discarded rules: the
  // labels that they were drafted from are no longer set apart, and would flatter them.
  const settled = Math.max(current.trial ?? 0, overview.summary.lastRun?.run ?? 0, ...discarded.drafts);
  const waiting = (latest?.trial ?? 0) > settled && latest;
  const change: Change = {
    ...judgeChoiceOf(waiting || setups),
    learns: waiting ? waiting.learns : lesson.corrections > 0,
    ...edits,
    ...(draft && { judgeInstructions: draft.text }),
  };
  const [judge, learns] = [judgeChoiceOf(change), change.learns && lesson.rows > 0];
  const edit = (more: Partial<Change>): void => setEdits({ ...change, ...more });
  const tried = judges.find(
    (other) =>
      other.learns === learns &&
      other.judgeModel === judge.judgeModel &&
      other.judgeAddress === judge.judgeAddress &&
      sameText(other.judgeInstructions, judge.judgeInstructions),
  );
  const usage = trialUsage[learns ? 'learning' : 'plain'];
  const unseen = usage.calls ?? 0;
  const isBusy = session.waiting.value !== null;
  const mayDraft = !draft && lesson.corrections > 0 && [setups.judgeModel, setups.answerModel].some(splitModel);
  const isBegun = Boolean(draft || waiting) || Object.keys(edits).length > 0;
  const isDraftDue = isNextStep && mayDraft && !isBegun;
  const examples = readExamples(settings.judgeExamples).filter(({ withdrawn }) => !withdrawn).length;

  if (!isNextStep && !isBegun)
    return (
      <p>
        <Button kind="link" onClick={() => edit({})}>
          Change the judge first
        </Button>
      </p>
    );

  const draftRules = async (): Promise<void> => {
    const { drafts, spend } = await session.server('draftRules', { sheetId, rules: judge.judgeInstructions });
    list.show(drafts);
    edit({ learns: true });
    const isEmpty = sameText(drafts[0]?.text ?? '', judge.judgeInstructions);
    if (isEmpty) session.news.value = [`The model found no rule to add (${describePaid(spend)}).`];
    else session.tellDone(`The rules are drafted (${describePaid(spend)}).`);
  };
  const discard = (): void =>
    void session.act('Discarding…', async () => {
      if (draft) {
        const upTo = [Math.max(...judges.map(({ trial = 0 }) => trial), ...discarded.drafts)];
        await session.server('keepDrafts', { sheetId, drafts: { discarded: upTo } });
        discarded.show(upTo);
        await list.drop(1);
      }
      setEdits({ ...judgeChoiceOf(setups), learns: !tried?.learns && lesson.corrections > 0 });
    });
  const test = (): void => {
    edit({});
    session.running.startTrial({ task: 'labelled', judge, learns });
  };
  const accept = (): void =>
    void session.act('Changing the judge…', async () => {
      const { notices } = await session.server('adoptJudge', { sheetId, judge, trial: tried?.trial });
      list.forget();
      setEdits({});
      session.tellDone(`The change is accepted, and ${describeModel(judge.judgeModel)} judges.`, notices);
    });
  const cost =
    judge.judgeModel === PRACTICE
      ? 'free in practice mode'
      : chatName(judge.judgeModel) === null
        ? describeCost(costOf(usage, priceOf(judge.judgeModel, settings.prices)))
        : 'by copy and paste';

  return (
    <>
      {mayDraft && (
        <AskModel
          {...props}
          name="Draft rules from my labels"
          waiting="The model is reading your labels…"
          kind={isDraftDue ? 'primary' : 'plain'}
          ask={draftRules}
        />
      )}
      <TextField
        label="Rules for the judge"
        hint={
          judge.judgeModel === PRACTICE
            ? 'Practice mode cannot read rules. It takes an AI model or a chat assistant.'
            : draft
              ? `Model-written, from ${count(draft.basis.length, 'label')}. Read them, and change what is not so.`
              : 'One a line, in your own words.'
        }
        lines={draft ? 7 : 3}
        placeholder="A date or an amount must be exactly right."
        value={judge.judgeInstructions}
        onInput={(text) => (draft ? list.edit([{ ...draft, text }]) : edit({ judgeInstructions: text }))}
      />
      {draft && (
        <p>
          <Button kind="link" disabled={isBusy} onClick={discard}>
            Discard the draft
          </Button>
        </p>
      )}
      {lesson.rows > 0 && (
        <label class="choice examples">
          <input type="checkbox" checked={learns} onChange={() => edit({ learns: !learns })} />
          Give it {count(lesson.rows, examples > 0 ? 'more row' : 'labelled row')} as examples
        </label>
      )}
      {examples > 0 && (
        <p class="hint">
          It has {count(examples, 'example')}, and sees the nearest few with each row.{' '}
          <Button kind="link" disabled={isBusy} onClick={() => void session.save({ judgeExamples: '' })}>
            Remove them
          </Button>
        </p>
      )}
      <ModelSelect
        {...props}
        label="Model that judges"
        lists={lists}
        offersChat
        model={judge.judgeModel}
        address={judge.judgeAddress}
        onPick={({ model, address }) => edit({ judgeModel: model, judgeAddress: address })}
      />
      {unseen === 0 ? (
        !isDraftDue && <NeedsLabels {...props} why="No label is left to test a change on." />
      ) : tried === current ? (
        isNextStep &&
        !isDraftDue && (
          <NeedsLabels
            {...props}
            why="Write a rule or choose another model to test, or give it more labels to learn from."
          />
        )
      ) : tried && tried.notRun < unseen ? (
        <TrialResult {...props} judge={tried} onAccept={accept} onDiscard={discard} />
      ) : (
        <div class="stack">
          <Button
            kind={isNextStep && !isDraftDue ? 'primary' : 'plain'}
            disabled={isBusy || !judge.judgeModel}
            onClick={test}
          >
            Test the change
          </Button>
          <p class="hint">
            On {count(unseen, 'label')} that it has not seen: {cost}. Nothing changes until you accept.
          </p>
        </div>
      )}
    </>
  );
}
