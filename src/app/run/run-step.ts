import { fingerprint } from '../../base/fingerprint.ts';
import { casesOfRun } from '../../records/history.ts';
import { isAssistant } from '../../records/setup.ts';
import { restarted, withTalks } from '../../run/conversation-work.ts';
import { withoutSaved } from '../../run/planning/work-left.ts';
import type { WorkItem } from '../../run/work.ts';
import { slotOfItem } from '../../run/work.ts';
import { OwnTabs } from '../../sheets/own-tabs.ts';
import { takenAmong, whileTaken } from '../../sheets/session.ts';
import { openStore } from '../../sheets/store.ts';
import { askingOnce } from './ask-once.ts';
import type { StepAsk, StepReply } from './assignment.ts';
import { SECONDS_FOR_SAVING, workAndSave } from './work-and-save.ts';

const EXECUTION_SECONDS = 360;

/** One worker of a run. It makes no read that grows with the eval tab or the Log, unless it is a repeat. */
export function runStep(ask: StepAsk): StepReply {
  const deadline = Date.now() + EXECUTION_SECONDS * 1000;
  const { run } = ask.context;
  const tabs = new OwnTabs(ask.context.tabs);
  const nameOf = (item: WorkItem): string => fingerprint(run.tabId, run.evalKey, String(run.run), slotOfItem(item));
  // A reply can be dropped while its execution goes on. A worker saves before it lets go, so this is asked before the Log is.
  const taken = ask.isRepeat ? takenAmong(ask.items.map(nameOf)) : new Set<string>();
  const free = ask.items.filter((item) => !taken.has(nameOf(item)));
  const left =
    ask.isRepeat && free.length > 0
      ? withTalks(withoutSaved(free, casesOfRun(openStore(tabs).log.all(), run.run)))
      : free;
  // The turn after a saved one goes back to the driver, so that a repeat of this call cannot ask it a second time.
  const nextTurns = left.filter((item) => item.talk && !free.includes(item));
  const unsaved = left.filter((item) => !nextTurns.includes(item));
  // The lost execution may have asked a turn, and the assistant's session would then have it twice.
  const items = ask.isRepeat && isAssistant(run) ? unsaved.map(restarted) : unsaved;
  const longest = Math.min(EXECUTION_SECONDS, 2 * run.timeoutSeconds + SECONDS_FOR_SAVING);
  const reply = whileTaken(items.map(nameOf), longest, () =>
    askingOnce(run, items, nameOf, (planted) => workAndSave({ ...ask, items }, tabs, deadline, planted)),
  );
  const returned = [...reply.returned, ...nextTurns.map((item) => ({ item, waitSeconds: 0 }))];
  return { ...reply, returned, stillOut: ask.items.filter((item) => taken.has(nameOf(item))).map(slotOfItem) };
}
