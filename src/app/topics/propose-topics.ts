import { readTopics, topicsPrompt } from '../../authoring/topic-prompts.ts';
import { TOPIC_CALLS } from '../../records/runs.ts';
import { typedSettings } from '../../records/setting-table.ts';
import { lacksTopics, topicsToOffer } from '../../results/topics.ts';
import type { WorkItem } from '../../run/work.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { storeSettings } from '../eval/store-settings.ts';
import { writeAside } from './write-aside.ts';

export function willProposeTopics({ tab, settings }: OpenEval, work: readonly WorkItem[]): boolean {
  return work.some(({ basis, judges }) => basis && judges) && lacksTopics(tab.table, settings);
}

/**
 * Calls that run side by side agree on topics only if they pick from a list, so one is proposed before any of `work` is
 * judged. Call it without the lock. Null when no call was made.
 */
export function proposeTopics(opened: OpenEval, work: readonly WorkItem[]): { topics: string[]; cost: number } | null {
  const { table } = opened.tab;
  if (!willProposeTopics(opened, work)) return null;
  const prompt = topicsPrompt(table.cases.map(({ question }) => question));
  if (!prompt) return null;
  let { settings } = opened;
  const cost = writeAside(opened, {
    note: TOPIC_CALLS.topics,
    asking: { prompt, read: readTopics },
    spent: 0,
    keep(locked, topics) {
      if (locked.settings.topics.length === 0) storeSettings(locked, typedSettings({ topics }));
      settings = locked.settings;
    },
  });
  return cost === null ? null : { topics: topicsToOffer(table, settings), cost };
}
