// Takes out of a shared text the names that no column lists. Too bold for a prompt, whose meaning must stay whole.
import type { WordUses } from '../../src/app/api.ts';
import {
  isAuxiliary,
  isCapitalised,
  isOrdinaryFirstName,
  isOrdinaryWord,
  meansPerson,
  type Surroundings,
  startsSentence,
  surroundingsOf,
} from '../../src/base/ordinary-names.ts';
import { phraseKey, wordsIn } from '../../src/base/private-words.ts';
import { isPerson } from '../../src/cases/people.ts';
import type { Example } from '../../src/metrics/examples.ts';
import type { ThemeId } from '../../src/metrics/theme-groups.ts';
import { isShapedLikeNoName, isWordAfterName } from './other-languages.ts';
import { withoutReferenceNumbers } from './reference-numbers.ts';
import { UNSURE } from './stand-ins.ts';
import { COMMON_NAMES, isCommonWord, isInDictionary } from './word-lists.ts';

type Word = ReturnType<typeof wordsIn>[number];
type Meaning = 'name' | 'unsure' | 'word';

const STAND_INS = { name: '[NAME_0]', unsure: '[UNSURE_0]' };

const TITLE = /\b(?:mrs?|ms|miss|dr|prof|herr|frau|mme)\.? $/i;
/** Some of these are words too, so they count only before a capital. */
const OTHER_TITLE =
  /(?<!\p{L})(?:herrn|pan(?:[aeuií]|em|ovi|om)?|domnul|doamna|monsieur|madame|se(?:ñ|nh)ora?|sra?\.) $/iu;
const AFTER_A_LISTED_NAME = /\[NAME(?:_\d+)+\][ -]$/;
const GREETING = /\b(?:hi|hey|hello|dear|thanks|thank you|regards,?|cheers|name is)\s+$|(?:^|\s)@$/i;
const BEFORE_A_PERSON =
  /\b(?:ask|asked|tell|told|contact|cc|ping|(?:loop|copy|bring) in|(?:speak|spoke|talk) (?:to|with)|(?:manager|colleague|boss),?) $/i;
