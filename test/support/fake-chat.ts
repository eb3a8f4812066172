import { findingsOf } from './fake-model.ts';

const ROW = /^BEGIN ROW (\w+) \(keys: (.*)\)\n([\s\S]*?)\nEND ROW \1 \(seal: (\w+)\)$/gm;

const section = (text: string, name: string): string =>
  new RegExp(`<${name}-(\\w{6})>\\n([\\s\\S]*?)\\n</${name}-\\1>`).exec(text)?.[2] ?? '';

/** The rows of a prompt for a chat assistant. */
export function chatRows(prompt: string) {
  return [...prompt.matchAll(ROW)].map(([, code, keys, text, seal]) => ({
    code,
    seal,
    keys: keys.split(', '),
    question: section(text, 'question'),
    answer: section(text, 'answer') || section(text, 'first'),
    documents: section(prompt, 'documents') || section(prompt, 'passages') || section(text, 'sources'),
    criteria: section(text, 'criteria').split('\n').filter(Boolean).length,
  }));
}

type Row = ReturnType<typeof chatRows>[number];

export function chatLine({ code, seal, keys, criteria, question, documents }: Row, passes: boolean): string {
  const explanation = `Checked ${question}`;
  const parts = {
    criteria: Array.from({ length: criteria }, (_, id) => ({ id: id + 1, explanation, answer: passes ? 'yes' : 'no' })),
    claims: [],
    findings: findingsOf(question, documents ?? ''),
    explanation,
    better: passes ? 'first' : 'second',
  };
  return JSON.stringify({ row: code, ...Object.fromEntries(keys.map((key) => [key, parts[key]])), seal });
}

/** A made-up chat assistant's reply. Unless told otherwise, it fails the answers that say "wrong". */
export function chatReply(prompt: string, passes = ({ answer }: Row) => !/wrong/i.test(answer)): string {
  const lines = chatRows(prompt).map((row) => chatLine(row, passes(row)));
  return `Here are my verdicts:\n\n\`\`\`json\n${lines.join('\n')}\n\`\`\`\nAnything else?`;
}
