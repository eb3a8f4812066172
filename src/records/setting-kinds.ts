import type { Cell } from '../base/grid.ts';
import { MAX_CELL_TEXT } from '../base/grid.ts';
import { UserError } from '../base/user-error.ts';
import { number } from '../base/words.ts';

// The kinds of value that a setting can hold, and how each is read and shown.

export interface Setting<T> {
  label: string;
  help: string;
  /** Reads what was typed, where '' gives the default. Throws the end of a sentence that starts with the label. */
  parse(typed: string): T;
  show(value: T): Cell;
}

export function words(label: string, help: string, parse: (typed: string) => string = parseText): Setting<string> {
  return { label, help, parse, show: (value) => value };
}

export function parseText(typed: string): string {
  if (typed.length <= MAX_CELL_TEXT) return typed.trim();
  throw new UserError(
    'limit',
    `must fit in one cell: at most ${number(MAX_CELL_TEXT)} characters, not ${number(typed.length)}`,
  );
}

export function quantity<D extends number | null>(
  label: string,
  help: string,
  rule: { blank: D; from: number; to: number; whole?: boolean },
): Setting<number | D> {
  const parse = (typed: string): number | D => {
    if (typed.trim() === '') return rule.blank;
    // A comma before exactly three digits could be either separator, so it is refused rather than guessed.
    const value = Number(
      typed
        .trim()
        .replace(/^\$|%$/g, '')
        .replace(/,(?!\d{3}$)/, '.'),
    );
    if (value >= rule.from && value <= rule.to && (!rule.whole || Number.isInteger(value))) return value;
    throw new UserError(
      'input',
      `must be a ${rule.whole ? 'whole ' : ''}number from ${rule.from} to ${number(rule.to)}`,
    );
  };
  return { label, help, parse, show: (value) => value ?? '' };
}

/** The first of `options` is what a blank means. */
export function oneOf<W extends string>(label: string, help: string, options: readonly [W, ...W[]]): Setting<W> {
  const parse = (typed: string): W => {
    const word = typed.trim() === '' ? options[0] : options.find((option) => option === typed.trim().toLowerCase());
    if (word !== undefined) return word;
    throw new UserError(
      'input',
      `must be ${options
        .filter(Boolean)
        .map((option) => `"${option}"`)
        .join(' or ')}`,
    );
  };
  return { label, help, parse, show: (value) => value };
}

export function yesOrNo(label: string, help: string): Setting<boolean> {
  const { parse } = oneOf(label, help, ['no', 'yes']);
  return { label, help, parse: (typed) => parse(typed) === 'yes', show: (value) => (value ? 'yes' : 'no') };
}

export function filledLines(typed: string): string[] {
  return typed
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
