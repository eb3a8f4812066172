import type { ComparedSet } from '../../src/report/comparison.ts';
import { comparisonReport, comparisonSentence } from '../../src/report/comparison-report.ts';
import type { LocalEval } from './local-eval.ts';
import { tellHowRead, withLocalEval } from './local-eval.ts';
import { EXIT, printBlocks, warn } from './output.ts';
import type { ReadingFlags } from './reading-flags.ts';

interface CompareFlags extends ReadingFlags {
  failIfWorse?: boolean;
  json?: boolean;
}

async function setIn(file: string, { server, sheetId }: LocalEval): Promise<ComparedSet> {
  const cases = await server('readOutcomes', { sheetId });
  await tellHowRead(server, sheetId, `${file}: `);
  return { name: file, cases };
}

export async function compare(fileA: string, fileB: string, flags: CompareFlags): Promise<number> {
  const a = await withLocalEval(fileA, flags, (local) => setIn(fileA, local));
  const comparison = await withLocalEval(fileB, flags, async (local) =>
    local.server('compare', { a, b: await setIn(fileB, local) }),
  );
  if (flags.json) {
    for (const notice of comparison.notices) warn(notice);
    process.stdout.write(`${JSON.stringify(comparison, null, 2)}\n`);
  } else printBlocks(comparisonReport(comparison));
  const failsGate = flags.failIfWorse && comparison.result === 'worse';
  if (flags.json && (failsGate || comparison.paired === 0)) warn(comparisonSentence(comparison));
  return failsGate ? EXIT.stopped : EXIT.finished;
}
