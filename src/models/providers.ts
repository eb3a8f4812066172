import { assistantName } from '../records/assistant.ts';
import { CHECKS, PRACTICE, type ProviderId, splitModel } from '../records/setup.ts';

import type { Destination } from './contract.ts';

interface Provider {
  name: string;
  /** '' when the user must give one. */
  address: string;
  /** Preselected, by price and tier. '' when only the user knows the name. */
  answerModel: string;
  judgeModel: string;
  keyPage: string;
}

export const PROVIDERS: Record<ProviderId, Provider> = {
  openai: {
    name: 'OpenAI',
    address: 'https://api.openai.com/v1',
    answerModel: 'gpt-6-luna',
    judgeModel: 'gpt-6.1-terra',
    keyPage: 'https://platform.openai.com/api-keys',
  },
  anthropic: {
    name: 'Anthropic',
    address: 'https://api.anthropic.com/v1',
    answerModel: 'claude-haiku-5-5',
    judgeModel: 'claude-sonnet-5-6',
    keyPage: 'https://platform.claude.com/settings/keys',
  },
  gemini: {
    name: 'Google Gemini',
    address: 'https://generativelanguage.googleapis.com/v1',
    answerModel: 'gemini-3.5-flash-lite',
    judgeModel: 'gemini-4-hydrogen',
    keyPage: 'https://aistudio.google.com/apikey',
  },
  openrouter: {
    name: 'OpenRouter',
    address: 'https://openrouter.ai/api/v1',
    answerModel: 'openai/gpt-6-luna',
    judgeModel: 'anthropic/claude-sonnet-5.5',
    keyPage: 'https://openrouter.ai/keys',
  },
  azure: { name: 'Azure OpenAI', address: '', answerModel: '', judgeModel: '', keyPage: '' },
  compatible: { name: 'Other (OpenAI-compatible)', address: '', answerModel: '', judgeModel: '', keyPage: '' },
};

/** The provider as the subject of a sentence. */
export function providerSubject(provider: ProviderId): string {
  return provider === 'compatible' ? 'The model server' : PROVIDERS[provider].name;
}

/** Where a provider's requests go, given the address that was typed, if any. */
export function resolveAddress(provider: ProviderId, typed: string): string {
  // Azure's portal shows the resource's address without the path of the API.
  if (provider === 'azure' && /^https?:\/\/[^/]+$/i.test(typed)) return `${typed}/openai/v1`;
  return typed || PROVIDERS[provider].address;
}

/** The reverse: an address as it is kept in the settings, where the provider's own is left blank. */
export function typedAddress({ provider, address }: Destination): string {
  return address === PROVIDERS[provider].address ? '' : address;
}

const KEY_SHAPES: readonly [RegExp, ProviderId][] = [
  [/^sk-ant-/, 'anthropic'],
  [/^sk-or-/, 'openrouter'],
  [/^sk-/, 'openai'],
  [/^(AIza|AQ\.)/, 'gemini'],
  [/^([0-9a-f]{32}|[A-Za-z0-9]{84})$/, 'azure'],
];

/** Only a suggestion: key formats change, so no key is ever refused for its shape. */
export function suggestProvider(key: string): ProviderId | null {
  return KEY_SHAPES.find(([shape]) => shape.test(key.trim()))?.[1] ?? null;
}

export function describeModel(name: string): string {
  if (name === PRACTICE) return 'Practice mode (not an AI model)';
  if (name === CHECKS) return 'Checks, with no model';
  const split = splitModel(name);
  if (!split) return assistantName(name) ?? name;
  return split.provider === 'compatible' ? split.model : `${split.model} (${PROVIDERS[split.provider].name})`;
}

/** A model's name without the route to it: `openrouter:anthropic/claude-sonnet-5.5` is `anthropic:claude-sonnet-5-5`. */
export function modelIdentity(model: string): string {
  return model.toLowerCase().replace(/^.*\//, '').replace(/\./g, '-');
}

export function isSameModel(first: string, second: string): boolean {
  const [a, b] = [splitModel(first), splitModel(second)];
  return a !== null && b !== null && modelIdentity(a.model) === modelIdentity(b.model);
}
