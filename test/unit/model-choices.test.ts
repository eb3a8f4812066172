import { expect, test } from 'vitest';
import { isUnlisted, modelChoices, standInFor } from '../../client/models/model-choices.ts';
import { neutralJudge, takesSides } from '../../client/models/neutral-judge.ts';
import { PROVIDERS } from '../../src/models/providers.ts';

const keyOf = (provider, ids, prices = {}) => ({ provider, listed: ids.map((id) => ({ id })), prices });
const textsOf = (key, inUse = []) => modelChoices(key, inUse).map(({ text }) => text);

test('models get a band of price and no sum that a run could contradict, and the unpriced come last', () => {
  const key = keyOf('openai', ['babbage', 'gpt-6.3-astra', 'gpt-6-luna', 'own'], { own: { input: 3, output: 4 } });
  expect(textsOf(key)).toEqual(['gpt-6-luna (low price)', 'gpt-6.3-astra (high price)', 'own (mid price)', 'babbage']);
});

test('a price may come from the provider’s own list', () => {
  const key = { provider: 'openrouter', listed: [{ id: 'x/y', price: { input: 1, output: 2 } }], prices: {} };
  expect(textsOf(key)).toEqual(['x/y (mid price)']);
});

test('the preselected models are offered until a list says otherwise, and one in use always is', () => {
  expect(textsOf(keyOf('openai', []))).toEqual(['gpt-6-luna (low price)', 'gpt-6.1-terra (mid price)']);
  expect(textsOf(keyOf('openai', ['other']), ['gpt-6.1-terra'])).toEqual(['gpt-6.1-terra (mid price)', 'other']);
});

test.each([
  ['openai', ['gpt-6-luna'], true],
  ['openai', ['gpt-6.1-terra-mini'], true],
  ['openai', ['gpt-6.1-terra'], false],
  ['openai', ['gpt-6.1-terra-2026-10-01'], false],
  ['openai', [], false],
  ['compatible', ['other'], false],
])('a key for %s that lists %j lacks gpt-6.1-terra: %s', (provider, ids, lacks) => {
  expect(isUnlisted(keyOf(provider, ids), 'gpt-6.1-terra')).toBe(lacks);
});

test('a missing model’s stand-in is the nearest in price, and never one of unknown price', () => {
  const ids = ['embedding', 'gpt-6-luna', 'gpt-6.2-sol', 'gpt-6.3-astra'];
  expect(standInFor(keyOf('openai', ids), 'gpt-6.1-terra')).toBe('gpt-6.2-sol');
  expect(standInFor(keyOf('openai', ['embedding']), 'gpt-6.1-terra')).toBeNull();
});

const OPENAI = ['embedding', 'gpt-6-luna', 'gpt-6.1-terra', 'gpt-6.2-sol'];
const TERRA = 'openai:gpt-6.1-terra';

test.each([
  ['the next dearer of its own key', TERRA, [], { openai: OPENAI, anthropic: [] }, 'openai:gpt-6.2-sol'],
  [
    'another key’s before a cheaper one',
    TERRA,
    ['openai:gpt-6.2-sol'],
    { openai: OPENAI, anthropic: [] },
    'anthropic:claude-sonnet-5-6',
  ],
  ['a cheaper one if that is all', TERRA, ['openai:gpt-6.2-sol'], { openai: OPENAI }, 'openai:gpt-6-luna'],
  ['never one with no price', TERRA, ['openai:gpt-6.2-sol', 'openai:gpt-6-luna'], { openai: OPENAI }, undefined],
  [
    'never a contender by another route',
    TERRA,
    ['openai:gpt-6-luna'],
    { openrouter: ['openai/gpt-6-luna'] },
    undefined,
  ],
  ['never one that a free Gemini key would run out on', 'gemini:gemini-3.5-flash-lite', [], { gemini: [] }, undefined],
])('a judge that is not a contender is %s', (_, model, others, lists, wanted) => {
  const keys = Object.entries(lists).map(([provider, ids]) => ({
    ...keyOf(provider, ids),
    address: PROVIDERS[provider].address,
  }));
  expect(neutralJudge({ model, address: '' }, [model, ...others], keys)?.model).toBe(wanted);
});

test('a judge takes sides only when some of the contenders are itself, and some are not', () => {
  const among = [
    [TERRA, 'openai:gpt-6-luna'],
    [TERRA, ''],
    [TERRA, TERRA],
    ['openai:gpt-6-luna', ''],
  ];
  expect(among.map((contenders) => takesSides(TERRA, contenders))).toEqual([true, true, false, false]);
});
