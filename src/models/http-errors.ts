import * as v from 'valibot';
import { clip, oneLine } from '../base/words.ts';
import type { ProviderId } from '../records/setup.ts';
import type { Extra, HttpReply, ModelOutcome } from './contract.ts';
import { refusal } from './endings.ts';
import { providerSubject } from './providers.ts';

export interface ErrorContext {
  provider: ProviderId;
  model: string;
  extras: readonly Extra[];
  /** Removes the key. It runs before a message is shortened, which could otherwise leave half a key. */
  redact(text: string): string;
}

const errorSchema = v.object({
  error: v.union([
    v.pipe(
      v.string(),
      v.transform((message) => ({ message })),
    ),
    v.looseObject({ message: v.fallback(v.string(), '') }),
  ]),
});

const NO_MONEY =
  /insufficient_quota|credit_balance_exhausted|spend_limit|usage_limit_exceeded|billing_error|credit balance is too low|API usage limits|prepayment/i;
const DAILY_QUOTA = /PerDay|per[ -]day|\b[RT]PD\b/i;
const BAD_KEY = /API_KEY_INVALID|invalid_api_key|authentication_error/;
const FILTERED = /content_filter|content_policy|moderation|flagged/i;
const UNKNOWN_MODEL = /model_not_found|DeploymentNotFound|not a valid model/i;
const TOO_LONG = /context[_ ](length|size|window)|too long|too large|exceeds the maximum number of tokens/i;

const NAMES_EXTRA: Record<Extra, RegExp> = {
  effort: /effort|thinking/i,
  caching: /prompt_cache|cache_control/i,
  // OpenRouter names no parameter when no endpoint supports the schema.
  schema: /response_format|json_?schema|output_config\.format|structured output|response_?mime|requested parameters/i,
  jsonMode: /response_format|json_object/i,
};

/** Whether a body reports an error. OpenRouter can send one with a successful status. */
export function holdsError(body: unknown): boolean {
  return v.is(errorSchema, body);
}

/** Providers disagree on statuses (no credit can be 400, 402 or 429), so the body decides first. */
export function classifyError(reply: HttpReply, body: unknown, context: ErrorContext): ModelOutcome {
  const parsed = v.safeParse(errorSchema, body);
  const error: { message: string; code?: unknown } | null = parsed.success ? parsed.output.error : null;
  const details = JSON.stringify(error ?? body ?? '');
  const status = reply.status < 300 ? Number(error?.code) || 500 : reply.status;
  const waitSeconds = waitHint(reply, details);
  const who = providerSubject(context.provider);
  const said = error?.message ? ` It said: "${clip(oneLine(context.redact(error.message)), 240)}"` : '';
  const fatal = (message: string): ModelOutcome => ({ type: 'fatal', message });

  if (NO_MONEY.test(details) || (status === 402 && (context.provider !== 'openrouter' || waitSeconds === null))) {
    return fatal(
      `${who} says the account has no credit left or has reached its spending limit. Add credit with the provider, then continue.`,
    );
  }
  if (status === 429 && DAILY_QUOTA.test(details)) {
    return fatal(
      `${who} says today's allowance for ${context.model} is used up. Continue tomorrow, or raise the limit with the provider.`,
    );
  }
  if (status === 429 && /request too large/i.test(details)) return tooLong(said);
  if (status === 429 || status === 402) return { type: 'rateLimited', waitSeconds };
  if (status === 401 || BAD_KEY.test(details))
    return fatal(`${who} did not accept the key. Check that it was copied whole and is still active.`);
  if (status < 500 && FILTERED.test(details)) return refusal('', null);
  if (status === 403)
    return fatal(
      `${who} does not let this key use ${context.model}. Check the key's permissions, or choose another model.${said}`,
    );
  if (status >= 300 && status < 400)
    return fatal(
      `${who} sent the request on to another address, and Catchrate never lets a key follow. Check the address.`,
    );
  if (status === 413 || (status === 400 && TOO_LONG.test(details))) return tooLong(said);

  const extra = context.extras.find((name) => NAMES_EXTRA[name].test(details));
  if (extra && [400, 404, 422, 501].includes(status)) return { type: 'unsupported', extra };
  if (status === 404 || status === 405 || UNKNOWN_MODEL.test(details)) {
    return fatal(
      `${who} has no model called "${context.model}" at this address. Check the address, or choose another model.${said}`,
    );
  }
  const passing = status >= 500 || status === 408 || status === 409;
  const told = reply.headers['x-should-retry'];
  const message = passing
    ? `${who} was overloaded or had a fault of its own. Try again later.`
    : `${who} rejected this request.`;
  return {
    type: 'failed',
    failure: 'providerError',
    retry: told ? told === 'true' : passing,
    message: message + said,
    ...(waitSeconds !== null && { waitSeconds }),
  };
}

function tooLong(said: string): ModelOutcome {
  return {
    type: 'failed',
    failure: 'providerError',
    retry: false,
    message: `This row is too long for the model. Shorten it, or choose a model that takes more text.${said}`,
  };
}

export function waitHint({ headers }: HttpReply, details: string): number | null {
  const after = headers['retry-after'] ?? '';
  const hints = [
    Number.parseFloat(headers['retry-after-ms'] ?? '') / 1000,
    /^[\d.]+$/.test(after) ? Number(after) : Math.max(0, (Date.parse(after) - Date.now()) / 1000),
    Number(/"retryDelay":"([\d.]+)s"/.exec(details)?.[1]),
  ];
  return hints.find((seconds) => seconds >= 0) ?? null;
}
