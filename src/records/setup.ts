import { fingerprint } from '../base/fingerprint.ts';
import { UserError } from '../base/user-error.ts';
import type { StepKind } from '../cases/status-words.ts';
import type { Case } from '../cases/table.ts';

export const PROVIDER_IDS = ['openai', 'anthropic', 'gemini', 'openrouter', 'azure', 'compatible'] as const;
export type ProviderId = (typeof PROVIDER_IDS)[number];

export const PRACTICE = 'practice';

/**
 * Who answers and who judges. A model is `provider:model`, `practice`, or '' when the step is skipped.
 * An address is '' for the provider's own.
 */
export interface Setups {
  answerModel: string;
  answerAddress: string;
  instructions: string;
  judgeModel: string;
  judgeAddress: string;
  sharedRubric: string;
  judgeInstructions: string;
  /** As `writeExamples` gives them. */
  judgeExamples: string;
}

/** What "Try another judge" can vary. */
export type JudgeChoice = Pick<Setups, 'judgeModel' | 'judgeAddress' | 'judgeInstructions'>;

export function judgeChoiceOf({ judgeModel, judgeAddress, judgeInstructions }: JudgeChoice): JudgeChoice {
  return { judgeModel, judgeAddress, judgeInstructions };
}

/** What "Try another model or instructions" can vary. */
export type AnswerChoice = Pick<Setups, 'answerModel' | 'answerAddress' | 'instructions'>;

export function answerChoiceOf({ answerModel, answerAddress, instructions }: AnswerChoice): AnswerChoice {
  return { answerModel, answerAddress, instructions };
}

export function answererFingerprint({ answerModel, instructions }: AnswerChoice): string {
  return fingerprint(answerModel, instructions);
}

export interface ModelName {
  provider: ProviderId;
  model: string;
}

/** Null for practice mode and for no model. */
export function splitModel(name: string): ModelName | null {
  const colon = name.indexOf(':');
  const provider = PROVIDER_IDS.find((id) => id === name.slice(0, colon).trim().toLowerCase());
  const model = name.slice(colon + 1).trim();
  return colon > 0 && provider && model ? { provider, model } : null;
}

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

export function parseAddress(typed: string): string {
  const address = typed
    .trim()
    .replace(/\/+$/, '')
    .replace(/\/chat\/completions$/, '');
  // No user name, query or fragment: each is a place where a key could hide, and addresses are stored in cells.
  if (address === '' || /^https?:\/\/[^\s/@?#\\]+(\/[^\s?#\\]*)?$/i.test(address)) return address;
  throw new UserError(
    'input',
    'must be a web address such as https://example.com/v1, with no "?" and no password in it',
  );
}

export function modelOf(kind: StepKind, setups: Setups): string {
  return setups[`${kind}Model`];
}

/** The address is left out: the same model behind a new address gives results that are still good. */
export function setupFingerprint(kind: StepKind, setups: Setups): string {
  if (kind === 'answer') return answererFingerprint(setups);
  const { judgeModel, sharedRubric, judgeInstructions, judgeExamples } = setups;
  // Stored fingerprints of a judge with neither are of two texts, and must go on matching.
  const teaching = judgeInstructions || judgeExamples ? [judgeInstructions, judgeExamples] : [];
  return fingerprint(judgeModel, sharedRubric, ...teaching);
}

export type CaseInputs = Pick<Case, 'question' | 'sources' | 'rubric' | 'reference' | 'answer'>;

export function inputsOf({ question, sources, rubric, reference, answer }: CaseInputs): CaseInputs {
  return { question, sources, rubric, reference, answer };
}

/** A fingerprint of everything in a row that the step sees. */
export function inputFingerprint(kind: StepKind, { question, sources, rubric, reference, answer }: CaseInputs): string {
  return kind === 'answer' ? fingerprint(question, sources) : fingerprint(question, sources, rubric, reference, answer);
}

export function rubricFingerprint({ rubric, reference }: Pick<CaseInputs, 'rubric' | 'reference'>): string {
  return fingerprint(rubric, reference);
}

/** The set-up of a judge that picks between two answers. It is shown no examples. */
export function pickerFingerprint({ judgeModel, sharedRubric, judgeInstructions }: Setups): string {
  return fingerprint('pairwise', judgeModel, sharedRubric, judgeInstructions);
}

/** All that such a judge sees, with `rival` shown second. */
export function pickInputFingerprint(inputs: CaseInputs, rival: string): string {
  return fingerprint(inputFingerprint('judge', inputs), rival);
}

export function hasSameSetups(a: Setups, b: Setups): boolean {
  return (['answer', 'judge'] as const).every(
    (kind) => setupFingerprint(kind, a) === setupFingerprint(kind, b) && a[`${kind}Address`] === b[`${kind}Address`],
  );
}
