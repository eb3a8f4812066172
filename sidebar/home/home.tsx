import type { JSX } from 'preact';
import { Button, type ViewProps } from '../common/controls.tsx';
import { isLong } from '../notices/one-notice.tsx';
import { isTimeToPaste, PasteJudge } from '../paste-judge/paste-judge.tsx';
import { Checklist } from './checklist.tsx';
import { nextAction } from './next-action.ts';
import { StatusCard } from './status-card.tsx';

/** Where the eval stands, the one thing to do next, and the way to every step. */
export function HomeView(props: ViewProps): JSX.Element {
  const { session, overview } = props;
  const isPasting = isTimeToPaste(overview) && !overview.batch;
  // What went wrong is never cut short, so the card makes room for it.
  const hasLongProblem = isLong(session.problem.value?.message ?? '');
  return (
    <div class="home">
      <StatusCard {...props} isSmall={isPasting || hasLongProblem} />
      <div class="next">{isPasting ? <PasteJudge {...props} /> : <NextButton {...props} />}</div>
      <Checklist {...props} />
      <div class="elsewhere">
        <Button kind="link" onClick={() => session.go('results')}>
          Results
        </Button>
        <Button kind="link" onClick={() => session.go('compare')}>
          Compare
        </Button>
        {overview.settings.period?.saved && (
          <Button kind="link" onClick={() => session.go('questions', 'import')}>
            Next log
          </Button>
        )}
        <Button kind="link" onClick={() => session.go('settings')}>
          Settings
        </Button>
      </div>
    </div>
  );
}

function NextButton(props: ViewProps): JSX.Element {
  const { name, hint, press } = nextAction(props);
  return (
    <>
      <Button kind="primary" disabled={!press} onClick={() => press?.()}>
        {name}
      </Button>
      {hint && <p class="hint">{hint}</p>}
    </>
  );
}

/** Before a run, what bears on that run. Otherwise, what bears on the figure. */
export function homeNotices(props: ViewProps): string[] {
  const { busy, notices, summary } = props.overview;
  return [...(busy ? [busy] : []), ...(nextAction(props).startsRun ? notices : []), ...(summary?.notices ?? [])];
}
