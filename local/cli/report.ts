import { writePage } from '../../client/page/page.ts';
import { addWordsToMask, saveOrExplain } from './exchange.ts';
import { tellHowRead, withLocalEval } from './local-eval.ts';
import { chooseOutFile } from './out-file.ts';
import { EXIT, warn } from './output.ts';
import type { ReadingFlags } from './reading-flags.ts';

export async function report(
  file: string,
  flags: ReadingFlags & { out: string; maskWord?: string[] },
): Promise<number> {
  const out = await chooseOutFile(file, flags.out, ['.html', '.htm']);
  return withLocalEval(file, flags, async ({ server, sheetId }) => {
    await addWordsToMask(server, sheetId, flags.maskWord);
    const { source, notices } = writePage(await server('readPage', { sheetId }));
    await tellHowRead(server, sheetId);
    for (const notice of notices) warn(notice);
    await saveOrExplain(out, source);
    warn(`Saved the page to ${out}`);
    return EXIT.finished;
  });
}
