import type { JSX } from 'preact';
import { count } from '../../src/base/words.ts';
import type { StepKind } from '../../src/cases/status-words.ts';
import { describeModel } from '../../src/models/providers.ts';
import { readAssistant } from '../../src/records/assistant.ts';
import { splitModel } from '../../src/records/model-names.ts';
import { isAssistant } from '../../src/records/setup.ts';
import { hasWork } from '../../src/run/estimates/estimate.ts';
import { describeEstimate } from '../../src/run/estimates/sentences.ts';
import { RUN_AGAIN } from '../../src/run/planning/plan.ts';
import { Button, GoTo, type ViewProps } from '../common/controls.tsx';
import { ConnectForm } from '../models/connect.tsx';

/** What asking every question afresh costs and keeps, before it starts. */
export function RunAgainView({ session, overview }: ViewProps): JSX.Element | null {
  const { again, tally } = overview;
  if (!again) return null;
  const keyless = lacksChatbotKey(overview) ? 'answer' : again.missingKeys[0];
  const typed = tally.makers.answer.find(({ model }) => model === '')?.rows;
  return (
    <>
      <p>Asks every question afresh, and shows what changed since last time.</p>
      <p class="hint">
        An answer that comes back the same keeps your label, and is not judged again. Earlier answers and labels are
        kept in the hidden Log and Labels tabs
        {typed ? `, as is the text of ${count(typed, 'typed or pasted answer')}` : ''}.
      </p>
      <p>{hasWork(again.estimate) ? describeEstimate(again.estimate) : 'No row can be asked.'}</p>
      {keyless ? (
        <MissingKey key={keyless} session={session} overview={overview} kind={keyless} />
      ) : !hasWork(again.estimate) ? (
        <GoTo session={session} view="answers" name="See where the answers come from" kind="primary" />
      ) : (
        <div class="stack">
          <Button kind="primary" onClick={() => session.running.start(RUN_AGAIN)}>
            Run again
          </Button>
          {!isAssistant(overview.setups) && (
            <Button kind="link" onClick={() => session.go('answers')}>
              Change the instructions first
            </Button>
          )}
        </div>
      )}
    </>
  );
}

function lacksChatbotKey({ setups, assistantAccess }: ViewProps['overview']): boolean {
  return (
    isAssistant(setups) && !assistantAccess.some(({ address }) => address === readAssistant(setups.assistant).address)
  );
}

/** Keys lapse between checks, so each is asked for here, on the way to the run. */
function MissingKey({ kind, ...props }: ViewProps & { kind: StepKind }): JSX.Element {
  const { setups } = props.overview;
  const model = splitModel(setups[`${kind}Model`]);
  return (
    <>
      <p>
        <strong>
          First {model ? `add your key for ${describeModel(setups[`${kind}Model`])}` : 'connect your chatbot'}.
        </strong>
        {!model && ' In a file that others edit, its key is kept for 6 hours at most.'}
      </p>
      {model ? (
        <ConnectForm {...props} use={[kind]} wanted={{ ...model, address: setups[`${kind}Address`] }} />
      ) : (
        <GoTo session={props.session} view="reconnect" name="Connect your chatbot" kind="primary" />
      )}
    </>
  );
}
