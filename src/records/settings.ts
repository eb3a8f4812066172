import { keysOf } from '../base/collections.ts';
import type { Cell } from '../base/grid.ts';
import { messageOf, UserError } from '../base/user-error.ts';
import type { ColumnChoices } from '../cases/columns.ts';
import { headerKey, ROLES, roleName } from '../cases/roles.ts';
import type { Reading } from '../cases/table.ts';
import { assistantModel, parseAssistant } from './assistant.ts';
import { readExamples, writeExamples } from './examples.ts';
import type { Goal } from './goals.ts';
import { parseGoal, showGoal } from './goals.ts';
import type { Setting } from './setting-kinds.ts';
import { filledLines, oneOf, parseText, quantity, words, yesOrNo } from './setting-kinds.ts';
import type { AnswerChoice } from './setup.ts';
import { isAssistant, PRACTICE, parseAddress, parseModel, type Setups, TOOL_ORDERS } from './setup.ts';

/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
}

/** How hard a run tries, when it gives up, and what it holds back. Null is "no limit", or "automatic" for concurrency. */
export interface Policy {
  retries: number;
  timeoutSeconds: number;
  concurrency: number | null;
  runMinutes: number | null;
  spendingCap: number | null;
  masksPersonalData: boolean;
  /** Sends each question by itself, which is the only way to learn how long it took. Her assistant always is. */
  timesAnswers: boolean;
}

export interface Settings extends Setups, Policy, Reading {
  /** '' until she has been asked. */
  answerSource: '' | 'model' | 'assistant' | 'pasted';
  formerSharedRubric: string;
  chatbot: string;
  round: number | null;
  trustTarget: number;
  goals: Goal[];
  sampleSize: number;
  prices: Record<string, Price>;

  summaryNote: string;
}

/** Settings as they are typed, into the sidebar, a flag or a cell. */
export type TypedSettings = Partial<Record<keyof Settings, string>>;

/** Leaves time to save within Google's six minutes an execution. */
const LONGEST_TIMEOUT_SECONDS = 300;

function parseTarget(typed: string): number {
  const value = typed.trim() === '' ? 80 : Number(typed.trim().replace(/%$/, '').replace(',', '.'));
  // Sheets turns a typed "80%" into 0.8.
  const share = value < 1 ? value : value / 100;
  if (share >= 0.5 && share < 1) return share;
  throw new UserError('input', 'must be a percentage from 50% to 99%');
}

function parsePrices(typed: string): Settings['prices'] {
  const entries = filledLines(typed).map((line) => {
    const [, model, input, output] = /^(.+?)\s*=\s*\$?(\d+(?:\.\d+)?)\s*\/\s*\$?(\d+(?:\.\d+)?)$/.exec(line) ?? [];
    if (!model) throw new UserError('input', 'must have one model a line, such as: my-model = 0.50 / 2');
    return [model, { input: Number(input), output: Number(output) }];
  });
  return Object.fromEntries(entries);
}

function parseColumns(typed: string): ColumnChoices {
  const entries = filledLines(typed).map((line) => {
    const [, name = '', header] = /^(.+?)\s*=\s*(.*)$/.exec(line) ?? [];
    const role = ROLES.find((known) => headerKey(roleName(known)) === headerKey(name));
    if (!role) throw new UserError('input', 'must have one column a line, such as: Question = What they asked');
    return [role, header];
  });
  return Object.fromEntries(entries);
}

function parseExamples(typed: string): string {
  return writeExamples(readExamples(parseText(typed)));
}

