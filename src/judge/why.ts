import { MAX_CELL_TEXT } from '../base/grid.ts';
import { memoize } from '../base/memoize.ts';
import { clip, oneLine } from '../base/words.ts';
import { withoutAssertionMarks } from '../cases/promptfoo.ts';
import { isCatchrateWhy, MET, NOT_MET, PARTLY_MET } from '../cases/status-words.ts';
import { TOOLS_CRITERION } from '../checks/checks.ts';
import type { Judgment } from '../checks/outcome.ts';
import type { Passage } from '../records/passages.ts';
import { LAYER_NAMES, type Layer } from './layers.ts';

// Writes and reads the Why cell: a marked line for each criterion, then any notes.

const NOTE_MARK = '→';
const LONGEST_LABEL = 300;

/** The lines of a Why cell, less its notes. */
export function markedLines(why: string): string[] {
  return why.split(/\r?\n/).filter((line) => line !== '' && !line.startsWith(NOTE_MARK));
}

const labelOf = memoize((criterion) => oneLine(clip(criterion, LONGEST_LABEL)));

export function isLineOf(line: string, criterion: string): boolean {
  const isNamed = (name: string): boolean => {
    const label = labelOf(name);
    if (!line.startsWith(label, 2)) return false;
    const rest = line.slice(2 + label.length);
    return rest.startsWith(' —') || rest.trim() === '';
  };
  const unmarked = withoutAssertionMarks(criterion);
  return isCatchrateWhy(line) && (isNamed(criterion) || (unmarked !== criterion && isNamed(unmarked)));
}

/** The lines of the criteria that were not met, or only partly. */
export function unmetLines(why: string): string[] {
  return why.split('\n').filter((line) => line.startsWith(NOT_MET) || line.startsWith(PARTLY_MET));
}

/** The criterion of a marked line, as far as the line has it. */
export function criterionIn(line: string): string {
  return line.slice(2).split(' — ')[0] ?? '';
}

/** A line without its mark and its criterion. */
export function sentenceIn(line: string): string {
  return line.replace(/^(?:→ )?[✓✗◐] .*? — /, '');
}

/** A marked line, read back. */
export function judgmentIn(line: string, criterion = ''): Judgment {
  const explanation = line.slice(`${MET} ${labelOf(criterion)} — `.length);
  return { met: line.startsWith(MET), isPartly: line.startsWith(PARTLY_MET), explanation };
}

/** Whether each criterion was met, from a Why cell. Null unless it has a mark for each of these very criteria. */
export function marksIn(why: string, criteria: readonly string[]): boolean[] | null {
  const lines = markedLines(why);
  const isAbout = (line: string, index: number): boolean =>
    isCatchrateWhy(line) &&
    [criteria[index] ?? '', withoutAssertionMarks(criteria[index] ?? '')].some((criterion) =>
      line.startsWith(oneLine(criterion).slice(0, 100), 2),
    );
  const marks = lines.map((line) => line.startsWith(MET));
  // In older workbooks the expected calls are only among the notes.
  const tools = criteria[lines.length] === TOOLS_CRITERION && layerIn(why, 'tools');
  if (tools) marks.push(tools.met && layerIn(why, 'args')?.met === true);
  return marks.length === criteria.length && lines.every(isAbout) ? marks : null;
}

/** The Why cell: a line for each criterion, in order, with its mark and its sentence. Any notes come last. */
export function whyText(criteria: readonly string[], judgments: readonly Judgment[], notes: readonly string[]): string {
  const longestLine = Math.floor(MAX_CELL_TEXT / (criteria.length + notes.length)) - 1;
  const lines = judgments.map((judgment, index) => {
    const criterion = clip(criteria[index] ?? '', Math.min(LONGEST_LABEL, longestLine / 2));
    const sentence = judgment.explanation.replace(/\s+/g, (gap) => (/[\r\n]/.test(gap) ? ' ' : gap)).trim();
    return `${markOf(judgment)} ${oneLine(criterion)}${sentence && ` — ${sentence}`}`;
  });
  return [...lines, ...notes.map((note) => `${NOTE_MARK} ${note}`)].map((line) => clip(line, longestLine)).join('\n');
}

