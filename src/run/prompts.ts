import { withPersonalDataMasked } from '../base/personal-data.ts';
import { randomName } from '../base/random.ts';
import type { StepKind } from '../cases/status-words.ts';
import { idOfKey } from '../cases/table.ts';
import { readTurns } from '../cases/turns.ts';
import { askingFor } from '../judge/marking.ts';
import { pickPrompt } from '../judge/pairwise.ts';
import { judgePrompt } from '../judge/prompt.ts';
import { criteriaFor } from '../judge/rubric.ts';
import { fenceSections } from '../judge/sections.ts';
import type { AssistantAsk } from '../models/assistant.ts';
import type { Prompt } from '../models/contract.ts';
import type { Example } from '../records/examples.ts';
import { examplesFor, readExamples } from '../records/examples.ts';
import type { Policy } from '../records/settings.ts';
import type { CaseInputs, Setups } from '../records/setup.ts';
import type { WorkItem } from './work.ts';

const MAX_ANSWER_TOKENS = 8000;

type AnswererInputs = Pick<CaseInputs, 'question' | 'sources' | 'history'>;

/** The answerer is given the question, its history and the sources, and never what it will be judged by. */
function answerPrompt({ question, sources, history = '' }: AnswererInputs, instructions: string): Prompt {
  return {
    system: instructions,
    turns: readTurns(history),
    user: sources ? `${fenceSections({ sources })}\n\n${question}` : question,
    maxTokens: MAX_ANSWER_TOKENS,
  };
}

/** Every prompt goes through here on its way to a provider. */
export function asSent(prompt: Prompt, { masksPersonalData }: Policy): Prompt {
  if (!masksPersonalData) return prompt;
  const turns = prompt.turns?.map(({ role, text }) => ({ role, text: withPersonalDataMasked(text) }));
  return { ...prompt, turns, system: withPersonalDataMasked(prompt.system), user: withPersonalDataMasked(prompt.user) };
}

/** What her own assistant may be sent, masked like any prompt. */
export function assistantAsk({ question, sources, history = '' }: AnswererInputs, policy: Policy): AssistantAsk {
  const {
    user,
    system,
    turns = [],
  } = asSent({ user: question, system: sources, turns: readTurns(history), maxTokens: 0 }, policy);
  return { question: user, sources: system, turns, id: randomName(16) };
}

export function examplesOfItem(item: WorkItem, { judgeExamples }: Setups): Example[] {
  return examplesFor({ ...item, id: idOfKey(item.key) }, readExamples(judgeExamples));
}

export function promptFor(kind: StepKind, item: WorkItem, setups: Setups): Prompt {
  if (kind === 'answer') return answerPrompt(item, setups.instructions);
  if (item.rival !== undefined)
    return pickPrompt(item, item.rival, criteriaFor(item, setups.sharedRubric), setups.judgeInstructions);
  const teaching = { guidance: setups.judgeInstructions, examples: examplesOfItem(item, setups) };
  const { criteria = [], asksClaims } = askingFor(item, setups.sharedRubric) ?? {};
  return judgePrompt(item, criteria, teaching, { asksClaims, partialCredit: setups.partialCredit });
}
