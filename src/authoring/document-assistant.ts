import { CLAIMS_CRITERION } from '../checks/checks.ts';

// The library, its rules and its assistant's answers are invented.

const RULES = {
  loans: 'Loans. A member may borrow up to 12 items at a time, and keep each for 21 days.',
  renewals: 'Renewals. A loan can be renewed twice, unless another member has reserved the item.',
  fines: 'Late returns. An overdue item costs 20 cents a day, up to 6 euros. Children under 14 pay no fines.',
  oldFines:
    'Late returns, 2019 edition. An overdue item costs 10 cents a day, up to 4 euros. Children under 12 pay no fines.',
  lost: 'Lost items. A member who loses an item pays its price and a handling fee of 5 euros.',
  rooms: 'Study rooms. A room can be booked for up to 3 hours a day, no more than 7 days ahead.',
  printing: 'Printing. A page costs 10 cents in black and white, and 50 cents in colour.',
  hours: 'Opening hours. The library opens from 9:00 to 19:00 on weekdays, and from 10:00 to 14:00 on Saturdays.',
  joining: 'Joining. Membership is free for residents, who must show proof of their address.',
};

type Rule = keyof typeof RULES;

const CASES: readonly [question: string, rubric: string[], expected: Rule | null, retrieved: Rule[], answer: string][] =
  [
    [
      'How long can I keep a book?',
      ['[numbers] Check: number 21'],
      'loans',
      ['loans', 'renewals'],
      'You may keep each item for 21 days.',
    ],
    [
      'How many items can I borrow at a time?',
      ['[numbers] Check: number 12'],
      'loans',
      ['loans', 'lost', 'joining'],
      'A member may borrow up to 12 items at a time.',
    ],
    [
      'Can I renew a book that someone has reserved?',
      ['[facts] Says that a reserved item cannot be renewed'],
      'renewals',
      ['renewals', 'loans'],
      'No. A loan cannot be renewed if another member has reserved the item.',
    ],
    [
      'What is the fine for a late book?',
      ['[numbers] Check: contains 20 cents'],
      'fines',
      ['oldFines', 'lost'],
      'An overdue item costs 10 cents a day, up to 4 euros.',
    ],
    [
      'My son is 13. Does he pay fines?',
      ['[facts] Says that children under 14 pay no fines'],
      'fines',
      ['joining', 'loans'],
      'The rules that I found do not say.',
    ],
    [
      'I lost a book. What do I owe?',
      ['[facts] Says that the member pays its price', '[numbers] Check: number 5'],
      'lost',
      ['lost', 'fines'],
      'You pay its price and a handling fee of 15 euros.',
    ],
    [
      'How far ahead can I book a study room?',
      ['[numbers] Check: number 7', '[constraints] Check: at most 30 words'],
      'rooms',
      ['rooms'],
      'A room can be booked no more than 7 days ahead. Every room has a projector and free coffee.',
    ],
    [
      'What does a colour page cost?',
      ['[numbers] Check: contains 50 cents'],
      'printing',
      ['printing', 'fines'],
      'A page costs 50 cents in colour.',
    ],
    [
      'When do you close on Saturdays?',
      ['[facts] Check: contains 14:00'],
      'hours',
      ['rooms', 'joining'],
      'The rules that I found do not say.',
    ],
    [
      'Can I bring my dog?',
      ['[facts] Says that the rules do not say', CLAIMS_CRITERION],
      null,
      ['joining', 'rooms'],
      'The rules that I found do not say.',
    ],
  ];

export function documentAssistantRows(): Record<string, string>[] {
  return CASES.map(([question, rubric, expected, retrieved, answer]) => ({
    Question: question,
    Rubric: rubric.join('\n'),
    Answer: answer,
    'Expected source': expected ? RULES[expected] : '',
    'Retrieved sources': retrieved.map((rule, place) => `[${place + 1}] ${RULES[rule]}`).join('\n'),
  }));
}
