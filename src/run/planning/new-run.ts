import type { Case } from '../../cases/table.ts';
import type { History } from '../../records/history.ts';
import { lastMainRun } from '../../records/history.ts';
import { detailNotes } from '../../records/pasted-details.ts';
import { NO_SPEND, type Run } from '../../records/runs.ts';
import type { Binding } from '../../records/setting-rows.ts';
import type { Settings } from '../../records/setting-table.ts';
import type { Policy } from '../../records/settings.ts';
import { activeSetups, policyOf } from '../../records/settings.ts';
import type { Setups } from '../../records/setup.ts';
import type { Step } from '../../records/steps.ts';
import { roundName } from '../../report/sentences.ts';
import { countCases } from '../../results/counts.ts';
import { lastTimesFor } from '../../results/last-time.ts';
import { describeChanges } from './changes.ts';
import { describeRequest, type PlannedCase, type RunRequest } from './plan.ts';
import { planStep } from './plan-rows.ts';

export type RunStart = Binding & Pick<Run, 'run' | 'started' | 'lease'>;

interface Beginning {
  start: RunStart;
  settings: Settings;
  request: RunRequest;
  planned: readonly PlannedCase[];
  rows: readonly Case[];
  history: History;
}

/** A run's row for the Runs tab, and its plan for the Log. */
export function newRun({ start, settings, request, planned, rows, history }: Beginning): { run: Run; plans: Step[] } {
  const setups = activeSetups(settings);
  const asksAgain = request.askAgain !== undefined && planned.some(({ answers }) => answers);
  const lastTimes = lastTimesFor({ run: start.run, planned, rows: rows.length, asksAgain }, history, settings);
  const plans = planned.map((plannedCase, place) => {
    const step = planStep(plannedCase, start, history);
    if (step.plan && lastTimes[place]) step.plan.before = lastTimes[place];
    return step;
  });
  const { chatbot, round } =
    setups.answerModel && settings.answerSource !== '' ? { chatbot: '', round: null } : settings;
  const run: Run = {
    ...runRow(start, setups, settings, plans),
    chatbot,
    round,
    note: [roundName({ chatbot, round }), describeRequest(request, setups)].filter(Boolean).join('. '),
    parent: lastMainRun(history)?.run ?? null,
    changes: describeChanges(setups, plans, rows, history),
  };
  const notes = planned.flatMap(({ rowResult }) => detailNotes(rowResult.row, history, start));
  return { run, plans: [...notes, ...plans] };
}

export function newTrial(
  start: RunStart,
  setups: Setups,
  policy: Policy,
  plans: readonly Step[],
  task: Run['task'],
  note: string,
): Run {
  return {
    ...runRow(start, setups, policy, plans),
    purpose: 'trial',
    task,
    note,
    changes:
      task === 'writing' ? `No row was run: these calls were for “${note}”` : 'A trial, which left the tab as it was',
  };
}

function runRow(start: RunStart, setups: Setups, policy: Policy, plans: readonly Step[]): Run {
  return {
    ...start,
    ...setups,
    ...policyOf(policy),
    ...countCases(plans.flatMap(({ plan }) => plan ?? [])),
    ...NO_SPEND,
    ended: '',
    state: 'running',
    stopReason: '',
    note: '',
    parent: null,
    changes: '',
    chatbot: '',
    round: null,
    purpose: 'main',
    task: '',
    repeats: null,
    sides: null,
    adopted: false,
    transport: 'live',
    // From the start, so that a save which is cut short cannot leave results that nothing will ever copy.
    delivered: false,
  };
}
