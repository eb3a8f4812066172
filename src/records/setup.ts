import type { InConversation } from '../cases/conversations.ts';
import type { Details } from '../cases/roles.ts';
import type { StepKind } from '../cases/status-words.ts';
import { assistantName } from './assistant.ts';
import { PRACTICE, splitModel } from './model-names.ts';
import { pickSettings, type SettingsIn } from './setting-table.ts';

/** What stands in the place of the model on a verdict that checks alone have given. */
export const CHECKS = 'checks';

/**
 * Who answers and who judges. A model is `provider:model`, `practice`, `assistant:name`, `chat:name`, or '' when the step is skipped.
 * An address is '' for the provider's own.
 */
export type Setups = SettingsIn<'answer' | 'judge'>;

/** How criteria are decided and added up. */
export type Scoring = Pick<Setups, 'partialCredit' | 'toolOrder' | 'decimalMark'>;

/** What the user can vary in "Improve the judge". */
export type JudgeChoice = Pick<Setups, 'judgeModel' | 'judgeAddress' | 'judgeInstructions'>;

export function judgeChoiceOf({ judgeModel, judgeAddress, judgeInstructions }: JudgeChoice): JudgeChoice {
  return { judgeModel, judgeAddress, judgeInstructions };
}

/** What "Try another model or instructions" can vary. */
export type AnswerChoice = SettingsIn<'answer'>;

export function isAssistant({ answerModel }: Pick<Setups, 'answerModel'>): boolean {
  return assistantName(answerModel) !== null;
}

export function answerChoiceOf(choice: AnswerChoice): AnswerChoice {
  return { ...pickSettings(choice, 'answer'), assistant: isAssistant(choice) ? choice.assistant : '' };
}

export function namesRealModel(kind: StepKind, setups: Setups): boolean {
  return modelOf(kind, setups) !== '' && modelOf(kind, setups) !== PRACTICE;
}

/** Whether the chatbot would be asked the row's question without the turns before it. */
export function losesHistory({ history, follows }: Details & InConversation, answerer: AnswerChoice): boolean {
  if (!history || !isAssistant(answerer) || /\{\{\s*(?:history|messages)/i.test(answerer.assistant)) return false;
  // A session remembers only the turns that were asked in it.
  return !follows || !/"preset":|\{\{\s*id\s*\}\}/i.test(answerer.assistant);
}

/** Whether the step names a model of a provider that has no address of its own, and does not say where it is. */
export function lacksAddress(kind: StepKind, setups: Setups): boolean {
  const provider = splitModel(modelOf(kind, setups))?.provider;
  return (provider === 'azure' || provider === 'compatible') && setups[`${kind}Address`] === '';
}

export function modelOf(kind: StepKind, setups: Setups): string {
  return kind === 'answer' ? setups.answerModel : setups.judgeModel;
}
