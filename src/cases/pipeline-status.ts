import { sumOf } from '../base/collections.ts';
import { oneLine, withoutAccents } from '../base/words.ts';
import type { Failure } from './status-words.ts';

// Reading the status columns of results that come from her own pipeline.

const FINE =
  /^(?:ok|success\w*|succeeded|done|complete\w*|finished|answered|judged|graded|stop|none|null|2\d\d(?: ok)?|hotovo|v poradku|erfolg\w*|termine|succes|exito\w*|sucesso|готово|успе\S*|not run|skipped|pending|not judged|n a|-)$/;

/** The first that fits wins, so the plain word "error" comes last. */
const FAILURES: readonly [Failure, RegExp][] = [
  [
    'timedOut',
    /time ?d? ?out|deadline|^(?:408|504)\b|vyprs|zeituberschreitung|delai|tiempo agotado|tempo esgotado|таим ?аут/,
  ],
  ['rateLimited', /rate ?limit|too many requests|quota|\b429\b/],
  ['refused', /refus|blocked|content ?filter|safety/],
  ['cutOff', /truncat|cut ?off|max ?tokens|^length$/],
  ['unreadable', /pars(?:e|ing)|invalid|malformed|unreadable|empty|bad ?json/],
  [
    'providerError',
    /err|fail|exception|crash|unavailable|^(?:http )?[45]\d\d\b|chyb|selh|zlyh|eroare|ошибк|сбои|fehl|echec|falh|fall[oó]/,
  ],
];

const LONGEST_STATUS = 300;

/** 'fine' also stands for a blank, and for a step that was never tried. Null is a word that is not understood. */
export function readPipelineStatus(text: string): Failure | 'fine' | null {
  if (text === '') return 'fine';
  const words = oneLine(withoutAccents(text.slice(0, LONGEST_STATUS)).replace(/(?<=.)[_/-]/g, ' ')).toLowerCase();
  if (FINE.test(words) || /^no (?:error|failure)s?$/.test(words)) return 'fine';
  return FAILURES.find(([, pattern]) => pattern.test(words))?.[0] ?? null;
}

/** Whether a column says how calls ended. One that says "pass" and "fail" holds verdicts, whatever its header. */
export function holdsStatuses(texts: readonly string[]): boolean {
  return !texts.some((text) => /^pass(ed)?$/i.test(text.trim()));
}

/** For a column headed only "Status", which more often tracks her own work: every word must fit, and one be technical. */
export function surelyHoldsStatuses(texts: readonly string[]): boolean {
  return (
    texts.every((text) => readPipelineStatus(text) !== null) &&
    texts.some((text) => /time.?d?.?out|rate.?limit|error|^[45]\d\d$/i.test(text)) &&
    holdsStatuses(texts)
  );
}

/** How many times her pipeline had to try again for this row. */
export function importedRetries({ attempts, judgeAttempts }: Record<'attempts' | 'judgeAttempts', string>): number {
  return sumOf([attempts, judgeAttempts], (text) =>
    /^\d{1,4}(\.0)?$/.test(text.trim()) ? Math.max(0, Number(text) - 1) : 0,
  );
}
