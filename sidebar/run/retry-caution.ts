import type { Overview } from '../../src/app/api.ts';
import { isAssistant } from '../../src/records/setup.ts';

/** For beside a button that would send failed questions to the user's chatbot again. '' when it would send none that can have arrived. */
export function retryCaution({ setups, estimate, tally }: Pick<Overview, 'setups' | 'estimate' | 'tally'>): string {
  const { rateLimited = 0, unasked = 0, noAnswer = 0 } = tally.errors.answer;
  const mayHaveArrived = tally.cases.answerErrors > rateLimited + unasked + noAnswer;
  return isAssistant(setups) && estimate.answers > 0 && mayHaveArrived
    ? 'Your chatbot may already have acted on the failed questions. Check that first.'
    : '';
}
