import { countOf, keysOf, sumOf } from '../../base/collections.ts';
import type { StepKind } from '../../cases/status-words.ts';
import { NO_BRIEFING } from '../../judge/documents.ts';
import type { Usage } from '../../models/contract.ts';
import { costOf, priceOf, roughTokens } from '../../models/prices.ts';
import { chatName, PRACTICE } from '../../records/model-names.ts';
import { addCosts } from '../../records/runs.ts';
import type { Settings } from '../../records/setting-table.ts';
import { modelOf, type Setups } from '../../records/setup.ts';
import { inSessions } from '../conversation-work.ts';
import { ANSWER_TOKENS } from '../steps/answer.ts';
import { ROW_STEPS, type StepName, willCall } from '../steps/table.ts';
import type { WorkItem } from '../work.ts';
import type { ThemeEstimate } from './theme-estimate.ts';

export interface Estimate {
  rows: number;
  answers: number;
  judgments: number;
  /** Set when a chat assistant is to give the `judgments`, by copy and paste. */
  isByPaste?: boolean;
  /** Set when an answer that comes back the same will keep its verdict, so that `judgments`, `calls` and `cost` are the most. */
  mayKeepVerdicts?: boolean;
  /** Set when some of the `answers` are turns of conversations. */
  hasTurns?: boolean;
  /** Verdicts that checks alone will give. They are not among `judgments`. */
  checked: number;
  /** Answers and verdicts that a comparison or an interrupted run has already paid for. They are in none of the other counts. */
  reused?: number;
  /** Calls to a provider, if nothing has to be retried. Practice mode makes none. */
  calls: number;
  /** Calls that name topics and group gaps, at most. They are in `cost`, and not among `calls`. */
  topicCalls?: number;
  /** For the causes of the rows that fail, which the sidebar finds after the run. It is in neither `cost` nor `calls`. */
  themes?: ThemeEstimate;
  /** For comparing twins after the run. It is in neither `cost` nor `calls`. */
  twins?: ThemeEstimate;
  /** US dollars, or null when a model's price is unknown. */
  cost: number | null;
}

export function usageOf(name: StepName, items: readonly WorkItem[], setups: Setups): Usage {
  const { prompt, guessTokens } = ROW_STEPS[name];
  const sharedTokens = items[0] ? roughTokens(prompt({ ...items[0], briefing: NO_BRIEFING }, setups).system) : 0;
  const usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, calls: items.length };
  const growing = new Map<string | undefined, number>();
  for (const item of inSessions(items).flat()) {
    const { input, output } = guessTokens(item, setups);
    const asked = item.next === 'answer' ? item.turn?.of : undefined;
    // The answers in the history of a turn that is still to be asked have yet to be given.
    const history = (item.follows && growing.get(asked)) || roughTokens(item.history ?? '');
    if (asked) growing.set(asked, history + roughTokens(item.question) + ANSWER_TOKENS / 2);
    const own = asked
      ? roughTokens(item.question + item.sources) + history
      : roughTokens(item.question + item.sources + (item.history ?? ''));
    usage.input += sharedTokens + own + input;
    usage.output += output;
  }
  return usage;
}

export function estimateWork(items: readonly WorkItem[], setups: Setups, prices: Settings['prices']): Estimate {
  const results: Record<StepKind, number> = { answer: 0, judge: 0 };
  let calls = 0;
  let cost: number | null = 0;
  for (const name of keysOf(ROW_STEPS)) {
    const { kind } = ROW_STEPS[name];
    const [model, work] = [modelOf(kind, setups), items.filter((item) => willCall(name, item, setups))];
    results[kind] += work.length;
    if (model === PRACTICE || chatName(model) !== null || work.length === 0) continue;
    calls += work.length;
    cost = addCosts(cost, costOf(usageOf(name, work, setups), priceOf(model, prices)));
  }
  const checked = countOf(items, ({ judges }) => judges) - results.judge;
  const turns = items.some(({ next, turn }) => next === 'answer' && turn) && { hasTurns: true };
  const byPaste = results.judge > 0 && chatName(setups.judgeModel) !== null && { isByPaste: true };
  return {
    rows: items.length,
    answers: results.answer,
    judgments: results.judge,
    checked,
    calls,
    cost,
    ...byPaste,
    ...turns,
    ...(items.some(({ next, lastVerdict }) => next === 'answer' && lastVerdict) && { mayKeepVerdicts: true }),
  };
}

export function addEstimates(estimates: readonly Estimate[]): Estimate {
  const total = (field: 'rows' | 'answers' | 'judgments' | 'checked' | 'calls'): number =>
    sumOf(estimates, (estimate) => estimate[field]);
  const cost = estimates.map((estimate) => estimate.cost).reduce(addCosts, 0);
  return {
    rows: total('rows'),
    answers: total('answers'),
    judgments: total('judgments'),
    checked: total('checked'),
    calls: total('calls'),
    cost,
    ...(estimates.some(({ isByPaste }) => isByPaste) && { isByPaste: true }),
  };
}

export function hasWork({ rows, reused }: Estimate): boolean {
  return rows > 0 || Boolean(reused);
}
