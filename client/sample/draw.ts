// Drawing different questions so that each topic has its share of the cases.
import { groupBy, sumOf } from '../../src/base/collections.ts';

/** A question under one topic. People may have asked it under others too. */
export interface Candidate {
  /** The same number for every topic that has it. */
  question: number;
  topic: string;
  messages: number;
}

export interface DrawnTopic<C> {
  name: string;
  messages: number;
  /** The most asked first. `standsFor` adds up to the topic's messages. */
  drawn: (C & { standsFor: number })[];
}

interface Pool<C> {
  name: string;
  messages: number;
  /** In the order of the draw. Those before `next` have all been taken, by this topic or another. */
  candidates: C[];
  next: number;
  isSpent: boolean;
}

/**
 * Each topic gets its share of `size`, rounded up or down, unless it has too few different questions. Within a topic,
 * a question's chance goes by how often it was asked. No question is drawn twice. The topics come largest first.
 */
export function drawInProportion<C extends Candidate>(
  candidates: readonly C[],
  size: number,
  random: () => number,
): DrawnTopic<C>[] {
  const raced = candidates
    .map((candidate) => ({ candidate, time: -Math.log(random()) / candidate.messages }))
    .sort((a, b) => a.time - b.time)
    .map(({ candidate }) => candidate);
  const pools = [...groupBy(raced, ({ topic }) => topic)].map(
    ([name, own]): Pool<C> => ({
      name,
      messages: sumOf(own, ({ messages }) => messages),
      candidates: own,
      next: 0,
      isSpent: false,
    }),
  );
  const holders = new Map<number, Pool<C>>();
  for (const pool of placesInOrder(pools, size)) {
    if (holders.size >= size) break;
    pool.isSpent ||= !takeOne(pool, holders, new Set());
  }
  return pools
    .sort((a, b) => b.messages - a.messages || (a.name < b.name ? -1 : 1))
    .map((pool) => {
      const drawn = pool.candidates.filter(({ question }) => holders.get(question) === pool);
      return { name: pool.name, messages: pool.messages, drawn: withWeights(drawn, pool.messages) };
    });
}

/** Whose turn each place is: the topic furthest short of its share, and once none is short, in proportion. */
function placesInOrder<C>(pools: readonly Pool<C>[], size: number): Pool<C>[] {
  const total = sumOf(pools, ({ messages }) => messages);
  return pools
    .flatMap((pool) =>
      pool.candidates.slice(0, size).map((_, held) => {
        const short = (size * pool.messages) / total - held;
        return { pool, rank: short > 0 ? -short : (held + 0.5) / pool.messages };
      }),
    )
    .sort((a, b) => a.rank - b.rank)
    .map(({ pool }) => pool);
}

/** A topic that has run out takes a shared question back from another, if that one can draw a further one. */
function takeOne<C extends Candidate>(pool: Pool<C>, holders: Map<number, Pool<C>>, asked: Set<Pool<C>>): boolean {
  asked.add(pool);
  const { candidates } = pool;
  while (holders.has(candidates[pool.next]?.question ?? -1)) pool.next++;
  const taken =
    candidates[pool.next] ??
    candidates.find(({ question }) => {
      const holder = holders.get(question);
      return holder && !holder.isSpent && !asked.has(holder) && takeOne(holder, holders, asked);
    });
  if (taken) holders.set(taken.question, pool);
  return taken !== undefined;
}

/** A frequent question stands for its own messages, and the rarer ones share the rest of the topic's equally. */
function withWeights<C extends Candidate>(drawn: readonly C[], messages: number): (C & { standsFor: number })[] {
  let left = messages;
  return [...drawn]
    .sort((a, b) => b.messages - a.messages)
    .map((candidate, place) => {
      const standsFor = Math.max(candidate.messages, Math.round(left / (drawn.length - place)));
      left -= standsFor;
      return { ...candidate, standsFor };
    });
}
