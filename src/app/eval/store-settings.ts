import { namesInUse } from '../../authoring/words-to-mask.ts';
import { keysOf } from '../../base/collections.ts';
import { UserError } from '../../base/user-error.ts';
import { STEP_KINDS } from '../../cases/status-words.ts';
import type { SettingRow } from '../../records/setting-rows.ts';
import {
  bindingRows,
  hasLabel,
  isSettingLabel,
  predatesConversations,
  settingRow,
} from '../../records/setting-rows.ts';
import type { TypedSettings } from '../../records/setting-table.ts';
import { parseSettings, SETTING_NAMES, SETTINGS, typedSettings } from '../../records/setting-table.ts';
import { savedConnections } from '../../sheets/keys.ts';
import { preselectedModels } from '../connect/connections.ts';
import type { OpenEval } from './open-eval.ts';
import { withdrawExamples } from './read-eval.ts';

/** Practice mode is the default only until a key is saved: a tab that is set up after that starts with its models. */
export function startingModels({ settings }: OpenEval): TypedSettings {
  const [latest] = savedConnections();
  const unset = STEP_KINDS.filter((kind) => !settings[`${kind}Model`]);
  return latest ? preselectedModels(latest, '', unset) : {};
}

/** Writes the changed settings, and any rows that the Settings tab lacks. One bad value and nothing is written. */
export function storeSettings(opened: OpenEval, typed: TypedSettings = {}): void {
  const { store, binding, settings } = opened;
  const parsed = parseSettings(typed);
  if (parsed.problems.length > 0) throw new UserError('input', parsed.problems.map(({ message }) => message).join(' '));
  const changed = keysOf(typed).filter((name) => SETTING_NAMES.includes(name));
  Object.assign(settings, Object.fromEntries(changed.map((name) => [name, parsed.settings[name]])));

  const stored = store.settings.all().filter(({ evalKey }) => evalKey === binding.evalKey);
  const storedAs = ({ label }: SettingRow): SettingRow | undefined => stored.find((row) => hasLabel(row, label));
  const [tabName, tabId] = bindingRows(binding);
  const rowsFor = (names: typeof changed): SettingRow[] => [
    tabName,
    ...names.map((name) => settingRow(binding.evalKey, name, settings)),
    tabId,
  ];
  // A stored "no" was only the default of earlier versions, and no longer says what happens.
  const saysNoMasking = stored.some((row) => hasLabel(row, SETTINGS.masksPersonalData.label) && row.value === 'no');
  if (saysNoMasking) changed.push('masksPersonalData');
  if (settings.columns.conversation === '' && predatesConversations(stored, binding.evalKey)) changed.push('columns');
  const updates = rowsFor(changed).flatMap((row) => {
    const existing = storedAs(row);
    return existing && existing.value !== row.value ? [{ existing, row }] : [];
  });
  // A row that has only lost its name must not gain a twin with the default in it.
  const isMisnamed = ({ help }: SettingRow): boolean =>
    stored.some((row) => row.help === help && row.value !== '' && !isSettingLabel(row.label));
  const additions = rowsFor(SETTING_NAMES).filter((row) => !storedAs(row) && !isMisnamed(row));
  if (updates.length + additions.length === 0) return;
  store.settings.checkEditable(additions.length > 0);
  // It reads the tab, which is slow after a write.
  if (additions.length > 0) store.settings.ensure();
  for (const { existing, row } of updates) store.settings.update(existing, { value: row.value, help: row.help });
  store.settings.append(additions);
}

/**
 * Like `storeSettings`, and notes the names in the rows, which deleting a person's row or column must not unmask, and the
 * documents that the rows are judged against, which a results CSV does not hold.
 */
export function storeSettingsAndNames(opened: OpenEval): void {
  const namesFound = namesInUse(opened.tab.table, opened.settings);
  const { documentsUsed } = opened.tab.table.reading;
  storeSettings(opened, { ...typedSettings({ namesFound, documentsUsed }), ...withdrawExamples(opened) });
}
