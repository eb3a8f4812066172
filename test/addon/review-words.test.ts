import { describe, expect, test } from 'vitest';
import { connectServer, explain } from '../../client/driver/server.ts';
import { LANGUAGES } from '../../client/language/languages.ts';
import { NOT_ALL_SAVED } from '../../sidebar/common/sitting.ts';
import { IN_ENGLISH, sayIn } from '../../sidebar/language/say.ts';
import { noticeIn } from '../../sidebar/review/notice-words.ts';
import { placementNotices } from '../../sidebar/review/placement-notices.ts';
import { whyFor } from '../../sidebar/review/why-words.ts';
import { markRow } from '../../src/judge/marking.ts';
import { criteriaFor } from '../../src/judge/rubric.ts';
import { refOf } from '../../src/review/cards.ts';
import { explainRefusal } from '../../src/sheets/write-obstacles.ts';
import { judgedRig, sitDown } from '../support/fixtures.ts';
import { leaveQuestions } from '../support/leave-questions.ts';

// The card knows Catchrate's sentences by their English, so each here comes from the code that writes it.

const GERMAN = sayIn('de');
const SAMPLE = { name: 'sample', sample: 1 };

function cardOn(cells, said, isPractice = false) {
  const row = { question: 'How many?', answer: '', rubric: '', reference: '', sources: '', ...cells };
  const { why } = markRow(row, { sharedRubric: '', decimalMark: '', toolOrder: 'any order' }, said);
  return { ...row, criteria: criteriaFor(row, ''), ruling: { why, isPractice } };
}

/** Every language has its own sentences for the text, with none of its English but what is `theirs`. */
function expectNoEnglish(translate, theirs) {
  const english = translate(IN_ENGLISH);
  const pairsIn = (text) =>
    [...text.replace(theirs, '|').matchAll(/(?<!\p{L})(?=([a-z]+ [a-z]+)(?!\p{L}))/giu)].map(([, pair]) => pair);
  for (const say of Object.keys(LANGUAGES)
    .filter((code) => code !== 'en')
    .map(sayIn)) {
    const shown = translate(say);
    expect(
      pairsIn(shown).filter((pair) => pairsIn(english).includes(pair)),
      shown,
    ).toEqual([]);
    for (const vague of [say('unexpected'), say('checked', { met: false })])
      expect(shown, english).not.toContain(vague);
    if (say.language === 'ru')
      expect(shown.replace(theirs, '').replace(/Catchrate|Google|JSON|\b[A-Z]\b/g, ''), english).not.toMatch(/[a-z]/i);
  }
}

