import { UserError } from '../../base/user-error.ts';
import { splitModel } from '../../records/model-names.ts';
import type { Spend } from '../../records/runs.ts';
import { activeSetups } from '../../records/settings.ts';
import { disagreementsIn } from '../../review/queues.ts';
import type { Suggestion } from '../../review/suggestions.ts';
import { MOST_ROWS_READ, readSuggestions, suggestionPrompt } from '../../review/suggestions.ts';
import { storeDrafts } from '../build/kept-drafts.ts';
import type { InTab } from '../envelope.ts';
import { changeEval } from '../eval/open-eval.ts';
import { haveModelWrite } from '../run/have-model-write.ts';
import { recordedRows } from './recorded-rows.ts';

/** Changes no rubric. Each call pays for a model's reply, so it is not repeated unasked. */
export function suggestRubric({ sheetId }: InTab): { suggestions: Suggestion[]; unusable: number; spend: Spend } {
  const { opened, rows } = changeEval(sheetId, (locked) => ({
    opened: locked,
    rows: disagreementsIn(recordedRows(locked)).slice(0, MOST_ROWS_READ),
  }));
  const setups = activeSetups(opened.settings);
  if (rows.length === 0)
    throw new UserError(
      'input',
      'There is no row where you and the judge differ, so there is nothing to suggest from.',
    );
  if (!splitModel(setups.judgeModel))
    throw new UserError(
      'key',
      'Suggestions need an AI model, and practice mode is not one. Add an API key under Answers judged.',
    );
  const { values, problems, spend } = haveModelWrite(opened, {
    kind: 'judge',
    note: 'Suggest a better rubric',
    askings: [
      {
        prompt: suggestionPrompt(rows, setups.sharedRubric),
        read: (text: string) => readSuggestions(text, rows, setups.sharedRubric),
      },
    ],
    keep: (locked, all) => storeDrafts(locked, { suggestions: all.flatMap(({ suggestions }) => suggestions) }),
  });
  const [suggested] = values;
  if (!suggested) throw new UserError('input', `No suggestions came back. ${problems[0]}`);
  return { ...suggested, spend };
}
