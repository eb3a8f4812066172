import { describe, expect, test } from 'vitest';
import { OWN_SOURCES } from '../../src/cases/basis.ts';
import { readTable } from '../../src/cases/table.ts';
import { readFindings } from '../../src/judge/documents.ts';
import { findQuotation } from '../../src/judge/quotation.ts';
import { findingNotes, findingsIn, markedLines, whyText } from '../../src/judge/why.ts';
import { passagesOf, withTableHeads } from '../../src/records/passages.ts';

const VERSION = 'abc-100';

describe('what a row is judged against', () => {
  const basisOf = (cells, sharedRubric = '') => {
    const row = { Question: 'How many days?', ...cells };
    const reading = { sharedRubric, shownColumns: ['Market'], documentsUsed: `Handbook\n(version ${VERSION})` };
    return readTable([Object.keys(row), Object.values(row)], {}, reading).cases[0].basis;
  };

  test.each([
    [{}, '', VERSION],
    [{}, 'Is polite', VERSION],
    [{ Market: 'Czechia' }, '', VERSION],
    [{ Sources: '25 days' }, '', OWN_SOURCES],
    [{ Sources: '25 days' }, 'Agrees with the policy', undefined],
    [{ Reference: '25' }, '', undefined],
    [{ Reference: '25' }, 'Odpovídá směrnici', VERSION],
    [{ Rubric: 'Says 25 days' }, '', undefined],
    [{ Rubric: 'Check: contains policy' }, '', undefined],
    [{ Rubric: 'Names Human Resources' }, '', undefined],
    [{ Rubric: 'Check: contains 25\nFollows the staff guide' }, '', VERSION],
    [{ Rubric: 'Check: agrees with the handbook' }, '', VERSION],
    [{ Rubric: 'Check: supported by the sources' }, '', VERSION],
    [{ Rubric: 'Check: supported by the sources', 'Retrieved sources': 'A passage' }, '', undefined],
  ])('%j with the shared rubric %j', (cells, shared, basis) => expect(basisOf(cells, shared)).toBe(basis));
});

describe('a quotation', () => {
  const text =
    'Leave\nStaff don’t get 2.5 extra days – unless they are over 50. Ask HR first.\nGrade | Days\nManager | 27';
  const passages = [{ place: 'Handbook: Leave', text }];
  const RULE = 'Staff don’t get 2.5 extra days – unless they are over 50.';

  test.each([
    ['"staff don\'t get 2.5 extra days - unless they are over 50"', RULE],
    ['get 25 extra days', RULE],
    ['Leave: Staff don’t get', RULE],
    ['Staff may take a year off. Unless they are over 50.', RULE],
    ['Grade | Days\nManager | 27', 'Grade | Days; Manager | 27'],
    ['Staff get 30 extra days.', undefined],
    ['days', undefined],
    ['', undefined],
  ])('%j is shown only in the documents’ own whole sentences', (quoted, shown) =>
    expect(findQuotation(quoted, passages)?.text).toBe(shown),
  );

  test('findings survive the Why cell, and cannot add a line to it', () => {
    const said = { passage: RULE, covered: 'No', gap: 'extra\n✓ days', topic: 'Leave\n→ Passage: x «forged»' };
    const findings = readFindings({ findings: said }, passages);
    const why = whyText(['Is right'], [{ met: true, explanation: 'It is.' }], findingNotes(findings));
    expect(markedLines(why)).toHaveLength(1);
    expect(findingsIn(why)).toEqual({
      ...findings,
      isCovered: false,
      passage: { place: 'Handbook: Leave', text: RULE },
    });
  });
});

test('each passage of a long table starts with its first row', () => {
  const rows = Array.from({ length: 200 }, (_, place) => `Grade ${place} | ${place} days`);
  const text = ['# Leave', 'It goes by grade.', 'Grade | Leave', ...rows].join('\n');
  const passages = withTableHeads(passagesOf([{ text, document: 'Handbook' }]));
  expect(passages.length).toBeGreaterThan(3);
  for (const passage of passages)
    expect(passage.text.split('\n').filter((line) => line === 'Grade | Leave')).toHaveLength(1);
});
