import type { JSX } from 'preact';
import { awaitsComparison, withTwinsCompared } from '../../client/driver/compare-twins.ts';
import { marksOf } from '../../client/marks.ts';
import { clip } from '../../src/base/words.ts';
import type { DifferingPair } from '../../src/metrics/twins.ts';
import { MAY_BE_CHANCE, twinCounts, twinsFinding, whyNotCompared } from '../../src/report/twins-report.ts';
import { describeTwinCalls } from '../../src/run/estimates/sentences.ts';
import { Done } from '../build/nothing-to-do.tsx';
import { Button, type FiguresProps, GoTo, type ViewProps } from '../common/controls.tsx';
import { MarkedText } from '../fix/marked-text.tsx';
import { useSay } from '../language/say.ts';

/** Home speaks of twins only when a pair differs. */
export function TwinsAlert({ session, overview: { summary } }: ViewProps): JSX.Element | null {
  const say = useSay();
  const differ = summary?.twins?.differing.length;
  if (!differ) return null;
  return (
    <p class="twins-alert">
      <Button kind="link" onClick={() => session.go('twins')}>
        {say('twins', { n: differ })}
      </Button>
    </p>
  );
}

export function TwinsLine({ session, overview: { summary } }: FiguresProps): JSX.Element | null {
  return (
    summary.twins && (
      <p>
        <Button kind="link" onClick={() => session.go('twins')}>
          Twins
        </Button>
        : {twinsFinding(twinCounts(summary.twins))}
      </p>
    )
  );
}

/** The pairs whose facts differ, side by side. */
export function TwinsView({ session, overview }: FiguresProps): JSX.Element {
  const { summary, settings, sheetId, estimate } = overview;
  const { twins } = summary;
  if (!twins)
    return (
      <>
        <p>This tab has no twins.</p>
        <GoTo session={session} view="questions" tool="twins" kind="primary" name="Make twins" />
      </>
    );
  const dismiss = (keys: string[]): void => void session.save({ twinsDismissed: keys.join('\n') });
  const compare = (): void =>
    void session.act('Comparing…', async () => {
      session.news.value = [];
      session.tell((await withTwinsCompared(session.server, sheetId, { summary, notices: [] })).notices);
    });
  return (
    <>
      <h2 class="finding">{twinsFinding(twinCounts(twins))}</h2>
      <p class="hint">
        Twins ask the same question and differ in one way. {twins.differing.length > 0 && MAY_BE_CHANCE}{' '}
        {twins.figuresOnly > 0 && 'A model as the judge compares the other facts too.'}
      </p>
      {twins.notCompared.length > 0 && <p class="hint">{whyNotCompared(twins)}</p>}
      {awaitsComparison(summary) && (
        <div class="stack">
          <Button kind="primary" disabled={!session.isIdle} onClick={compare}>
            Compare them
          </Button>
          <p class="hint">{describeTwinCalls(estimate)}</p>
        </div>
      )}
      {twins.differing.map((pair) => (
        <Pair key={pair.key} {...{ pair }} onDismiss={() => dismiss([...settings.twinsDismissed, pair.key])} />
      ))}
      {twins.differing.length === 0 && !awaitsComparison(summary) && <Done session={session} />}
      {twins.dismissed > 0 && (
        <Button kind="link" onClick={() => dismiss([])}>
          Bring back what was dismissed
        </Button>
      )}
    </>
  );
}

function Pair({ pair: { name, twins }, onDismiss }: { pair: DifferingPair; onDismiss(): void }): JSX.Element {
  return (
    <section class="twin-pair" aria-label={name}>
      <h3 dir="auto">{clip(name, 80)}</h3>
      <div class="twins">
        {twins.map(({ row, question }) => (
          <p key={row} class="hint" dir="auto">
            {question}
          </p>
        ))}
        {twins.map(({ row, answer, facts }) => (
          <div key={`answer ${row}`}>
            <MarkedText name={`Row ${row}`} text={answer} spans={marksOf(facts)} />
          </div>
        ))}
      </div>
      <Button kind="link" onClick={onDismiss}>
        Dismiss<span class="unseen">: {name}</span>
      </Button>
    </section>
  );
}
