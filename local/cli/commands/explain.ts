import { findCauses } from '../../../client/driver/find-causes.ts';
import type { WithFigures } from '../../../src/app/api.ts';
import { messageOf } from '../../../src/base/user-error.ts';
import { count } from '../../../src/base/words.ts';
import { parseSettings, type TypedSettings } from '../../../src/records/setting-table.ts';
import { fixBlocks } from '../../../src/report/fix-report.ts';
import { describeCost } from '../../../src/run/estimates/sentences.ts';
import { estimateThemes } from '../../../src/run/estimates/theme-estimate.ts';
import { makeReadable } from '../../workbook/readable.ts';
import { addressesLeftBehind } from '../calls/addresses.ts';
import { connectionFor, saveKeys } from '../calls/connections.ts';
import { type RunFlags, saveFlagSettings, settingsFromFlags } from '../calls/run-settings.ts';
import { type LocalEval, tellHowRead, withLocalEval } from '../local-eval.ts';
import { EXIT, warn } from '../output.ts';
import { printJson } from '../printing/json.ts';
import { loadPrinter } from '../printing/print-summary.ts';
import { themeFields } from '../printing/summary-json.ts';
import { chooseOutFile } from '../saving/out-file.ts';
import { saveResults } from '../saving/save-results.ts';

export async function explain(file: string, flags: RunFlags): Promise<number> {
  // Saved as the judge, the model would put every verdict out of date.
  const { judgeModel, judgeAddress, answerAddress: _, ...typed } = await settingsFromFlags(flags);
  const chooseOut = (): Promise<string> => chooseOutFile(file, flags.out, ['.xlsx']);
  let out = flags.out && (await chooseOut());

  return withLocalEval(file, flags, async (local) => {
    const { server, sheetId, workbook } = local;
    await tellHowRead(server, sheetId);
    const overview = await server('overview', { sheetId });
    const model = await connectModel(local, overview, flags, { judgeModel, judgeAddress });
    if (model) out ||= await chooseOut();
    if (out) {
      makeReadable(workbook);
      await saveFlagSettings(local, { maskWord: flags.maskWord }, typed);
    }
    for (const notice of model ? await findCauses(server, { sheetId, model }) : []) warn(notice);
    if (out) await server('summarise', { sheetId }).finally(() => saveResults(out as string, local));

    const figures = await server('readThemes', { sheetId });
    const { judgeErrors, notRun, practice } = overview.summary.cases;
    if (practice > 0) warn('Results from practice mode are included. They say nothing of a real chatbot.');
    if (judgeErrors + notRun > 0)
      warn(
        `${count(judgeErrors + notRun, 'row has', 'rows have')} no verdict from a judge. Get the rest with "catchrate run".`,
      );
    const blocks = fixBlocks({ ...overview.summary, ...figures }, figures.themes.length);
    if (flags.json) printJson(themeFields(figures));
    else
      (await loadPrinter()).printBlocks(
        blocks.length > 0 ? blocks : [{ type: 'text', text: 'No answer is known to be bad.' }],
      );
    return EXIT.finished;
  });
}

/** The model that the flags name, or else the file's judge if its key is at hand. Null when none is to be asked. */
async function connectModel(
  { server }: LocalEval,
  { settings, setups, summary }: WithFigures,
  flags: RunFlags,
  typed: TypedSettings,
): Promise<{ judgeModel: string; judgeAddress: string } | null> {
  const { judgeModel, judgeAddress, prices } = parseSettings({
    judgeModel: typed.judgeModel ?? setups.judgeModel,
    judgeAddress: typed.judgeAddress ?? addressesLeftBehind(flags, settings).judgeAddress ?? setups.judgeAddress,
    prices: flags.price?.join('\n'),
  }).settings;
  const rows = summary.rowsWithNoCause;
  const estimate = estimateThemes(rows, judgeModel, flags.price ? { ...settings, prices } : settings);
  if (!estimate) return null;
  try {
    await saveKeys(server, [connectionFor('judge', { ...setups, judgeModel, judgeAddress }, flags)]);
  } catch (error) {
    if (flags.judgeModel) throw error;
    warn(`No model is asked for the causes. ${messageOf(error)}`);
    return null;
  }
  warn(
    `Finding the causes of ${count(rows, 'bad answer')}: up to ${count(estimate.calls, 'call')}, ${describeCost(estimate.cost)}.`,
  );
  return { judgeModel, judgeAddress };
}
