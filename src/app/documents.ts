import { PROPOSALS_AT_A_TIME, proposalsFor, rowsNeedingSources, sourceEdits } from '../authoring/source-proposals.ts';
import { withoutUnstableCharacters } from '../base/fingerprint.ts';
import { MAX_CELL_TEXT } from '../base/grid.ts';
import { UserError } from '../base/user-error.ts';
import { clip, isBlank, number, oneLine } from '../base/words.ts';
import { linesByDocument } from '../records/documents.ts';
import type { Api } from './contract.ts';
import { changeEval, readHistory, usableTable } from './open-eval.ts';
import { addColumns, addExtraColumns, recordLabels } from './refresh-tab.ts';
import { storeSettings } from './settings.ts';

const LONGEST_DOCUMENT = 2_000_000;
const LONGEST_NAME = 60;

export const saveDocument: Api['saveDocument'] = ({ sheetId, name: typed, text }) =>
  changeEval(sheetId, ({ store: { documents } }) => {
    const name = clip(oneLine(typed), LONGEST_NAME);
    if (!name) throw new UserError('input', 'Give the document a name, such as Handbook.');
    if (isBlank(text)) throw new UserError('input', 'Paste the text of the document first.');
    if (text.length > LONGEST_DOCUMENT)
      throw new UserError(
        'limit',
        `This has ${number(text.length)} characters, and a document can have ${number(LONGEST_DOCUMENT)}. Paste it in parts, under different names.`,
      );
    documents.checkEditable();
    const earlier = [...linesByDocument(documents.all())].flatMap(([other, lines]) =>
      other.toLowerCase() === name.toLowerCase() ? lines : [],
    );
    const cellSized = new RegExp(`\\S(?:.{0,${MAX_CELL_TEXT - 1}}(?=\\s|$)|.{0,${MAX_CELL_TEXT - 1}})`, 'gm');
    // The new version goes in first, so that a call which is cut short loses neither.
    documents.append(
      (withoutUnstableCharacters(text.replace(/\r\n?|\f/g, '\n')).match(cellSized) ?? []).map((line) => ({
        text: line,
        document: name,
      })),
    );
    if (earlier.length > 0) documents.remove(earlier, () => true);
    return null;
  });

export const proposeSources: Api['proposeSources'] = ({ sheetId, from }) =>
  changeEval(sheetId, (opened) => {
    const { tab, store } = opened;
    usableTable(opened);
    const lines = store.documents.all();
    storeSettings(opened);
    addColumns(opened, ['id'], readHistory(opened));
    return proposalsFor(tab.table, rowsNeedingSources(tab.table, lines).slice(from, from + PROPOSALS_AT_A_TIME), lines);
  });

export const setSources: Api['setSources'] = ({ sheetId, choices }) =>
  changeEval(sheetId, (opened) => {
    recordLabels(opened);
    addColumns(opened, ['id', 'sources'], readHistory(opened));
    addExtraColumns(opened, ['document']);
    opened.tab.bringUpToDate((table) => sourceEdits(table, choices));
    return null;
  });
