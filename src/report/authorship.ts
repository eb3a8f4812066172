import { countOf } from '../base/collections.ts';
import { listOf } from '../base/words.ts';
import { extraColumn, MODEL_WRITTEN } from '../cases/extra-columns.ts';
import type { Case, Table } from '../cases/table.ts';
import { cellIn } from '../cases/table.ts';
import type { Settings } from '../records/settings.ts';
import type { Rate } from '../stats/rate.ts';
import { rate } from '../stats/rate.ts';
import { describeRate } from './sentences.ts';

/** How much of the set a model wrote, of all planned rows. */
export interface Authorship {
  questions: Rate;
  rubrics: Rate;
  sharedRubric: boolean;
}

export function measureAuthorship(table: Table, { sharedRubric, formerSharedRubric }: Settings): Authorship {
  const [origin, formerRubric] = [extraColumn(table, 'origin'), extraColumn(table, 'formerRubric')];
  const isDrafted = ({ row }: Case): boolean => cellIn(table, row, origin).startsWith(MODEL_WRITTEN);
  const { cases } = table;
  return {
    questions: rate(countOf(cases, isDrafted), cases.length),
    rubrics: rate(
      countOf(cases, (row) => isDrafted(row) || cellIn(table, row.row, formerRubric) !== ''),
      cases.length,
    ),
    sharedRubric: sharedRubric !== '' && formerSharedRubric !== '',
  };
}

/** '' when a model wrote none of it. */
export function authorshipSentence({ questions, rubrics, sharedRubric }: Authorship): string {
  const parts = [
    ...(questions.k > 0 ? [`${describeRate(questions)} of the questions`] : []),
    ...(rubrics.k > 0 ? [`${describeRate(rubrics)} of the rubrics`] : []),
    ...(sharedRubric ? ['the shared rubric'] : []),
  ];
  return parts.length > 0 ? `A model wrote ${listOf(parts)}, and a person accepted them.` : '';
}
