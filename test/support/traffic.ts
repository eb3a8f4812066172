import { findingNotes, whyText } from '../../src/judge/why.ts';

interface Asked {
  topic?: string;
  /** What the documents lack. With null, the question asks nothing of them. */
  gap?: string | null;
  isBad?: boolean;
  label?: string;
  times?: number;
}

export const TRAFFIC_HEADERS = ['Question', 'Answer', 'Verdict', 'Why', 'Expert verdict', 'Times asked'];

/** A row that has been judged against documents. */
export function asked(
  question: string,
  { topic = '', gap, isBad = false, label = '', times = 1 }: Asked = {},
): string[] {
  const notes = findingNotes({
    topic,
    isCovered: gap === null ? null : gap === undefined,
    gap: gap ?? '',
    passage: null,
  });
  const why = whyText(['Keeps to the documents'], [{ met: !isBad, explanation: 'Checked.' }], notes);
  const answer = isBad ? 'A wrong answer.' : gap ? 'The handbook does not say.' : 'It is in the handbook.';
  return [question, answer, isBad ? 'Fail' : 'Pass', why, label, String(times)];
}

/** 100 questions in 30 rows. Three holes, each worded in several ways, are asked about 12, 8 and 5 times. */
export const TRAFFIC = [
  TRAFFIC_HEADERS,
  ...Array.from({ length: 10 }, (_, n) =>
    asked(`How much leave do I get in year ${n}?`, { topic: n % 2 ? 'Leave' : 'leave.', isBad: n < 2, times: 4 }),
  ),
  ...Array.from({ length: 5 }, (_, n) => asked(`When is pay day in month ${n}?`, { topic: 'Pay', times: 3 })),
  asked('Can I take a sabbatical?', { topic: 'Leave', gap: 'sabbatical leave', times: 6 }),
  asked('Is a sabbatical paid?', { topic: 'Leave', gap: 'pay during a sabbatical', isBad: true, times: 4 }),
  asked('How long can a sabbatical be?', { topic: 'Leave', gap: 'Sabbaticals', times: 2 }),
  asked('Is there pet insurance?', { topic: 'Benefits', gap: 'pet insurance', times: 5 }),
  asked('Which pets can be insured?', { topic: 'Benefits', gap: 'insurance for pets', times: 3 }),
  asked('Can I work from Spain?', { topic: 'Remote work', gap: 'working abroad', times: 3 }),
  asked('May I work abroad for a month?', { topic: 'Remote work', gap: 'Policy on work abroad', times: 2 }),
  asked('Is there dental insurance?', { topic: 'Benefits', gap: 'dental insurance' }),
  ...Array.from({ length: 6 }, (_, n) => asked(`Tell me joke ${n}`, { topic: 'Other', gap: null, times: 3 })),
  ['Is anyone there?', '#N/A', '', '', '', '1'],
];
