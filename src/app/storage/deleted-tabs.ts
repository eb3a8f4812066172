import { idOfKey } from '../../cases/table.ts';
import { readStoredEvals } from '../../records/setting-rows.ts';
import { parseSettings } from '../../records/setting-table.ts';
import type { Step } from '../../records/steps.ts';
import type { Deletions } from '../../run/storage/deleted-rows.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { openEval, usersSheets } from '../eval/open-eval.ts';

/** What one eval holds of the rows that are to be forgotten. */
export interface RecordsToForget extends Pick<Deletions, 'steps' | 'isDeleted'> {
  opened: OpenEval;
  keepsId(id: string): boolean;
}

/** The same questions in the records of tabs that have been deleted, such as copies. No tab is left to forget them from. */
export function inDeletedTabs(opened: OpenEval, forgotten: readonly Step[]): RecordsToForget[] {
  const { store } = opened;
  const live = new Set(usersSheets(store).map((sheet) => openEval(sheet, store).binding.evalKey));
  const asked = new Set(forgotten.flatMap(({ plan, input }) => (plan ? [input, plan.asked ?? input] : [])));
  return readStoredEvals(store.settings.all()).flatMap(({ typed, ...binding }): RecordsToForget[] => {
    const steps = live.has(binding.evalKey) ? [] : store.log.all().filter(({ evalKey }) => evalKey === binding.evalKey);
    const plans = steps.filter(({ plan, input }) => plan && (asked.has(input) || asked.has(plan.asked ?? input)));
    const ids = new Set(plans.map(({ caseKey }) => idOfKey(caseKey)));
    if (ids.size === 0) return [];
    return [
      {
        opened: { ...opened, binding, settings: parseSettings(typed).settings },
        steps: steps.filter(({ caseKey }) => ids.has(idOfKey(caseKey))),
        isDeleted: ({ caseId }) => ids.has(caseId),
        keepsId: (id) => !ids.has(id),
      },
    ];
  });
}
