import type { JSX } from 'preact';
import type { Overview } from '../../src/app/api.ts';
import { keysOf } from '../../src/base/collections.ts';
import { clip } from '../../src/base/words.ts';
import { decidingCheck } from '../../src/metrics/judge-check.ts';
import { type NextStep, nextStep, retryableRows } from '../../src/metrics/next-step.ts';
import { consistencySentence } from '../../src/report/consistency-report.ts';
import { CORRECTED, judgeFigures, rateFigures, weightedFigures } from '../../src/report/figures.ts';
import {
  challengeSentence,
  changeSentence,
  expertsSentence,
  trustBadge,
  trustSentences,
} from '../../src/report/judge-sentences.ts';
import { authorshipSentence, describeMadeDates, describeSpend, responseTimeSentence } from '../../src/report/method.ts';
import { describeNextStep } from '../../src/report/next-step.ts';
import { diagnosisSentences, dimensionFigures, documentFigures, layerFigures } from '../../src/report/parts-report.ts';
import { criterionRemark, describeRate, resultSentences } from '../../src/report/sentences.ts';
import type { Summary } from '../../src/report/summary.ts';
import { READING_WORDS } from '../../src/report/summary-report.ts';
import type { FiguresProps } from '../common/controls.tsx';
import { Button, GoTo, Notice, Notices } from '../common/controls.tsx';
import { Meter } from '../common/meter.tsx';
import { AddKey } from '../models/add-key.tsx';
import { Goals } from './goals.tsx';

const MOST_ROWS_TO_READ = 5;
const MOST_CRITERIA = 3;
/** Where in the sidebar a step is taken. The others are taken in the sheet itself. */
const ACTIONS: Partial<Record<NextStep, 'run' | 'key' | 'retry' | keyof typeof JUDGE_ACTIONS>> = {
  collectBatch: 'run',
  continueRun: 'run',
  run: 'run',
  mendChecks: 'run',
  retry: 'retry',
  addKey: 'key',
  review: 'review',
};
const JUDGE_ACTIONS = { review: 'Review answers', improve: 'Improve the judge', challenge: 'Challenge the judge' };

/** The first screen of the summary. */
export function ResultsView(props: FiguresProps): JSX.Element {
  const { session, overview } = props;
  const { summary } = overview;
  const { cases, calibration, effort } = summary;
  const invitesComparing = hasAnythingToCompare(overview);
  const step = nextStep(summary);
  if (cases.judged + cases.answerErrors + cases.judgeErrors === 0) {
    return (
      <>
        <h2>No results yet</h2>
        <p>{overview.batch ? describeNextStep(step, summary) : resultSentences(summary)}</p>
        <GoTo
          session={session}
          view="run"
          kind={overview.sidesInTab.length > 0 ? 'plain' : 'primary'}
          name="Go to Run"
        />
        {cases.planned > 0 && invitesComparing && (
          <GoTo
            session={session}
            view="compare"
            kind={overview.sidesInTab.length > 0 ? 'primary' : 'plain'}
            name="Compare"
          />
        )}
      </>
    );
  }
  const action = ACTIONS[step];
  const diagnosis = diagnosisSentences(summary).join(' ');
  const canRetry = retryableRows(summary) > 0;
  const judgeView = keysOf(JUDGE_ACTIONS).find((view) => view === action);
  return (
    <>
      <p class="lead">{resultSentences(summary).join(' ')}</p>
      {diagnosis && <p class="lead">{diagnosis}</p>}
      <p class="lead">{trustSentences(summary)}</p>
      <Notice tone="action">
        <strong>Next:</strong> {describeNextStep(step, summary)}
      </Notice>
      {cases.practice > 0 && <AddKey {...props} kind={action === 'key' ? 'primary' : 'plain'} then="run" />}
      {action === 'run' && <GoTo session={session} view="run" kind={canRetry ? 'plain' : 'primary'} name="Go to Run" />}
      <div class="stack">
        {canRetry && (
          <Button kind="primary" onClick={() => session.run({ failedRows: true })}>
            Retry failed rows
          </Button>
        )}
        {judgeView && (
          <Button kind="primary" onClick={() => session.go(judgeView)}>
            {JUDGE_ACTIONS[judgeView]}
          </Button>
        )}
        <Button kind={canRetry || action ? 'plain' : 'primary'} onClick={() => session.openSummaryTab()}>
          Open the full summary
        </Button>
        {invitesComparing && <Button onClick={() => session.go('compare')}>Compare</Button>}
      </div>
      <Notices texts={summary.notices} />

      <h2>The answers</h2>
      {cases.judged === 0 && cases.notRun > 0 ? (
        <p class="hint">The figures appear here once rows have a verdict.</p>
      ) : (
        rateFigures(summary.rates).map((figure) => <Meter key={figure.name} {...figure} />)
      )}
      {calibration.correctedPassRate && <Meter {...CORRECTED} rate={calibration.correctedPassRate} />}
      <p class="hint">{authorshipSentence(summary.modelWritten)}</p>
      {summary.consistency && <p class="hint">{consistencySentence(summary.consistency)}</p>}
      <Goals {...props} />
      {summary.responseTime && <p>{responseTimeSentence(summary.responseTime)}</p>}
      <Parts summary={summary} />
      <JudgeResults summary={summary} />
      {!overview.areVerdictsHidden && <WhatToRead {...props} />}
      {summary.made && (
        <p class="hint">
          {describeMadeDates(summary.made)}
          {effort.calls > 0 && ` They took ${describeSpend(effort)}.`}
        </p>
      )}
      {summary.note && <p class="hint">{summary.note}</p>}
      {!invitesComparing && (
        <Button kind="link" onClick={() => session.go('compare')}>
          Compare with a model’s answers
        </Button>
      )}
    </>
  );
}

