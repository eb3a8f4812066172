// The errors and notices that a review can meet, in the reviewer's language. The server writes only English.
import { EMPTY_REPLY } from '../../client/driver/server.ts';
import type { Say } from '../language/say.ts';
import { type KnownSentence, relisted, translateKnown } from './known-sentences.ts';

/** Google's own words stay as they are. */
const withSaid = (sentence: string, said: string): string =>
  said === EMPTY_REPLY || said.startsWith('the cells kept changing') ? sentence : `${sentence} (${said})`;

const COLUMN = '^Catchrate (?:cannot|could not) write in column ([A-Z]+)(?: \\(".*?"\\))? of "(.*?)"';

const refusal = (ending: string, why: string): KnownSentence => [
  new RegExp(COLUMN + ending, 's'),
  (say, column, name, said = '') => {
    const sentence = say('columnRefuses', { column, name, why });
    return said ? withSaid(sentence, said) : sentence;
  },
];

const KNOWN: readonly KnownSentence[] = [
  [
    /^Catchrate could not get through to the spreadsheet\.[^(]*\((.*)\)$/s,
    (say, said) => withSaid(say('noConnection'), said),
  ],
  [/^Google did not let Catchrate in[^(]*\((.*)\)$/s, (say, said) => withSaid(say('notLetIn'), said)],
  [/^Catchrate has not been allowed to/, (say) => say('notAllowed')],
  [/^This sidebar is from another version/, (say) => say('otherVersion')],
  [/^This spreadsheet was saved by a newer version/, (say) => say('newerVersion')],
  [/^The (?:spreadsheet is busy|rows kept moving)/, (say) => say('sheetIsBusy')],
  [/^The tab with the questions has been deleted/, (say) => say('tabIsDeleted')],
  [/^Catchrate .*"([^"]*)"(?: tab, which|, because it) is protected/s, (say, name) => say('tabIsProtected', { name })],
  refusal(', because it holds formulas', 'formulas'),
  refusal(', because its dropdown', 'rule'),
  refusal(': (.*)\\. That column seems to be part of a Table', 'table'),
  refusal(': (.*)\\.$', 'unknown'),
  [/^Catchrate's \w+ tab has lost its "(.*)" heading/, (say, name) => say('headingIsLost', { name })],
  [/^Some of your work is not saved yet/, (say) => say('mustSaveFirst')],
  [/^(?:None of those rows is left|No row with an answer is selected)/, (say) => say('noRowsLeft')],
  [/^Someone has changed this rubric/, (say) => say('rubricHasChanged')],
  [/^The rubric of row (\d+) is spread/, (say, row) => say('rubricIsSpread', { row })],
  [/^A rubric must fit in one cell/, (say) => say('rubricIsTooLong')],
  [/^The row with the ID (.*) has been deleted/s, (say, id) => say('rowIsGone', { id })],
  [/^The verdicts in the sheet could not be hidden/, (say) => say('verdictsAreShown')],
  [/^The answer has changed in rows? (.+?), so the /, (say, rows) => say('labelsMoved', { list: relisted(rows) })],
  [/^The answer of (.*) was deleted or changed/s, (say, ids) => say('answerChanged', { list: relisted(ids) })],
  [
    /^Someone else had labelled rows? (.+?), so your label is in the column "(.*)"/s,
    (say, rows, name) => say('labelledByOther', { n: relisted(rows).split(', ').length, list: relisted(rows), name }),
  ],
];

/** Any other text is about how the tab is set up, which is done in English, so the reviewer is told where to read it. */
export function noticeIn(say: Say, notice: string): string {
  return say.language === 'en' ? notice : (translateKnown(say, KNOWN, notice) ?? say('unexpected'));
}
