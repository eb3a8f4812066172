import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { keysOf } from '../src/base/collections.ts';
import { ONE_ACCOUNT } from '../src/base/permissions.ts';
import { AddCasesView } from './build/add-cases.tsx';
import { AddCheckView } from './build/add-check.tsx';
import { CheckView } from './build/check.tsx';
import { DocumentsView } from './build/documents.tsx';
import { DraftCriteriaView, DraftQuestionsView } from './build/drafts.tsx';
import { ExchangeView } from './build/exchange.tsx';
import { BuildView } from './build/home.tsx';
import { Button, Notice, Notices, type ViewProps } from './common/controls.tsx';
import { savingStatus } from './common/saving.tsx';
import { ChoiceSitting } from './compare/choice-sitting.ts';
import { ChoiceSittingView } from './compare/choosing.tsx';
import { ComparisonView } from './compare/comparison.tsx';
import { CompareView } from './compare/home.tsx';
import { RepeatView, TryView } from './compare/try.tsx';
import { buildFrame, figuresFrame, framed, improveFrame } from './frames.tsx';
import { ChallengeView } from './improve/challenge.tsx';
import { ImproveView } from './improve/improve.tsx';
import { JudgesView } from './improve/judges.tsx';
import { AssistantView } from './models/assistant.tsx';
import { PasteTrials } from './paste-judge/paste-judge.tsx';
import { ResultsView } from './results/results.tsx';
import { ReviewView } from './review/home.tsx';
import { ReviewSitting } from './review/review-sitting.ts';
import { ReviewSittingView } from './review/sitting.tsx';
import { TabNotices } from './review/tab-notices.tsx';
import { NewRoundView } from './round/new-round.tsx';
import { RoundSitting } from './round/round-sitting.ts';
import { RoundSittingView } from './round/sitting.tsx';
import { ProgressView } from './run/progress.tsx';
import { RunView } from './run/run.tsx';
import type { Problem, Session } from './session.ts';
import { DeletedRowsQuestion } from './settings/deleted-rows.tsx';
import { SettingsView } from './settings/settings.tsx';
import type { View } from './view-names.ts';
import { DoubtView } from './welcome/doubt.tsx';
import { Unmapped } from './welcome/unmapped.tsx';
import { Welcome } from './welcome/welcome.tsx';

const TABS = { run: 'Run', review: 'Review', results: 'Results', settings: 'Settings' };

/** Each view, and the tab that it lies behind. */
const VIEWS: Record<View, { tab: keyof typeof TABS; Body(props: ViewProps): JSX.Element | null }> = {
  run: { tab: 'run', Body: RunView },
  round: { tab: 'run', Body: NewRoundView },
  assistant: { tab: 'run', Body: framed('My assistant', 'run', AssistantView) },
  addCheck: { tab: 'run', Body: buildFrame('Add a check', AddCheckView) },
  build: { tab: 'run', Body: framed('Build the set', 'run', BuildView) },
  check: { tab: 'run', Body: buildFrame('Check my set', CheckView) },
  add: { tab: 'run', Body: buildFrame('Add cases', AddCasesView) },
  documents: { tab: 'run', Body: buildFrame('Documents', DocumentsView) },
  questions: { tab: 'run', Body: buildFrame('Draft questions', DraftQuestionsView) },
  criteria: { tab: 'run', Body: buildFrame('Guidance into criteria', DraftCriteriaView) },
  exchange: { tab: 'run', Body: framed('Import or export', 'build', ExchangeView) },
  review: { tab: 'review', Body: figuresFrame(ReviewView) },
  improve: { tab: 'review', Body: improveFrame('Improve the judge', 'review', ImproveView) },
  judges: { tab: 'review', Body: improveFrame('Try another judge', 'improve', JudgesView) },
  challenge: { tab: 'review', Body: improveFrame('Challenge the judge', 'review', ChallengeView) },
  results: { tab: 'results', Body: figuresFrame(ResultsView) },
  compare: {
    tab: 'results',
    Body: framed(
      'Compare',
      'results',
      (props) => props.overview.comparing && <CompareView {...props} comparing={props.overview.comparing} />,
    ),
  },
  try: { tab: 'results', Body: framed('Try another set-up', 'compare', TryView) },
  repeat: { tab: 'results', Body: framed('Repeat each case', 'compare', RepeatView) },
  comparison: { tab: 'results', Body: framed('Comparison', 'compare', ComparisonView) },
  settings: { tab: 'settings', Body: SettingsView },
};

