import { readTopics, topicsPrompt } from '../../authoring/topic-prompts.ts';
import { TOPIC_CALLS } from '../../records/runs.ts';
import { typedSettings } from '../../records/setting-table.ts';
import { topicsToOffer } from '../../results/topics.ts';
import type { OpenEval } from '../eval/open-eval.ts';
import { storeSettings } from '../eval/store-settings.ts';
import { writeAside } from './write-aside.ts';

/** Calls that run side by side agree on topics only if they pick from a list. Call it without the lock. Returns what it cost. */
export function proposeTopics(opened: OpenEval): number | null {
  const { table } = opened.tab;
  if (topicsToOffer(table, opened.settings).length > 0) return null;
  const prompt = topicsPrompt(table.cases.map(({ question }) => question));
  return (
    prompt &&
    writeAside(opened, {
      note: TOPIC_CALLS.topics,
      asking: { prompt, read: readTopics },
      spent: 0,
      keep(locked, topics) {
        if (locked.settings.topics.length === 0) storeSettings(locked, typedSettings({ topics }));
      },
    })
  );
}
