import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LEFT_TO_THE_SIDEBAR, type Trying } from '../../src/report/installation.ts';
import { Button, Notice } from '../common/controls.tsx';
import { openTab, print, showIn } from './windows.ts';

const TEST_PAGE = '<!DOCTYPE html><html lang="en"><title>Catchrate</title><p>This is the test page.</p></html>';

/** The installation check's lines on showing and printing the one page. */
export function PageCheck({ record }: { record(trying: Trying): void }): JSX.Element {
  const [asked, setAsked] = useState<Trying | null>(null);
  const show = (): void => {
    const tab = openTab();
    if (tab) showIn(tab, TEST_PAGE);
    setAsked(LEFT_TO_THE_SIDEBAR.newTab);
  };
  const tryPrinting = (): void => {
    print(TEST_PAGE);
    setAsked(LEFT_TO_THE_SIDEBAR.printing);
  };
  const answer = (trying: Trying, wasSeen: boolean): void => {
    setAsked(null);
    record({ ...trying, outcome: wasSeen ? 'works' : 'fails', detail: wasSeen ? '' : 'No page was seen.' });
  };
  return (
    <details>
      <summary>Check showing and printing too</summary>
      <div class="stack">
        <Button onClick={show}>Show a test page</Button>
        <Button onClick={tryPrinting}>Print a test page</Button>
      </div>
      {asked && (
        <Notice tone="action">
          Did you see the test page?
          <div class="buttons">
            <Button onClick={() => answer(asked, true)}>Yes</Button>
            <Button onClick={() => answer(asked, false)}>No</Button>
          </div>
        </Notice>
      )}
    </details>
  );
}
