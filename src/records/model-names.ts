import { memoize } from '../base/memoize.ts';
import { UserError } from '../base/user-error.ts';
import { oneLine } from '../base/words.ts';

export const PROVIDER_IDS = ['openai', 'anthropic', 'gemini', 'openrouter', 'azure', 'compatible'] as const;
export type ProviderId = (typeof PROVIDER_IDS)[number];

export const PRACTICE = 'practice';

export interface ModelName {
  provider: ProviderId;
  model: string;
}

/** The parts of `provider:model`. Null for practice mode and for no model. */
export const splitModel = memoize((name): Readonly<ModelName> | null => {
  const colon = name.indexOf(':');
  const provider = PROVIDER_IDS.find((id) => id === name.slice(0, colon).trim().toLowerCase());
  const model = name.slice(colon + 1).trim();
  return colon > 0 && provider && model ? { provider, model } : null;
});

/** The standard spelling of a model as someone typed it. */
export function parseModel(typed: string): string {
  const name = typed.trim();
  if (name === '') return '';
  if (/^practice(:|$)/i.test(name)) return PRACTICE;
  const split = splitModel(name);
  if (split) return `${split.provider}:${split.model}`;
  throw new UserError(
    'input',
    `must be "practice", or a provider and a model such as openai:gpt-6-luna. The providers are ${PROVIDER_IDS.join(', ')}`,
  );
}

const CHAT = 'chat:';
const LONGEST_CHAT_NAME = 60;

/** The judge that is a chat assistant, to which the user copies rows. */
export function chatModel(name: string): string {
  return CHAT + oneLine(name);
}

/** Null for any other model. */
export function chatName(model: string): string | null {
  return model.startsWith(CHAT) ? model.slice(CHAT.length) : null;
}

/** Whether an AI model judges, by its API or by copy and paste. */
export function isAiModel(model: string): boolean {
  return splitModel(model) !== null || chatName(model) !== null;
}

export function parseJudgeModel(typed: string): string {
  const [prefix] = /^\s*chat\s*(?::|$)/i.exec(typed) ?? [];
  if (!prefix) return parseModel(typed);
  const name = oneLine(typed.slice(prefix.length));
  if (name !== '' && name.length <= LONGEST_CHAT_NAME) return chatModel(name);
  throw new UserError(
    'input',
    `must name the chat assistant in up to ${LONGEST_CHAT_NAME} characters, as in chat:Copilot`,
  );
}

export function parseAddress(typed: string): string {
  const address = typed
    .trim()
    // Azure's "Target URI" names a version of the API. The one that Catchrate speaks is beside it, and needs none.
    .replace(/\/(?:openai|models)\/[^\s?]{1,200}\?api-version=[\w.-]+$/, '/openai/v1')
    .replace(/\/+$/, '')
    .replace(/\/chat\/completions$/, '');
  // No user name, query or fragment: each is a place where a key could hide, and addresses are stored in cells.
  if (address === '' || /^https?:\/\/[^\s/@?#\\]+(\/[^\s?#\\]*)?$/i.test(address)) return address;
  throw new UserError(
    'input',
    'must be a web address such as https://example.com/v1, with no "?" and no password in it',
  );
}
