import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { describeJudgingCost, fitsInTab, repliesOn, sampledTab } from '../../client/sample/large-log.ts';
import type { Template } from '../../src/app/api.ts';
import { number } from '../../src/base/words.ts';
import { parseSettings } from '../../src/records/setting-table.ts';
import { MAX_ROWS } from '../../src/run/limits.ts';
import { Button } from '../common/controls.tsx';
import { type ReadLog, writeLog } from '../log/open-log.ts';
import type { Session } from '../session.ts';

/** Asks whether to judge a sample of a large log or all of it, with the cost of each. */
export function LargeLog({ session, read }: { session: Session; read: ReadLog }): JSX.Element {
  const whole = read.template;
  const { sample, sampleCost, wholeCost } = useMemo(() => {
    const [drawn, { settings }] = [sampledTab(whole), parseSettings(whole.settings)];
    return {
      sample: drawn,
      sampleCost: describeJudgingCost(drawn.grid, settings),
      wholeCost: describeJudgingCost(whole.grid, settings),
    };
  }, [whole]);
  const disabled = session.waiting.value !== null;
  const choose = (template: Template) => () => void writeLog(session, { ...read, template });
  return (
    <>
      <h2>This is a large log</h2>
      <p>
        It has {number(repliesOn(whole))} replies. A random sample tells you how good they were to within a few points,
        for much less.
      </p>
      <div class="stack">
        <Button kind="primary" disabled={disabled} onClick={choose(sample)}>
          Use a sample of {number(repliesOn(sample))}
        </Button>
      </div>
      <p class="hint">Judging it takes {sampleCost}.</p>
      {fitsInTab(whole) ? (
        <>
          <div class="stack">
            <Button disabled={disabled} onClick={choose(whole)}>
              Use all {number(repliesOn(whole))}
            </Button>
          </div>
          <p class="hint">Judging them takes {wholeCost}.</p>
        </>
      ) : (
        <p class="hint">A tab takes up to {number(MAX_ROWS)}, so they cannot all be judged.</p>
      )}
      <p class="hint">Nothing is sent until you press Run, which gives a closer price.</p>
      <Button kind="link" onClick={() => session.go(session.view.value)}>
        Cancel
      </Button>
    </>
  );
}
