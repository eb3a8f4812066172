import { count, number, spaced } from '../base/words.ts';
import { countChanged, type SinceLastTime } from '../metrics/since-last-time.ts';
import { type Block, textBlocks } from './blocks.ts';
import type { Tone } from './sentences.ts';

const COUNTS = {
  broke: (n: number) => `${n ? number(n) : 'none'} broke`,
  fixed: (n: number) => `${count(n, 'was', 'were')} fixed`,
  changed: (n: number) => (n ? `${number(n)} changed` : 'no answer has changed'),
  sameSoFar: () => 'no answer has changed so far',
};

const TRENDS = {
  better: 'Overall it is better, by more than chance.',
  worse: 'Overall it is worse, by more than chance.',
  noise: 'Overall, a shift this small could be chance.',
  even: 'Overall it is no better and no worse.',
  undecided: '',
};

/** What the headline counts. It says that none broke only when every row is accounted for. */
export function sinceCounts(since: SinceLastTime): [keyof typeof COUNTS, number][] {
  const { broke, fixed, unanswered, regraded, unjudged, waiting } = since;
  const changed = countChanged(since);
  const others = unanswered.length + regraded.length + unjudged.length;
  const found: ReturnType<typeof sinceCounts> = [];
  if (fixed.length > 0) found.push(['fixed', fixed.length]);
  if (changed > 0) found.push(['changed', changed]);
  if (broke.length > 0 || (found.length > 0 && others + waiting === 0)) found.unshift(['broke', broke.length]);
  return found.length > 0 ? found : [[others === 0 && waiting > 0 ? 'sameSoFar' : 'changed', others]];
}

/** Whether the change is more than noise. Null when no row broke or was fixed, and none is in doubt. */
export function sinceTrend({ result, broke, fixed }: SinceLastTime): keyof typeof TRENDS | null {
  if (result !== 'noise' || broke.length !== fixed.length) return result;
  return broke.length > 0 ? 'even' : null;
}

/** "Since last time: 6 broke, 4 were fixed, 29 changed". */
export function sinceHeadline(since: SinceLastTime): { text: string; tone: Tone | undefined } {
  const { result, broke } = since;
  const counts = sinceCounts(since).map(([kind, n]) => COUNTS[kind](n));
  return {
    text: `Since last time: ${counts.join(', ')}`,
    tone: result === 'better' ? 'good' : result === 'worse' ? 'bad' : broke.length > 0 ? 'caution' : undefined,
  };
}

/** The trend, and each row that the headline does not account for. */
export function sinceFinding(since: SinceLastTime): string {
  const { unanswered, regraded, unjudged, waiting, added, brokeUnanswered } = since;
  const trend = sinceTrend(since);
  return spaced([
    trend && TRENDS[trend],
    brokeUnanswered > 0 && `${number(brokeUnanswered)} broke by getting no answer.`,
    unanswered.length > 0 && `${number(unanswered.length)} ${brokeUnanswered > 0 ? 'more got none' : 'got no answer'}.`,
    regraded.length > 0 && `${count(regraded.length, 'verdict')} flipped, but the judge or the rubric changed too.`,
    unjudged.length > 0 && `${count(unjudged.length, 'new answer has', 'new answers have')} no verdict to compare.`,
    waiting > 0 && `${count(waiting, 'has', 'have')} no new answer yet.`,
    added > 0 && `${count(added, 'new or edited row is', 'new or edited rows are')} not compared.`,
  ]);
}

/** What the summary opens with. */
export function sinceBlocks(since: SinceLastTime | null): Block[] {
  return since ? [{ type: 'title', ...sinceHeadline(since) }, ...textBlocks('text', [sinceFinding(since)])] : [];
}
