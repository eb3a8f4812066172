// Counts what a piece of code does, so that a test of speed gives the same result on any machine.
import { Session } from 'node:inspector/promises';
import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { sumOf } from '../../src/base/collections.ts';

type Next = (place: number) => boolean;

const { exec } = RegExp.prototype;
const { slice } = Array.prototype;
const patterns = new Map<string, AST.Pattern>();
const atoms = new WeakMap<AST.Node, RegExp>();

/** Goes through a search as a backtracking engine does, since V8's own does not tell how many steps it takes. */
class Search {
  steps = 0;
  private readonly regex: RegExp;
  private readonly text: string;
  private readonly captures = new Map<AST.Node, string>();

  constructor(regex: RegExp, text: string) {
    this.regex = regex;
    this.text = text;
  }

  run(): void {
    const { source, unicode, global, sticky, lastIndex, multiline } = this.regex;
    const key = String(this.regex);
    const pattern = patterns.get(key) ?? new RegExpParser().parsePattern(source, 0, source.length, { unicode });
    patterns.set(key, pattern);
    const isAnchored = !multiline && pattern.alternatives.every(({ raw }) => raw.startsWith('^'));
    for (let place = global || sticky ? lastIndex : 0; place <= this.text.length; place++)
      if (this.either(pattern.alternatives, place, 1, () => true) || sticky || isAnchored) return;
  }

  /** `way` is -1 inside a lookbehind. */
  private either(alternatives: readonly AST.Alternative[], start: number, way: number, next: Next): boolean {
    return alternatives.some(({ elements }) => {
      const from = (index: number, place: number): boolean => {
        const element = elements[way > 0 ? index : elements.length - 1 - index];
        return element ? this.match(element, place, way, (end) => from(index + 1, end)) : next(place);
      };
      return from(0, start);
    });
  }

  private match(node: AST.Element, place: number, way: number, next: Next): boolean {
    this.steps++;
    if (node.type === 'Quantifier') return this.repeat(node, 0, place, way, next);
    if (node.type === 'Group' || node.type === 'CapturingGroup')
      return this.either(node.alternatives, place, way, (end) => {
        this.captures.set(node, this.text.substring(place, end));
        return next(end);
      });
    if (node.type === 'Backreference') {
      const captured = this.captures.get(node.resolved as AST.Node) ?? '';
      return this.text.startsWith(captured, place) && next(place + captured.length);
    }
    if (node.type !== 'Assertion') return this.fits(node, way > 0 ? place : place - 1) && next(place + way);
    if (node.kind !== 'lookahead' && node.kind !== 'lookbehind') return this.fits(node, place) && next(place);
    const isThere = this.either(node.alternatives, place, node.kind === 'lookahead' ? 1 : -1, () => true);
    return isThere !== node.negate && next(place);
  }

  private repeat(node: AST.Quantifier, times: number, place: number, way: number, next: Next): boolean {
    const { element, min, max, greedy } = node;
    if (greedy && element.type.startsWith('Character')) return this.repeatCharacter(node, place, way, next);
    if (!greedy && times >= min && next(place)) return true;
    const again: Next = (end) => (end !== place || times < min) && this.repeat(node, times + 1, end, way, next);
    return (times < max && this.match(element, place, way, again)) || (greedy && times >= min && next(place));
  }

  /** The same steps in a loop, since a call for each character would overflow the stack. */
  private repeatCharacter({ element, min, max }: AST.Quantifier, place: number, way: number, next: Next): boolean {
    let times = 0;
    while (times < max && this.match(element, place + way * times, way, () => true)) times++;
    for (; times >= min; times--) if (next(place + way * times)) return true;
    return false;
  }

  private fits(node: AST.Node, place: number): boolean {
    const atom = atoms.get(node) ?? new RegExp(node.raw, `${this.regex.flags.replace(/[gy]/g, '')}y`);
    atoms.set(node, atom);
    atom.lastIndex = place;
    return place >= 0 && exec.call(atom, this.text) !== null;
  }
}

const session = new Session();
session.connect();
await session.post('Profiler.enable');
await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

/** How many times a function or a block in src/ has run since this was last asked. */
async function blocksRun(): Promise<number> {
  const { result } = await session.post('Profiler.takePreciseCoverage');
  const ours = result.filter(({ url }) => url.includes('/src/') && !url.includes('/node_modules/'));
  return sumOf(
    ours.flatMap(({ functions }) => functions.flatMap(({ ranges }) => ranges)),
    ({ count }) => count,
  );
}

/** Blocks run, items sliced out of lists, and steps of regular expressions. Import this file before the code to be counted. */
export async function countWork(work: () => unknown): Promise<number> {
  const searches: [RegExp, string, number][] = [];
  let sliced = 0;
  await blocksRun();
  Array.prototype.slice = function (...ends) {
    const items = slice.apply(this, ends);
    sliced += items.length;
    return items;
  };
  // Once it is replaced, match, replace, split and test all go through it.
  RegExp.prototype.exec = function (text) {
    searches.push([this, String(text), this.lastIndex]);
    return exec.call(this, text);
  };
  try {
    work();
  } finally {
    RegExp.prototype.exec = exec;
    Array.prototype.slice = slice;
  }
  const blocks = await blocksRun();
  const steps = searches.map(([regex, text, lastIndex]) => {
    const search = new Search(Object.assign(new RegExp(regex), { lastIndex }), text);
    search.run();
    return search.steps;
  });
  return steps.reduce((total, some) => total + some, blocks + sliced);
}
