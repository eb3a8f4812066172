import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Button, type ViewProps } from './common/controls.tsx';
import { savingStatus } from './common/saving.tsx';
import { ChoiceSitting } from './compare/choice-sitting.ts';
import { ChoiceSittingView } from './compare/choosing.tsx';
import { LanguagePicker } from './language/picker.tsx';
import { IN_ENGLISH, type Say, Wording } from './language/say.ts';
import { LogInFile, LogInTab } from './log/read-log.tsx';
import { withKeyReplies } from './models/refused-key.tsx';
import { type Message, OneNotice } from './notices/one-notice.tsx';
import { settingMessages, unsettledMessages } from './notices/tab-notices.ts';
import { PasteTrials } from './paste-judge/paste-judge.tsx';
import { HowPickedQuestion } from './review/how-picked.tsx';
import { NameQuestion } from './review/name-question.tsx';
import { noticeIn } from './review/notice-words.ts';
import { ReviewSitting } from './review/review-sitting.ts';
import { focusMain } from './review/shortcuts.ts';
import { ReviewSittingView } from './review/sitting.tsx';
import { RoundSitting } from './round/round-sitting.ts';
import { RoundSittingView } from './round/sitting.tsx';
import { ProgressView } from './run/progress.tsx';
import { LargeLog } from './sample/large-log.tsx';
import type { Session } from './session.ts';
import { partsShown } from './view-names.ts';
import { VIEWS } from './views.tsx';
import { DoubtView } from './welcome/doubt.tsx';
import { Unmapped } from './welcome/unmapped.tsx';
import { Welcome } from './welcome/welcome.tsx';

export function App({ session, opener }: { session: Session; opener: string }): JSX.Element {
  const read = session.overview.value;
  const overview = read && { ...read, busy: session.lateReplies.value ?? read.busy };
  const sitting = session.sittings.current.value;
  const isRunning = session.progress.value !== null;
  const isReview = sitting instanceof ReviewSitting;
  // The card, the question before it and the wide dialog are all that a colleague who only reviews has to read.
  const isForReviewer = isReview || session.sittings.isWide || session.sittings.awaitingName.value !== null;
  const say = isForReviewer ? session.say.value : IN_ENGLISH;
  const waiting = session.waiting.value ?? (sitting && savingStatus(sitting, say));
  const props = overview && !sitting && !session.sittings.isWide ? { session, overview } : null;
  const interlude = props && interludeOf(props);
  const inView = interlude ? null : props;
  const { title, back, Body, notices } = VIEWS[session.view.value];
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    if (session.tool.value === 'usual') main.current?.scrollTo(0, 0);
    // The button that was pressed has gone, and the keyboard would otherwise start again from the top of the page.
    if (document.hasFocus() && document.activeElement === document.body) main.current?.focus();
  }, [
    session.view.value,
    isRunning,
    overview?.shape,
    session.largeLog.value ?? session.chosenLog.value,
    sitting,
    overview?.leftOverRows.length,
  ]);

  const messages = [
    ...alarms(session, opener, say),
    ...(inView ? settingMessages(inView) : []),
    ...(sitting || isForReviewer ? [] : session.news.value).map(
      (text): Message => (text === session.goodNews ? { text, tone: 'good' } : { text }),
    ),
    ...(inView ? [...unsettledMessages(inView), ...(notices?.(inView) ?? []).map(asMessage)] : []),
  ].map((message) => (inView ? withKeyReplies(inView, message) : message));
  const hasTitle = inView !== null && title !== undefined;
  const name = <h1 class="unseen">Catchrate</h1>;
  const isUrgent = session.problem.value !== null || session.news.value.length > 0;

  return (
    <Wording.Provider value={say}>
      {hasTitle && (
        <nav aria-label="Views">
          {name}
          <Button kind="link" onClick={() => session.go(back ?? 'home')}>
            <span aria-hidden="true">‹ </span>
            {back ? 'Back' : 'Home'}
          </Button>
          <h2>{title}</h2>
        </nav>
      )}
      <main ref={main} lang={say.language} tabIndex={sitting ? 0 : -1}>
        {!hasTitle && name}
        <OneNotice
          messages={messages}
          isBrief={inView !== null && !title && !session.problem.value}
          staysInSight={isUrgent}
        />
        {isReview && <ReviewSittingView session={session} sitting={sitting} />}
        {sitting instanceof RoundSitting && <RoundSittingView session={session} sitting={sitting} />}
        {sitting instanceof ChoiceSitting && <ChoiceSittingView session={session} sitting={sitting} />}
        {interlude}
        {session.waiting.value && !sitting && (!overview || (hasTitle && session.screens.lacksAPart)) && (
          <progress aria-label={session.waiting.value} />
        )}
        {inView && <Body key={inView.overview.sheetId} {...inView} />}
      </main>
      <footer lang={say.language}>
        <span role="status" class={waiting ? 'waiting' : undefined}>
          {waiting ?? (sitting ? say('allSaved') : overview && !isForReviewer && `Tab: ${overview.tabName}`)}
        </span>
        {!sitting && !isForReviewer && (
          <Button kind="link" disabled={isRunning} onClick={() => void session.refresh()}>
            Refresh
          </Button>
        )}
        {isForReviewer && <LanguagePicker session={session} onPick={focusMain} />}
      </footer>
    </Wording.Provider>
  );
}

