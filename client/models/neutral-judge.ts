import type { Overview } from '../../src/app/api.ts';
import type { OfferedSide } from '../../src/compare/side-list.ts';
import type { Destination } from '../../src/models/contract.ts';
import { GEMINI_FREE_MODEL, isSameModel, resolveAddress, typedAddress } from '../../src/models/providers.ts';
import { isAiModel, splitModel } from '../../src/records/model-names.ts';
import { type KeyModels, modelChoices, roughPrice } from './model-choices.ts';

// A judge for a comparison that has no answers of its own in it.

export interface PickedModel {
  model: string;
  address: string;
}

/** Stands for a judge whose own price is not known: about that of the preselected ones. */
const USUAL_PRICE = 3.5;

/** Not so when every contender is that model, as with two sets of instructions: it then favours them all alike. */
export function takesSides(judge: string, contenders: readonly string[]): boolean {
  return new Set(contenders.map((model) => isSameModel(model, judge))).size > 1;
}

/** Another judge would put any such verdict out of date. */
export function hasBoughtVerdicts({ tally }: Pick<Overview, 'tally'>, offered: readonly OfferedSide[]): boolean {
  return tally.makers.judge.some(({ model }) => isAiModel(model)) || offered.some(({ side }) => side.kind === 'setup');
}

/**
 * The nearest in price to `judge`, and no cheaper if there is one, since price is the best sign there is of being as
 * able. Its own key comes before others. A model with no price is never chosen: it may not be one that writes at all.
 */
export function neutralJudge(
  judge: PickedModel,
  contenders: readonly string[],
  keys: readonly (KeyModels & Destination)[],
): PickedModel | null {
  const present = splitModel(judge.model);
  if (!present) return null;
  const own = keys.find(
    ({ provider, address }) => provider === present.provider && address === resolveAddress(provider, judge.address),
  );
  const usual = (own && roughPrice(own, present.model)) || null;
  // A Gemini key may be a free one, which allows its other models too few calls for a comparison.
  const hasPaidGemini = present.provider === 'gemini' && present.model !== GEMINI_FREE_MODEL;
  const [best] = keys
    .filter(({ provider }) => provider !== 'gemini' || hasPaidGemini)
    .flatMap((key) =>
      modelChoices(key, []).flatMap(({ id }) => {
        const [model, price] = [`${key.provider}:${id}`, roughPrice(key, id)];
        if (!price || [judge.model, ...contenders].some((other) => isSameModel(model, other))) return [];
        const gap = Math.log(price / (usual ?? USUAL_PRICE));
        return { model, address: typedAddress(key), isCheaper: Number(gap < 0), isOther: Number(key !== own), gap };
      }),
    )
    .sort((a, b) => a.isCheaper - b.isCheaper || a.isOther - b.isOther || Math.abs(a.gap) - Math.abs(b.gap));
  return best ? { model: best.model, address: best.address } : null;
}
