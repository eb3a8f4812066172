import { assistantName } from '../records/assistant.ts';
import { chatName, PRACTICE, type ProviderId, splitModel } from '../records/model-names.ts';
import { CHECKS } from '../records/setup.ts';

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

/** Google's free tier allows this model about 500 calls a day, and the preselected judge 20. */
export const GEMINI_FREE_MODEL = 'gemini-3.5-flash-lite';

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
    answerModel: GEMINI_FREE_MODEL,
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

const AZURE_HOST = /\.(?:openai|services\.ai|cognitiveservices)\.azure\.(?:com|us|cn)$/i;

/** Where a provider's requests go, given the address that was typed, if any. */
export function resolveAddress(provider: ProviderId, typed: string): string {
  if (provider !== 'azure' || typed.endsWith('/openai/v1')) return typed || PROVIDERS[provider].address;
  // Azure's portal shows a resource's address bare, or with the path of a project, a deployment or another API.
  const origin = /^https?:\/\/[^/]+/i.exec(typed)?.[0];
  return origin && (origin === typed || AZURE_HOST.test(origin)) ? `${origin}/openai/v1` : typed;
}

/** The reverse: an address as it is kept in the settings, where the provider's own is left blank. */
export function typedAddress({ provider, address }: Destination): string {
  return address === PROVIDERS[provider].address ? '' : address;
}

const KEY_SHAPES: readonly [RegExp, ProviderId][] = [
  [/^sk-ant-/, 'anthropic'],
  [/^sk-or-/, 'openrouter'],
  // DeepSeek's keys and others begin "sk-" too, and must not be sent to OpenAI. Its older keys hold its name in Base64.
  [/^sk-(?:proj-|svcacct-|.*T3BlbkFJ)/, 'openai'],
  [/^(AIza|AQ\.)/, 'gemini'],
  [/^([0-9a-f]{32}|[A-Za-z0-9]{84})$/, 'azure'],
];

/** The provider that a key looks to be for. Key formats change, so no key is ever refused for its shape. */
export function suggestProvider(key: string): ProviderId | null {
  return KEY_SHAPES.find(([shape]) => shape.test(key.trim()))?.[1] ?? null;
}

export function describeModel(name: string): string {
  if (name === PRACTICE) return 'Practice mode (not an AI model)';
  if (name === CHECKS) return 'Checks, with no model';
  if (chatName(name) !== null) return `${chatName(name)} (by copy and paste)`;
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