const AFTER_A_PERSON =
  /^(?:['’]s| (?:said|says|told|asked|wrote|thinks|approved|approves|handles|sagte?|meinte?|schreibt|schrieb|hat gesagt))\b/i;
/** An unknown word in lower case is more often a typing mistake, so it is doubted only where a name would stand. */
const MAY_PRECEDE_A_PERSON = /\b(?:with|from|is|does|did|can|has|email|call|i am|i['’]?m) $/i;
const WITHIN_A_NAME = /^(?: (?:van|von|de|da|di|al|bin|der)){0,2}[ -]$/;
const GERMAN_ARTICLE = /\b(?:de[rmns]|die|das|[mdsk]?eine?[mnrs]?|ihre?[mnrs]?|zu[mr]|vom|beim|im|ins|jede[mnrs]?) $/i;
const LONGEST_USUAL_NAME = 11;
const MONTH = /^(?:april|may|june|august|jan)$/;

const hasPersonsPlace = ({ before, after }: Surroundings): boolean =>
  GREETING.test(before) || BEFORE_A_PERSON.test(before) || AFTER_A_PERSON.test(after);

/** For a name that is also a word, such as Mark or June. */
function meaningOfEither({ text, key }: Word, around: Surroundings): Meaning {
  if (MONTH.test(key) && isCapitalised(text) && !hasPersonsPlace(around)) {
    const isPersonLike =
      /\b(?:with|per) $/i.test(around.before) || /^ (?:will|can|has|knows|in \p{Lu})/u.test(around.after);
    return isPersonLike ? 'unsure' : 'word';
  }
  const meaning = meansPerson(text, around);
  if (meaning === 'yes') return 'name';
  const isVerb = isAuxiliary(key)
    ? meaning === 'no'
    : /^ (?:\d|(?:the|an?|it|this|that|your?|my|me)\b)/.test(around.after);
  return isCapitalised(text) && !isVerb ? 'unsure' : 'word';
}

function meaningOf(word: Word, around: Surroundings, followsName: boolean, uses: Uses): Meaning {
  const { text, key } = word;
  const { before, after } = around;
  const hasCapital = isCapitalised(text);
  const isEndOfWord = !hasCapital && /\p{L}['’]$/u.test(before);
  if (key.length < 2 || /\d/.test(key) || isEndOfWord || /^(?:['’]t\b|_\d+[_\]])/i.test(after)) return 'word';
  if (hasCapital && (TITLE.test(before) || OTHER_TITLE.test(before) || (followsName && text !== text.toUpperCase())))
    return 'name';
  const isListed = COMMON_NAMES.has(key);
  if (uses.names.has(key) && !isOrdinaryWord(key) && !isCommonWord(key) && !uses.lowerCase.has(key)) return 'name';
  if (isOrdinaryFirstName(key) || uses.names.has(key) || (isListed && isInDictionary(key)))
    return meaningOfEither(word, around);
  // In Czech "tom" and "sam" are words.
  if (isListed && (hasCapital || key.length > 3 || !uses.lowerCase.has(key))) return 'name';
  if (!isPerson(text) || /^(?:mrs?|ms|dr)$/.test(key)) return 'word';
  if (isCommonWord(key)) return hasCapital && GREETING.test(before) && /^(?:[,.!]|$)/.test(after) ? 'name' : 'word';
  if (text === text.toUpperCase()) return hasCapital && key.length > 4 && hasPersonsPlace(around) ? 'name' : 'word';
  if (!hasCapital) {
    if (TITLE.test(before) || GREETING.test(before)) return 'name';
    const isInPlace = followsName || hasPersonsPlace(around) || MAY_PRECEDE_A_PERSON.test(before);
    return isInPlace && !uses.lowerCase.has(key) && !isWordAfterName(text) ? 'unsure' : 'word';
  }
  // In speech, German puts an article before a name too, as in "frag die Svenja", so only a long compound is taken for a noun.
  const isGermanNoun = key.length > LONGEST_USUAL_NAME && GERMAN_ARTICLE.test(before) && !AFTER_A_PERSON.test(after);
  if (uses.things.has(key) || isGermanNoun) return 'word';
  if (hasPersonsPlace(around)) return 'name';
  if (isShapedLikeNoName(text, after)) return 'word';
  return startsSentence(around) && uses.lowerCase.has(key) ? 'word' : 'unsure';
}

type Uses = Record<'lowerCase' | 'things' | 'names', Set<string>>;

/** Here a word is a person's name, whatever else it is the name of. */
const isSurname = ({ before }: Surroundings): boolean =>
  [TITLE, OTHER_TITLE, AFTER_A_LISTED_NAME].some((sign) => sign.test(before));

/** The same for every way of writing a word. */
export const keyOfWord = (word: string): string => phraseKey(wordsIn(word));

function meaningsIn(text: string, uses: Uses): (Word & { meaning: Meaning })[] {
  let endOfName = 0;
  return wordsIn(text).map((word) => {
    const around = surroundingsOf(text, word);
    const sinceName = text.slice(endOfName, Math.min(word.start, endOfName + 12));
    const followsName = AFTER_A_LISTED_NAME.test(around.before) || (endOfName > 0 && WITHIN_A_NAME.test(sinceName));
    const meaning = meaningOf(word, around, followsName, uses);
    if (meaning === 'name') endOfName = word.end;
    return { ...word, meaning };
  });
}

interface NameHider {
  /** With a stand-in for each likely name, and another for each word that may be one. */
  prose(text: string): string;
  /** The same for a heading, whose first capital says nothing. */
  heading(text: string): string;
  /** A topic is a heading. A criterion or a cause is a sentence, which may open with a name. */
  subject(theme: ThemeId): string;
  /** As `prose`, for a text that may never be shown, and so adds nothing to `guesses`. */
  unshown(text: string): string;
  /** Each use so far of a word that was only guessed to be a name, whether or not the user has put it back. */
  guesses: string[];
}

/** A name that one of the texts gives away is hidden in all of them. */
export function nameHider(texts: readonly string[], wordUses: WordUses): NameHider {
  const uses = {
    lowerCase: new Set(wordUses.lowerCase),
    things: new Set(wordUses.things),
    names: new Set(wordUses.names),
  };
  const meanings = new Map([...new Set(texts)].map((text) => [text, meaningsIn(text, uses)]));
  const isOnlyName = ({ key, meaning }: Word & { meaning: Meaning }): boolean =>
    meaning === 'name' && !isCommonWord(key) && !isOrdinaryFirstName(key) && !uses.lowerCase.has(key);
  const names = new Set([...meanings.values()].flatMap((words) => words.filter(isOnlyName).map(({ key }) => key)));
  const [known, notNames] = [new Set(wordUses.known), new Set(wordUses.notNames.map(keyOfWord))];
  const guesses: string[] = [];
  const hide = (text: string, isHeading: boolean, noted = guesses): string => {
    let [done, from] = ['', 0];
    for (const word of meanings.get(text) ?? meaningsIn(text, uses)) {
      const { start, end, key, meaning: alone } = word;
      const meaning = names.has(key) ? 'name' : alone;
      if (meaning === 'word' || (meaning === 'unsure' && isHeading && start === 0)) continue;
      if (!known.has(key) && !isSurname(surroundingsOf(text, word))) {
        noted.push(word.text);
        if (notNames.has(key)) continue;
      }
      done += text.slice(from, start) + STAND_INS[meaning];
      from = end;
    }
    return withoutReferenceNumbers(done + text.slice(from));
  };
  return {
    prose: (text) => hide(text, false),
    heading: (text) => hide(text, true),
    subject: ({ kind, subject }) => hide(subject, kind === 'topic'),
    unshown: (text) => hide(text, false, []),
    guesses,
  };
}

export const textsOfExample = ({ earlier = [], question, answer, right, why }: Example): string[] => [
  ...earlier.map(({ text }) => text),
  question,
  answer,
  right?.text ?? '',
  why?.text ?? '',
];

/** An example in which no word had to be hidden on suspicion reads best. The others keep their order. */
export function clearestFirst<T extends { example: Example }>(items: readonly T[]): T[] {
  const doubtsIn = ({ example }: T): number => textsOfExample(example).join().split(UNSURE).length;
  return items
    .map((item) => ({ item, doubts: doubtsIn(item) }))
    .sort((a, b) => a.doubts - b.doubts)
    .map(({ item }) => item);
}
