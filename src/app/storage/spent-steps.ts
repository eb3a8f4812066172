import { fingerprint } from '../../base/fingerprint.ts';
import { timestamp } from '../../records/format.ts';
import type { Step } from '../../records/steps.ts';
import { stepKey } from '../../records/steps.ts';
import { checkFree } from '../../run/lease.ts';
import type { Clearing } from '../../run/storage/make-room.ts';
import { planClearing } from '../../run/storage/make-room.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { claimantOf } from '../eval/open-eval.ts';
import { readWholeEval } from '../eval/read-eval.ts';

export function spentSteps(opened: OpenEval): Clearing & { steps: Step[]; stamp: string } {
  const data = readWholeEval(opened);
  checkFree(data.history.runs, claimantOf(opened));
  const clearing = planClearing(data, opened.binding.evalKey, timestamp(Date.now()));
  const steps = opened.store.log.all().filter(clearing.isSpent);
  return { ...clearing, steps, stamp: fingerprint(steps.map(stepKey).join()) };
}
