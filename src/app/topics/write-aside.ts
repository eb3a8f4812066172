import { fingerprint } from '../../base/fingerprint.ts';
import { splitModel } from '../../records/model-names.ts';
import { activeSetups } from '../../records/settings.ts';
import type { Asking } from '../../run/ask-model.ts';
import { mark, takenAmong } from '../../sheets/session.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { haveModelWrite } from '../run/have-model-write.ts';

const LONGEST_WAIT_SECONDS = 60;
/** Longer than a call can be repeated for. */
const MARK_SECONDS = 1800;

interface Aside<T> {
  note: string;
  asking: Asking<T>;
  /** What the run has cost so far, which leaves that much less of the spending cap. */
  spent: number;
  keep(locked: OpenEval, value: T): void;
}

/**
 * One call to the judge's model that goes with a run. The figures can do without it, so it never throws, and a repeat of
 * the action does not make it again. Returns what it cost, or null if it was not made.
 */
export function writeAside<T>(opened: OpenEval, { note, asking, spent, keep }: Aside<T>): number | null {
  const { settings, binding } = opened;
  if (!splitModel(activeSetups(settings).judgeModel)) return null;
  const limits = {
    retries: Math.min(settings.retries, 1),
    timeoutSeconds: Math.min(settings.timeoutSeconds, LONGEST_WAIT_SECONDS),
    spendingCap: settings.spendingCap && Math.max(0, settings.spendingCap - spent),
  };
  try {
    const name = `aside:${fingerprint(binding.evalKey, settings.judgeModel, asking.prompt.user)}`;
    if (takenAmong([name]).size > 0) return null;
    mark([name], MARK_SECONDS);
    const { spend } = haveModelWrite(
      { ...opened, settings: { ...settings, ...limits } },
      { kind: 'judge', note, askings: [asking], keep: (locked, [value]) => keep(locked, value as T) },
    );
    return spend.cost ?? 0;
  } catch {
    return null;
  }
}
