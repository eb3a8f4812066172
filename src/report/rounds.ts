import { findLast, groupBy } from '../base/collections.ts';
import type { History } from '../records/history.ts';
import type { Run } from '../records/runs.ts';
import type { Settings } from '../records/settings.ts';
import type { Rate } from '../stats/rate.ts';
import { rate } from '../stats/rate.ts';

/** A round of pasted answers, by its last run. */
export interface RoundFigures {
  round: number;
  chatbot: string;
  confirmedSuccess: Rate;
}

export function roundName({ round, chatbot }: Pick<Run, 'round' | 'chatbot'>): string {
  return [round !== null && `Round ${round}`, chatbot].filter(Boolean).join(': ');
}

/** The rounds before the one in the tab. Answers that were there before any round began are round 1. */
export function earlierRounds({ runs }: History, { round: current }: Settings): RoundFigures[] {
  const main = runs.filter(({ purpose, round }) => purpose === 'main' && (round ?? 1) < (current ?? 1));
  return [...groupBy(main, ({ round }) => round ?? 1)].flatMap(([round, ofRound]) => {
    const last = findLast(ofRound);
    return last ? [{ round, chatbot: last.chatbot, confirmedSuccess: rate(last.passed, last.planned) }] : [];
  });
}
