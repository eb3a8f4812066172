import { takeWithin } from '../../base/collections.ts';
import type { Cell } from '../../base/grid.ts';
import { fieldsOf, rowCodec } from '../../records/fields.ts';
import { STEPS } from '../../records/steps.ts';
import { PAGE_CHARACTERS } from '../../run/pages.ts';
import { changeEval } from '../eval/open-eval.ts';
import { spentSteps } from './spent-steps.ts';

const CHARACTERS_AROUND_A_STEP = 400;

/** A page of the Log rows that no result in the tab rests on. `stamp` stands for all of them. */
export function exportOldRuns({ sheetId, from }: { sheetId: number; from: number }): {
  header: string[];
  rows: Cell[][];
  total: number;
  stamp: string;
  /** What Compare will no longer offer once they are cleared. */
  leaving: string[];
} {
  return changeEval(sheetId, (opened) => {
    const { steps, stamp, leaving } = spentSteps(opened);
    const header = fieldsOf(STEPS).map(([, field]) => field.header);
    const page = takeWithin(
      steps.slice(from),
      PAGE_CHARACTERS,
      ({ text, result }) => text.length + result.length + CHARACTERS_AROUND_A_STEP,
    );
    return { header, rows: page.map(rowCodec(STEPS, header).write), total: steps.length, stamp, leaving };
  });
}
