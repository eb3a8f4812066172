// Reading a chat log, at two sizes.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeCsv } from '../client/files/csv.ts';
import { readTextTable } from '../client/files/text-table.ts';
import { logTemplate } from '../client/log/log-template.ts';
import { readLog } from '../client/log/read-log.ts';
import { packagePath } from '../local/package-root.ts';
import { chatLog } from '../test/support/chat-log.ts';
import { inScratchFolder } from './command-line.ts';
import type { Figure } from './figures.ts';

const TRIES = 3;
/** Just under 5,000 and 50,000 messages. */
const CONVERSATIONS = [5430, 543];

function quickest(work: () => unknown, tries: number): number {
  const seconds = Array.from({ length: tries }, () => {
    const started = performance.now();
    work();
    return (performance.now() - started) / 1000;
  });
  return Math.min(...seconds);
}

export const logs = (): AsyncGenerator<Figure> =>
  inScratchFolder(async function* (folder) {
    const reading = (text: string): number =>
      quickest(() => {
        const log = readLog(readTextTable(text, '.csv').grid);
        if (!log) throw new Error('The log was not recognised.');
        logTemplate(log, 'HR Bot', 'Log');
      }, TRIES);
    const rubric = join(folder, 'rubric.txt');
    writeFileSync(rubric, 'Check: contains "days"');
    const command =
      (name: string, ...flags: string[]) =>
      (text: string, place: number): number => {
        const [file, out] = [join(folder, `${place}.csv`), join(folder, `${name}-${place}.xlsx`)];
        writeFileSync(file, text);
        const args = [packagePath('lib', 'cli.js'), name, file, ...flags, '--out', out];
        return quickest(() => execFileSync(process.execPath, args, { stdio: 'ignore' }), 1);
      };
    const interleaved = CONVERSATIONS.map((size) => writeCsv(chatLog(size)));
    for (const [name, texts, time] of [
      ['Reading a log of 50,000 messages, against 5,000', interleaved, reading],
      ['The same, all in one conversation', interleaved.map((text) => text.replace(/^c\d+,/gm, 'c,')), reading],
      ['`catchrate import` of 50,000 messages to .xlsx, against 5,000', interleaved, command('import')],
      ['`catchrate sample` of the same', interleaved, command('sample', '--size', '150')],
      ['`catchrate run` of the same, with a check, to a result', interleaved, command('run', '--rubric', rubric)],
    ] as const) {
      const [measured = 0, baseline = 0] = texts.map(time);
      yield { name, measured, baseline, unit: 's', atMost: 12 };
    }
  });
