import { groupBy } from '../base/collections.ts';
import type { Cell } from '../base/grid.ts';
import { type Field, type RecordType, text } from './fields.ts';
import { SETTING_NAMES, SETTINGS, showSetting } from './setting-table.ts';
import type { Settings, TypedSettings } from './settings.ts';

export interface SettingRow {
  label: string;
  value: Cell;
  help: string;
  evalKey: string;
}

const anyCell: Field<Cell> = { header: 'Value', width: 380, write: (value) => value, read: (cell) => cell };

export const SETTING_ROWS: RecordType<SettingRow> = {
  kind: 'Settings',
  hidden: false,
  wrapped: true,
  fields: { label: text('Setting', 170), value: anyCell, help: text('What it means', 380), evalKey: text('Eval', 80) },
};

/** Which tab an eval lives on. `tabId` is the file's id and the sheet's, so it matches in no other file. */
export interface Binding {
  evalKey: string;
  tabName: string;
  tabId: string;
}

export interface StoredEval extends Binding {
  typed: TypedSettings;
}

const TAB_NAME = 'Tab name';
const TAB_ID = 'Tab id';

export function readStoredEvals(rows: readonly SettingRow[]): StoredEval[] {
  const groups = groupBy(
    rows.filter(({ evalKey }) => evalKey),
    ({ evalKey }) => evalKey,
  );
  return [...groups].map(([evalKey, group]) => {
    const typedUnder = (label: string): string => String(group.find((row) => row.label.trim() === label)?.value ?? '');
    const typed = Object.fromEntries(SETTING_NAMES.map((name) => [name, typedUnder(SETTINGS[name].label)]));
    // Read in more ways than when it was set up, a tab could have new inputs, and every result would go out of date.
    if (!group.some(({ label }) => label.trim() === SETTINGS.headerWords.label)) typed.headerWords = 'basic';
    return { evalKey, tabName: typedUnder(TAB_NAME), tabId: typedUnder(TAB_ID), typed };
  });
}

export function bindingRows({ evalKey, tabName, tabId }: Binding): [SettingRow, SettingRow] {
  return [
    {
      evalKey,
      label: TAB_NAME,
      value: tabName,
      help: 'The tab that the settings below belong to. Catchrate keeps it up to date.',
    },
    {
      evalKey,
      label: TAB_ID,
      value: tabId,
      help: 'How Catchrate finds the tab after it is renamed. Leave it as it is.',
    },
  ];
}

export function settingRow(evalKey: string, name: keyof Settings, settings: Settings): SettingRow {
  return { evalKey, label: SETTINGS[name].label, value: showSetting(name, settings), help: SETTINGS[name].help };
}

/**
 * The eval that belongs to a tab: by id, which survives a rename, or else by name, which survives a download or a copy.
 * An eval whose own tab is still there is never taken over by name.
 */
export function findBinding<B extends Binding>(
  bindings: readonly B[],
  tab: Omit<Binding, 'evalKey'>,
  liveTabIds: readonly string[],
): B | undefined {
  return (
    bindings.find(({ tabId }) => tabId === tab.tabId) ??
    bindings.find(({ tabId, tabName }) => tabName === tab.tabName && !liveTabIds.includes(tabId)) ??
    bindings.find(({ tabId, tabName }) => excelTabName(tabName) === tab.tabName && !liveTabIds.includes(tabId))
  );
}

/** What is left of a tab's name in an .xlsx file. */
export function excelTabName(name: string): string {
  return (
    name
      .replace(/[\\/?*[\]:]/g, '')
      .slice(0, 31)
      .replace(/^'+|'+$/g, '') || 'Sheet'
  );
}
