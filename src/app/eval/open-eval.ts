import { findLast } from '../../base/collections.ts';
import { randomName } from '../../base/random.ts';
import { UserError } from '../../base/user-error.ts';
import type { Run } from '../../records/runs.ts';
import type { Binding } from '../../records/setting-rows.ts';
import { findBinding, predatesConversations, readStoredEvals, straySettingRows } from '../../records/setting-rows.ts';
import type { SettingProblem, Settings, TypedSettings } from '../../records/setting-table.ts';
import { parseSettings } from '../../records/setting-table.ts';
import { typedPolicy, typedSetups } from '../../records/typed-setups.ts';
import { describeDocuments } from '../../results/document-version.ts';
import type { Inheritance } from '../../run/inheritance/inheritance.ts';
import type { Claimant } from '../../run/lease.ts';
import { EvalTab } from '../../sheets/eval-tab.ts';
import type { Sheet } from '../../sheets/file.ts';
import { allSheets, hasCells, sheetById, tabIdOf, withLock } from '../../sheets/file.ts';
import type { OwnTabs } from '../../sheets/own-tabs.ts';
import { currentUser } from '../../sheets/session.ts';
import type { Store } from '../../sheets/store.ts';
import { surveyStore } from '../../sheets/store.ts';
import { earlierReading, findInheritance, saveInheritance, withRowsApart } from './inherit.ts';

/** An eval tab with its settings and the file's records. */
export interface OpenEval {
  store: Store;
  tab: EvalTab;
  binding: Binding;
  settings: Settings;
  problems: SettingProblem[];
  /** Rows of the Settings tab that hold a value and set nothing. */
  strayRows: string[];
  /** Whether the user, or an earlier run, has already set this tab up. */
  isKnown: boolean;
  /** What a tab that is not set up yet has brought with it. It is saved at the first change. */
  inherited?: Inheritance;
}

export function evalSheet(sheetId: number): Sheet {
  const sheet = sheetById(sheetId);
  if (sheet) return sheet;
  throw new UserError(
    'input',
    'The tab with the questions has been deleted. Undo that (Edit > Undo), or go to another tab and press Refresh.',
  );
}

export function usersSheets({ tabs }: Store): Sheet[] {
  return allSheets().filter((sheet) => hasCells(sheet) && !tabs.markerOf(sheet));
}

export function openEval(sheet: Sheet, store: Store): OpenEval {
  if (store.tabs.markerOf(sheet))
    throw new UserError(
      'input',
      `"${sheet.getName()}" is one of Catchrate's own tabs. Go to the tab with your questions.`,
    );
  const here = { tabName: sheet.getName(), tabId: tabIdOf(sheet) };
  const liveTabIds = allSheets().map(tabIdOf);
  const settingRows = store.settings.all();
  const found =
    findBinding(readStoredEvals(settingRows), here, liveTabIds) ?? recoverFromRuns(store.runs.all(), here, liveTabIds);
  const { settings, problems } = parseSettings(found?.typed ?? {});
  const binding = { ...here, evalKey: found?.evalKey ?? randomName(6) };
  let documents: string | undefined;
  const findDocuments = (): string => {
    documents ??= describeDocuments(store.documents.all());
    return documents;
  };
  const read = { settings, tab: new EvalTab(sheet, settings, findDocuments) };
  const isEarlier = settings.headerWords === 'all' && predatesConversations(settingRows, binding.evalKey);
  return {
    ...(isEarlier ? withRowsApart(read, ({ turn }) => turn) : read),
    store,
    binding,
    problems,
    strayRows: found ? straySettingRows(settingRows, found.evalKey) : [],
    isKnown: found !== undefined,
  };
}

/** Opens an eval only to read it. */
export function lookAtEval(sheetId: number): OpenEval {
  return withInheritance(openEval(evalSheet(sheetId), surveyStore()));
}

/** Opens an eval in order to change it: everything is read and written under the lock. */
export function changeEval<T>(sheetId: number, change: (opened: OpenEval) => T, tabs?: OwnTabs): T {
  return withLock(() => change(openToChange(evalSheet(sheetId), surveyStore(tabs))));
}

/** Needs the lock. */
export function openToChange(sheet: Sheet, store: Store): OpenEval {
  const { inherited, ...opened } = withInheritance(openEval(sheet, store));
  if (inherited) saveInheritance(store, opened.binding, opened.settings, inherited);
  // Finishes a write that an execution died in.
  opened.tab.mendFrom(store.labels, opened.binding.evalKey);
  return { ...opened, isKnown: opened.isKnown || inherited !== undefined };
}

/** A copy of an eval tab, or a results file, starts with the settings and the records that its results came from. */
export function withInheritance(opened: OpenEval): OpenEval {
  if (opened.isKnown) return opened;
  return { ...opened, ...(findInheritance(opened.store, opened.tab, opened.binding) ?? earlierReading(opened.tab)) };
}

/** When the Settings tab has been deleted, the last run still knows the eval's key and how it was set up. */
function recoverFromRuns(
  runs: readonly Run[],
  here: Omit<Binding, 'evalKey'>,
  liveTabIds: readonly string[],
): { evalKey: string; typed: TypedSettings } | undefined {
  const evalKey = findBinding([...runs].reverse(), here, liveTabIds)?.evalKey;
  const last = findLast(runs, (run) => run.evalKey === evalKey && run.purpose === 'main');
  return last && { evalKey: last.evalKey, typed: { ...typedSetups(last), ...typedPolicy(last) } };
}

export function claimantOf({ binding }: OpenEval): Claimant {
  return { owner: currentUser(), tabId: binding.tabId, now: Date.now() };
}
