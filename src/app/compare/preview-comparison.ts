import type { KnownTabs } from '../../records/format.ts';
import type { Side } from '../../records/sides.ts';
import { checkSideCount } from '../../records/sides.ts';
import { readStore } from '../../sheets/store.ts';
import type { InTab } from '../envelope.ts';
import { evalSheet, openEval, withInheritance } from '../eval/open-eval.ts';
import type { Compared } from './compare-sides.ts';
import { compareIn } from './compare-sides.ts';

/** A comparison to be shown while its tab is drawn. Changes nothing. */
export function previewComparison({ sheetId, sides, hints }: InTab & { sides: Side[]; hints?: KnownTabs }): Compared {
  checkSideCount(sides.length);
  return readStore(hints, (store) => compareIn(withInheritance(openEval(evalSheet(sheetId), store)), sides));
}
