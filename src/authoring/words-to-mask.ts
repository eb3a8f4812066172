import { announcedPhonesIn } from '../base/personal-data.ts';
import type { PrivateWord } from '../base/private-words.ts';
import { phraseKey, wordListOf, wordsIn } from '../base/private-words.ts';
import { namesOfPeople } from '../cases/people.ts';
import type { Table } from '../cases/table.ts';
import { inputsOf } from '../records/case-inputs.ts';
import type { Settings } from '../records/setting-table.ts';
import type { Setups } from '../records/setup.ts';

/** The settings that go to a model with every row. */
export function sharedTexts({ instructions, sharedRubric, judgeInstructions, judgeExamples }: Setups): string[] {
  return [instructions, sharedRubric, judgeInstructions, judgeExamples];
}

function textsOf(table: Table, settings: Settings): string[] {
  return [...new Set([...sharedTexts(settings), ...table.cases.flatMap((row) => Object.values(inputsOf(row)))])];
}

/** One capitalised word there is as likely a day or a product, so only a full name counts. */
const INTRODUCED_NAME =
  /\b[Mm]y (?:line )?(?:manager|boss|supervisor|colleague|co-?worker|team lead(?:er)?),? (\p{Lu}\p{Ll}+ \p{Lu}[\p{L}'’-]*\p{Ll})/gu;
const CALENDAR = /day\b|\b(?:Day|Christmas|Easter|Year)\b/;

/** Those whom a question is about, as in a complaint, are in no column. */
function introducedNamesIn(text: string): string[] {
  return [...text.matchAll(INTRODUCED_NAME)].flatMap(([, name = '']) =>
    CALENDAR.test(name) ? [] : name.replace(/['’]s$/, ''),
  );
}

/** What is masked in a tab although its shape alone does not give it away. */
export function privateWordsOf(table: Table, settings: Settings): PrivateWord[] {
  const texts = textsOf(table, settings);
  const introduced = namesOfPeople(table, texts.flatMap(introducedNamesIn));
  const phones = texts.flatMap(announcedPhonesIn).map((digits): PrivateWord => [digits, 'phone']);
  const listed = settings.wordsToMask.map((line): PrivateWord => [phraseKey(wordsIn(line)), 'word']);
  return [...new Map([...phones, ...introduced, ...settings.namesFound, ...namesOfPeople(table), ...listed])];
}

/** The names, from a person column or found earlier, that are in some text which a model could be sent. */
export function namesInUse(table: Table, settings: Settings): PrivateWord[] {
  const names = [...new Map([...settings.namesFound, ...namesOfPeople(table)])];
  return names.length === 0 ? [] : wordListOf(names).entriesFor(textsOf(table, settings).join('\n\n\n\n'));
}
