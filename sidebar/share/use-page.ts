import { useState } from 'preact/hooks';
import type { Page } from '../../client/page/page.ts';
import { download } from '../common/download.tsx';
import type { Session } from '../session.ts';
import { openTab, print, showIn } from './windows.ts';

const BLOCKED = 'Your browser would not open a new tab. Open the page from your downloads.';

type Write = () => Promise<Page>;

interface PageActions {
  notices: string[];
  /** Those of what was last written. */
  guesses: Page['guesses'];
  /** The text of the file that was last downloaded, or ''. */
  downloaded: string;
  show(write: Write): Promise<void>;
  print(write: Write): Promise<boolean>;
  download(write: Write, ending?: string): Promise<boolean>;
}

/** Showing, printing and downloading something to share. It is written afresh each time. */
export function usePage(session: Session, fileName: string): PageActions {
  const [notices, setNotices] = useState<string[]>([]);
  const [guesses, setGuesses] = useState<string[]>([]);
  const [downloaded, setDownloaded] = useState('');
  // Actions take turns, so a comment that has just been typed is saved first.
  const withPage = (write: Write, use: (page: Page) => void): Promise<boolean> =>
    session.act(
      'Writing the page…',
      async () => {
        const page = await write();
        setNotices(page.notices);
        setGuesses(page.guesses);
        setDownloaded('');
        use(page);
      },
      null,
    );
  const save = ({ source }: Page, ending = 'html'): void => {
    download(`${fileName}-${new Date().toISOString().slice(0, 10)}.${ending}`, source);
    setDownloaded(source);
  };
  return {
    notices,
    guesses,
    downloaded,
    async show(write) {
      const tab = openTab();
      const isWritten = await withPage(write, (page) => {
        if (tab) return showIn(tab, page.source);
        save(page);
        setNotices([BLOCKED, ...page.notices]);
      });
      if (!isWritten) tab?.close();
    },
    print: (write) => withPage(write, ({ source }) => print(source)),
    download: (write, ending) => withPage(write, (page) => save(page, ending)),
  };
}
