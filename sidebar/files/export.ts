import type { PlainCase } from '../../src/app/build-contract.ts';
import type { Api } from '../../src/app/contract.ts';
import { roleName } from '../../src/cases/roles.ts';
import { criteriaFor, REFERENCE_CRITERION } from '../../src/judge/rubric.ts';
import { writtenRubric } from '../../src/review/rubric-changes.ts';
import type { Server } from '../driver/server.ts';
import { writeCsv } from './csv.ts';
import { writeJsonl } from './jsonl.ts';

type CaseSet = Omit<ReturnType<Api['readCases']>, 'total'>;

interface Format {
  name: string;
  ending: '.csv' | '.jsonl';
  /** What she should know of the file, since no other tool has a place for everything. */
  remark: string;
  write(set: CaseSet): string;
}

const PLAIN_ROLES = [
  'id',
  'question',
  'rubric',
  'reference',
  'sources',
  'answer',
  'verdict',
  'why',
  'status',
  'expertVerdict',
  'expertNote',
] as const;
const UNCHECKED = 'Assertions not checked';

/** The set in Catchrate's own columns, with those that no row uses left out. */
export function plainGrid({ cases, otherColumns }: CaseSet): string[][] {
  const roles = PLAIN_ROLES.filter((role) => cases.some((row) => row[role] !== ''));
  const extra = cases.some(({ unchecked }) => unchecked.length > 0) ? [UNCHECKED] : [];
  const rows = cases.map((row) => [
    ...roles.map((role) => row[role]),
    ...row.others,
    ...extra.map(() => row.unchecked.join('\n')),
  ]);
  return [[...roles.map(roleName), ...otherColumns, ...extra], ...rows];
}

/** Other tools have no shared rubric, so it goes into every row. */
function wholeRubric(row: PlainCase, { sharedRubric }: CaseSet): string {
  return sharedRubric ? [writtenRubric(row), sharedRubric].filter(Boolean).join('\n') : row.rubric;
}

const othersOf = ({ others }: PlainCase, { otherColumns }: CaseSet): Record<string, string> =>
  Object.fromEntries(otherColumns.map((name, index) => [name, others[index] ?? '']));

/** The rows as a table, less the columns that are blank throughout. */
function tableOf(records: readonly Record<string, string>[]): string[][] {
  const headers = [...new Set(records.flatMap(Object.keys))].filter((name) => records.some((record) => record[name]));
  return [headers, ...records.map((record) => headers.map((name) => record[name] ?? ''))];
}

function promptfooRecord(row: PlainCase, set: CaseSet): Record<string, string> {
  // promptfoo's judge sees only the output and the assertion, so the reference has to be in that.
  const assertions = criteriaFor(row, set.sharedRubric).map((criterion) =>
    criterion === REFERENCE_CRITERION ? 'factuality: {{reference}}' : `llm-rubric: ${criterion}`,
  );
  return {
    id: row.id,
    question: row.question,
    context: row.sources,
    reference: row.reference,
    ...Object.fromEntries([...assertions, ...row.unchecked].map((text, index) => [`__expected${index + 1}`, text])),
    ...Object.fromEntries(Object.entries(othersOf(row, set)).map(([name, text]) => [`__metadata:${name}`, text])),
  };
}

/** `target` is the reference or, with none, the rubric. Both also stand under their own names, which settles it on the way back. */
function inspectFields(
  row: PlainCase,
  set: CaseSet,
): { sample: Record<string, string>; extra: Record<string, string> } {
  const rubric = wholeRubric(row, set);
  return {
    sample: { ...(row.id && { id: row.id }), input: row.question, target: row.reference || rubric },
    extra: {
      reference: row.reference,
      rubric,
      sources: row.sources,
      ...othersOf(row, set),
      ...(row.unchecked.length > 0 && { [UNCHECKED]: row.unchecked.join('\n') }),
    },
  };
}

const SOURCES_APART = 'Your task must put the sources in the prompt. Answers and verdicts are left out.';

export const EXPORT_FORMATS = {
  catchrate: {
    name: 'Catchrate (CSV)',
    ending: '.csv',
    remark: 'Settings, such as the shared rubric, are not in it.',
    write: (set) => writeCsv(plainGrid(set)),
  },
  promptfoo: {
    name: 'promptfoo (CSV)',
    ending: '.csv',
    remark:
      'Use {{question}} and {{context}} in your prompt, and {{reference}} in any criterion that needs it. Answers and verdicts are left out.',
    write: (set) => writeCsv(tableOf(set.cases.map((row) => promptfooRecord(row, set)))),
  },
  inspect: {
    name: 'Inspect (JSONL)',
    ending: '.jsonl',
    remark: SOURCES_APART,
    write: (set) =>
      writeJsonl(
        set.cases.map((row) => inspectFields(row, set)).map(({ sample, extra }) => ({ ...sample, metadata: extra })),
      ),
  },
  vitals: {
    name: 'vitals (CSV)',
    ending: '.csv',
    remark: SOURCES_APART,
    write(set) {
      const records = set.cases
        .map((row) => inspectFields(row, set))
        .map(({ sample, extra }) => ({ ...sample, ...extra }));
      const headers = [...new Set(records.flatMap(Object.keys))];
      return writeCsv([headers, ...records.map((record) => headers.map((name) => record[name] ?? ''))]);
    },
  },
  ragas: {
    name: 'Ragas (JSONL)',
    ending: '.jsonl',
    remark: 'Ragas has no field for yes/no criteria: they are under "rubric", which it ignores. Verdicts are left out.',
    write: (set) =>
      writeJsonl(
        set.cases.map((row) => ({
          ...(row.id && { id: row.id }),
          user_input: row.question,
          retrieved_contexts: row.sources ? [row.sources] : [],
          response: row.answer,
          reference: row.reference,
          rubric: wholeRubric(row, set),
        })),
      ),
  },
} satisfies Record<string, Format>;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

export async function fetchCases(server: Server, sheetId: number): Promise<CaseSet> {
  const { total, ...set } = await server('readCases', { sheetId, from: 0 });
  for (let page = set.cases; set.cases.length < total && page.length > 0; set.cases = set.cases.concat(page)) {
    page = (await server('readCases', { sheetId, from: set.cases.length })).cases;
  }
  return set;
}
