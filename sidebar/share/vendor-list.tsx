import type { JSX } from 'preact';
import type { Page } from '../../client/page/page.ts';
import { writeVendorFile } from '../../client/page/vendor-file.ts';
import { fetchVendorList } from '../../client/page/vendor-list.ts';
import { writeVendorPage } from '../../client/page/vendor-page.ts';
import type { Summary } from '../../src/report/summary.ts';
import { isVendors } from '../../src/report/vendors-themes.ts';
import { Button, GoTo, type ViewProps } from '../common/controls.tsx';
import { CopyInstead } from '../common/download.tsx';
import { asMessages, OneNotice } from '../notices/one-notice.tsx';
import { LeftOutWords } from './left-out-words.tsx';
import { usePage } from './use-page.ts';

const hasWorkForVendor = ({ themes, twins }: Summary): boolean =>
  themes.some(isVendors) || Boolean(twins?.differing.length);

/** What the chatbot's maker should fix. Catchrate sends it nowhere: the user reads it, and passes it on. */
export function VendorList({ session, overview }: ViewProps): JSX.Element {
  const { sheetId, summary } = overview;
  const { notices, guesses, downloaded, show, download } = usePage(session, 'list-for-the-vendor');
  const asPage = async (): Promise<Page> =>
    writeVendorPage(await fetchVendorList(session.server, sheetId, session.language.value));
  const asFile = async (): Promise<Page> =>
    writeVendorFile(await fetchVendorList(session.server, sheetId, session.language.value));
  if (summary && !hasWorkForVendor(summary))
    return summary.themes.length > 0 ? (
      <>
        <p>There is nothing for the vendor: every fix is in your handbook or in what you ask of an answer.</p>
        <GoTo session={session} view="fix" name="See what to fix" />
      </>
    ) : (
      <p>There is nothing for the vendor to fix. The page above is all that you need to send.</p>
    );
  return (
    <>
      <p>What the chatbot’s maker should fix, with personal data masked. Read it before you send it.</p>
      <div class="stack">
        <Button onClick={() => void show(asPage)}>Show the list</Button>
      </div>
      <div class="buttons">
        <Button onClick={() => void download(asPage)}>Save as page</Button>
        <Button onClick={() => void download(asFile, 'csv')}>Save as CSV</Button>
      </div>
      <p class="hint">The CSV has every row. Your notes are left out.</p>
      <OneNotice messages={asMessages(notices)} />
      {downloaded && <CopyInstead text={downloaded} />}
      <LeftOutWords session={session} overview={overview} guesses={guesses} />
    </>
  );
}
