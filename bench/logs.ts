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
    const importing = (text: string, place: number): number => {
      const [file, out] = [join(folder, `${place}.csv`), join(folder, `${place}.xlsx`)];
      writeFileSync(file, text);
      return quickest(
        () =>
          execFileSync(process.execPath, [packagePath('lib', 'cli.js'), 'import', file, '--out', out], {
            stdio: 'ignore',
          }),
        1,
      );
    };
    const interleaved = CONVERSATIONS.map((size) => writeCsv(chatLog(size)));
    for (const [name, texts, time] of [
      ['Reading a log of 50,000 messages, against 5,000', interleaved, reading],
      ['The same, all in one conversation', interleaved.map((text) => text.replace(/^c\d+,/gm, 'c,')), reading],
      ['`catchrate import` of 50,000 messages to .xlsx, against 5,000', interleaved, importing],
    ] as const) {
      const [measured = 0, baseline = 0] = texts.map(time);
      yield { name, measured, baseline, unit: 's', atMost: 12 };
    }
  });
