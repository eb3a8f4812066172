import { readFile } from 'node:fs/promises';
import { UserError } from '../../src/base/user-error.ts';
import type { StepKind } from '../../src/cases/status-words.ts';
import type { Connection } from '../../src/models/contract.ts';
import { PROVIDERS } from '../../src/models/providers.ts';
import { type ProviderId, splitModel } from '../../src/records/model-names.ts';
import type { Settings, TypedSettings } from '../../src/records/setting-table.ts';
import { parseSettings, SETTINGS } from '../../src/records/setting-table.ts';
import type { Setups } from '../../src/records/setup.ts';
import { describeFileError } from '../workbook/file-errors.ts';
import { decodeFile } from '../workbook/load.ts';
import { addressesLeftBehind, checkAddressGiven, OWN_ADDRESS } from './addresses.ts';
import type { LocalEval } from './local-eval.ts';
import type { ReportFlags } from './output.ts';

export interface RunFlags extends ReportFlags {
  answerModel?: string;
  judgeModel?: string;
  baseUrl?: string;
  instructions?: string;
  rubric?: string;
  document?: string[];
  rejudge?: boolean;
  again?: boolean;
  labelsFor?: 'new' | 'earlier';
  deletedRows?: 'keep' | 'forget';
  mask?: boolean;
  maskWord?: string[];
  assistant?: string;
  assistantHeader?: string;
  timed?: boolean;
  partialCredit?: boolean;
  concurrency?: string;
  timeout?: string;
  retries?: string;
  maxMinutes?: string;
  maxCost?: string;
  price?: string[];
  batch?: boolean;
  wait?: boolean;
  out?: string;
}

/** What `--answer-model` takes for answers that are in the file already. */
export const PASTED = 'pasted';

const KEY_VARIABLES: Record<ProviderId, string> = {
  openai: 'OPENAI_API_KEY',
  anthropic: 'ANTHROPIC_API_KEY',
  gemini: 'GEMINI_API_KEY',
  openrouter: 'OPENROUTER_API_KEY',
  azure: 'AZURE_OPENAI_API_KEY',
  compatible: 'CATCHRATE_API_KEY',
};

export async function readText(flag: string, path: string | undefined): Promise<string | undefined> {
  if (path === undefined) return undefined;
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new UserError('input', `Cannot read ${path}, given for ${flag}. ${describeFileError(error)}`);
  });
  return decodeFile(bytes, () => {}).replace(/\r\n?/g, '\n');
}

/** The add-on's own rules read the value, and an error names the flag. */
export function checkedFlag(flag: string, name: keyof Settings, value: string): Settings {
  const { settings, problems } = parseSettings({ [name]: value });
  if (problems[0]) throw new UserError('input', problems[0].message.replace(`"${SETTINGS[name].label}"`, flag));
  return settings;
}

/** The settings that the flags override. */
export async function settingsFromFlags(flags: RunFlags): Promise<TypedSettings> {
  const isPasted = flags.answerModel?.trim().toLowerCase() === PASTED;
  const address = flags.baseUrl === OWN_ADDRESS ? '' : flags.baseUrl;
  const given: [flag: string, name: keyof Settings, value: string | undefined][] = [
    ['--answer-model', 'answerModel', isPasted ? undefined : flags.answerModel],
    ['--judge-model', 'judgeModel', flags.judgeModel],
    ['--base-url', 'answerAddress', address],
    ['--base-url', 'judgeAddress', address],
    ['--instructions', 'instructions', await readText('--instructions', flags.instructions)],
    ['--rubric', 'sharedRubric', await readText('--rubric', flags.rubric)],
    ['--concurrency', 'concurrency', flags.concurrency],
    ['--timeout', 'timeoutSeconds', flags.timeout],
    ['--retries', 'retries', flags.retries],
    ['--max-minutes', 'runMinutes', flags.maxMinutes],
    ['--max-cost', 'spendingCap', flags.maxCost],
    ['--mask', 'masksPersonalData', flags.mask === undefined ? undefined : flags.mask ? 'yes' : 'off'],
    ['--mask-word', 'wordsToMask', flags.maskWord?.join('\n')],
    ['--timed', 'timesAnswers', flags.timed ? 'yes' : undefined],
    ['--partial-credit', 'partialCredit', flags.partialCredit ? 'yes' : undefined],
    ['--price', 'prices', flags.price?.join('\n')],
  ];
  const typed: TypedSettings = flags.answerModel ? { answerSource: isPasted ? 'pasted' : 'model' } : {};
  for (const [flag, name, value] of given) {
    if (value === undefined) continue;
    checkedFlag(flag, name, value);
    typed[name] = value;
  }
  return typed;
}

/** Saves `typed`, which `settingsFromFlags` gave, over the workbook's settings. */
export async function saveFlagSettings(
  { server, sheetId }: LocalEval,
  flags: RunFlags,
  typed: TypedSettings,
): Promise<void> {
  const mayMove = !flags.baseUrl && (flags.answerModel || flags.judgeModel);
  const saved = mayMove || flags.maskWord ? (await server('overview', { sheetId })).settings : null;
  const left = saved && addressesLeftBehind(flags, saved);
  // Added to the workbook's own words, which would otherwise be sent as they are.
  const words = saved &&
    flags.maskWord && { wordsToMask: [...new Set([...saved.wordsToMask, ...flags.maskWord])].join('\n') };
  await server('saveSettings', { sheetId, typed: { ...left, ...typed, ...words } });
}

/** A step's connection, with its key from the environment. Null when the step calls no provider. */
export function connectionFor(kind: StepKind, setups: Setups, flags: RunFlags): Connection | null {
  checkAddressGiven(setups[`${kind}Model`], setups[`${kind}Address`], flags);
  return connectionTo(setups[`${kind}Model`], setups[`${kind}Address`]);
}

export function connectionTo(model: string, address: string): Connection | null {
  const provider = splitModel(model)?.provider;
  if (!provider) return null;
  const key = process.env[KEY_VARIABLES[provider]]?.trim() ?? '';
  if (!key && provider !== 'compatible')
    throw new UserError('key', `${model} needs a key. Set the environment variable ${KEY_VARIABLES[provider]}.`);
  if (!address && !PROVIDERS[provider].address) throw new UserError('input', `${model} needs --base-url.`);
  return { provider, address, key, workspace: process.env.ANTHROPIC_WORKSPACE_ID };
}
