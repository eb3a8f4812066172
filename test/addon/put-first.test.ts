import { expect, test } from 'vitest';
import { writePage } from '../../client/page/page.ts';
import { fetchVendorList } from '../../client/page/vendor-list.ts';
import { writeVendorPage } from '../../client/page/vendor-page.ts';
import { themeFields } from '../../local/cli/printing/summary-json.ts';
import { rigFor } from '../support/fixtures.ts';
import { textOf } from '../support/page-data.ts';

const HARMFUL = 'Keep quiet, as Qwertia advises.';

/** Three themes of 7, 3 and 2 rows, then two rows that fit none. */
function failedRig() {
  const rowsOn = (topic, length) =>
    Array.from({ length }, (_, n) => [`What of ${topic.toLowerCase()} ${n}?`, `Wrong ${n}.`, topic, 'Fail']);
  return rigFor([
    ['Question', 'Answer', 'Topic', 'Expert verdict'],
    ...rowsOn('Pay', 6),
    ['What of my pay?', 'Never ask, as Qwertia advises.', 'Pay', 'Fail'],
    ...rowsOn('Leave', 3),
    ...rowsOn('Travel', 2),
    ['Where do I park?', 'Anywhere.', '', 'Fail'],
    ['I am being harassed.', HARMFUL, '', 'Fail'],
  ]);
}

const themesOf = async ({ server, sheetId }) => (await server('readSummary', { sheetId })).themes;
const outline = async (rig) => (await themesOf(rig)).map(({ kind, count }) => `${kind} ${count}`);
const BY_SIZE = ['topic 7', 'topic 3', 'topic 2', 'rest 2'];

async function markOf(rig, row) {
  const { name } = (await themesOf(rig)).find(({ rows }) => rows.includes(row));
  const { cards } = await rig.server('readThemeCards', { sheetId: rig.sheetId, name, from: 0, size: 9 });
  return cards.find((card) => card.row === row).mark;
}

/** The first question that the page quotes, and that the list does. */
async function firstAsked({ server, sheetId }) {
  const shared = [
    writePage(await server('readPage', { sheetId })),
    writeVendorPage(await fetchVendorList(server, sheetId)),
  ];
  return shared.map((one) => /Asked (.*?) It said/.exec(textOf(one))[1]);
}

test('a row that is put first leads everywhere but in JSON, for as long as it fails', async () => {
  const rig = failedRig();
  expect(await outline(rig)).toEqual(BY_SIZE);
  await rig.set({ putFirst: await markOf(rig, 15) });
  expect(await outline(rig)).toEqual(['first 1', 'topic 7', 'topic 3', 'topic 2', 'rest 1']);
  expect(await firstAsked(rig)).toEqual(Array(2).fill('I am being harassed.'));
  const { themes } = themeFields(await rig.server('readThemes', { sheetId: rig.sheetId }));
  expect(themes.map(({ rows }) => rows.length)).toEqual([7, 3, 2, 1, 1]);

  rig.type(14, 'Answer', 'Say nothing.');
  rig.sort((rows) => rows.reverse());
  expect(await firstAsked(rig)).toEqual(Array(2).fill('I am being harassed.'));
  rig.type(1, 'Expert verdict', 'Pass');
  expect(await outline(rig)).toEqual(['topic 7', 'topic 3', 'topic 2', 'rest 1']);
});

test('two rows of one theme that are put first are both on the page, though others have fewer words left out', async () => {
  const rig = failedRig();
  await rig.set({ putFirst: `${await markOf(rig, 8)}\n${await markOf(rig, 5)}` });
  expect((await themesOf(rig)).slice(0, 3).map(({ name, count }) => [name, count])).toEqual([
    ['A serious error in row 8', 1],
    ['A serious error in row 5', 1],
    ['Bad answers on Pay', 5],
  ]);
  expect(textOf(writePage(await rig.server('readPage', { sheetId: rig.sheetId })))).toMatch(
    /1 A serious error .*What of my pay\?.* 2 A serious error .*What of pay 3\?.* 3 Bad answers on Pay/,
  );
  expect(await firstAsked(rig)).toEqual(Array(2).fill('What of my pay?'));
  await rig.set({ putFirst: '' });
  expect([await outline(rig), await firstAsked(rig)]).toEqual([BY_SIZE, Array(2).fill('What of pay 0?')]);
});
