import { withPersonalDataMasked } from '../base/personal-data.ts';
import type { StepKind } from '../cases/status-words.ts';
import { idOfKey } from '../cases/table.ts';
import { pickPrompt } from '../judge/pairwise.ts';
import { judgePrompt } from '../judge/prompt.ts';
import { criteriaFor } from '../judge/rubric.ts';
import { fenceSections } from '../judge/sections.ts';
import type { Prompt } from '../models/contract.ts';
import type { Example } from '../records/examples.ts';
import { examplesFor, readExamples } from '../records/examples.ts';
import type { Policy } from '../records/settings.ts';
import type { CaseInputs, Setups } from '../records/setup.ts';
import type { WorkItem } from './work.ts';

const MAX_ANSWER_TOKENS = 8000;

/** The answerer is given the question and the sources, and never what it will be judged by. */
function answerPrompt({ question, sources }: Pick<CaseInputs, 'question' | 'sources'>, instructions: string): Prompt {
  return {
    system: instructions,
    user: sources ? `${fenceSections({ sources })}\n\n${question}` : question,
    maxTokens: MAX_ANSWER_TOKENS,
  };
}

/** Every prompt goes through here on its way to a provider. */
export function asSent(prompt: Prompt, { masksPersonalData }: Policy): Prompt {
  if (!masksPersonalData) return prompt;
  return { ...prompt, system: withPersonalDataMasked(prompt.system), user: withPersonalDataMasked(prompt.user) };
}

export function examplesOfItem(item: WorkItem, { judgeExamples }: Setups): Example[] {
  return examplesFor({ ...item, id: idOfKey(item.key) }, readExamples(judgeExamples));
}

export function promptFor(kind: StepKind, item: WorkItem, setups: Setups): Prompt {
  if (kind === 'answer') return answerPrompt(item, setups.instructions);
  if (item.rival !== undefined)
    return pickPrompt(item, item.rival, criteriaFor(item, setups.sharedRubric), setups.judgeInstructions);
  const teaching = { guidance: setups.judgeInstructions, examples: examplesOfItem(item, setups) };
  return judgePrompt(item, criteriaFor(item, setups.sharedRubric), teaching);
}