const asMessage = (notice: string | Message): Message => (typeof notice === 'string' ? { text: notice } : notice);

/** What takes the place of the view until it is over or answered. */
function interludeOf(props: ViewProps): JSX.Element | null {
  const { session, overview } = props;
  const progress = session.progress.value;
  if (progress) return <ProgressView session={session} progress={progress} />;
  const pasted = session.pastedTrials.value;
  if (pasted?.sheetId === overview.sheetId) return <PasteTrials {...props} pasted={pasted} />;
  const large = session.largeLog.value;
  if (large) return <LargeLog session={session} read={large} />;
  const chosen = session.chosenLog.value;
  if (chosen) return <LogInFile session={session} chosen={chosen} />;
  if (overview.shape === 'log') return <LogInTab key={overview.sheetId} {...props} />;
  if (overview.shape === 'empty') return <Welcome {...props} />;
  if (overview.shape === 'unmapped') return <Unmapped key={overview.sheetId} {...props} />;
  const [doubt] = overview.doubts;
  if (doubt) return <DoubtView {...props} doubt={doubt} />;
  const labels = overview.summary?.labelsInDoubt;
  if (labels && partsShown(session.view.value, session.tool.value).includes('figures'))
    return <HowPickedQuestion {...props} doubt={labels} />;
  return session.sittings.awaitingName.value && <NameQuestion session={session} />;
}

/** The notices that come before all others, in a sitting too. */
function alarms(session: Session, opener: string, say: Say): Message[] {
  const [overview, problem] = [session.overview.value, session.problem.value];
  const messages: Message[] = [];
  if (problem?.confirm) {
    const cancel = (): void => {
      session.problem.value = null;
    };
    const replies: Message['replies'] = [
      ['Replace them', problem.confirm],
      ['Cancel', cancel],
    ];
    messages.push({ text: problem.message, replies });
  } else if (problem) {
    // Without its part of the overview a view is blank, so reading again is the only way on.
    const isBlank =
      !session.sittings.isWide && !session.sittings.current.value && (!overview || session.screens.lacksAPart);
    const replies: Message['replies'] = isBlank ? [[say('tryAgain'), () => void session.refresh()]] : undefined;
    messages.push({ text: noticeIn(say, problem.message), tone: 'bad', replies });
  }
  if (overview && overview.user !== opener) messages.push({ tone: 'bad', text: say('otherAccount') });
  return messages;
}
