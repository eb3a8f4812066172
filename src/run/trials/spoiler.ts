import type { StepKind } from '../../cases/status-words.ts';
import { STEP_KINDS } from '../../cases/status-words.ts';
import type { Challenge } from '../../records/challenges.ts';
import { splitModel } from '../../records/model-names.ts';
import type { Settings } from '../../records/setting-table.ts';
import { activeSetups } from '../../records/settings.ts';
import type { Setups } from '../../records/setup.ts';
import { modelOf } from '../../records/setup.ts';
import type { ReviewedRow } from '../../results/reviewed-rows.ts';
import type { SpoilingTask } from '../../review/spoiling.ts';
import { spoilingTasks } from '../../review/spoiling.ts';
import { practiceSpoiledCopy } from '../practice/spoiler.ts';

/** Which step's model writes spoiled copies; null for practice mode. A judge should not be marking its own work. */
export function spoilerOf(setups: Setups): StepKind | null {
  return STEP_KINDS.find((kind) => splitModel(modelOf(kind, setups))) ?? null;
}

export function nextSpoilingTasks(
  rows: readonly ReviewedRow[],
  made: readonly Challenge[],
  settings: Settings,
): SpoilingTask[] {
  const isPractice = spoilerOf(activeSetups(settings)) === null;
  const hasFigure = ({ row }: SpoilingTask): boolean => /\p{Nd}/u.test(row.answer);
  return spoilingTasks(rows, made, (task) =>
    isPractice ? practiceSpoiledCopy(task) !== null : task.flaw !== 'number' || hasFigure(task),
  );
}
