const NAMES = ['Anna Novak', 'Marek Dvorsky', 'Lucia Ferrante', 'Tomas Hruby', 'Ingrid Solheim'];
const START = Date.UTC(2026, 2, 2, 9);

/**
 * An export with a message in each row, in which three conversations at a time are interleaved. Each has a greeting, two
 * questions with a reply, and thanks: 9 messages. Every fifth has a third question, which gets no reply.
 */
export function chatLog(conversations: number, bot = 'HR Bot'): string[][] {
  const rows = Array.from({ length: conversations }, (_, place) => {
    const name = NAMES[place % NAMES.length] ?? '';
    const said = [
      [name, 'Hi there!'],
      [bot, `Hello ${name.split(' ')[0]}, how can I help you today?`],
      [name, `How much leave does grade ${place} get?`],
      [bot, `Grade ${place} gets 25 days a year.`],
      [bot, 'Public holidays come on top of that.', place % 2 ? 'down' : 'up'],
      [name, `Can grade ${place} carry it over?`],
      [bot, 'Yes, up to five days, until the end of March.'],
      [name, 'Thanks a lot'],
      [bot, 'You are welcome, and have a good day.'],
      ...(place % 5 === 4 ? [[name, `What about sick days in grade ${place}?`]] : []),
    ];
    return said.map(([sender = '', text = '', thumbs = ''], turn) => {
      const time = new Date(START + (Math.floor(place / 3) * 60 + turn * 3 + (place % 3)) * 60_000);
      return [`c${place}`, time.toISOString().slice(0, 19).replace('T', ' '), sender, text, thumbs];
    });
  }).flat();
  rows.sort(([, a = ''], [, b = '']) => (a < b ? -1 : 1));
  return [['conversation_id', 'timestamp', 'sender', 'message', 'feedback'], ...rows];
}
