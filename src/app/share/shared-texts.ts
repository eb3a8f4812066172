import { privateWordsOf } from '../../authoring/words-to-mask.ts';
import { listTexts, replaceTexts, type TextMapper } from '../../base/map-texts.ts';
import { wordListOf, wordsIn } from '../../base/private-words.ts';
import { withStandIns } from '../../base/stand-ins.ts';
import { capitalised } from '../../base/words.ts';
import { expertColumns } from '../../cases/experts.ts';
import { lowerCaseWords, namesOfPeople } from '../../cases/people.ts';
import type { EvalData } from '../../results/reviewed-rows.ts';
import { savedReviewer } from '../../sheets/reviewer.ts';

/** What the tab shows of the words in some shared texts, by which a name that it does not list is told from other words. */
export interface WordUses {
  lowerCase: string[];
  /** Written with a capital, as in "the Hub" or "in Leeds". */
  things: string[];
  /** Parts of listed names that are ordinary words too, and so have not been masked everywhere. */
  names: string[];
  /** Those, and whatever else may be a form of a listed name. The user cannot put one back. */
  known: string[];
  /** What the user has put back, as it is written. */
  notNames: string[];
}

const ROWS_OF_VOCABULARY = 500;
/** A chat has names in lower case too, so its word counts only when this many texts have it. */
const USES_IN_CHAT = 3;
const ADDRESS = /(?<![\p{L}._])\p{L}{2,30}[._]\p{L}{2,30}@\p{L}/gu;
/** Not after "a" or "an", which in Spanish, Czech and German stand before a person. */
const THING = /(?<=\b(?:[Tt]he|[Oo]ur|[Yy]our|(?<!loop |copy |bring )in|de[rmns]|die|das) )\p{Lu}\p{L}+(?![\p{L}'’])/gu;

function reviewersOf({ table, labels }: EvalData): string[] {
  const headers = expertColumns(table).flatMap(({ verdict = -1 }) => table.headers[verdict] ?? []);
  const inHeaders = headers.map(
    (header) => /\((.+)\)|^(?:expert|reviewer|rater):? (?!verdict|label|grade|score)(.+)/i.exec(header)?.slice(1) ?? [],
  );
  return [...new Set([savedReviewer().name, ...labels.map(({ reviewer }) => reviewer), ...inHeaders.flat()])].filter(
    Boolean,
  );
}

/** Puts stand-ins for the personal data that the tab gives away, whatever the setting says. */
export function maskShared<T>(shared: T, mapTexts: TextMapper<T>, data: EvalData): T & { wordUses: WordUses } {
  const { table, settings, documents } = data;
  const texts = listTexts(shared, mapTexts);
  const people = [...reviewersOf(data), ...texts.flatMap((text) => text.match(ADDRESS) ?? [])];
  const words = new Map([...namesOfPeople(table, people), ...privateWordsOf(table, settings)]);
  const listed = [...words];
  const masked = withStandIns(texts, listed).texts;

  const keys = [...new Set(masked.flatMap((text) => wordsIn(text).map(({ key }) => key)))];
  const rows = table.cases.slice(0, ROWS_OF_VOCABULARY);
  const written = [
    ...rows.flatMap(({ sources, rubric, reference }) => [sources, rubric, reference]),
    ...documents.slice(0, ROWS_OF_VOCABULARY).map(({ text }) => text),
  ];
  const said = rows.flatMap(({ question, answer }) => [question, answer]);
  const keysIn = (partOf: (text: string) => string): string[] => {
    const [inWriting, inChat] = [lowerCaseWords(written.map(partOf)), lowerCaseWords(said.map(partOf))];
    return keys.filter((key) => inWriting.has(key) || (inChat.get(key) ?? 0) >= USES_IN_CHAT);
  };
  return {
    ...replaceTexts(shared, mapTexts, masked),
    wordUses: {
      lowerCase: keysIn((text) => text),
      // The text's length keeps apart two texts with the same things, which would count as one.
      things: keysIn((text) => [text.length, ...(text.match(THING) ?? [])].join(' ').toLowerCase()),
      names: keys.filter((key) => words.get(key) === 'alsoWord'),
      known: keys.filter((key) => wordListOf(listed).entriesFor(capitalised(key)).length > 0),
      notNames: settings.notNames,
    },
  };
}
