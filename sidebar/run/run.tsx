import type { JSX } from 'preact';
import { keysOf } from '../../src/base/collections.ts';
import { MOST_SIDES } from '../../src/records/sides.ts';
import { Button, Notice, Notices, type ViewProps } from '../common/controls.tsx';
import { AssistantCard } from '../models/assistant.tsx';
import { Models } from '../models/models.tsx';
import { PasteJudge, waitsForPaste } from '../paste-judge/paste-judge.tsx';
import { RoundButtons } from '../round/new-round.tsx';
import { NEARLY_FULL } from '../settings/old-runs.tsx';
import { SettingField, useDraft } from '../settings/setting-fields.tsx';
import { FoundColumns } from '../welcome/columns.tsx';
import { BatchView } from './batch.tsx';
import { RunButton } from './run-button.tsx';

const SOURCES = {
  model: 'A model writes them',
  assistant: 'My own assistant, by its address',
  pasted: 'I paste them in',
};

export function RunView(props: ViewProps): JSX.Element {
  const { session, overview } = props;
  const { settings, settingProblems, tally, rowsWithAnswers, columns } = overview;
  const isFullyAnswered = rowsWithAnswers > 0 && rowsWithAnswers === tally.cases.planned;
  // Picking where answers come from is what gives a new tab the models of a key that is already saved.
  const awaitsModels = overview.destinations.length > 0 && !settings.judgeModel;
  const [source, setSource] = useDraft(
    settings.answerSource || (isFullyAnswered && !settings.answerModel && !awaitsModels ? 'pasted' : ''),
  );

  const choose = (answerSource: string): void => {
    setSource(answerSource);
    void session.save({ answerSource });
  };

  if (overview.batch) return <BatchView {...props} batch={overview.batch} />;
  return (
    <>
      {settingProblems.map(({ name, message }) => (
        <Notice key={name} tone="bad">
          In the Settings tab, {message}{' '}
          <Button kind="link" onClick={() => void session.save({ [name]: '' })}>
            Reset it
          </Button>
        </Notice>
      ))}
      {overview.straySettingRows.map((message) => (
        <Notice key={message} tone="bad">
          In the Settings tab, {message}
        </Notice>
      ))}
      {overview.fullness > NEARLY_FULL && (
        <Notice>
          This file is getting full.{' '}
          <Button kind="link" onClick={() => session.go('settings')}>
            Make room
          </Button>
        </Notice>
      )}
      {waitsForPaste(overview) && <PasteJudge {...props} />}
      <FoundColumns {...props} />
      {overview.sidesInTab.length > 0 && (
        <Notice tone="action">
          This tab has {overview.sidesInTab.length} sets of answers to the same questions.
          <div class="buttons">
            <Button onClick={() => session.comparing.compare(overview.sidesInTab.slice(0, MOST_SIDES))}>
              Compare them
            </Button>
          </div>
        </Notice>
      )}
      {tally.cases.planned === 0 && (
        <Notice tone="action">
          Type a question in each row. Under Rubric, write what a good answer must do, one criterion a line, such as
          “Says 25 days”. Ctrl+Enter starts a new line.
        </Notice>
      )}
      <fieldset>
        <legend>Where do the answers come from?</legend>
        {keysOf(SOURCES).map((value) => (
          <label key={value} class="choice">
            <input type="radio" name="source" checked={source === value} onChange={() => choose(value)} />
            {SOURCES[value]}
          </label>
        ))}
        {source === 'pasted' && overview.sidesInTab.length === 0 && <RoundButtons {...props} />}
      </fieldset>
      {source === 'assistant' && <AssistantCard {...props} />}
      {source && (
        <>
          <Models {...props} kinds={source === 'model' ? ['answer', 'judge'] : ['judge']} />
          <Notices texts={overview.notices} />
          {source === 'model' && (
            <SettingField
              {...props}
              name="instructions"
              label="Instructions for the assistant"
              hint=""
              lines={4}
              placeholder="You answer questions about…"
            />
          )}
          {(['rubric', 'reference', 'expectedSource', 'expectedTools'] as const).every(
            (role) => columns[role] === undefined,
          ) && (
            <SettingField
              {...props}
              name="sharedRubric"
              label="What must a good answer do?"
              hint="One yes/no criterion a line."
              lines={3}
              placeholder="Answers the question that was asked"
            />
          )}

          {tally.cases.planned > 0 && <RunButton {...props} answers={source !== 'pasted'} />}
        </>
      )}
    </>
  );
}
