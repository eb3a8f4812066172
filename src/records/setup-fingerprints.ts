// They are stored with each step, so changing one would buy its results again.

import { fingerprint } from '../base/fingerprint.ts';
import type { StepKind } from '../cases/status-words.ts';
import { STEP_KINDS } from '../cases/status-words.ts';
import { withoutWithdrawals } from './examples.ts';
import { splitModel } from './model-names.ts';
import { changedSettings, namesIn } from './setting-table.ts';
import { type AnswerChoice, isAssistant, type Scoring, type Setups } from './setup.ts';

/** The settings that have a place of their own in a fingerprint, and a wording of their own in "What changed". */
const NAMED_SETTINGS: readonly (keyof Setups)[] = [
  'answerModel',
  'answerAddress',
  'instructions',
  'assistant',
  'judgeModel',
  'judgeAddress',
  'sharedRubric',
  'judgeInstructions',
  'judgeExamples',
  'partialCredit',
  'toolOrder',
  'decimalMark',
];

const othersIn = (kind: StepKind): (keyof Setups)[] => namesIn(kind).filter((name) => !NAMED_SETTINGS.includes(name));

/** The rest of each step's settings. Declaring one as a part of a step is enough for it to count. */
export const OTHER_SETTINGS = { answer: othersIn('answer'), judge: othersIn('judge') };

/** A step's other settings, for its fingerprint. Defaults are left out, so that workbooks from before a setting still match. */
function otherTexts(kind: StepKind, setups: Partial<Setups>): string[] {
  return Object.entries(changedSettings(setups, OTHER_SETTINGS[kind])).flat();
}

/** Another server is another model. The provider's own address adds nothing, so that stored fingerprints go on matching. */
function servedAt(model: string, address: string): string {
  return address && splitModel(model) ? `${model} at ${address}` : model;
}

/** The user's chatbot has instructions of its own, and is never sent Catchrate's. */
export function answererFingerprint(choice: AnswerChoice): string {
  return fingerprint(
    servedAt(choice.answerModel, choice.answerAddress),
    isAssistant(choice) ? choice.assistant : choice.instructions,
    ...otherTexts('answer', choice),
  );
}

/** The scoring, for a fingerprint. The usual scoring is left out, so that older workbooks still match. */
export function unusualScoring({ partialCredit, toolOrder = 'any order', decimalMark }: Scoring): string[] {
  return partialCredit || toolOrder !== 'any order' || decimalMark
    ? [`${partialCredit} ${toolOrder} ${decimalMark}`]
    : [];
}

export function setupFingerprint(kind: StepKind, setups: Setups): string {
  if (kind === 'answer') return answererFingerprint(setups);
  const { judgeModel, judgeAddress, sharedRubric, judgeInstructions, judgeExamples } = setups;
  // Without guidance or examples, leave both out of the hash so that older workbooks still match.
  const teaching = judgeInstructions || judgeExamples ? [judgeInstructions, withoutWithdrawals(judgeExamples)] : [];
  return fingerprint(
    servedAt(judgeModel, judgeAddress),
    sharedRubric,
    ...teaching,
    ...unusualScoring(setups),
    ...otherTexts('judge', setups),
  );
}

/** The set-up of a judge that picks between two answers. It is shown no examples. */
export function pickerFingerprint(setups: Setups): string {
  const { judgeModel, judgeAddress, sharedRubric, judgeInstructions } = setups;
  return fingerprint(
    'pairwise',
    servedAt(judgeModel, judgeAddress),
    sharedRubric,
    judgeInstructions,
    ...otherTexts('judge', setups),
  );
}

export function hasSameSetups(a: Setups, b: Setups): boolean {
  return STEP_KINDS.every((kind) => setupFingerprint(kind, a) === setupFingerprint(kind, b));
}
