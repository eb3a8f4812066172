import type { JSX } from 'preact';
import { nextStep } from '../../src/metrics/next-step.ts';
import {
  basisSentence,
  closenessSentence,
  decisionSentence,
  gapsSentence,
} from '../../src/report/decision-sentences.ts';
import { READING_WORDS } from '../../src/report/fix-report.ts';
import { logLines } from '../../src/report/log-sentences.ts';
import { describeNextStep } from '../../src/report/next-step.ts';
import { diagnosisSentences } from '../../src/report/parts-report.ts';
import { scopeSentence } from '../../src/report/scope-sentence.ts';
import type { FiguresProps } from '../common/controls.tsx';
import { Button } from '../common/controls.tsx';
import { Change, TopicChanges } from './change.tsx';
import { Details } from './details.tsx';
import { Fixes } from './fixes.tsx';
import { Gaps } from './gaps.tsx';
import { Goals } from './goals.tsx';
import { Topics } from './topics.tsx';

const MOST_ROWS_TO_READ = 5;

/** The decision with its reasons, what to fix, what the documents lack, and the topics. */
export function ResultsView(props: FiguresProps): JSX.Element {
  const { session, overview } = props;
  const { summary, areVerdictsHidden } = overview;
  const { decision } = summary;
  const step = nextStep(summary);
  const grounds = [
    basisSentence(decision),
    scopeSentence(summary.scope),
    gapsSentence(summary),
    closenessSentence(decision),
  ];
  const isHeldUp = decision.basis === 'nothing' || ['mendChecks', 'mendRows', 'settleOpenRows'].includes(step);
  return (
    <>
      <Change change={summary.change} />
      <h2 class="finding">{decisionSentence(decision)}</h2>
      <p class="hint">{grounds.join(' ')}</p>
      {logLines(summary).map((line) => (
        <p key={line} class="hint">
          {line}
        </p>
      ))}
      {isHeldUp && <p>{describeNextStep(step, summary)}</p>}
      {diagnosisSentences(summary).length > 0 && <p>{diagnosisSentences(summary).join(' ')}</p>}
      {!areVerdictsHidden && <Fixes {...props} />}
      {!areVerdictsHidden && <Gaps {...props} />}
      <Topics {...props} />
      {!areVerdictsHidden && <RowsToRead {...props} />}
      <TopicChanges change={summary.change} />
      <Goals {...props} />
      <Details summary={summary} />
      <div class="launch">
        <Button kind="primary" onClick={() => session.go('share')}>
          Make a page to share
        </Button>
        <Button kind="link" onClick={() => session.openSummaryTab()}>
          Open the full summary
        </Button>
      </div>
    </>
  );
}

function RowsToRead({ session, overview: { summary } }: FiguresProps): JSX.Element | null {
  if (summary.toRead.total === 0) return null;
  return (
    <details>
      <summary>Rows to read first</summary>
      <ul>
        {summary.toRead.rows.slice(0, MOST_ROWS_TO_READ).map(({ row, reason, question }) => (
          <li key={row}>
            <Button kind="link" onClick={() => session.showRow(row)}>
              Row {row}: {READING_WORDS[reason]}
            </Button>
            <p class="hint">{question}</p>
          </li>
        ))}
      </ul>
    </details>
  );
}
