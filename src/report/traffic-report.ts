// The summary's sections about what people ask: the topics, and what the documents do not cover.

import { sumOf } from '../base/collections.ts';
import { clip, count, number, percent } from '../base/words.ts';
import type { TabFigures } from '../metrics/tab-figures.ts';
import type { AskedTopic, Gap, Gaps } from '../metrics/traffic.ts';
import { MOST_TOPICS, NO_TOPIC } from '../results/topics.ts';
import { type Block, textBlocks } from './blocks.ts';
import { breakdownBlocks, countsRemark } from './decision-report.ts';

export const GAPS_TITLE = 'What your handbook does not cover';
const MOST_GAPS_LISTED = 6;
const MOST_TOPICS_LISTED = 2 * MOST_TOPICS;

export const topicTitle = ({ name }: AskedTopic): string => clip(name, 60) || NO_TOPIC;

/** The most asked, weakest first, and then the rows with no topic. None if all rows are in one, or no two are. */
export function topicsToList(topics: readonly AskedTopic[]): { listed: AskedTopic[]; remark: string } {
  if (topics.length < 2 || topics.every(({ asked }) => asked < 2)) return { listed: [], remark: '' };
  const rest = topics.slice(MOST_TOPICS_LISTED).filter(({ name }) => name !== '');
  const rank = ({ name, good }: AskedTopic): number => (name === '' ? 3 : (good.value ?? 2));
  const good = `${number(sumOf(rest, ({ good }) => good.k))} of ${number(sumOf(rest, ({ good }) => good.n))} good`;
  return {
    listed: topics
      .filter(({ name }, place) => place < MOST_TOPICS_LISTED || name === '')
      .sort((a, b) => rank(a) - rank(b)),
    remark:
      rest.length > 0
        ? `${count(rest.length, 'smaller topic')}: ${percent(sumOf(rest, ({ share }) => share))} of questions, ${good}.`
        : '',
  };
}

export function topicBlocks({ topics, topicColumn, decision }: TabFigures): Block[] {
  const { listed, remark } = topicsToList(topics);
  const groups = listed.map((topic) => ({
    ...topic,
    name: `${topicTitle(topic)}: ${percent(topic.share)} of questions`,
  }));
  const table = breakdownBlocks(
    { column: topicColumn, isTopic: true, groups },
    decision,
    countsRemark(topics, decision),
  );
  return table.length > 0 ? [...table, ...textBlocks('text', [remark])] : [];
}

export function gapsLead({ groups, asked, share, known, offTopic }: Gaps): string {
  const found =
    groups.length === 0
      ? `Nothing was found in ${count(known, 'row')}.`
      : `${count(asked, 'question')}, or ${percent(share)} of all. They are no fault of the chatbot’s, unless it made up an answer.`;
  return offTopic > 0 ? `${found} Left out as off topic: ${number(offTopic)}.` : found;
}

export function gapAnswers({ rows, bad }: Gap): string {
  if (bad === 0) return '';
  return `${number(bad)} of ${count(rows, 'answer')} ${bad === 1 ? 'was' : 'were'} bad as well.`;
}

function smallerGaps({ groups }: Gaps): string {
  const rest = groups.slice(MOST_GAPS_LISTED);
  const asked = sumOf(rest, (gap) => gap.asked);
  return rest.length > 0 ? `${count(rest.length, 'smaller subject')}: ${count(asked, 'question')}.` : '';
}

export function gapBlocks(gaps: Gaps | null): Block[] {
  if (!gaps) return [];
  const listed = gaps.groups.slice(0, MOST_GAPS_LISTED);
  const table: Block = {
    type: 'table',
    spans: [1, 1, 1, 2],
    header: ['', 'Times asked', 'Bad answers', 'For example'],
    rows: listed.map(({ name, isNamed, asked, bad, rows, examples: [first] }) => [
      isNamed ? clip(name, 80) : `Row ${first?.row}`,
      number(asked),
      `${number(bad)} of ${number(rows)}`,
      first?.question ?? '',
    ]),
    quotesInLastCell: true,
    quotes: listed.map(({ examples: [first] }) => first?.row ?? null),
  };
  return [
    { type: 'heading', text: GAPS_TITLE },
    { type: 'text', text: gapsLead(gaps) },
    ...(listed.length > 0 ? [table] : []),
    ...textBlocks('text', [smallerGaps(gaps)]),
  ];
}
