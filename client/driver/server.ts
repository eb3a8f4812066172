import type { Api, Envelope } from '../../src/app/api.ts';
import { declinedPermission, ONE_ACCOUNT } from '../../src/base/permissions.ts';
import { messageOf, UserError } from '../../src/base/user-error.ts';

/** The add-on, as the sidebar and the command line call it. Rejects with a UserError for anything the user can fix. */
export type Server = <K extends keyof Api>(name: K, ask: AskOf<K>) => Promise<ReturnType<Api[K]>>;

type AskOf<K extends keyof Api> = Parameters<Api[K]> extends [] ? null : Parameters<Api[K]>[0];

export interface Clock {
  now(): number;
  /** Resolves early when `signal` is aborted. */
  sleep(milliseconds: number, signal?: AbortSignal): Promise<void>;
}

export const systemClock: Clock = {
  now: Date.now,
  sleep: (milliseconds, signal) =>
    new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', wake);
        resolve();
      };
      const timer = setTimeout(wake, signal?.aborted ? 0 : milliseconds);
      signal?.addEventListener('abort', wake);
    }),
};

export const EMPTY_REPLY = 'Google sent back an empty reply.';

/** `callScript` runs the script's `call` function. */
export function connectServer(callScript: (name: string, argument: string) => Promise<unknown>): Server {
  return async (name, ask) => {
    const reply = await callScript(name, JSON.stringify(ask));
    if (typeof reply !== 'string') throw new Error(EMPTY_REPLY);
    const envelope: Envelope<never> = JSON.parse(reply);
    if ('value' in envelope) return envelope.value;
    const { code, message } = envelope.error;
    throw code ? new UserError(code, message) : new Error(message);
  };
}

export const MOST_REPEATS = 5;

export function repeatDelay(failures: number): number {
  return Math.min(30, 2 ** failures) * 1000;
}

/** Every call to the add-on is safe to repeat, so one that got no proper reply is simply made again. */
export async function persistently<T>(clock: Clock, call: () => Promise<T>, repeats = MOST_REPEATS): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await call();
    } catch (error) {
      if (error instanceof UserError || failures >= repeats) throw error;
      await clock.sleep(repeatDelay(failures));
    }
  }
}

/** Each of these pays for a model's reply every time, so only the user repeats it. */
export const PAID_ACTIONS: readonly (keyof Api)[] = [
  'connect',
  'testAssistant',
  'draftRules',
  'spoilAnswers',
  'draftQuestions',
  'draftCriteria',
  'draftFromDocuments',
  'sortGaps',
  'findCauses',
  'compareTwins',
  'buyReplies',
];

/** Screens, runs, batches and sittings decide for themselves when to repeat these, and some must say that it is a repeat. */
const LEFT_TO_THE_CALLER: readonly (keyof Api)[] = [
  ...([
    'overview',
    'readScreen',
    'previewScreen',
    'previewReview',
    'previewComparison',
    'drawBehind',
    'keepLabels',
    'listModels',
  ] as const),
  ...(['startRun', 'continueRun', 'startTrial', 'runStep', 'deliver', 'signalStop', 'finishRun'] as const),
  ...(['startBatch', 'advanceBatch', 'cancelBatch', 'clearOldRuns', 'addHeaders', 'changeRubric'] as const),
  ...(['openReview', 'openWideReview', 'readCards', 'saveLabels', 'closeReview'] as const),
  ...(['openRound', 'saveAnswers', 'openChoices', 'saveChoices'] as const),
];

/** Sheets' errors come and go, so the user hears only of one that lasts. */
export function repeatingActions(server: Server, clock: Clock): Server {
  const once = new Set([...PAID_ACTIONS, ...LEFT_TO_THE_CALLER]);
  return (name, ask) => persistently(clock, () => server(name, ask), once.has(name) ? 0 : 3);
}

/** A first call that fails is most often about accounts, and Google may say so in any language. */
export function explain(error: unknown, isFirstCall = false): string {
  if (error instanceof UserError) return error.message;
  const said = messageOf(error);
  const declined = declinedPermission(said);
  if (declined) return declined;
  if (isFirstCall || /PERMISSION_DENIED|authori[sz]ation/i.test(said))
    return `Google did not let Catchrate in, which often happens when several Google accounts are signed in. ${ONE_ACCOUNT} Otherwise, check your connection, open Catchrate again from the Extensions menu, and tick every permission. (${said})`;
  return `Catchrate could not get through to the spreadsheet. Check your connection and try again. (${said})`;
}