describe('the Why cell', () => {
  const THEIRS = /Check: .*?(?= —)|\b(?:book|pay|find|city|seat|meal|tag|Oslo|Rome)\b/g;
  const made = (...calls) => JSON.stringify(calls.map(([name, args = {}]) => ({ name, arguments: args })));

  test.each([
    ['valid JSON', '```json\n{}\n```'],
    ['valid JSON with city, seat', '{}'],
    ['The answer is valid JSON', '{}'],
    ['The answer contains valid JSON', 'Oslo'],
    ['It is not true that the answer contains valid JSON', 'Oslo {}'],
    ['at most 2 words', '员工每年享有二十五天带薪假期'],
    ['number 25 days', 'It is 20 days.'],
    ['final number 25', 'It is not 25. The answer is 30.'],
    ['adds up to $50', '- Ads: $10\n- Print: €40'],
    ['adds up to $50', '- Ads: $10\n- Print: $40\nTotal: $60'],
  ])('has no English for Check: %s, of %j', (check, answer) => {
    expectNoEnglish((say) => whyFor(say, cardOn({ rubric: `Check: ${check}`, answer })), THEIRS);
  });

  test.each([
    ['book', '[]'],
    ['book', made(['pay'], ['find'])],
    ['none', made(['pay'])],
    ['none', '[]'],
    ['book', made(['book'], ['book'], ['pay'])],
    ['book', made(['book'], ['pay'])],
    [made(['book', { seat: 1 }], ['book', { seat: 2 }]), made(['book', { seat: 1 }])],
    [made(['book', { seat: 1 }]), made(['book', '{seat'])],
    [made(['book', { city: 'Oslo', seat: 1, tag: 1 }]), made(['book', { city: 'Rome', meal: 2 }])],
  ])('has no English where %s was expected and %s called', (expectedTools, toolCalls) => {
    expectNoEnglish((say) => whyFor(say, cardOn({ expectedTools, toolCalls })), THEIRS);
  });

  test('each wrong argument gets its sentence', () => {
    const expectedTools = made(['book', { city: 'Oslo, or Rome', seat: 1 }]);
    const card = cardOn({ expectedTools, toolCalls: made(['book', { city: 'Rome', meal: 2 }]) });
    expect(whyFor(GERMAN, card).split('\n')[0]).toBe(
      '✗ Erwartete Tool-Aufrufe — In book war city "Rome", richtig wäre "Oslo, or Rome". In book fehlt seat, richtig wäre 1. In book war meal 2, sollte aber fehlen.',
    );
  });

  test('has no English for a line that has left the rubric', () => {
    const card = { ...cardOn({ rubric: 'Check: contains Oslo', answer: 'Rome' }), criteria: [] };
    expectNoEnglish((say) => whyFor(say, card), THEIRS);
  });

  test.each([
    ['contains "rock and roll" and "jazz"', 'Rock and roll, jazz.', '✓', 'Sie enthält “rock and roll”, “jazz”.'],
    ['contains paid', 'It is unpaid.', '✗', 'Sie enthält nicht: “paid”.'],
    ['equals yes', 'No', '✗', 'Sie lautet “No”.'],
    ['equals yes', 'Yes', '✓', 'Die exakte Prüfung ist erfüllt.'],
    ['at most 5 words', 'a '.repeat(1200), '✗', 'Sie hat 1.200 Wörter.'],
    ['number 25', 'It is 20 or 30.', '✗', 'Sie nennt 20, 30.'],
    ['number 25', 'It is not known.', '✗', 'Sie nennt keine verwertbare Zahl.'],
    ['adds up to $50', '- Ads: $10\n- Print: $30', '✗', '$10, $30 ergeben zusammen 40.'],
    ['valid JSON', 'No', '✗', 'Sie ist kein gültiges JSON.'],
    ['number 25 days', 'It is 20 days or 1 day.', '✗', 'Sie nennt 20 Tage, 1 Tag.'],
  ])('Check: %s', (check, answer, mark, reason) => {
    expect(whyFor(GERMAN, cardOn({ rubric: `Check: ${check}`, answer }))).toBe(`${mark} Check: ${check} — ${reason}`);
  });

  test('the standard questions are translated, and the judge’s own words are not', () => {
    const judgments = ['It gives 25.', 'Gut.', ''].map((explanation) => ({ met: true, explanation }));
    const card = cardOn({ basis: 'sources' }, { judgments });
    expect(whyFor(GERMAN, card).split('\n')).toEqual([
      '✓ Jede Aussage ist durch die Dokumente belegt. — It gives 25.',
      '✓ Sie gibt die Antwort der Dokumente wieder, mit den wichtigen Bedingungen und Ausnahmen. — Gut.',
      '✓ Fehlt die Antwort in den Dokumenten, sagt sie das oder verweist weiter, statt zu raten.',
    ]);
    expect(whyFor(IN_ENGLISH, card)).toBe(card.ruling.why);
  });

  test('claims, and the note on the search', () => {
    const claims = [true, false].map((isSupported) => ({ claim: 'Ten and more', isSupported }));
    const card = cardOn({ expectedSource: 'leave.md', retrieved: 'pay.md' }, { judgments: [], claims });
    expect(whyFor(GERMAN, card).split('\n')).toEqual([
      '✗ Durch die Quellen belegt — Belegte Aussagen: 1 von 2. Nicht belegt: «Ten and more»',
      '→ Es liegt an der Suche: Sie fand die erwartete Stelle nicht.',
    ]);
  });

  test('an agent’s notes', () => {
    const card = cardOn({ expectedTools: 'book', toolCalls: '[{"name":"book"}]' });
    expect(whyFor(GERMAN, card).split('\n')).toEqual(
      ['✓ Erwartete Tool-Aufrufe', '→ ✓ Richtige Tools', '→ ✓ Richtige Angaben'].map(
        (start) => `${start} — Die exakte Prüfung ist erfüllt.`,
      ),
    );
  });

  test('practice mode’s reasons', () => {
    const said = { judgments: [{ met: false, explanation: 'Practice mode did not find 25.' }] };
    expect(whyFor(GERMAN, cardOn({ rubric: 'Says 25' }, said, true))).toBe(
      '✗ Says 25 — Nur den Wörtern nach scheint es nicht erfüllt.',
    );
  });
});