export const SETTINGS: { [K in keyof Settings]: Setting<Settings[K]> } = {
  answerSource: oneOf(
    'Answers come from',
    '"model", "assistant" for your own, or "pasted" when you bring the answers yourself.',
    ['', 'model', 'assistant', 'pasted'],
  ),
  answerModel: words('Answer model', 'A provider and a model, such as openai:gpt-6-luna, or "practice".', parseModel),
  answerAddress: words(
    'Answer address',
    'Only for Azure and other servers. A key goes only to the address it was saved for.',
    parseAddress,
  ),
  instructions: words('Instructions', 'What the assistant is told before each question.'),
  assistant: words(
    'Assistant',
    'How your own assistant is asked. Change it in the sidebar, under Run.',
    parseAssistant,
  ),
  chatbot: words('Chatbot', 'The name of the chatbot that pasted answers come from.'),
  round: quantity('Round', 'Which round of pasted answers the tab holds. "New round" counts it up.', {
    blank: null,
    from: 1,
    to: 100_000,
    whole: true,
  }),
  judgeModel: words('Judge model', 'With neither model set, both steps use practice mode.', parseModel),
  judgeAddress: words('Judge address', 'Only for Azure and other servers.', parseAddress),
  sharedRubric: words('Shared rubric', "Yes/no criteria for every row, one a line, on top of the row's own."),
  formerSharedRubric: words(
    'Shared rubric before a model rewrote it',
    'Kept for you. While it is here, the shared rubric counts as model-written.',
  ),
  judgeInstructions: words('Guidance for the judge', 'Anything that the judge should know, such as how strict to be.'),
  judgeExamples: words(
    'Examples for the judge',
    'The rows that you have taught the judge with. Change them in the sidebar, under Review.',
    parseExamples,
  ),
  partialCredit: yesOrNo(
    'Partial credit',
    '"yes" lets a row that meets only some criteria be Partial. That is never a pass.',
  ),
  toolOrder: oneOf(
    'Order of tool calls',
    'For an agent: "any order", "in order", or "exactly" with no other calls.',
    TOOL_ORDERS,
  ),
  decimalMark: oneOf('Decimal mark', '"point" or "comma", for checks on a number such as 1,234 that could be either.', [
    '',
    'point',
    'comma',
  ]),
  goals: {
    label: 'Goals',
    help: 'One a line, such as: Success = 90%, Availability = 99% or Type: adversarial = 100%',
    parse: (typed) => filledLines(typed).map(parseGoal),
    show: (goals) => goals.map(showGoal).join('\n'),
  },
  sampleSize: quantity('Rows in a sample', 'How many rows Catchrate draws for a review.', {
    blank: 30,
    from: 2,
    to: 300,
    whole: true,
  }),
  trustTarget: {
    label: 'Trust target',
    help: 'The judge is trusted when it catches this share of bad answers and lets this share of good ones through.',
    parse: parseTarget,
    show: (value) => `${Math.round(value * 1000) / 10}%`,
  },
  retries: quantity('Retries', 'Extra attempts after a timeout, a passing error or an unreadable reply.', {
    blank: 2,
    from: 0,
    to: 10,
    whole: true,
  }),
  timeoutSeconds: quantity('Time limit per call', 'In seconds.', {
    blank: 120,
    from: 0.1,
    to: LONGEST_TIMEOUT_SECONDS,
  }),
  runMinutes: quantity('Time limit per run', 'In minutes. Leave blank for no limit.', {
    blank: null,
    from: 0.01,
    to: 1440,
  }),
  spendingCap: quantity('Spending cap', 'In US dollars, for each run. Leave blank for no cap.', {
    blank: null,
    from: 0.0001,
    to: 100_000,
  }),
  concurrency: quantity('Calls at once', 'Leave blank and Catchrate finds the fastest pace, up to 64.', {
    blank: null,
    from: 1,
    to: 1000,
    whole: true,
  }),
  timesAnswers: yesOrNo(
    'Time the answers',
    '"yes" measures how long a model takes, by sending one question at a time. A run is then slower.',
  ),
  prices: {
    label: 'Prices',
    help: 'For models whose price Catchrate does not know. US dollars for a million tokens in / out, such as: my-model = 0.50 / 2',
    parse: parsePrices,
    show: (prices) =>
      Object.entries(prices)
        .map(([model, { input, output }]) => `${model} = ${input} / ${output}`)
        .join('\n'),
  },
  columns: {
    label: 'Column choices',
    help: 'Your corrections to the columns Catchrate found, such as: Question = What they asked',
    parse: parseColumns,
    show: (choices) =>
      keysOf(choices)
        .map((role) => `${roleName(role)} = ${choices[role]}`)
        .join('\n'),
  },
  shownColumns: {
    label: 'Columns the models see',
    help: 'Headers of other columns, such as Market, to show to the model that answers and to the judge. One a line.',
    parse: filledLines,
    show: (names) => names.join('\n'),
  },
  untickedBoxes: oneOf(
    'Unticked boxes',
    'In a column of verdicts: "fail", or "blank" if nobody has looked at those rows.',
    ['', 'fail', 'blank'],
  ),
  headerWords: oneOf(
    'Layouts recognised',
    '"all", or "basic" for English headers and one row a case. A tab set up by an earlier version stays "basic", so that its results hold.',
    ['all', 'basic'],
  ),
  masksPersonalData: yesOrNo(
    'Mask personal data',
    '"yes" replaces email addresses and phone, card, bank and identity numbers in whatever is sent to a provider.',
  ),
  summaryNote: words('Note for the summary', 'Printed on the Summary tab.'),
};

