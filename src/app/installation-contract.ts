import type { Trying } from '../report/installation.ts';

/** What the sidebar adds to "Check this installation". */
export interface InstallationApi {
  /** Sends `echo` back, and says who the sidebar's calls run as. */
  reportSeen(echo: string): { echo: string; user: string };
  /** Makes a scratch tab for her to turn into a Table, and then tries writing in it and removes it. */
  prepareTableCheck(nothing: null): { sheetId: number };
  finishTableCheck(ask: { sheetId: number; skips: boolean }): Trying;
}
