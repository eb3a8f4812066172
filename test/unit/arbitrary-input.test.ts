// Whatever is thrown at a parser, it gives a result or an error that is meant for the user.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTextTable } from '../../client/files/text-table.ts';
import { decodeFile } from '../../local/workbook/load.ts';
import { findFaults } from '../../src/authoring/check-set.ts';
import { readDraftedCriteria, readDraftedQuestions } from '../../src/authoring/drafts.ts';
import { UserError } from '../../src/base/user-error.ts';
import { readTable } from '../../src/cases/table.ts';
import { readJudgeReply } from '../../src/judge/reply.ts';
import { readRubric } from '../../src/judge/rubric.ts';
import { historyOf } from '../../src/records/history.ts';
import { passagesOf } from '../../src/records/passages.ts';
import { parseSettings } from '../../src/records/setting-table.ts';
import { summarise } from '../../src/report/summary.ts';
import { summaryReport } from '../../src/report/summary-report.ts';
import { sized } from '../support/sizes.ts';

const holds = (property, numRuns = 1500) =>
  fc.assert(property, { seed: 5, numRuns: sized(Math.ceil(numRuns / 8), numRuns) });
const textOf = (...pieces) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 3 })), { maxLength: 30 })
    .map((parts) => parts.join(''));

const HEADERS = [
  'Question',
  'Otázka',
  'Answer',
  'Rubric',
  'target',
  'Verdict',
  'Score',
  'Expert verdict',
  'Rater 2',
  'ID',
  'Sources',
  'Status',
  'Why',
  'Answer status',
  'Judge status',
  'Attempts',
  '__expected',
  'Valid until',
  'Topic',
  '__proto__',
  'constructor',
  '',
];
const VALUES = [
  '',
  '',
  ' ',
  '7',
  'Pass',
  'FALSE',
  'P',
  'I',
  'timeout',
  '#N/A',
  'Done',
  '✗ x — y',
  'llm-rubric: {{constructor}}',
  'fn: 1',
  '3/4/27',
  'Out of date',
  'Answer error: timed out.',
];
const cell = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom(...VALUES) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
);
const gridOf = fc
  .tuple(
    fc.array(fc.array(cell, { maxLength: 3 }), { maxLength: 2 }),
    fc.array(fc.constantFrom(...HEADERS), { minLength: 1, maxLength: 10 }),
    fc.array(fc.array(cell, { maxLength: 10 }), { maxLength: 12 }),
  )
  .map(([above, headers, rows]) => [...above, headers, ...rows]);
const merges = fc.array(
  fc.record({
    row: fc.nat(8),
    column: fc.nat(5),
    columns: fc.integer({ min: 1, max: 3 }),
    rows: fc.integer({ min: 1, max: 4 }),
  }),
  {
    maxLength: 3,
  },
);

test('any grid gives a summary whose counts add up, with no hole in its words, and a check', () => {
  let withVerdicts = 0;
  holds(
    fc.property(gridOf, merges, fc.constantFrom('', 'blank'), (grid, merged, untickedBoxes) => {
      const { settings } = parseSettings({ untickedBoxes, shownColumns: 'Topic', goals: 'Topic: 7 = 100%' });
      const table = readTable(grid, {}, settings, () => merged);
      const data = {
        tabName: 'T',
        table,
        settings,
        history: historyOf('e', [], []),
        labels: [],
        challenges: [],
        documents: [],
        now: 0,
      };
      const summary = summarise(data);
      const { planned, passed, failed, answerErrors, judgeErrors, notRun } = summary.cases;
      expect(passed + failed + answerErrors + judgeErrors + notRun).toBe(planned);
      expect(JSON.stringify(summaryReport(summary, 'now'))).not.toMatch(/NaN|undefined|\[object/);
      if (planned > 0) expect(findFaults(data).size).not.toContain('NaN');
      if (passed + failed > 0) withVerdicts++;
    }),
  );
  expect(withVerdicts).toBeGreaterThan(sized(3, 20));
});

test('any rubric gives criteria of one line each', () => {
  holds(
    fc.property(textOf('\n', '\r\n', '- ', '1. ', '  ', 'Says it', ' the', ':', '---', '•'), (rubric) => {
      for (const criterion of readRubric(rubric)) expect(criterion).toMatch(/^[^\r\n]*\S[^\r\n]*$/s);
    }),
  );
});

test('any reply is unreadable, or has a yes or no for every criterion', () => {
  const entry = (id, answer) => `{"id":${id},"explanation":"e","answer":"${answer}"}`;
  const whole = `{"criteria":[${entry(1, 'yes')},${entry(2, 'no')}]}`;
  const outcomes = new Set();
  holds(
    fc.property(
      textOf(
        whole,
        '{"criteria":[',
        entry(1, 'yes'),
        entry(2, 'maybe'),
        ']}',
        ',',
        '"',
        '\\',
        '<think>',
        '</think>',
        '```',
        '{"questions":[{}]}',
      ),
      fc.string(),
      (reply, answer) => {
        const reading = readJudgeReply(reply, 2, answer);
        outcomes.add(reading.readable);
        expect(reading.readable ? reading.judgments.map(({ met }) => met) : reading.cause).toEqual(
          reading.readable ? [true, false] : expect.stringMatching(/\w\.$/),
        );
        expect([readDraftedQuestions(reply, []), readDraftedCriteria(reply)]).toEqual([null, null]);
      },
    ),
  );
  expect(outcomes.size).toBe(2);
});

test('any bytes or text give a grid of text, or a clear error', () => {
  const text = textOf(
    'Question',
    ',',
    ';',
    '\t',
    '"',
    '\n',
    '\r',
    'sep=',
    '{"input":',
    '[{"role":"user","content":',
    '[null]',
    '"metadata":',
    '}',
    ']',
    '\ufeff',
  );
  const bytes = fc.oneof(
    fc.uint8Array(),
    text.map((some) => Buffer.from(some)),
    fc.jsonValue().map((input) => Buffer.from(JSON.stringify({ input, choices: input, metadata: input }))),
  );
  holds(
    fc.property(bytes, fc.constantFrom('.csv', '.jsonl'), (contents, kind) => {
      try {
        for (const value of readTextTable(
          decodeFile(Buffer.from(contents), () => {}),
          kind,
        ).grid.flat())
          expect(value).toBeTypeOf('string');
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    }),
    4000,
  );
});

test('any document keeps every word in some passage', () => {
  holds(
    fc.property(textOf('\n', '\n\n', 'Title', 'A sentence. ', 'runs on ', '- item', 'x'.repeat(500), '. '), (text) => {
      const kept = passagesOf([{ document: '', text }])
        .map((passage) => passage.text)
        .join(' ');
      for (const word of text.split(/[\s#]+/)) expect(kept).toContain(word);
    }),
  );
});
