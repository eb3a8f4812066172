import { groupBy } from '../base/collections.ts';
import { shuffled } from '../base/random.ts';
import { sharedUnitOf } from '../cases/grouping.ts';
import type { Case } from '../cases/table.ts';
import { pairingKeys } from '../results/side-results.ts';

const SHARE_HELD_BACK = 0.25;

/** A random quarter of the cases. Rows of one Group, and systems' rows for one question, go together. */
export function rowsToHoldBack(cases: readonly Case[], random: () => number): Case[] {
  const keyOfRow = pairingKeys(cases);
  const units = [...groupBy(cases, (row) => sharedUnitOf(row) || keyOfRow(row)).values()];
  return shuffled(units, random)
    .slice(0, Math.round(units.length * SHARE_HELD_BACK))
    .flat();
}
