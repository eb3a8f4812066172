import { countOf, groupBy } from '../base/collections.ts';
import type { ColumnChoices } from '../cases/columns.ts';
import { unitOf } from '../cases/grouping.ts';
import { type LogCounts, readLogCounts } from '../cases/log-columns.ts';
import { columnName } from '../cases/promptfoo.ts';
import { isRiskApart } from '../cases/risks.ts';
import type { Failure, StepKind } from '../cases/status-words.ts';
import { topicColumn } from '../cases/topics.ts';
import { isHardCase } from '../cases/traffic.ts';
import { TOPIC } from '../records/goals.ts';
import { lastMainRun } from '../records/history.ts';
import type { CaseCounts, Run } from '../records/runs.ts';
import type { Settings } from '../records/setting-table.ts';
import { activeSetups, type Policy, policyOf } from '../records/settings.ts';
import { namesRealModel } from '../records/setup.ts';
import { countCases, type Rates } from '../results/counts.ts';
import { type EvalData, isDoubted, type ReviewedRow } from '../results/reviewed-rows.ts';
import { earlierRounds, type RoundFigures } from '../results/rounds.ts';
import { isPartial, type RowResult, standingStep } from '../results/row-result.ts';
import { hasNoRubric, isOutOfDate, isPractice, isUnasked } from '../results/row-status.ts';
import { topicFinder } from '../results/topics.ts';
import type { Rate } from '../stats/rate.ts';
import { ENOUGH_LABELS } from '../stats/trust.ts';
import { type Authorship, measureAuthorship } from './authorship.ts';
import { type Breakdown, breakdownsOf } from './breakdowns.ts';
import { type ChallengeReport, measureChallenges } from './challenge.ts';
import { type Classification, measureClassification } from './classification.ts';
import { type Consistency, consistencyOfGroups, ratesOfRows, rowsWorth } from './consistency.ts';
import { measureConversations, measureTurns, type TurnFigures } from './conversations.ts';
import { type CriterionFigures, measureCriteria } from './criteria.ts';
import type { Decision } from './decision.ts';
import { type DimensionFigures, dimensionMarks, measureDimensions } from './dimensions.ts';
import { type EffortReport, measureEffort } from './effort.ts';
import { type Evidence, measureEvidence } from './evidence.ts';
import { type ExpertPair, measureExperts } from './expert-agreement.ts';
import { type GoalResult, measureGoals } from './goals.ts';
import { findJudgeChange, type JudgeChange } from './judge-change.ts';
import { checkJudge, type JudgeCheck } from './judge-check.ts';
import { type JudgeScore, scoreOnReplaced } from './judge-test.ts';
import { type MadeDates, madeDates } from './made-dates.ts';
import { type MaskingReport, measureMasking } from './masking.ts';
import { measureResponseTime, type ResponseTime } from './response-time.ts';
import { measureScope, type Scope } from './scope.ts';
import { placeRows } from './strata.ts';
import { measureThemes, type ThemeFigures } from './themes.ts';
import { type RowToRead, rowsToRead } from './to-read.ts';
import { type AskedTopic, type Gaps, measureGaps, measureTopics, realTraffic } from './traffic.ts';
import { type LabelsInDoubt, labelsInDoubt } from './typed-labels.ts';

/** How many rows got their answer or verdict from each model; '' stands for pasted or imported. */
type Makers = { model: string; rows: number }[];

/** The figures about an eval tab as it stands. */
export interface TabFigures extends JudgeCheck, ThemeFigures {
  tabName: string;
  decision: Decision;
  labelsInDoubt: LabelsInDoubt | null;
  scope: Scope;
  /** The share with no wrong reply. */
  conversations: Rate | null;
  turns: TurnFigures[];
  /** Set when the tab was read from a chat log. */
  log: LogCounts | null;
  topics: AskedTopic[];
  /** What a goal for a topic calls its column. */
  topicColumn: string;
  gaps: Gaps | null;
  /** Whether a real judge is named, as against none or practice mode. */
  hasJudge: boolean;
  /** `noRubric`, `outOfDate` and `held`, which wait for the user, are parts of `notRun`, and `partial` is a part of `failed`. */
  cases: CaseCounts & {
    judged: number;
    partial: number;
    noRubric: number;
    outOfDate: number;
    held: number;
    practice: number;
  };
  /** The header of the column that was read for each role. */
  columns: ColumnChoices;
  rates: Rates;
  evidence: Evidence;
  /** Set when rows share a Group value. They then count as one in the ranges, which rest on `independentCases`. */
  consistency: Consistency | null;
  independentCases: number;
  errors: Record<StepKind, Partial<Record<Failure, number>>>;
  goals: GoalResult[];
  /** While few rows in the tab are checked: this judge on labelled answers that have been replaced. */
  earlierAnswers: JudgeScore | null;
  judgeChange: JudgeChange | null;
  experts: ExpertPair[];
  challenge: ChallengeReport | null;
  criteria: { worst: CriterionFigures[]; total: number };
  /** Each of these is empty or null unless the tab has the columns or the rubric lines for it. */
  dimensions: DimensionFigures[];
  classification: Classification | null;
  responseTime: ResponseTime | null;
  /** Where pasted answers come from. */
  round: Pick<Settings, 'chatbot' | 'round'> & { earlier: RoundFigures[] };
  toRead: { rows: RowToRead[]; total: number };
  breakdowns: Breakdown[];
  makers: Record<StepKind, Makers>;
  made: MadeDates | null;
  modelWritten: Authorship;
  effort: EffortReport;
  /** Null when no result comes from a call. */
  masking: MaskingReport | null;
  lastRun:
    | (Omit<Policy, 'masksPersonalData'> & { masksPersonalData: boolean } & Pick<
          Run,
          'run' | 'state' | 'stopReason' | 'started' | 'transport'
        >)
    | null;
}

