import type { Tone } from './sentences.ts';

/** A share from 0 to 1, drawn against a goal. */
export interface Bar {
  bar: number;
  goal: number | null;
  tone?: Tone;
}

export const SQUARES = 50;

/**
 * A bar as text, which every spreadsheet and terminal shows and no download loses. The two squares are equally wide, so
 * the goal lines of bars that are one above another meet. Rounding never takes a bar to the other side of its goal.
 */
export function barText({ bar: share, goal }: Bar, squares = SQUARES): string {
  const squaresFor = (part: number): number =>
    Math.min(Math.max(Math.round(part * squares), part > 0 ? 1 : 0), part < 1 ? squares - 1 : squares);
  const draw = (filled: number): string => '■'.repeat(filled).padEnd(squares, '□');
  if (goal === null) return draw(squaresFor(share));
  const line = squaresFor(goal);
  const bar = draw(share < goal ? Math.min(squaresFor(share), line - 1) : squaresFor(share));
  return `${bar.slice(0, line)}│${bar.slice(line)}`;
}