/** One round of pasted answers has no other set-up to be held against. */
function hasAnythingToCompare({ settings, sidesInTab, tally }: Overview): boolean {
  const isAnsweredForHer = settings.answerSource === 'model' || settings.answerSource === 'assistant';
  return isAnsweredForHer || sidesInTab.length > 0 || (tally.lastRun?.run ?? 0) > 1;
}

function Parts({ summary: { documents, agent, dimensions } }: { summary: Summary }): JSX.Element {
  const sections = [
    ['The search and the answer', documents ? documentFigures(documents) : []],
    ['The agent, step by step', agent ? layerFigures(agent) : []],
    ['By dimension', dimensionFigures(dimensions)],
  ] as const;
  return (
    <>
      {sections.map(
        ([title, figures]) =>
          figures.length > 0 && (
            <div key={title}>
              <h2>{title}</h2>
              {figures.map((figure) => (
                <Meter key={figure.name} {...figure} />
              ))}
            </div>
          ),
      )}
    </>
  );
}

function JudgeResults({ summary }: { summary: Summary }): JSX.Element {
  const { judgeChange, experts, challenge } = summary;
  const check = decidingCheck(summary);
  const badge = trustBadge(summary);
  return (
    <>
      <h2>
        The judge <span class={`badge ${badge.tone}`}>{badge.text}</span>
      </h2>
      {check.trust === 'unchecked' ? (
        <p class="hint">
          The check appears here once rows have both a current verdict and your Pass or Fail under Expert verdict.
        </p>
      ) : (
        judgeFigures(check).map((figure) => <Meter key={figure.name} {...figure} />)
      )}
      {check.leansTo &&
        weightedFigures(check).map(({ estimate, ...words }) => <Meter key={words.name} {...words} rate={estimate} />)}
      {judgeChange && <p>{changeSentence(judgeChange)}</p>}
      {experts[0] && <p>{expertsSentence(experts[0])}</p>}
      {challenge && <p>{challengeSentence(challenge)} They are model-written, and count in no other figure.</p>}
    </>
  );
}

function WhatToRead({ session, overview: { summary, sheetId } }: FiguresProps): JSX.Element {
  const { toRead, criteria } = summary;
  const repeated = criteria.worst.filter(({ fails }) => fails.k > 1).slice(0, MOST_CRITERIA);
  const showRow = (row: number): void =>
    void session.act('Going to the row…', () => session.server('showRow', { sheetId, row }));
  return (
    <>
      {toRead.total > 0 && <h2>What to read first</h2>}
      <ul>
        {toRead.rows.slice(0, MOST_ROWS_TO_READ).map(({ row, reason, question }) => (
          <li key={row}>
            <Button kind="link" onClick={() => showRow(row)}>
              Row {row}: {READING_WORDS[reason]}
            </Button>
            <p class="hint">{question}</p>
          </li>
        ))}
      </ul>
      {repeated.length > 0 && <h2>Criteria that fail most often</h2>}
      <ul>
        {repeated.map((figures) => (
          <li key={figures.criterion}>
            {clip(figures.criterion, 160)}
            <p class="hint">
              Fails in {describeRate(figures.fails)}. {criterionRemark(figures)}
            </p>
          </li>
        ))}
      </ul>
    </>
  );
}
