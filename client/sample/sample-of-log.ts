// Drawing the part of a large log that is judged in the place of all of it.
import { groupBy } from '../../src/base/collections.ts';
import type { Grid } from '../../src/base/grid.ts';
import { seededRandom, shuffled } from '../../src/base/random.ts';
import { groupKey } from '../../src/cases/grouping.ts';
import { roleName } from '../../src/cases/roles.ts';

/** Enough for the decision, and for a topic with a tenth of the traffic to get a rate of its own. */
const SAMPLE_REPLIES = 500;
/** A conversation counts as one in the ranges, so long ones must not leave the sample with few. */
const FEWEST_CONVERSATIONS = 50;
/** A longer one is a session that many people share, and would decide the figure by itself. */
const LONGEST_CONVERSATION = SAMPLE_REPLIES / 2;
const SEED = 1;

/**
 * Some rows of a log's grid in the log's order, under its header row. Every reply has the same chance. The number of
 * conversations is fixed first, since drawing until there are enough replies would favour the long ones.
 */
export function sampleOfLog([headers = [], ...rows]: Grid): { grid: Grid; hasWholeConversations: boolean } {
  const column = headers.indexOf(roleName('conversation'));
  const conversations = [...groupBy(rows.keys(), (row) => groupKey(rows[row]?.[column] ?? '') || row).values()];
  const hasWholeConversations = conversations.every(({ length }) => length <= LONGEST_CONVERSATION);
  const units = hasWholeConversations ? conversations : rows.map((_, row) => [row]);
  const fewest = Math.min(FEWEST_CONVERSATIONS, Math.ceil(units.length / 2));
  const wanted = Math.max(fewest, Math.round((units.length * SAMPLE_REPLIES) / rows.length));
  const drawn = new Set(shuffled(units, seededRandom(SEED)).slice(0, wanted).flat());
  return { grid: [headers, ...rows.filter((_, row) => drawn.has(row))], hasWholeConversations };
}
