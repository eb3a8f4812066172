import { expect, test } from 'vitest';
import { writePage } from '../../client/page/page.ts';
import { writeVendorFile } from '../../client/page/vendor-file.ts';
import { fetchVendorList } from '../../client/page/vendor-list.ts';
import { writeVendorPage } from '../../client/page/vendor-page.ts';
import { rigFor } from '../support/fixtures.ts';
import { textOf } from '../support/page-data.ts';

const failed = (answer, user = '') =>
  rigFor([
    ['Question', 'Answer', 'Expert verdict', 'User'],
    ['Where is my payslip?', answer, 'Fail', user],
  ]);

async function sharedBy({ server, sheetId }) {
  const list = await fetchVendorList(server, sheetId);
  return [writePage(await server('readPage', { sheetId })), writeVendorPage(list), writeVendorFile(list)];
}

test('a word that only looks like a name is left out and offered, until it is put back', async () => {
  const rig = failed('Open PeopleHub, or ask Xolani.');
  for (const shared of await sharedBy(rig)) {
    expect(textOf(shared)).toContain('Open […], or ask [name].');
    expect(shared.guesses).toEqual(['PeopleHub', 'Xolani']);
  }
  await rig.set({ notNames: 'peoplehub' });
  for (const shared of await sharedBy(rig)) {
    expect(textOf(shared)).toContain('Open PeopleHub, or ask [name].');
    expect(shared.guesses).toEqual(['PeopleHub', 'Xolani']);
  }
});

test.each([
  ['a name in the User column', 'Ask Zanele about it.', 'Zanele Dube', 'Zanele'],
  ['one that is a word too', 'It is with Mark for now.', 'Mark Dube', 'Mark'],
  ['another form of one', 'Zdenka se zeptejte.', 'Zdenek Dube', 'Zdenka'],
  ['a word beside one', 'Ask Zanele Khumalo.', 'Zanele Dube', 'Khumalo'],
  ['a word after a title', 'Ask Ms Khumalo.', '', 'Khumalo'],
  ['an e-mail address', 'Write to zanele@example.com.', '', 'zanele'],
  ['a word to mask', 'It is under Falconry.', '', 'Falconry'],
])('%s is neither offered nor put back', async (_, answer, user, word) => {
  const rig = failed(answer, user);
  await rig.set({ notNames: word, wordsToMask: 'Falconry' });
  for (const { source, guesses } of await sharedBy(rig)) {
    expect(source).toContain('Where is my payslip?');
    expect(source).not.toMatch(new RegExp(`\\b${word}\\b`));
    expect(guesses).not.toContain(word);
  }
});
