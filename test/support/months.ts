// Made-up months of judged replies, as the tab of a log holds them.
const MONTH_HEADERS = ['ID', 'Question', 'Answer', 'Conversation', 'Topic', 'Verdict', 'Expert verdict', 'Status'];

const word = (isPass) => (isPass === undefined ? '' : isPass ? 'Pass' : 'Fail');

/** Each reply is `{ conversation, topic, isPassed, isGood, status }`. Every tenth question is a popular one, and IDs start at 1. */
export function monthGrid(name, replies) {
  const rows = replies.map(({ conversation, topic = '', isPassed, isGood, status = '' }, n) => [
    `Q${n + 1}`,
    n % 10 === 0 ? `Popular question ${n % 30}` : `Question ${n} of ${name}`,
    status.startsWith('Answer') ? '' : `Answer ${n} of ${name}`,
    `c${conversation ?? n}`,
    topic,
    status ? '' : word(isPassed),
    word(isGood),
    status,
  ]);
  return [MONTH_HEADERS, ...rows];
}

/** `passed` of `total` replies, with the fails spread evenly. */
export function replies(passed, total, more = () => ({})) {
  return Array.from({ length: total }, (_, n) => {
    const isPassed = Math.floor(((n + 1) * passed) / total) > Math.floor((n * passed) / total);
    return { isPassed, ...more(n, isPassed) };
  });
}
