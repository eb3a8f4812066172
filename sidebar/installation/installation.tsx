import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { explain, type Server } from '../../client/driver/server.ts';
import { ONE_ACCOUNT } from '../../src/base/permissions.ts';
import { messageOf } from '../../src/base/user-error.ts';
import {
  type InstallationReport,
  installationText,
  installationVerdict,
  LEFT_TO_THE_SIDEBAR,
  OUTCOME_WORDS,
  type Trying,
  withTrying,
} from '../../src/report/installation.ts';
import { startWordReader } from '../build/document-readers.ts';
import { copyText } from '../common/clipboard.ts';
import { Button, Notice } from '../common/controls.tsx';
import { download } from '../common/download.tsx';
import { Field } from '../common/fields.tsx';
import { PageCheck } from '../share/page-check.tsx';

const { starts, calls, download: downloading, clipboard, unpacking, table } = LEFT_TO_THE_SIDEBAR;
const ECHO = 'Žluťoučký 語 🙂 "</script>';

interface Props {
  server: Server;
  record(trying: Trying): void;
}

async function tryCalling(server: Server, opener: string): Promise<Trying> {
  const startedAt = Date.now();
  try {
    const { echo, user } = await server('reportSeen', ECHO);
    if (user !== opener)
      return { ...calls, outcome: 'fails', detail: `It got there as another Google account. ${ONE_ACCOUNT}` };
    if (echo !== ECHO) return { ...calls, outcome: 'fails', detail: `Text came back changed: ${echo}` };
    return { ...calls, outcome: 'works', detail: `A call took ${((Date.now() - startedAt) / 1000).toFixed(1)} s.` };
  } catch (error) {
    return { ...calls, outcome: 'fails', detail: explain(error, true) };
  }
}

const tryUnpacking = (): Promise<Trying> =>
  startWordReader().then(
    () => ({ ...unpacking, outcome: 'works' }),
    (error: unknown) => ({ ...unpacking, outcome: 'fails', detail: messageOf(error) }),
  );

/** The report of "Check this installation", and the checks that need a browser or a person. */
export function InstallationView({
  server,
  opener,
  given,
  onDone,
}: {
  server: Server;
  opener: string;
  given: InstallationReport;
  onDone(): void;
}): JSX.Element {
  const [report, setReport] = useState(withTrying(given, { ...starts, outcome: 'works', detail: '' }));
  const record = (trying: Trying): void => setReport((latest) => withTrying(latest, trying));
  const [isChecking, setChecking] = useState(true);
  useEffect(() => {
    const tryings = [tryCalling(server, opener), tryUnpacking()];
    void Promise.all(tryings.map((trying) => trying.then(record))).then(() => setChecking(false));
  }, []);
  const failures = report.tryings.filter(({ outcome }) => outcome === 'fails');
  return (
    <main>
      <h1 class="unseen">Catchrate</h1>
      <h2>Installation check</h2>
      <div role="status">
        {isChecking && failures.length === 0 ? (
          <p class="waiting">Finishing the check…</p>
        ) : (
          <Notice tone={failures.length > 0 ? 'bad' : 'good'}>
            {installationVerdict(report.tryings)}
            {failures.length > 0 && ' Copy the report, and send it to whoever installed Catchrate.'}
          </Notice>
        )}
      </div>
      {failures.map(({ name, detail }) => (
        <p key={name} class="text">
          <strong>Failed:</strong> {name}. {detail}
        </p>
      ))}
      <Sharing text={installationText(report)} record={record} isNext={failures.length > 0} />
      <details>
        <summary>All that was tried</summary>
        {report.tryings.map(({ name, outcome, detail }) => (
          <p key={name} class="text">
            <strong>{OUTCOME_WORDS[outcome]}:</strong> {name}. <span class="hint">{detail}</span>
          </p>
        ))}
      </details>
      <PageCheck record={record} />
      <details>
        <summary>Do you use Tables? Check one too</summary>
        <TableCheck server={server} record={record} />
      </details>
      <div class="stack">
        <Button kind={failures.length > 0 ? 'plain' : 'primary'} onClick={onDone}>
          Open Catchrate
        </Button>
      </div>
    </main>
  );
}

function Sharing({ text, record, isNext }: Pick<Props, 'record'> & { text: string; isNext: boolean }): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const [said, setSaid] = useState('');
  const [isAsking, setAsking] = useState(false);
  const copy = async (): Promise<void> => {
    const isCopied = await copyText(text, () => box.current?.select());
    record({ ...clipboard, outcome: isCopied ? 'works' : 'fails', detail: isCopied ? '' : 'The browser refused.' });
    setSaid(isCopied ? 'Copied.' : 'The report is selected. Press Ctrl+C, or Command+C on a Mac, to copy it.');
  };
  const answer = (hasCome: boolean): void => {
    setAsking(false);
    record({ ...downloading, outcome: hasCome ? 'works' : 'fails', detail: hasCome ? '' : 'No file came.' });
  };
  return (
    <>
      <Field label="Report" hint="It holds none of your cells, and no key.">
        {(attributes) => <textarea {...attributes} ref={box} readOnly rows={6} value={text} />}
      </Field>
      <div class="buttons">
        <Button kind={isNext ? 'primary' : 'plain'} onClick={() => void copy()}>
          Copy
        </Button>
        <Button
          onClick={() => {
            download('catchrate-check.txt', text);
            setAsking(true);
          }}
        >
          Download
        </Button>
      </div>
      <p role="status" class="hint">
        {said}
      </p>
      {isAsking && (
        <Notice tone="action">
          Is catchrate-check.txt in your downloads?
          <div class="buttons">
            <Button onClick={() => answer(true)}>Yes</Button>
            <Button onClick={() => answer(false)}>No</Button>
          </div>
        </Notice>
      )}
    </>
  );
}

function TableCheck({ server, record }: Props): JSX.Element {
  const [sheetId, setSheetId] = useState<number | null>(null);
  const [said, setSaid] = useState('');
  const [isBusy, setBusy] = useState(false);
  const act = (action: () => Promise<string>): void => {
    setBusy(true);
    setSaid('Working…');
    void action()
      .catch(explain)
      .then(setSaid)
      .finally(() => setBusy(false));
  };
  const prepare = (): void =>
    act(async () => {
      setSheetId((await server('prepareTableCheck', null)).sheetId);
      return 'In the scratch tab, click cell A1 and choose Format > Convert to table. From the Answer column’s menu, set its type to Number.';
    });
  const finish = (id: number, skips: boolean): void =>
    act(async () => {
      const trying = await server('finishTableCheck', { sheetId: id, skips });
      record(trying);
      setSheetId(null);
      return skips ? '' : `${OUTCOME_WORDS[trying.outcome]}. ${trying.detail}`;
    });
  return (
    <>
      <p role="status">{said || table.detail}</p>
      <div class="buttons">
        {sheetId === null ? (
          <Button disabled={isBusy} onClick={prepare}>
            Make a scratch tab
          </Button>
        ) : (
          <>
            <Button disabled={isBusy} onClick={() => finish(sheetId, false)}>
              Check it
            </Button>
            <Button disabled={isBusy} onClick={() => finish(sheetId, true)}>
              Skip
            </Button>
          </>
        )}
      </div>
    </>
  );
}
