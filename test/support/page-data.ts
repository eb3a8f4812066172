import type { PageData } from '../../src/app/api.ts';
import type { Fix } from '../../src/app/share/page-fixes.ts';
import { rate } from '../../src/stats/rate.ts';

/** The data of a page with every part, and with `text` wherever the user's words go. */
export function fullPage(text: string, decision: Partial<PageData['decision']> = {}): PageData {
  const fix: Fix = {
    kind: 'criterion',
    subject: text,
    owner: 'handbook',
    state: 'back',
    count: 1200,
    share: 0.12,
    examples: [
      {
        row: 2,
        question: text,
        answer: text,
        right: { from: 'reference', text: `${text}.` },
        why: { from: 'judge', text },
      },
    ],
  };
  return {
    version: '1.0.0',
    made: '2026-09-28 12:00:00 UTC',
    tabName: text,
    assistant: `2 ${text}`,
    round: 12,
    decision: {
      goal: 0.9,
      status: 'misses',
      chance: 0,
      passRate: { value: 0.56, low: 0.45, high: 0.66 },
      basis: 'expert',
      isOverruled: false,
      rows: 10_000,
      read: 60,
      open: 140,
      waiting: 120,
      unanswered: 0,
      doubted: 0,
      labelsLeft: 0,
      rowsThatWouldHelp: null,
      ...decision,
    },
    missedGoals: [1, 0.9].map((target) => ({ measure: 'success', target, category: text, bad: 1200, rows: 2000 })),
    scope: { sample: { replies: 10_000, drawnFrom: 25_000 }, hardCases: { rows: 120, good: rate(100, 120) } },
    conversations: { k: 1200, n: 4000, value: 0.3, low: 0.22, high: 0.39 },
    log: { messages: 30_000, replies: 10_000, smallTalk: 2000, withPeople: 300, cutShort: 120, ratedOnly: 0 },
    twins: { pairs: 12, compared: 11, figuresOnly: 11, dismissed: 0, differ: 2 },
    lastCheck: { by: 'judge', when: '2026-09-01 12:00:00 UTC', day: '2026-09-01', share: 0.61 },
    logTimes: ['2026-08-29 09:00', '2026-09-27 17:00'],
    checks: { checks: [], lastDay: '2026-09-28', today: '2026-09-29', every: '' },
    topics: [text, text, text, text, text, ''].map((name) => ({ name, share: 0.16, good: 1000, known: 1500 })),
    gaps: { share: 0.12, subjects: [text, text, text].map((name) => ({ name, asked: 1200, example: text })) },
    fixes: [fix, fix, fix],
    bad: 4400,
    fixed: [fix, fix, fix],
    since: null,
    judge: { judged: 9000, checked: 60, agreed: 54 },
    unanswered: 300,
    unjudged: 120,
    practice: 10,
    comment: text,
    wordUses: { lowerCase: [], things: [], names: [], known: [], notNames: [] },
  };
}

/** What a reader sees, on one line. */
export function textOf({ source }: { source: string }): string {
  return source
    .replace(/^[\s\S]*<body>/, '')
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ');
}
