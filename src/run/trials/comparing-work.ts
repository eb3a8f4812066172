import { UserError } from '../../base/user-error.ts';
import { inConversations } from '../../cases/conversations.ts';
import type { Case } from '../../cases/table.ts';
import { answerPairs, isContested, ORDERS, toPickOn } from '../../compare/pairs.ts';
import { answererOf, sideName } from '../../compare/side-list.ts';
import type { ComparingTrial } from '../../compare/tries.ts';
import { criteriaFor } from '../../judge/rubric.ts';
import { withOtherAnswer } from '../../records/case-inputs.ts';
import type { Setups } from '../../records/setup.ts';
import { isAssistant, losesHistory } from '../../records/setup.ts';
import type { Side } from '../../records/sides.ts';
import type { Results, SideResult } from '../../results/side-results.ts';
import { checkTurnLimit } from '../limits.ts';
import { upToFirstUnasked } from '../planning/plan.ts';
import { judgingPlanRow, planRow } from '../planning/plan-rows.ts';
import { workItem } from '../work.ts';
import type { TrialPlan } from './trial.ts';

export function planComparing(results: Results, trial: ComparingTrial): TrialPlan {
  return trial.task === 'side' ? planSide(results, trial) : planPairwise(results, trial.sides);
}

function withCriteria(rows: readonly Case[], { sharedRubric }: Setups): TrialPlan['judged'] {
  return [...new Set(rows)].map((row) => ({ row, criteria: criteriaFor(row, sharedRubric) }));
}

interface PlannedResult {
  result: SideResult;
  row: Case;
  answers: boolean;
  judges: boolean;
}

function planSide(results: Results, trial: ComparingTrial & { task: 'side' }): TrialPlan {
  const { side, retriesFailed } = trial;
  const answerer = side.kind === 'setup' ? answererOf(results, side) : null;
  if (side.kind === 'setup' && !answerer?.answerModel) throw new UserError('input', 'Choose a model for each set-up.');
  const setups = { ...results.setups, answerModel: '', assistant: '', ...answerer };
  const repeats = side.repeats ?? 1;
  const isOpen = results.takesVerdicts(side);

  const planResult = (result: SideResult, row: Case, isSwept = false): PlannedResult => {
    const { outcome, answered } = result;
    const hasFailed = outcome === (answered ? 'judgeError' : 'answerError');
    const isDue = !row.isExpired && (outcome === 'notRun' || (hasFailed && Boolean(retriesFailed)));
    const answers =
      answerer !== null &&
      !losesHistory(row, answerer) &&
      (isSwept ? !row.isExpired : isDue && !answered) &&
      row.question !== '' &&
      row.errorsIn.every((role) => role === 'answer');
    const judges = answers
      ? criteriaFor(row, setups.sharedRubric).length > 0
      : isOpen && isDue && results.isJudgeable(result);
    return { result, row, answers, judges };
  };
  const planned = results.ofSide(side).flatMap((result) => (result.row ? planResult(result, result.row) : []));
  for (const turns of inConversations(
    planned,
    ({ row }) => row.turn,
    ({ result }) => result.repeat,
  )) {
    const first = turns.findIndex(({ answers, row }) => answers && row.turn);
    if (first < 0) continue;
    // A model goes on from a turn that was never asked. An assistant, or a retry, starts the conversation again.
    const from = isAssistant(setups) || turns[first]?.result.outcome !== 'notRun' ? 0 : first;
    const swept = turns.map(({ result, row }) => planResult(result, row, true));
    const asked = upToFirstUnasked(swept.filter(({ row }, place) => row.turn?.number === place + 1));
    for (const [place, turn] of turns.entries())
      if (place >= from)
        Object.assign(
          turn,
          (first < asked.length && asked[place]) || (turn.answers && { answers: false, judges: false }),
        );
  }
  const due = planned.filter(({ answers, judges }) => answers || judges);
  checkTurnLimit(due.map(({ row }) => row));
  // A set-up's run stands for all of its cases, so that its row in Runs can be read beside the others.
  const recorded = answerer ? planned : due;

  const name = sideName(results, side);
  return {
    task: answerer ? 'setup' : 'answers',
    note: `${answerer ? 'Try' : 'Judge'} ${name}${repeats > 1 && !answerer ? `, ${repeats} times` : ''}`,
    setups,
    details: { repeats },
    judged: withCriteria(
      due.map(({ row }) => row),
      setups,
    ),
    work: due.map(({ result: { text, details, repeat }, row, answers, judges }) =>
      workItem({ ...withOtherAnswer(row, text, details), repeat }, answers ? 'answer' : 'judge', judges),
    ),
    size: recorded.length,
    plans: (start) =>
      recorded.map(({ result, row, answers, judges }) => {
        const origins = {
          answer: answers ? 'call' : (result.answer.step?.run ?? (result.answered ? 'user' : 'none')),
          judge: judges ? 'call' : (result.judge.step?.run ?? 'none'),
          outcome: answers || judges ? 'notRun' : result.outcome,
          answered: result.answered,
        } as const;
        return {
          ...planRow({ ...row, answer: result.text, verdict: '', why: '' }, origins, start),
          repeat: result.repeat,
        };
      }),
  };
}

function planPairwise(results: Results, sides: [Side, Side]): TrialPlan {
  const setups = { ...results.setups, answerModel: '' };
  const pairs = answerPairs(results, sides, []).filter(isContested);
  const work = pairs.flatMap(({ row, a, b, steps }) =>
    ORDERS.filter((part) => steps[part]?.status !== 'done').map((part) => {
      const [answer, rival] = part === 'A first' ? [a, b] : [b, a];
      return workItem({ ...toPickOn(row, answer), extraTexts: { rival }, part }, 'pick', true);
    }),
  );
  return {
    task: 'pairwise',
    note: `Side by side: ${sides.map((side) => sideName(results, side)).join(' against ')}. "Passed" counts the picks made`,
    setups,
    details: { sides: sides.map(({ answerer: _, ...stored }) => stored) },
    judged: withCriteria(
      pairs.map(({ row }) => row),
      setups,
    ),
    work,
    size: work.length,
    plans: (start) => work.map((item) => ({ ...judgingPlanRow(item, start), part: item.part ?? '' })),
  };
}
