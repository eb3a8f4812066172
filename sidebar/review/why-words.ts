// What Catchrate itself wrote in a rubric or a Why cell, in the reviewer's language. The cells stay in English, as code reads them back.

import { keysOf } from '../../src/base/collections.ts';
import { STANDARD_QUESTIONS } from '../../src/cases/basis.ts';
import { isCatchrateWhy } from '../../src/cases/status-words.ts';
import { TWIN_RUBRIC } from '../../src/cases/twins.ts';
import { asksForClaims, CLAIMS_CRITERION, checkFor, TOOLS_CRITERION } from '../../src/checks/checks.ts';
import type { Judgment } from '../../src/checks/outcome.ts';
import { LAYER_NAMES } from '../../src/judge/layers.ts';
import { REFERENCE_CRITERION, readRubric } from '../../src/judge/rubric.ts';
import { criterionIn, isLineOf, judgmentIn, markOf } from '../../src/judge/why.ts';
import type { Card } from '../../src/review/cards.ts';
import type { Say } from '../language/say.ts';
import { exactReason } from './check-words.ts';
import { type KnownSentence, relisted, translateKnown } from './known-sentences.ts';

const [SUPPORTED, COMPLETE, NO_GUESS] = readRubric(STANDARD_QUESTIONS);

const OWN_CRITERIA = new Map<string | undefined, Parameters<Say>[0]>([
  [SUPPORTED, 'lineSupported'],
  [COMPLETE, 'lineComplete'],
  [NO_GUESS, 'lineNoGuess'],
  [REFERENCE_CRITERION, 'lineReference'],
  [CLAIMS_CRITERION, 'lineSources'],
  [TOOLS_CRITERION, 'expectedTools'],
  [TWIN_RUBRIC, 'lineAnswers'],
]);

const NOTES: readonly KnownSentence[] = [
  [/^→ The answer is to blame/, (say) => `→ ${say('blameAnswer')}`],
  [/^→ The search is to blame/, (say) => `→ ${say('blameSearch')}`],
  [/^→ It passes, though the search/, (say) => `→ ${say('passesDespiteSearch')}`],
  [
    /^→ ⚠ It made calls that nobody expected: (.+)\.$/,
    (say, list) => `→ ⚠ ${say('calls', { fact: 'unexpected', list: relisted(list) })}`,
  ],
  [/^→ (?:Its .* cannot be read|It has Expected tool calls)/, (say) => `→ ${say('callsUnread')}`],
];

/** A line of the rubric. One that the user wrote stays as it is. */
export function criterionFor(say: Say, criterion: string): string {
  const name = say.language !== 'en' && OWN_CRITERIA.get(criterion);
  return name ? say(name) : criterion;
}

function translateLine(say: Say, card: Card, line: string): string {
  const rewrite = (judgment: Judgment, name: string, isExact: boolean): string => {
    const judged = card.ruling?.isPractice ? say('practiceReason', { met: judgment.met }) : judgment.explanation;
    const reason = isExact ? exactReason(say, judgment) : judged;
    return `${markOf(judgment)} ${name}${reason && ` — ${reason}`}`;
  };
  if (isCatchrateWhy(line)) {
    // The line may have left the rubric since it was judged.
    const criterion = card.criteria.find((other) => isLineOf(line, other)) ?? criterionIn(line);
    const isExact = asksForClaims(criterion) || checkFor(criterion, card) !== null;
    return rewrite(judgmentIn(line, criterion), criterionFor(say, criterion), isExact);
  }
  const note = line.replace(/^→ /, '');
  const layer = keysOf(LAYER_NAMES).find((name) => note !== line && isLineOf(note, LAYER_NAMES[name]));
  if (!layer) return translateKnown(say, NOTES, line) ?? line;
  const isExact = layer === 'tools' || layer === 'args';
  return `→ ${rewrite(judgmentIn(note, LAYER_NAMES[layer]), say('layer', { layer }), isExact)}`;
}

/** The card's Why, in the same shape. What a model or a person wrote stays as it is. */
export function whyFor(say: Say, card: Card): string {
  const why = card.ruling?.why ?? '';
  if (say.language === 'en' || !isCatchrateWhy(why)) return why;
  return why
    .split('\n')
    .map((line) => translateLine(say, card, line))
    .join('\n');
}
