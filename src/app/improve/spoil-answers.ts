import { countOf } from '../../base/collections.ts';
import { fingerprint } from '../../base/fingerprint.ts';
import { UserError } from '../../base/user-error.ts';
import { count } from '../../base/words.ts';
import { inputsOf } from '../../records/case-inputs.ts';
import type { Challenge } from '../../records/challenges.ts';
import { timestamp } from '../../records/format.ts';
import { PRACTICE } from '../../records/model-names.ts';
import { activeSetups } from '../../records/settings.ts';
import { modelOf } from '../../records/setup.ts';
import type { SpoiledCopy, SpoilingTask } from '../../review/spoiling.ts';
import { readSpoiledCopy, spoilingPrompt } from '../../review/spoiling.ts';
import { practiceSpoiledCopy } from '../../run/practice/spoiler.ts';
import { nextSpoilingTasks, spoilerOf } from '../../run/trials/spoiler.ts';
import type { InTab, Notices } from '../envelope.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { changeEval } from '../eval/open-eval.ts';
import { readChallenges, readHistory, readRows } from '../eval/read-eval.ts';
import { refreshTab } from '../eval/refresh-tab.ts';
import { storeSettings } from '../eval/store-settings.ts';
import { usableTable } from '../eval/usable-table.ts';
import { haveModelWrite } from '../run/have-model-write.ts';

/** Writes the next few spoiled copies, unless there are no longer exactly `made` of them. */
export function spoilAnswers({ sheetId, made }: InTab & { made: number }): Notices {
  const { opened, tasks } = changeEval(sheetId, (locked) => {
    usableTable(locked);
    locked.store.challenges.checkEditable();
    storeSettings(locked);
    refreshTab(locked, readHistory(locked));
    const challenges = readChallenges(locked);
    return {
      opened: locked,
      tasks: challenges.length === made ? nextSpoilingTasks(readRows(locked), challenges, locked.settings) : null,
    };
  });
  if (!tasks) return { notices: [] };
  if (tasks.length === 0)
    throw new UserError('input', 'No answer is left that both you and the judge passed. Review more rows first.');

  const setups = activeSetups(opened.settings);
  const kind = spoilerOf(setups);
  const stamp = {
    evalKey: opened.binding.evalKey,
    when: timestamp(Date.now()),
    writtenBy: kind ? modelOf(kind, setups) : PRACTICE,
  };
  const challengeOf = ({ row, flaw }: SpoilingTask, copy: SpoiledCopy): Challenge => {
    // A flaw that would not go into an answer is recorded too, so that it is not paid for again.
    const state = copy.answer ? 'waiting' : 'fine';
    return { ...inputsOf(row), ...copy, ...stamp, caseId: row.id, flaw, original: row.answer, state, reviewer: '' };
  };
  if (!kind) {
    const copies = tasks.map((task) => challengeOf(task, practiceSpoiledCopy(task) ?? { answer: '', change: '' }));
    changeEval(sheetId, (locked) => keepCopies(locked, copies));
    return { notices: [] };
  }

  const { values: copies, problems } = haveModelWrite(opened, {
    kind,
    note: 'Write spoiled copies',
    askings: tasks.map((task) => ({
      prompt: spoilingPrompt(task),
      read(text: string): Challenge | null {
        const copy = readSpoiledCopy(text, task);
        return copy && challengeOf(task, copy);
      },
    })),
    keep: keepCopies,
  });
  const unspoiled = countOf(copies, ({ answer }) => answer === '');
  if (copies.length === 0) throw new UserError('input', `No copy could be written. ${problems[0]}`);
  return {
    notices: [
      ...(problems.length > 0
        ? [`${problems.length} of the ${tasks.length} copies could not be written. ${problems[0]}`]
        : []),
      ...(unspoiled > 0 ? [`The model found no way to put the flaw into ${count(unspoiled, 'answer')}.`] : []),
    ],
  };
}

function keepCopies(opened: OpenEval, copies: readonly Challenge[]): void {
  const taskOf = ({ caseId, flaw, original }: Challenge): string => fingerprint(caseId, flaw, original);
  const kept = new Set(readChallenges(opened).map(taskOf));
  opened.store.challenges.append(copies.filter((copy) => !kept.has(taskOf(copy))));
}
