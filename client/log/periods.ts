// A log as one period of several.

import type { Overlap, Series, Template } from '../../src/app/api.ts';
import { fingerprint } from '../../src/base/fingerprint.ts';
import type { Grid } from '../../src/base/grid.ts';
import { randomName } from '../../src/base/random.ts';
import { UserError } from '../../src/base/user-error.ts';
import { count, listOf } from '../../src/base/words.ts';
import { LOG_HEADERS } from '../../src/cases/log-columns.ts';
import { headerKey, roleName } from '../../src/cases/roles.ts';
import { PERIOD, type PeriodRecord, replyKey } from '../../src/records/periods.ts';
import type { Server } from '../driver/server.ts';
import { logTemplate } from './log-template.ts';
import type { Log, NamedLog } from './read-log.ts';
import { repliesOf } from './replies.ts';
import { readTimes } from './times.ts';

const SENDERS_TRIED = 200;
/** Times of day with no date fall before this. */
const EARLIEST_TIME = Date.UTC(1971, 0);
/** With no times, fewer matches than this are popular questions under conversation numbers that each export counts afresh. */
const LEAST_UNTIMED_OVERLAP = 0.2;

interface Reply {
  cells: readonly string[];
  key: string;
  time: number | null;
}

const headersOf = ({ headers }: Log): string => fingerprint(...headers.map(headerKey).filter(Boolean).sort());

const digestOf = (replies: readonly Reply[]): string =>
  fingerprint(
    replies
      .map(({ key }) => key)
      .sort()
      .join(),
  );

/** The earlier periods that a log could follow, or null. */
export function findSeries(server: Server, log: Log): Promise<Series | null> {
  const senders = [...log.senders.slice(0, SENDERS_TRIED).map(({ name }) => name), log.bot ?? ''];
  return server('findSeries', { headers: headersOf(log), senders });
}

/** The tab that a log becomes. As the next period of a `series`, it has that one's settings and none of its replies. */
export async function periodTemplate(
  server: Server,
  { log, name, series }: NamedLog,
  bot: string,
): Promise<{ template: Template; notices: string[] }> {
  const { grid, counts } = repliesOf(log, bot);
  const all = repliesIn(grid);
  const earlier = series && (await server('followSeries', { series: series.series, span: spanOf(all) }));
  const { fresh, tabs } = withoutOverlaps(all, earlier?.overlaps ?? []);
  if (fresh.length === 0)
    throw new UserError('input', `This log has been read before: its replies are in ${tabs}. Choose a later export.`);

  const { template, notices } = logTemplate(log, bot, name, {
    grid: [grid[0] ?? [], ...fresh.map(({ cells }) => [...cells])],
    counts: { ...counts, replies: fresh.length },
  });
  const record: PeriodRecord = {
    series: series?.series ?? randomName(6),
    headers: headersOf(log),
    digest: digestOf(fresh),
    bot,
    started: Date.now(),
    span: spanOf(fresh),
    saved: null,
  };
  const left = all.length - fresh.length;
  return {
    template: {
      ...template,
      settings: { ...earlier?.settings, ...template.settings, period: String(PERIOD.show(record)) },
    },
    notices: [
      ...(left > 0 ? [`Left out ${count(left, 'reply that is', 'replies that are')} already in ${tabs}.`] : []),
      ...notices,
    ],
  };
}

function repliesIn([headers = [], ...rows]: Grid): Reply[] {
  const column = (header: string): string[] => rows.map((cells) => cells[headers.indexOf(header)] ?? '');
  const [question, answer, history, conversation] = (['question', 'answer', 'history', 'conversation'] as const).map(
    (role) => column(roleName(role)),
  );
  const shown = column(LOG_HEADERS.time);
  return readTimes(shown).map((time, row) => ({
    cells: rows[row] ?? [],
    key: replyKey({
      question: question?.[row] ?? '',
      answer: answer?.[row] ?? '',
      history: history?.[row] ?? '',
      conversation: conversation?.[row] ?? '',
      time: shown[row] ?? '',
    }),
    time: time !== null && time > EARLIEST_TIME ? time : null,
  }));
}

function spanOf(replies: readonly Reply[]): PeriodRecord['span'] {
  const times = replies.flatMap(({ time }) => time ?? []).sort((a, b) => a - b);
  const [from, middle, to] = [times[0], times[times.length >> 1], times.at(-1)];
  return from && middle && to && 2 * times.length > replies.length ? { from, middle, to } : null;
}

function withoutOverlaps(replies: readonly Reply[], overlaps: readonly Overlap[]): { fresh: Reply[]; tabs: string } {
  let fresh = [...replies];
  const names: string[] = [];
  for (const { name, digest, keys, sampled } of overlaps) {
    if (digest === digestOf(fresh)) return { fresh: [], tabs: `the tab “${name}”` };
    const known = new Set(keys);
    const same = fresh.filter(({ key }) => known.has(key));
    const isSure =
      same.some(({ time }) => time !== null) ||
      same.length > LEAST_UNTIMED_OVERLAP * Math.min(known.size, replies.length);
    if (!isSure) continue;
    const wasDrawnFrom = (time: number | null): boolean =>
      sampled !== null && time !== null && time >= sampled.from && time <= sampled.to;
    fresh = fresh.filter(({ key, time }) => !known.has(key) && !wasDrawnFrom(time));
    names.push(`“${name}”`);
  }
  return { fresh, tabs: `the ${names.length === 1 ? 'tab' : 'tabs'} ${listOf(names, 3)}` };
}
