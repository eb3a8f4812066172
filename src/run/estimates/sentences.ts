import { count, dollars, listOf, spaced } from '../../base/words.ts';
import type { Estimate } from './estimate.ts';

export function describeCost(cost: number | null): string {
  return cost === null ? 'price unknown' : dollars(cost).replace(/^\$/, 'about $');
}

export function describeTwinCalls({ twins }: Estimate): string {
  if (!twins) return '';
  return `Comparing twins adds ${twins.cost ? describeCost(twins.cost) : count(twins.calls, 'call')}.`;
}

export function describeEstimate(estimate: Estimate, judgment = 'verdict'): string {
  const { rows, reused, themes } = estimate;
  const most = themes && (themes.cost ? dollars(themes.cost) : count(themes.calls, 'call'));
  const causes = most && `Finding what to fix adds ${most.replace(/^(?=[$\d])/, 'up to ')}.`;
  const free = reused && `${count(reused, 'result')} already paid for.`;
  return spaced([rows > 0 && describePurchase(estimate, judgment), free, describeTwinCalls(estimate), causes]);
}

/** "9 answers and 40 verdicts: 49 calls, about $0.12." */
function describePurchase(
  { answers, judgments, checked, calls, cost, isByPaste, mayKeepVerdicts, topicCalls }: Estimate,
  judgment: string,
): string {
  const upTo = mayKeepVerdicts && judgments > 0 ? 'up to ' : '';
  const work = listOf([
    ...(answers > 0 ? [count(answers, 'answer')] : []),
    ...(judgments > 0 ? [`${upTo}${count(judgments, judgment)}${isByPaste ? ' by copy and paste' : ''}`] : []),
    ...(checked > 0 ? [`${count(checked, 'verdict')} by exact checks`] : []),
  ]);
  if (calls === 0 && isByPaste) return `${work}.`;
  if (calls === 0) return answers + judgments > 0 ? `${work}, free in practice mode.` : `${work}, which is free.`;
  const more = topicCalls ? ` and up to ${topicCalls} for topics and gaps` : '';
  return `${work}: ${isByPaste ? '' : upTo}${count(calls, 'call')}${more}${cost === 0 ? '' : `, ${describeCost(cost)}`}.`;
}
