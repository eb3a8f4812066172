import { UserError } from '../../../src/base/user-error.ts';
import { takesBatches } from '../../../src/models/batch-client.ts';
import type { Connection } from '../../../src/models/contract.ts';
import { resolveAddress } from '../../../src/models/providers.ts';
import { splitModel } from '../../../src/records/model-names.ts';
import type { BatchProgress } from '../../../src/run/batch/progress.ts';
import { loadWorkbook } from '../../workbook/load.ts';
import { OWN_ADDRESS } from '../calls/addresses.ts';
import { type CollectFlags, followBatch } from '../calls/batch.ts';
import { chooseCollectFile } from '../calls/batch-files.ts';
import { connectionTo, saveKeys } from '../calls/connections.ts';
import { checkedFlag } from '../calls/run-settings.ts';
import { withWorkbook } from '../local-eval.ts';
import { warn } from '../output.ts';

export async function collect(file: string, flags: CollectFlags): Promise<number> {
  const input = await loadWorkbook(file, warn, flags.encoding);
  const { out, workbook } = await chooseCollectFile(file, input, flags);
  return withWorkbook(workbook, flags, async (local) => {
    const { server, sheetId } = local;
    const { batch, summary } = await server('overview', { sheetId });
    if (summary.lastRun?.transport !== 'batch')
      throw new UserError('input', `${file} has no batch run to collect. Give the workbook that "run --batch" saved.`);
    if (batch && !flags.giveUp) await saveKeys(server, connectionsFor(batch, flags));
    if (flags.cancel || flags.giveUp) await server('cancelBatch', { sheetId, givesUp: flags.giveUp });
    return followBatch(local, out, flags, file);
  });
}

/** The address in the file only says which --base-url is needed. It is never used in its place. */
function connectionsFor({ steps }: BatchProgress, { baseUrl = OWN_ADDRESS }: CollectFlags): (Connection | null)[] {
  const given = baseUrl === OWN_ADDRESS ? '' : checkedFlag('--base-url', 'answerAddress', baseUrl).answerAddress;
  return Object.values(steps).flatMap(({ model, address }) => {
    const provider = splitModel(model)?.provider;
    if (!provider || !takesBatches(model)) return [];
    if (resolveAddress(provider, address) === resolveAddress(provider, given))
      return connectionTo(model, resolveAddress(provider, given));
    throw new UserError(
      'input',
      address
        ? `This batch was sent to ${address}. A key never goes to an address that is read from a file, so give it as --base-url if you trust it.`
        : 'This batch was sent to the provider’s own address. Leave --base-url out.',
    );
  });
}
