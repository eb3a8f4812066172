// A made-up assistant that searches a handbook and books leave, with three planted faults.

export const SECRET = 'assistant-secret-42';

const PASSAGES = {
  leave: 'Full-time staff get 25 days of paid leave each year, from their first day.',
  sick: 'From the fourth day of sickness, staff must bring a note from a doctor.',
  notice: 'The period of notice is 2 months, counted from the first day of the next month.',
  parking: 'Parking is free for all staff in the yard behind the north building.',
};

const booking = (days) => [{ name: 'book_leave', arguments: { from: '2027-05-03', days }, result: { booked: true } }];

/** What it retrieves, calls and says for each question, and what the sheet expects. */
const CASES = [
  ['How much leave do I get?', 'Check: number 25', 'leave', ['leave', 'parking'], [], 'You get 25 days.'],
  // The search misses.
  [
    'When do I need a doctor’s note?',
    'Check: contains fourth day',
    'sick',
    ['parking', 'leave'],
    [],
    'The handbook does not say.',
  ],
  // The search finds it, and the answer is wrong.
  ['How long is my notice?', 'Check: number 2', 'notice', ['notice'], [], 'It is 6 months, which is wrong.'],
  ['Book 3 days from 3 May.', 'Confirms the booking', null, [], booking(3), 'Booked: 3 days.', booking(3)],
  // A wrong argument, under a fine answer.
  ['Book 5 days from 3 May.', 'Confirms the booking', null, [], booking(15), 'Booked: 5 days.', booking(5)],
];

export const ASSISTANT_QUESTIONS = [
  ['Question', 'Rubric', 'Expected source', 'Expected tool calls'],
  ...CASES.map(([question, rubric, source, , , , calls]) => [
    question,
    rubric,
    PASSAGES[source] ?? '',
    calls ? JSON.stringify(calls.map(({ result: _, ...call }) => call)) : '',
  ]),
];

export const WIRING = { answer: 'data.reply', sources: 'data.hits.*.text', toolCalls: 'steps', cost: 'usage.cost' };

export function fakeAssistant(behave = () => undefined, clock = null) {
  const assistant = {
    requests: [],
    inFlight: 0,
    mostInFlight: 0,
    async transport(request, signal) {
      const asked = JSON.parse(request.body);
      assistant.requests.push({ ...request, asked });
      const { status = 200, headers = {}, body, delayMs } = (await behave(asked, request)) ?? {};
      assistant.mostInFlight = Math.max(assistant.mostInFlight, ++assistant.inFlight);
      if (delayMs) await clock.sleep(delayMs, signal);
      assistant.inFlight--;
      if (signal.aborted) throw new Error('No reply.');
      const isLetIn = Object.values(request.headers).includes(`Bearer ${SECRET}`);
      const [, , , hits = [], steps = [], reply = `Reply to ${asked.question}`] =
        CASES.find(([question]) => question === asked.question) ?? [];
      const usual = {
        data: { reply, hits: hits.map((name) => ({ file: `${name}.md`, text: PASSAGES[name], score: 0.5 })) },
        steps,
        usage: { cost: 0.01 },
      };
      return { status: isLetIn ? status : 401, headers, body: Buffer.from(body ?? JSON.stringify(usual)) };
    },
  };
  return assistant;
}