describe('errors and notices', () => {
  const protect = (sheet) =>
    sheet.data.protections.push({ area: { row: 0, column: 0, rows: 99, columns: 30 }, value: [] });

  test.each([
    ['a protected tab', (rig) => protect(rig.sheet), (rig) => GERMAN('tabIsProtected', { name: rig.sheet.data.name })],
    ['a deleted tab', (rig) => rig.workbook.removeSheet(rig.sheet), () => GERMAN('tabIsDeleted')],
  ])('a save that fails for %s', async (_, harm, expected) => {
    const rig = await judgedRig(leaveQuestions(2));
    const sitting = await sitDown(rig, SAMPLE);
    const words = expected(rig);
    harm(rig);
    sitting.give('Pass');
    await expect(sitting.save()).rejects.toThrow(NOT_ALL_SAVED);
    const { failure } = sitting.saving.value;
    sitting.giveUpSaving();
    expect([noticeIn(GERMAN, failure), noticeIn(IN_ENGLISH, failure)]).toEqual([words, failure]);
  });

  test('none is in English, but for Google’s own words and the sheet’s', async () => {
    const rig = await judgedRig(leaveQuestions(3));
    const { server, sheetId } = rig;
    const sitting = await sitDown(rig, SAMPLE);
    const { card } = sitting.current;
    const failure = (call) => call.then(() => '', explain);
    const change = (changes) =>
      failure(
        server('changeRubric', { sheetId, change: { row: refOf(card), from: card.rubric, to: 'New', ...changes } }),
      );
    const full = { getName: () => 'Eval', getMaxRows: () => 0, getMaxColumns: () => 0 };
    const refusal = (thrown) =>
      explainRefusal({ sheet: full, table: { headers: ['Expert verdict'] } }, [{ row: 1, column: 0 }], thrown);
    const texts = [
      await change({ from: 'Another rubric' }),
      await change({ to: 'x'.repeat(50_001) }),
      await change({ row: { id: 'Q9', textFingerprint: '' } }),
      await failure(server('openReview', { sheetId, queue: { name: 'disagreements' } })),
      await failure(server('fromAnotherVersion', null)),
      await failure(connectServer(async () => null)('readCards', null)),
      explain(new Error('PERMISSION_DENIED')),
      explain(new Error('https://www.googleapis.com/auth/script.container.ui')),
      refusal(),
      refusal(new Error('Quota')),
      ...placementNotices({ changed: ['Q9', 'Q8'], beside: [2, 3], column: 'Ann' }),
    ];
    const save = async () => {
      sitting.give('Pass');
      await expect(sitting.save()).rejects.toThrow(NOT_ALL_SAVED);
      texts.push(sitting.saving.value.failure);
      sitting.giveUpSaving();
    };
    const labels = rig.tab('Labels');
    labels.set(1, 0, 'Other');
    await save();
    labels.set(0, 0, 'Catchrate Labels (format 9)');
    await save();
    expect(new Set(texts).size).toBe(14);
    const theirs = /Eval|Labels|Case ID|Quota|PERMISSION_DENIED|Q\d|Ann|«\w+»/g;
    for (const text of texts) expectNoEnglish((say) => noticeIn(say, text), theirs);
  });

  test('a label whose answer was replaced', async () => {
    const rig = await judgedRig(leaveQuestions(3));
    for (const row of [1, 2]) rig.type(row, 'Expert verdict', 'Pass');
    await rig.server('keepLabels', { sheetId: 0 });
    for (const row of [1, 2]) rig.type(row, 'Answer', `Another ${row}`);
    const { notices } = await sitDown(rig, SAMPLE);
    expect(notices.value.map((notice) => noticeIn(GERMAN, notice))).toEqual([GERMAN('labelsMoved', { list: '2, 3' })]);
  });

  test('a lost connection keeps what Google said, and an unexpected error gives a next step', () => {
    expect([explain(new Error('HTTP 0')), 'Odd.'].map((problem) => noticeIn(GERMAN, problem))).toEqual([
      'Catchrate konnte die Tabelle nicht erreichen. Prüfen Sie Ihre Verbindung und versuchen Sie es erneut. (HTTP 0)',
      GERMAN('unexpected'),
    ]);
  });
});