export const SETTING_NAMES = keysOf(SETTINGS);

export function showSetting<K extends keyof Settings>(name: K, settings: Pick<Settings, K>): Cell {
  return SETTINGS[name].show(settings[name]);
}

export interface SettingProblem {
  name: keyof Settings;
  message: string;
}

/** A value that cannot be read gives way to the default and is reported, so that the sidebar still opens to fix it. */
export function parseSettings(typed: TypedSettings): { settings: Settings; problems: SettingProblem[] } {
  const problems: SettingProblem[] = [];
  const entries = SETTING_NAMES.map((name) => {
    const { label, parse } = SETTINGS[name];
    try {
      return [name, parse(typed[name] ?? '')];
    } catch (error) {
      problems.push({ name, message: `"${label}" ${messageOf(error)}.` });
      return [name, parse('')];
    }
  });
  return { settings: Object.fromEntries(entries) as Settings, problems };
}

/** The set-ups a run would use: practice mode until a model is chosen, and no answerer for pasted answers. */
export function activeSetups(settings: Settings): Setups {
  const { answerSource, answerAddress, instructions, judgeAddress, sharedRubric, judgeInstructions, judgeExamples } =
    settings;
  const isByModel = answerSource !== 'pasted' && answerSource !== 'assistant';
  const fallback = (isByModel && settings.answerModel) || settings.judgeModel ? '' : PRACTICE;
  const assistant = answerSource === 'assistant' ? settings.assistant : '';
  return {
    answerModel: isByModel ? settings.answerModel || fallback : assistantModel(assistant),
    judgeModel: settings.judgeModel || fallback,
    answerAddress,
    instructions,
    assistant,
    judgeAddress,
    sharedRubric,
    judgeInstructions,
    judgeExamples,
    partialCredit: settings.partialCredit,
    toolOrder: settings.toolOrder,
    decimalMark: settings.decimalMark,
  };
}

/** The settings that make an answerer the tab's own. */
export function settingsForAnswerer(choice: AnswerChoice): Partial<AnswerChoice> & Pick<Settings, 'answerSource'> {
  const { answerModel, answerAddress, instructions, assistant } = choice;
  if (isAssistant(choice)) return { answerSource: 'assistant', assistant };
  return answerModel ? { answerSource: 'model', answerModel, answerAddress, instructions } : { answerSource: 'pasted' };
}

export function policyOf(policy: Policy): Policy {
  const { retries, timeoutSeconds, concurrency, runMinutes, spendingCap, masksPersonalData, timesAnswers } = policy;
  return { retries, timeoutSeconds, concurrency, runMinutes, spendingCap, masksPersonalData, timesAnswers };
}