export function markOf({ met, isPartly }: Judgment): string {
  return met ? MET : isPartly ? PARTLY_MET : NOT_MET;
}

export function layerNote(layer: Layer, judgment: Judgment | null | undefined): string[] {
  return judgment ? [`${markOf(judgment)} ${LAYER_NAMES[layer]} — ${oneLine(judgment.explanation)}`] : [];
}

/** A layer's line in a Why cell, read back. */
export function layerIn(why: string, layer: Layer): Judgment | null {
  const [, mark, explanation = ''] = new RegExp(`^${NOTE_MARK} (.) ${LAYER_NAMES[layer]} —(.*)$`, 'm').exec(why) ?? [];
  return mark ? { met: mark === MET, isPartly: mark === PARTLY_MET, explanation: explanation.trim() } : null;
}

/** What the judge adds about a row that it has judged against documents. */
export interface Findings {
  /** '' when it named none. */
  topic: string;
  /** Whether the documents answer the question. Null when nothing was asked of them, as in small talk. */
  isCovered: boolean | null;
  /** A few words for what was asked that the documents lack. */
  gap: string;
  passage: Passage | null;
}

const NOTES = {
  topic: 'Topic:',
  covered: 'The documents cover this.',
  gap: 'The documents do not cover this:',
  passage: 'Passage:',
};

export function findingNotes({ topic, isCovered, gap, passage }: Findings): string[] {
  return [
    topic && `${NOTES.topic} ${topic}`,
    isCovered !== null && (isCovered ? NOTES.covered : `${NOTES.gap} ${gap}`),
    passage && `${NOTES.passage} ${passage.place.replace(/[«»]/g, '"')} «${passage.text}»`,
  ].flatMap((note) => (note ? oneLine(note) : []));
}

function noteIn(why: string, name: keyof typeof NOTES): string | null {
  const opening = `\n${NOTE_MARK} ${NOTES[name]}`;
  const start = why.indexOf(opening);
  return start < 0 ? null : (why.slice(start + opening.length).split('\n', 1)[0] ?? '').trim();
}

export function topicIn(why: string): string | null {
  return noteIn(why, 'topic') || null;
}

/** Null when the row was not judged against documents, or asked nothing of them. */
export function isCoveredIn(why: string): boolean | null {
  if (noteIn(why, 'gap') !== null) return false;
  return noteIn(why, 'covered') === null ? null : true;
}

export function gapIn(why: string): string | null {
  return noteIn(why, 'gap') || null;
}

/** The words of the documents that decided the verdict, and where they stand. */
export function passageIn(why: string): Passage | null {
  const [, place = '', text] = /^([^«]*)«(.*?)»?$/.exec(noteIn(why, 'passage') ?? '') ?? [];
  return text ? { place: place.trim(), text } : null;
}

export function findingsIn(why: string): Findings {
  return { topic: topicIn(why) ?? '', isCovered: isCoveredIn(why), gap: gapIn(why) ?? '', passage: passageIn(why) };
}

/** A Why cell with only the reasons for its verdict. */
export function withoutFindings(why: string): string {
  const isFinding = (line: string): boolean =>
    Object.values(NOTES).some((note) => line.startsWith(`${NOTE_MARK} ${note}`));
  return why
    .split('\n')
    .filter((line) => !isFinding(line))
    .join('\n');
}

/** A Why cell in which the line of every other criterion says nothing. */
export function onlyAbout(why: string, criteria: readonly string[]): string {
  const isOther = (line: string): boolean =>
    isCatchrateWhy(line) && !criteria.some((criterion) => isLineOf(line, criterion));
  return why
    .split('\n')
    .map((line) => (isOther(line) ? `${MET} …` : line))
    .join('\n');
}