export function App({ session, opener }: { session: Session; opener: string }): JSX.Element {
  const overview = session.overview.value;
  const sitting = session.sittings.current.value;
  const isRunning = session.progress.value !== null;
  const problem = session.problem.value;
  const waiting = session.waiting.value ?? (sitting && savingStatus(sitting));
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    main.current?.scrollTo(0, 0);
    // The button that was pressed has gone, and the keyboard would otherwise start again from the top of the page.
    if (document.hasFocus() && document.activeElement === document.body) main.current?.focus();
  }, [
    session.view.value,
    isRunning,
    overview?.shape,
    sitting,
    session.news.value.join(),
    overview?.leftOverRows.length,
  ]);

  return (
    <>
      {overview?.shape === 'table' && overview.doubts.length === 0 && !sitting && !session.sittings.isWide && (
        <nav aria-label="Views">
          {keysOf(TABS).map((tab) => (
            <button
              key={tab}
              type="button"
              class={tab}
              disabled={isRunning}
              aria-current={VIEWS[session.view.value].tab === tab ? 'page' : undefined}
              onClick={() => session.go(tab)}
            >
              {TABS[tab]}
            </button>
          ))}
        </nav>
      )}
      <main ref={main} tabIndex={sitting ? 0 : -1}>
        <h1 class="unseen">Catchrate</h1>
        {overview && overview.user !== opener && (
          <Notice tone="bad">
            Google is running this sidebar as another of your signed-in accounts, so keys and labels would be saved as
            theirs. {ONE_ACCOUNT}
          </Notice>
        )}
        {problem && <ProblemNotice session={session} problem={problem} />}
        {!sitting && <Notices texts={session.news.value} />}
        {sitting instanceof ReviewSitting && <ReviewSittingView session={session} sitting={sitting} />}
        {sitting instanceof RoundSitting && <RoundSittingView session={session} sitting={sitting} />}
        {sitting instanceof ChoiceSitting && <ChoiceSittingView session={session} sitting={sitting} />}
        {overview && !sitting && !session.sittings.isWide && (
          <Body key={overview.sheetId} session={session} overview={overview} />
        )}
      </main>
      <footer>
        <span role="status" class={waiting ? 'waiting' : undefined}>
          {waiting ?? (sitting ? 'All saved' : overview && `Tab: ${overview.tabName}`)}
        </span>
        {!sitting && !session.sittings.isWide && (
          <Button kind="link" disabled={isRunning} onClick={() => void session.refresh()}>
            Refresh
          </Button>
        )}
      </footer>
    </>
  );
}

function Body(props: ViewProps): JSX.Element {
  const { session, overview } = props;
  const progress = session.progress.value;
  if (progress) return <ProgressView session={session} progress={progress} />;
  const pasted = session.pastedTrials.value;
  if (pasted?.sheetId === overview.sheetId) return <PasteTrials {...props} pasted={pasted} />;
  if (overview.shape === 'empty') return <Welcome {...props} />;
  if (overview.shape === 'unmapped') return <Unmapped key={overview.sheetId} {...props} />;
  const [doubt] = overview.doubts;
  if (doubt) return <DoubtView {...props} doubt={doubt} />;
  const { Body: Current } = VIEWS[session.view.value];
  return (
    <>
      <TabNotices {...props} />
      <DeletedRowsQuestion {...props} />
      <Current {...props} />
    </>
  );
}

function ProblemNotice({ session, problem }: { session: Session; problem: Problem }): JSX.Element {
  return (
    <div class="problem">
      <Notice tone={problem.confirm ? 'caution' : 'bad'}>
        {problem.message}
        {problem.confirm && (
          <div class="buttons">
            <Button kind="primary" onClick={problem.confirm}>
              Replace them
            </Button>
            <Button
              onClick={() => {
                session.problem.value = null;
              }}
            >
              Cancel
            </Button>
          </div>
        )}
      </Notice>
    </div>
  );
}
