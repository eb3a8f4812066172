import type { ListedModel } from '../../src/models/contract.ts';
import { costOfCalls, priceOf } from '../../src/models/prices.ts';
import { PROVIDERS } from '../../src/models/providers.ts';
import type { ProviderId } from '../../src/records/model-names.ts';
import type { Settings } from '../../src/records/setting-table.ts';
import { ANSWER_TOKENS } from '../../src/run/steps/answer.ts';

// The models that one key offers, as a list to pick from.

export interface KeyModels {
  provider: ProviderId;
  /** Empty until the provider has replied, and when it gives no list. */
  listed: readonly ListedModel[];
  prices: Settings['prices'];
}

/** A list's prices are only to rank by, so they are for a usual row. The cost of her own rows is shown before a run. */
const TOKENS_IN_A_ROW = 1000;
const ROWS = 1000;

/** A sum of money would disagree with the one measured on her rows, so a list gives only the band. */
const priceBand = (price: number): string => (price < 2 ? 'low' : price < 10 ? 'mid' : 'high');

export function roughPrice({ provider, listed, prices }: KeyModels, id: string): number | null {
  const price = priceOf(`${provider}:${id}`, prices) ?? listed.find((model) => model.id === id)?.price ?? null;
  return costOfCalls(ROWS, ROWS * TOKENS_IN_A_ROW, ROWS * ANSWER_TOKENS, price);
}

/** A server of the user's own may take names that it does not list, and a vendor may list a name only with its date. */
export function isUnlisted({ provider, listed }: KeyModels, id: string): boolean {
  const isListed = listed.some((model) => model.id === id || model.id.replace(/-\d{4}-?\d\d-?\d\d$/, '') === id);
  return provider !== 'compatible' && listed.length > 0 && !isListed;
}

/** The models `inUse`, the preselected ones that the key has, those with a price, and then the rest. */
export function modelChoices(key: KeyModels, inUse: readonly string[]): { id: string; text: string }[] {
  const { answerModel, judgeModel } = PROVIDERS[key.provider];
  const preselected = [answerModel, judgeModel].filter((id) => id && !isUnlisted(key, id));
  const listed = key.listed.map(({ id }) => id).sort();
  const priced = listed.filter((id) => roughPrice(key, id) !== null);
  return [...new Set([...inUse, ...preselected, ...priced, ...listed])].map((id) => {
    const price = roughPrice(key, id);
    return { id, text: price === null ? id : `${id} (${priceBand(price)} price)` };
  });
}

/** The listed model nearest in price, which is the best sign there is of being as able. Null when prices do not tell. */
export function standInFor(key: KeyModels, id: string): string | null {
  const wanted = roughPrice(key, id);
  const [nearest] = key.listed
    .flatMap((model) => {
      const price = roughPrice(key, model.id);
      return wanted && price ? { id: model.id, gap: Math.abs(Math.log(price / wanted)) } : [];
    })
    .sort((a, b) => a.gap - b.gap);
  return nearest?.id ?? null;
}
