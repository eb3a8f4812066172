import { countOf } from '../../base/collections.ts';
import { randomName } from '../../base/random.ts';
import { messageOf } from '../../base/user-error.ts';
import type { Connection } from '../../models/contract.ts';
import { addSpend, NO_SPEND } from '../../records/runs.ts';
import type { Step } from '../../records/steps.ts';
import { stepKey } from '../../records/steps.ts';
import { outcomeOfJudging } from '../../results/counts.ts';
import type { WorkerWorld } from '../../run/worker/worker.ts';
import { runWorker } from '../../run/worker/worker.ts';
import { withLock } from '../../sheets/file.ts';
import { send, sleep } from '../../sheets/http.ts';
import { savedConnections } from '../../sheets/keys.ts';
import type { OwnTabs } from '../../sheets/own-tabs.ts';
import { isStopSignalled, signalFirstSave } from '../../sheets/session.ts';
import type { Store } from '../../sheets/store.ts';
import { openStore } from '../../sheets/store.ts';
import { requireAccess } from '../connect/assistant-access.ts';
import { requireConnection } from '../connect/connections.ts';
import type { RunContext, StepAsk, StepReply, Unsaved } from './assignment.ts';

export const SECONDS_FOR_SAVING = 50;
const SECONDS_FOR_WRITING = 15;
/** No worker starts while a save is being repeated, so only the saves of those already out can come between. */
const SAVES_REMEMBERED = 24;

export function workAndSave(
  { context, items, briefing, without, unsaved, mayBeFirst = false }: StepAsk,
  tabs: OwnTabs,
  deadline: number,
  planted?: WorkerWorld['planted'],
): Omit<StepReply, 'stillOut'> {
  const secondsLeft = (): number => (deadline - Date.now()) / 1000;
  const { run, prices, token, mask } = context;
  let saved: Connection[] | undefined;

  const { steps, ...result } = runWorker(
    {
      run,
      prices,
      without,
      mask,
      briefing,
      items,
    },
    {
      send,
      sleep,
      planted,
      now: Date.now,
      secondsLeft: () => secondsLeft() - SECONDS_FOR_SAVING,
      isStopRequested: () => isStopSignalled(token),
      assistantAccess: () => requireAccess(run.assistant),
      connectionFor(kind) {
        saved ??= savedConnections();
        return requireConnection(kind, run, saved);
      },
    },
  );

  const bought = {
    id: unsaved?.id ?? randomName(8),
    steps: [...(unsaved?.steps ?? []), ...steps],
    spend: addSpend(unsaved?.spend ?? NO_SPEND, result.spend),
  };
  const reply = { ...result, ended: tally(steps), tabs: tabs.known, unsaved: null, displaced: false, runSpend: null };
  try {
    const store = openStore(tabs);
    if (bought.steps.length > 0) store.log.readHeaders();
    return {
      ...reply,
      ...withLock(
        () => save(store, context, unsaved ? withoutLogged(store, bought) : bought, mayBeFirst),
        Math.max(1, secondsLeft() - SECONDS_FOR_WRITING),
      ),
    };
  } catch (error) {
    return { ...reply, unsaved: { ...bought, cause: messageOf(error) } };
  }
}

/** A save that threw may have gone through all the same. */
function withoutLogged({ log }: Store, bought: Required<Unsaved>): Required<Unsaved> {
  const logged = new Set(bought.steps.length > 0 ? log.all().map(stepKey) : []);
  return { ...bought, steps: bought.steps.filter((step) => !logged.has(stepKey(step))) };
}

/** Appends to the Log and renews the lease. Results are saved even when the lease has passed to another sidebar. */
function save(
  store: Store,
  context: RunContext,
  { id, steps, spend }: Required<Unsaved>,
  isFirst: boolean,
): Pick<StepReply, 'displaced' | 'runSpend'> {
  if (isFirst) signalFirstSave(context.token);
  const run = storedRun(store, context);
  const { lease } = run;
  const isHeld = lease?.token === context.token;
  const { ids = [], total = run } = lease?.saved ?? {};
  const runSpend = addSpend(total, ids.includes(id) ? NO_SPEND : spend);
  // Each write can be the last that lands, so results are marked as waiting before they exist, and the lease leads the totals.
  if (steps.length > 0 && run.delivered) store.runs.update(run, { delivered: false });
  store.log.append(steps);
  if (lease) {
    const saved = { ids: [...ids, id].slice(-SAVES_REMEMBERED), total: runSpend };
    store.runs.update(run, { lease: { ...lease, saved, ...(isHeld && { renewedAt: Date.now() }) } });
  }
  store.runs.update(run, runSpend);
  return { displaced: !isHeld, runSpend };
}

/** The run's row in the Runs tab, put back from the context if someone has deleted it. Needs the lock. */
export function storedRun({ runs }: Store, { run }: RunContext): RunContext['run'] {
  const stored = runs.all().find((candidate) => candidate.run === run.run && candidate.evalKey === run.evalKey);
  if (stored) return stored;
  const restored = { ...run, delivered: false };
  runs.append([restored]);
  return restored;
}

function tally(steps: readonly Step[]): StepReply['ended'] {
  const done = steps.filter(({ status }) => status === 'done');
  return {
    answers: countOf(done, ({ kind }) => kind === 'answer'),
    passed: countOf(done, (step) => step.kind === 'judge' && outcomeOfJudging(step) === 'passed'),
    failed: countOf(done, (step) => step.kind === 'judge' && outcomeOfJudging(step) === 'failed'),
    errors: steps.length - done.length,
  };
}
