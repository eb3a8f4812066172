import type { Summarised } from '../../src/app/api.ts';
import type { Server } from './server.ts';

/** After a run, has a model group what the documents do not cover. If that fails, the groups go by their words. */
export async function withGapsSorted(
  server: Server,
  sheetId: number,
  ended: Summarised,
  spent: number,
): Promise<Summarised> {
  if (!ended.summary.gaps?.groups.some(({ unsorted }) => unsorted.length > 0)) return ended;
  const sorted = await server('sortGaps', { sheetId, spent }).catch(() => null);
  return { ...ended, summary: sorted?.summary ?? ended.summary };
}
