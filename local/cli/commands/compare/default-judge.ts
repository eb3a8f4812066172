import { hasBoughtVerdicts, neutralJudge, takesSides } from '../../../../client/models/neutral-judge.ts';
import type { WithFigures } from '../../../../src/app/api.ts';
import { PROVIDERS, resolveAddress } from '../../../../src/models/providers.ts';
import { splitModel } from '../../../../src/records/model-names.ts';
import type { Side } from '../../../../src/records/sides.ts';
import { connectionFor, saveKeys } from '../../calls/connections.ts';
import type { LocalEval } from '../../local-eval.ts';
import { warn } from '../../output.ts';
import type { CompareFlags } from './compare-flags.ts';

/**
 * Replaces a workbook's preselected judge when it is among the models tried, and has no verdict yet. Only its own
 * provider is asked: a key that happens to be in the environment is no leave to send the rows elsewhere.
 */
export async function setAsideDefaultJudge(
  { server, sheetId }: LocalEval,
  overview: WithFigures,
  sides: readonly Side[],
  flags: CompareFlags,
): Promise<void> {
  const { setups, settings, comparing } = overview;
  const judge = { model: setups.judgeModel, address: setups.judgeAddress };
  const named = splitModel(judge.model);
  const contenders = sides.map(({ answerer }) => answerer?.answerModel ?? '');
  if (flags.judgeModel || !named || named.model !== PROVIDERS[named.provider].judgeModel) return;
  if (!takesSides(judge.model, contenders) || hasBoughtVerdicts(overview, comparing?.offered ?? [])) return;

  await saveKeys(server, [connectionFor('judge', setups, flags)]);
  const destination = { provider: named.provider, address: resolveAddress(named.provider, judge.address) };
  const listed = await server('listModels', destination);
  const other = neutralJudge(judge, contenders, [{ ...destination, listed, prices: settings.prices }]);
  if (!other) return;
  await server('saveSettings', { sheetId, typed: { judgeModel: other.model } });
  warn(`${other.model} judges, since ${judge.model} is among those compared. To choose another, add --judge-model.`);
}
