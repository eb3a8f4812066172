// A shop's handbook, and its chatbot's export for any month.
import { seededRandom } from '../../src/base/random.ts';

export const SHOP_HANDBOOK = `# Returns
Returns are free within 30 days of purchase, with the receipt.
# Delivery
Delivery takes three working days, and is free above €50.
# Warranty
The warranty on electronics lasts two years.`;

/** What is asked, a right reply and a wrong one. The handbook has nothing on the last. */
const EXCHANGES = [
  [
    'How long do I have for returns on order #?',
    'You have 30 days, with the receipt.',
    'You have 90 days, even for the wrong size.',
  ],
  ['Are returns free for order #?', 'Yes, within 30 days of purchase.', 'No, sending back a wrong item costs €8.'],
  ['When is the delivery of order #?', 'It takes three working days.', 'Tomorrow, unless the address is wrong.'],
  ['Is there a warranty on order #?', 'Yes, two years on electronics.', 'Five years, whatever goes wrong.'],
  [
    'Can I get a giftcard for order #?',
    'Sorry, our policy does not say.',
    'Yes, a giftcard is never wrong to ask for.',
  ],
];
const CUSTOMERS = ['Anna Novak', 'Marek Dvorsky', 'Lucia Ferrante', 'Tomas Hruby', 'Ingrid Solheim'];

/** Conversations of two questions and their replies, numbered from 1 in each month. `good` of the replies are right. */
export function monthlyExport(month, good, replies = 300) {
  const random = seededRandom(month);
  const rows = Array.from({ length: replies }, (_, n) => {
    const isGood = Math.floor(((n + 1) * good) / replies) > Math.floor((n * good) / replies);
    const [question, right, wrong] = EXCHANGES[Math.floor(random() * EXCHANGES.length)];
    const conversation = Math.floor(n / 2) + 1;
    const at = (minute) => new Date(Date.UTC(2026, month - 1, 1, 3 * conversation, minute)).toISOString();
    return [
      [`${conversation}`, at(2 * (n % 2)), CUSTOMERS[conversation % 5], question.replace('#', month * 1000 + n)],
      [`${conversation}`, at(2 * (n % 2) + 1), 'Aria', `${isGood ? right : wrong} I hope that helps.`],
    ];
  });
  return [['conversation_id', 'timestamp', 'sender', 'message'], ...rows.flat()];
}
