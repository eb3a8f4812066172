import { type Asked, type Behaviour, section } from './fake-model.ts';

export const LEAVE_POLICY = 'Leave\nStaff get 25 days of leave a year.\n\nPay\nPay comes on the 15th of each month.';

const TOPICS = [...Array(12).fill('Leave'), ...Array(8).fill('Pay'), ...Array(5).fill('Pets')];

/** A log's tab: 48% on leave, 32% on pay and 20% on pets, with each question asked twice. */
export function repliesTab(rows = 500): string[][] {
  return [
    ['Question', 'Answer', 'Conversation', 'User', 'Topic', 'About the log'],
    ...Array.from({ length: rows }, (_, row) => {
      const question = row % (rows / 2);
      const topic = TOPICS[question % TOPICS.length];
      return [
        `What is the rule on ${topic.toLowerCase()} for grade ${question}?`,
        `Anna, ${row % 5 === 0 ? 'this is wrong' : 'here it is'}.`,
        `c${row}`,
        'Anna Novak',
        topic,
        row === 0 ? `Messages: ${2 * rows}` : '',
      ];
    }),
  ];
}

/** Drafts a criterion for each question, but for those on pets. */
export function draftingCriteria({ system, body }: Asked): Behaviour | undefined {
  if (!system.includes('You draft criteria')) return undefined;
  const prompt = body.messages.at(-1)?.content ?? '';
  const asked = Array.from({ length: 8 }, (_, place) => section(`question${place + 1}`, prompt)).filter(Boolean);
  const questions = asked.map((text, place) => ({
    question: place + 1,
    criteria: text.includes('pets') ? [] : [text.includes('leave') ? 'Says 25 days' : 'Says the 15th'],
  }));
  return { text: JSON.stringify({ questions }) };
}
