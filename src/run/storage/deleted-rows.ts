import { groupBy } from '../../base/collections.ts';
import { fingerprint } from '../../base/fingerprint.ts';
import { clip, oneLine, spaced } from '../../base/words.ts';
import type { Case } from '../../cases/table.ts';
import { idOfKey } from '../../cases/table.ts';
import { inputFingerprint, questionFingerprint } from '../../records/case-inputs.ts';
import type { Choice } from '../../records/choices.ts';
import { readDrafts } from '../../records/drafts.ts';
import { readExamples } from '../../records/examples.ts';
import { isNote } from '../../records/log-notes.ts';
import type { Step } from '../../records/steps.ts';
import type { EvalData } from '../../results/reviewed-rows.ts';
import type { RowResult } from '../../results/row-result.ts';

// Rows that the user has deleted from the tab, and that Catchrate's own tabs still hold.
// A row that was reworded keeps its ID, and one that was renumbered keeps its text. A deleted row has lost both.

/** A record that holds the text of a row. */
interface RowText {
  caseId: string;
  question: string;
  answer?: string;
}

export interface DeletedRows {
  /** Each once: its ID, with its question where a record has that. */
  names: string[];
  /** The IDs of those that the user has not been asked about. */
  unasked: string[];
  /** How many of the judge's examples are among them. */
  examples: number;
}

export interface Deletions extends DeletedRows {
  steps: Step[];
  isDeleted(record: RowText): boolean;
}

const LONGEST_QUESTION = 60;

export function findDeletions(data: EvalData, rowResults: readonly RowResult[], choices: readonly Choice[]): Deletions {
  const { table, history, labels, challenges, settings } = data;
  const all = [...history.steps, ...history.trials.steps].filter(({ caseKey }) => caseKey !== '');
  const tab = new TabRows(table.cases, all);
  const doubtful = all.filter(({ caseKey }) => !tab.keeps(idOfKey(caseKey)));
  const inUse = new Set(rowResults.flatMap(({ answer, judge }) => [answer.step, judge.step]));

  const logged = [...groupBy(new Set(doubtful), ({ run, caseKey }) => `${run} ${caseKey}`).values()].flatMap((same) =>
    tab.hasLost(same) && !same.some((step) => inUse.has(step)) ? same : [],
  );
  const loggedIds = new Set(logged.map(({ caseKey }) => idOfKey(caseKey)));
  const isDeleted = (record: RowText): boolean => tab.hasLostText(record, loggedIds.has(record.caseId));
  const examples = readExamples(settings.judgeExamples)
    .map((example) => ({ ...example, caseId: example.id }))
    .filter(isDeleted);
  const drafted = history.trials.runs.flatMap(({ drafts }) =>
    readDrafts(drafts).criteria.flatMap(({ row, question }) => (row ? [{ caseId: row.id, question }] : [])),
  );
  const records = [...[...labels, ...challenges, ...choices, ...drafted].filter(isDeleted), ...examples];

  const questions = new Map([
    ...[...loggedIds].map((id): [string, string] => [id, '']),
    ...records.map(({ caseId, question }): [string, string] => [caseId, clip(oneLine(question), LONGEST_QUESTION)]),
  ]);
  const notes = all.filter((step) => isNote(step, 'kept') && questions.has(step.caseKey));
  const asked = new Set(notes.map(({ caseKey }) => caseKey));
  const ids = [...questions.keys()].sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  return {
    names: ids.map((id) => spaced([id, questions.get(id) && `“${questions.get(id)}”`])),
    unasked: ids.filter((id) => !asked.has(id)),
    examples: examples.length,
    steps: [...logged, ...notes],
    isDeleted,
  };
}

/** Today's rows, for telling whether a record is of one of them. */
class TabRows {
  private readonly byId: Map<string, Case[]>;
  private readonly byInput: Map<string, Case[]>;
  private readonly asked: Set<string>;
  private readonly texts: Set<string>;
  private readonly answers: Set<string>;
  private readonly plans: readonly Step[];
  private planned: Set<string> | undefined;
  /** IDs that have passed from one row to another, as they do when rows are numbered afresh. */
  private readonly passedOn = new Set<string>();

  constructor(rows: readonly Case[], steps: readonly Step[]) {
    const asking = rows.filter(({ question }) => question !== '');
    this.plans = steps.filter(({ plan }) => plan);
    this.byId = groupBy(rows, ({ id }) => id);
    this.byInput = groupBy(asking, (row) => inputFingerprint('answer', row));
    this.asked = new Set(asking.map(questionFingerprint));
    this.texts = new Set(asking.map(({ question }) => fingerprint(question)));
    this.answers = new Set(rows.flatMap(({ question, answer }) => (question ? [] : [fingerprint(answer)])));
    for (const { run, caseKey, input } of this.plans) {
      const [only, twin] = this.byInput.get(input) ?? [];
      if (only && !twin && only.id !== idOfKey(caseKey) && !this.wasPlanned(run, only.id, input))
        this.passedOn.add(only.id);
    }
  }

  /** Whether the ID is still with the row that it has always been with. */
  keeps(id: string): boolean {
    return this.byId.has(id) && !this.passedOn.has(id);
  }

  /** `steps` are those of one case in one run, under an ID that no row keeps. */
  hasLost(steps: readonly Step[]): boolean {
    const planned = steps.find(({ plan }) => plan);
    const first = planned ?? steps.find(({ kind }) => kind === 'answer') ?? steps[0];
    if (!first || isNote(first, 'kept')) return false;
    const id = idOfKey(first.caseKey);
    if (this.byId.has(id) && first.kind === 'judge') return false;
    const alike = this.byInput.get(first.input);
    // A row that asks the same, and was there beside it at the time, is a twin and not the row itself.
    if (alike) return alike.every((row) => row.id !== id && this.wasPlanned(first.run, row.id, first.input));
    return !this.asked.has(planned?.plan?.asked ?? '') && !this.answers.has(planned?.plan?.found.answer ?? '');
  }

  /** `isLostInLog` tells a deleted twin, whose question is still in the tab, from a row that was renumbered. */
  hasLostText({ caseId, question, answer = '' }: RowText, isLostInLog: boolean): boolean {
    if (this.keeps(caseId)) return false;
    const isInTab = question ? this.texts.has(fingerprint(question)) : this.answers.has(fingerprint(answer));
    return !isInTab || (isLostInLog && !this.byId.has(caseId));
  }

  private wasPlanned(run: number, id: string, input: string): boolean {
    this.planned ??= new Set(this.plans.map((plan) => `${plan.run} ${idOfKey(plan.caseKey)} ${plan.input}`));
    return this.planned.has(`${run} ${id} ${input}`);
  }
}