/** The plain counts, which take no statistics. */
export type Tally = Pick<TabFigures, 'cases' | 'columns' | 'errors' | 'makers' | 'lastRun'>;

export function tallyTab(
  { table, history }: Pick<EvalData, 'table' | 'history'>,
  rowResults: readonly RowResult[],
): Tally {
  const counts = countCases(rowResults);
  const last = lastMainRun(history);
  return {
    cases: {
      ...counts,
      judged: counts.passed + counts.failed,
      partial: countOf(rowResults, isPartial),
      noRubric: countOf(rowResults, (rowResult) => hasNoRubric(rowResult) && !isOutOfDate(rowResult)),
      outOfDate: countOf(rowResults, isOutOfDate),
      held: countOf(rowResults, ({ hold, outcome }) => hold !== null && outcome === 'notRun'),
      practice: countOf(rowResults, isPractice),
    },
    columns: Object.fromEntries(Object.entries(table.columns).map(([role, column]) => [role, table.headers[column]])),
    errors: { answer: errorsOf('answer', rowResults), judge: errorsOf('judge', rowResults) },
    makers: {
      answer: makersOf(
        'answer',
        rowResults.filter(({ answered }) => answered),
      ),
      judge: makersOf(
        'judge',
        rowResults.filter(({ verdict }) => verdict),
      ),
    },
    lastRun: last ? lastRunOf(last) : null,
  };
}

export function measureTab(data: EvalData, rowResults: readonly ReviewedRow[]): TabFigures {
  const { tabName, table, history, settings } = data;
  const setups = activeSetups(settings);
  const check = checkJudge(data, rowResults);
  const placed = placeRows(rowResults, data);
  const topicOf = topicFinder(table, settings);
  return {
    tabName,
    ...tallyTab(data, rowResults),
    rates: ratesOfRows(rowResults.filter(({ row }) => !isRiskApart(table, row.row))),
    evidence: measureEvidence(
      rowResults
        .filter(({ row }) => !isHardCase(table, row.row))
        .map((rowResult) => ({
          outcome: rowResult.outcome,
          expert: rowResult.expert,
          isAnswered: rowResult.answered && rowResult.hold === null,
          isPractice: isPractice(rowResult),
          isDoubted: isDoubted(rowResult),
          isAnswerUnasked: isUnasked('answer', rowResult, setups),
          isUnasked: isUnasked('answer', rowResult, setups) || isUnasked('judge', rowResult, setups),
        })),
    ),
    consistency: consistencyOfGroups(rowResults),
    independentCases: rowsWorth(rowResults),
    ...measureGoals(settings.goals, table, placed, topicOf),
    labelsInDoubt: labelsInDoubt(realTraffic(table, placed)),
    conversations: measureConversations(table, placed),
    turns: measureTurns(table, placed),
    log: readLogCounts(table),
    ...measureThemes(table, placed, settings, undefined, topicOf),
    topics: measureTopics(table, placed, topicOf),
    topicColumn: columnName(table.headers[topicColumn(table)] ?? TOPIC),
    gaps: measureGaps(table, placed, settings.gapGroups),
    scope: measureScope(table, placed),
    hasJudge: namesRealModel('judge', setups),
    ...check,
    earlierAnswers: check.calibration.agreement.n < ENOUGH_LABELS ? scoreOnReplaced(data, rowResults) : null,
    judgeChange: findJudgeChange(rowResults, history),
    experts: measureExperts(table, rowResults),
    challenge: measureChallenges(data, rowResults),
    criteria: measureCriteria(rowResults),
    dimensions: measureDimensions(
      rowResults.map(({ row, criteria, outcome }) => ({
        dimensions: dimensionMarks(criteria, outcome, row.why),
        unit: unitOf(row),
      })),
    ),
    classification: measureClassification(rowResults),
    responseTime: measureResponseTime(rowResults.map(({ answer }) => standingStep(answer))),
    round: { chatbot: settings.chatbot, round: settings.round, earlier: earlierRounds(history, settings) },
    toRead: rowsToRead(rowResults),
    breakdowns: breakdownsOf(table, placed),
    made: madeDates(rowResults),
    modelWritten: measureAuthorship(table, settings),
    effort: measureEffort(rowResults, history),
    masking: measureMasking(rowResults, history),
  };
}

function lastRunOf(last: Run): TabFigures['lastRun'] {
  const { run, state, stopReason, started, transport } = last;
  return {
    run,
    state,
    stopReason,
    started,
    transport,
    ...policyOf(last),
    masksPersonalData: last.masksPersonalData !== 'off',
  };
}

function errorsOf(kind: StepKind, rowResults: readonly RowResult[]): TabFigures['errors'][StepKind] {
  const tally: TabFigures['errors'][StepKind] = {};
  for (const { [kind]: step } of rowResults) {
    if (step.state === 'error') tally[step.failure] = (tally[step.failure] ?? 0) + 1;
  }
  return tally;
}

function makersOf(kind: StepKind, rowResults: readonly RowResult[]): Makers {
  return [...groupBy(rowResults, (rowResult) => rowResult[kind].step?.model ?? '')].map(([model, rows]) => ({
    model,
    rows: rows.length,
  }));
}
