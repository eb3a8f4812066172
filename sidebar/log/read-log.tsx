import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { fetchLog } from '../../client/log/log-template.ts';
import { findSeries } from '../../client/log/periods.ts';
import type { NamedLog } from '../../client/log/read-log.ts';
import { clip, count, oneLine } from '../../src/base/words.ts';
import { showSetting } from '../../src/records/setting-table.ts';
import { Button, type ViewProps } from '../common/controls.tsx';
import { Field } from '../common/fields.tsx';
import type { Session } from '../session.ts';
import { Unmapped } from '../welcome/unmapped.tsx';
import { openLog } from './open-log.ts';

const SENDERS_SHOWN = 3;
const SENDERS_LISTED = 200;

/** For a file that the user has chosen. */
export function LogInFile({ session, chosen }: { session: Session; chosen: NamedLog }): JSX.Element {
  return (
    <>
      <LogForm session={session} {...chosen} />
      <Button kind="link" onClick={() => session.go(session.view.value)}>
        Cancel
      </Button>
    </>
  );
}

/** For a tab that holds an export. */
export function LogInTab(props: ViewProps): JSX.Element {
  const { session, overview } = props;
  const { sheetId, tabName, columns, headers, settings, stamp } = overview;
  const [found, setFound] = useState<Omit<NamedLog, 'name'> | null>(null);
  const [isTable, setIsTable] = useState(false);
  useEffect(() => {
    const read = async (): Promise<void> => {
      const log = await fetchLog(session.server, sheetId);
      setFound(log && { log, series: await findSeries(session.server, log) });
    };
    void session.act('Reading the log…', read, null);
  }, [stamp?.figures]);
  const keepAsTable = (): void => {
    const question = headers[columns.question ?? -1];
    if (question === undefined) setIsTable(true);
    else void session.save({ columns: String(showSetting('columns', { columns: { ...settings.columns, question } })) });
  };
  if (isTable) return <Unmapped {...props} />;
  return (
    <>
      {found ? <LogForm session={session} {...found} name={tabName} sheetId={sheetId} /> : <h2>This is a chat log</h2>}
      <Button kind="link" onClick={keepAsTable}>
        It is not a chat log
      </Button>
    </>
  );
}

function LogForm({ session, log, name, sheetId, series: offered }: NamedLog & { session: Session }): JSX.Element {
  const [isApart, setApart] = useState(false);
  const series = isApart ? null : offered;
  const [picked, setPicked] = useState<string | null>(null);
  const bot = series?.bot ?? picked ?? log.bot;
  const [likely, rest] = [log.senders.slice(0, SENDERS_SHOWN), log.senders.slice(SENDERS_SHOWN, SENDERS_LISTED)];
  return (
    <>
      <h2>{series ? 'Is this the next period?' : 'This is a chat log'}</h2>
      <p>
        Its {count(log.messages, 'message')} become a new tab,{' '}
        {series
          ? `which is checked in the same way as “${clip(series.name, 40)}”, and compared with it.`
          : 'with a row for each reply. The export stays as it is.'}
      </p>
      {likely.length > 0 && !series?.bot && (
        <fieldset class="choices senders">
          <legend>Which one is the chatbot?</legend>
          {likely.map((sender) => (
            <label key={sender.name} class="choice">
              <input
                type="radio"
                name="chatbot"
                checked={bot === sender.name}
                onChange={() => setPicked(sender.name)}
              />
              <span dir="auto">
                {clip(sender.name, 40)}
                <br />
                <span class="hint">“{clip(oneLine(sender.sample), 38)}”</span>
              </span>
            </label>
          ))}
          {rest.length > 0 && (
            <Field label="Another sender">
              {(attributes) => (
                <select
                  {...attributes}
                  value={rest.some((sender) => sender.name === bot) ? (bot ?? '') : ''}
                  onChange={({ currentTarget }) => setPicked(currentTarget.value || null)}
                >
                  {['', ...rest.map((sender) => sender.name)].map((sender) => (
                    <option key={sender}>{sender}</option>
                  ))}
                </select>
              )}
            </Field>
          )}
        </fieldset>
      )}
      <div class="stack">
        <Button
          kind="primary"
          disabled={bot === null || session.waiting.value !== null}
          onClick={() => void openLog(session, { log, name, sheetId, series }, bot ?? '')}
        >
          {series ? 'Read it as the next period' : 'Read the log'}
        </Button>
        {series && <Button onClick={() => setApart(true)}>No, start afresh</Button>}
      </div>
    </>
  );
}
