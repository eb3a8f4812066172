import type { JSX } from 'preact';
import { type Page, writePage } from '../../client/page/page.ts';
import { UserError } from '../../src/base/user-error.ts';
import { EXTRA_HEADERS } from '../../src/cases/extra-columns.ts';
import { Button, type ViewProps } from '../common/controls.tsx';
import { CopyInstead } from '../common/download.tsx';
import { Field } from '../common/fields.tsx';
import { Tools } from '../common/tools.tsx';
import { noteShared } from '../home/shared-result.ts';
import { LanguagePicker } from '../language/picker.tsx';
import { asMessages, OneNotice } from '../notices/one-notice.tsx';
import { hasNoResult, WayToAResult } from '../results/no-result.tsx';
import { SettingField } from '../settings/setting-fields.tsx';
import { LeftOutWords } from './left-out-words.tsx';
import { usePage } from './use-page.ts';
import { VendorList } from './vendor-list.tsx';

/** The one page: shown, printed or downloaded. */
export function ShareView(props: ViewProps): JSX.Element {
  const { session, overview } = props;
  const { notices, guesses, downloaded, show, print, download } = usePage(session, 'chatbot-check');
  const write = async (): Promise<Page> => {
    const data = await session.server('readPage', { sheetId: overview.sheetId }).catch((error: unknown) => {
      // The tab has changed since this view was drawn. Reading it again puts the question with its buttons.
      if (error instanceof UserError && error.code === 'doubt') void session.refresh();
      throw error;
    });
    noteShared(session, data);
    return writePage(data, session.language.value);
  };
  if (overview.summary && hasNoResult(overview.summary))
    return (
      <>
        <p>There is no result to share yet.</p>
        <WayToAResult {...props} />
        <RiskOffer {...props} />
      </>
    );
  return (
    <>
      <p>One page with the decision and the fixes.</p>
      <RiskOffer {...props} />
      <SettingField {...props} name="summaryNote" label="Your comment" hint="Up to 60 words." lines={4} />
      <Field label="Language">{({ id }) => <LanguagePicker session={session} id={id} />}</Field>
      <div class="stack">
        <Button kind="primary" onClick={() => void show(write)}>
          Show the page
        </Button>
      </div>
      <div class="buttons">
        <Button onClick={() => void print(write)}>Print</Button>
        <Button onClick={() => void download(write)}>Download</Button>
      </div>
      <p class="hint">For a PDF, press Print and choose Save as PDF.</p>
      <OneNotice messages={asMessages(notices)} />
      {downloaded && <CopyInstead text={downloaded} />}
      <LeftOutWords {...props} guesses={guesses} />
      <details>
        <summary>Is a name still on the page?</summary>
        <SettingField
          {...props}
          name="wordsToMask"
          label="Also leave out"
          hint="One a line. They are kept from models too. Hidden rows are never quoted."
        />
      </details>
      <Tools session={session} tools={{ vendor: <VendorList {...props} /> }} />
    </>
  );
}

/** Offered only before the first page is made. */
function RiskOffer({ session, overview: { settings, headers } }: ViewProps): JSX.Element | null {
  if (settings.sharedResult || headers.includes(EXTRA_HEADERS.risk)) return null;
  return (
    <Button kind="link" onClick={() => session.go('questions', 'risks')}>
      Test risky questions first
    </Button>
  );
}
